import type { ConstraintSettings } from '../../claim/claim-kind.ts';
import { computePrefixSums } from '../../stats/histogram.ts';
import {
  computeRefutingLogWealth,
  computeSurplus,
  type EventCounts,
  isExcessBelow,
  type RatioLimit,
  scoreExcess,
} from '../../stats/ratio-bets.ts';
import { type DistributionAnalysis, DistributionConstraint, getEventScale } from '../shared/distribution-constraint.ts';
import { type CellEvent, listEvents } from './events.ts';
import { countSamples, learnPartitions, type Partition, type PartitionCounts } from './partitions.ts';
import { type PackedSamples, type Side, unpackSamples } from './samples.ts';

/** Stage 0 only collects samples. Each later stage counts fresh trials in cells that it learned from the stage before. */
export interface Stage {
  index: number;
  partitions: Partition[];
}

export interface ComparisonState extends Stage {
  counts: PartitionCounts;
  samples: PackedSamples;
}

/** The samples that each stage collects for the next one. */
export const STAGE_SAMPLE_COUNTS = [512, 8192];

/** An event, with `first` counting the draws of `side`. */
export interface DirectedEvent extends EventCounts {
  partition: Partition;
  event: CellEvent;
  side: Side;
  /** Its share of the union bound over all stages, partitions, events and directions. */
  logWeight: number;
}

export interface ComparisonAnalysis extends DistributionAnalysis {
  sideCounts: number[];
  certifiedEvents: DirectedEvent[];
  /** The event with the most evidence, and the certified one with the largest violation. Absent in stage 0. */
  strongest?: DirectedEvent;
  furthest?: DirectedEvent;
}

/** 7,500 trials at the default tolerance. */
const MAX_SCREENING_COST = 48;

/** About what the complement's own mixture over stakes costs, in log wealth. */
const COMPLEMENT_PENALTY = 2.5;

/** The counts of the event's complement, with the sides exchanged. */
function countComplement(
  { first, second, trialCount }: EventCounts,
  side: number,
  sideCounts: readonly number[],
): EventCounts {
  return { first: sideCounts[1 - side] - second, second: sideCounts[side] - first, trialCount };
}

export function getExcessScale({ first, trialCount }: EventCounts): number {
  return getEventScale(Math.min(1, (2 * first) / trialCount));
}

/** "P(S) ≤ ratio × Q(S) + excess" for every event S, and with P and Q exchanged. */
export class RatioConstraint extends DistributionConstraint<ComparisonState, ComparisonAnalysis> {
  readonly limit: RatioLimit;
  /** If P = Q is claimed, a surplus in S is a deficit in its complement, and the two bets multiply. */
  private readonly claimsEquality: boolean;

  constructor(limit: RatioLimit) {
    super(MAX_SCREENING_COST);
    this.limit = limit;
    this.claimsEquality = limit.ratio === 1 && limit.excess === 0;
  }

  protected analyzeState({ index, partitions, counts, samples: packed }: ComparisonState): ComparisonAnalysis {
    if (index > 0) return this.analyzeCounts(partitions, counts);
    // Search still needs a score, so one half of the samples is counted in the cells of the other. It is no evidence.
    const samples = unpackSamples(packed);
    const pilotPartitions = learnPartitions(samples.slice(0, samples.length / 2));
    const { score, sideCounts } = this.analyzeCounts(
      pilotPartitions,
      countSamples(pilotPartitions, samples.slice(samples.length / 2)),
    );
    return { score, logEValue: -Infinity, violation: Infinity, sideCounts, certifiedEvents: [] };
  }

