import type { ConstraintSettings } from '../../claim/claim-kind.ts';
import { type CellRange, poolCells } from '../../stats/cell-ranges.ts';
import { computeRateInterval } from '../../stats/confidence-sequences.ts';
import type {
  CellCounts,
  CellDistribution,
  CountedEvent,
  CountedRange,
  FitEvidence,
} from '../../stats/goodness-of-fit.ts';
import { type DistributionAnalysis, DistributionConstraint, getEventScale } from './distribution-constraint.ts';
import { INTERVAL_ERROR_RATE } from './measurement.ts';

/** It refutes a relative deviation of 2% in an outcome of probability 0.1, and passes in about 1e6 trials. */
export const FIT_TOLERANCE = 0.02;
/** Rarer cells are certified in groups of this probability. */
const MIN_CERTIFIED_MASS = 1 / 32;

export interface FitAnalysis extends FitEvidence, DistributionAnalysis {
  trialCount: number;
  /** The events that a pass certifies, and the one with the largest violation. */
  events: CountedRange[];
  furthest: CountedRange;
}

export function getMargin(probability: number, tolerance: number): number {
  return tolerance * getEventScale(Math.min(probability, 1 - probability));
}

/** Wald's test of the claimed probability against each tolerated one. A probability outside (0, 1) needs no test. */
function isWithinTolerance(event: CountedEvent, trialCount: number, { tolerance, miss }: ConstraintSettings): boolean {
  const { probability, count } = event;
  const margin = getMargin(probability, tolerance);
  return [probability - margin, probability + margin].every((tolerated) => {
    if (tolerated <= 0 || tolerated >= 1) return true;
    const perMiss = Math.log1p(-probability) - Math.log1p(-tolerated);
    return count * Math.log(probability / tolerated) + (trialCount - count) * perMiss >= -Math.log(miss);
  });
}

/** "The values have this distribution". A pass certifies each pooled group of cells, and each cumulative sum of groups. */
export class FitConstraint<State> extends DistributionConstraint<State, FitAnalysis> {
  readonly distribution: CellDistribution;
  private readonly certifiedRanges: CellRange[];
  private readonly getCounts: (state: State) => CellCounts;

  constructor(distribution: CellDistribution, getCounts: (state: State) => CellCounts, maxScreeningCost = Infinity) {
    super(maxScreeningCost);
    this.distribution = distribution;
    this.getCounts = getCounts;
    const groups = poolCells(distribution.boundaries, MIN_CERTIFIED_MASS);
    this.certifiedRanges = [...groups, ...groups.slice(1, -2).map(({ end }) => ({ start: 0, end }))];
  }

  /** It holds at once for every event that a measurement can select. */
  computeInterval(count: number, trialCount: number): [number, number] {
    const { boundaries, fineProbabilities } = this.distribution;
    const eventCount = boundaries.length ** 2 / 2 + fineProbabilities.length;
    return computeRateInterval(count, trialCount, INTERVAL_ERROR_RATE / eventCount);
  }

  excludesClaim({ count, probability }: CountedEvent, trialCount: number): boolean {
    const [lower, upper] = this.computeInterval(count, trialCount);
    return probability < lower || probability > upper;
  }

  protected analyzeState(state: State): FitAnalysis {
    const evidence = this.distribution.computeEvidence(this.getCounts(state));
    const { prefixCounts } = evidence;
    const trialCount = prefixCounts[prefixCounts.length - 1];
    const events = this.certifiedRanges.map((range) => this.distribution.countRange(range, prefixCounts));
    const violations = events.map(
      ({ count, probability }) => Math.abs(count / Math.max(1, trialCount) - probability) / getMargin(probability, 1),
    );
    const violation = Math.max(...violations);
    return { ...evidence, trialCount, events, furthest: events[violations.indexOf(violation)], violation };
  }

  protected isCertified(analysis: FitAnalysis, settings: ConstraintSettings, factor: number): boolean {
    const { events, furthest, trialCount } = analysis;
    const areAllWithin = events.every(({ probability, count }) => {
      const expected = trialCount * probability;
      // Under a true claim, a deviation of the count grows with the square root of the trial count.
      const projected = factor * expected + Math.sqrt(factor) * (count - expected);
      return isWithinTolerance({ probability, count: projected }, factor * trialCount, settings);
    });
    return areAllWithin && (factor > 1 || !this.excludesClaim(furthest, trialCount));
  }

  protected canCertifyWithin(trialCount: number, settings: ConstraintSettings): boolean {
    return this.certifiedRanges.every((range) => {
      const probability = this.distribution.getProbability(range);
      return isWithinTolerance({ probability, count: trialCount * probability }, trialCount, settings);
    });
  }
}