  private analyzeCounts(partitions: readonly Partition[], counts: PartitionCounts): ComparisonAnalysis {
    const analysis: ComparisonAnalysis = {
      score: -Infinity,
      logEValue: -Infinity,
      violation: -Infinity,
      sideCounts: [0, 0],
      certifiedEvents: [],
    };
    const logShare = -Math.log(2 * partitions.length * STAGE_SAMPLE_COUNTS.length);
    partitions.forEach((partition, index) => {
      const prefixes = [0, 1].map((side) => computePrefixSums(counts[index].filter((_, i) => i % 2 === side)));
      analysis.sideCounts = prefixes.map((sums) => sums[sums.length - 1]);
      const { best, score } = this.scanEvents(partition, prefixes, logShare, analysis);
      const logEValue = this.computeEventLogEValue(best, analysis.sideCounts);
      analysis.score = Math.max(analysis.score, score);
      if (logEValue > analysis.logEValue) [analysis.logEValue, analysis.strongest] = [logEValue, best];
    });
    const getViolation = (event: EventCounts): number =>
      (2 * computeSurplus(event, this.limit)) / event.trialCount / getExcessScale(event);
    for (const directed of analysis.certifiedEvents) {
      const violation = getViolation(directed);
      if (violation > analysis.violation) [analysis.violation, analysis.furthest] = [violation, directed];
    }
    // An event that a pass does not certify may be the only one beyond the limit.
    if (analysis.strongest && analysis.logEValue > 0)
      analysis.violation = Math.max(analysis.violation, getViolation(analysis.strongest));
    return analysis;
  }

  /** Finds the partition's event with the best score, and adds its certified events to `analysis`. */
  private scanEvents(
    partition: Partition,
    prefixes: number[][],
    logShare: number,
    { sideCounts, certifiedEvents }: ComparisonAnalysis,
  ): { best: DirectedEvent; score: number } {
    const trialCount = sideCounts[0] + sideCounts[1];
    const countEvent = ({ start, end, isComplement }: CellEvent, sums: number[]): number =>
      isComplement ? sums[sums.length - 2] - sums[end] + sums[start] : sums[end] - sums[start];
    let best: DirectedEvent | undefined;
    let bestScore = -Infinity;
    for (const event of listEvents(partition)) {
      for (let side = 0; side < 2; side++) {
        const first = countEvent(event, prefixes[side]);
        const second = countEvent(event, prefixes[1 - side]);
        const counts = { first, second, trialCount };
        const logWeight = logShare + event.logWeight;
        let score = logWeight + scoreExcess(counts, this.limit);
        if (this.claimsEquality && first > second) {
          const complementScore = scoreExcess(countComplement(counts, side, sideCounts), this.limit);
          score += Math.max(0, complementScore - COMPLEMENT_PENALTY);
        }
        if (score <= bestScore && !event.isCertified) continue;
        const directed = { partition, event, side: side as Side, first, second, trialCount, logWeight };
        if (event.isCertified) certifiedEvents.push(directed);
        if (score > bestScore) [best, bestScore] = [directed, score];
      }
    }
    return { best: best as DirectedEvent, score: bestScore };
  }

  private computeEventLogEValue(directed: DirectedEvent, sideCounts: readonly number[]): number {
    const { side, logWeight } = directed;
    const logEValue = logWeight + computeRefutingLogWealth(directed, this.limit);
    if (!this.claimsEquality) return logEValue;
    const complement = countComplement(directed, side, sideCounts);
    return logEValue - Math.LN2 + Math.max(0, computeRefutingLogWealth(complement, this.limit));
  }

  private isWithinTolerance(counts: EventCounts, { tolerance, miss }: ConstraintSettings): boolean {
    const excess = this.limit.excess + tolerance * getExcessScale(counts);
    // Either stage can certify, so they share `miss`.
    return isExcessBelow(counts, { ratio: this.limit.ratio, excess }, miss / STAGE_SAMPLE_COUNTS.length);
  }

  protected isCertified(analysis: ComparisonAnalysis, settings: ConstraintSettings, factor: number): boolean {
    const { furthest, certifiedEvents, sideCounts } = analysis;
    const trialCount = factor * (sideCounts[0] + sideCounts[1]);
    if (!furthest) return factor > 1 && this.canCertifyWithin(trialCount, settings);
    const isProjectionWithin = (counts: EventCounts): boolean => {
      // Under a true claim, a surplus grows with the square root of the trial count.
      const first =
        factor * counts.first - (factor - Math.sqrt(factor)) * Math.max(0, computeSurplus(counts, this.limit));
      return this.isWithinTolerance({ first, second: factor * counts.second, trialCount }, settings);
    };
    return isProjectionWithin(furthest) && certifiedEvents.every(isProjectionWithin);
  }

  protected canCertifyWithin(trialCount: number, settings: ConstraintSettings): boolean {
    return this.isWithinTolerance({ first: 0, second: 0, trialCount }, settings);
  }
}
