import type { ConstraintSettings, ConstraintTest } from '../../claim/claim-kind.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { computeMeanInterval } from '../../stats/confidence-sequences.ts';
import { computeStandardError, createBinaryMoments, type Moments } from '../../stats/moments.ts';
import {
  CONTRADICTING_STANDARD_ERRORS,
  createMeanStoppingRule,
  extrapolateMoments,
} from '../../stats/sequential-test.ts';
import { createMeanMartingale } from '../../stats/test-martingales.ts';
import { MeanConstraint, type MeanConstraintSpec } from './mean-constraint.ts';

interface SpreadScaledSpec<State> extends MeanConstraintSpec<State> {
  /** The standard deviation of the values whose premise held. */
  getDeviation(statistics: TrialStatistics<State>): number;
  /** The standard errors by which the mean is beyond the limit, even if that is below the resolution of [0, 1]. */
  getZScore(statistics: TrialStatistics<State>): number;
  /** Replaces the scale that follows the values. */
  fixedScale?: number;
}

/** The scale for values that are all equal, as a fraction of the distance to the nearer end of the range. */
const CONSTANT_SCALE = 1e-2;
/** The minimum of that fraction. It bounds the cost of a pass at about 7e6 trials, however small the deviation is. */
const MIN_SCALE = 1e-5;
/** Until a premise has held, it is taken to hold at this rate. A rarer one makes the claim `vacuous`. */
const UNOBSERVED_PREMISE_RATE = 1e-2;
/** The tolerated mean stays this far inside the range, as a fraction of the distance from the limit to the end. */
const MAX_GAP = 0.95;
/** Screening assumes that no value is further from the limit than this multiple of the spread so far. */
const SCREENING_SPREAD_FACTOR = 10;

/**
 * "E[X] ≤ limit", with `tolerance` in units of premise rate × min(limit, 1 − limit, standard deviation). The test is
 * valid at any stopping time, so its margin may follow the observed values.
 */
export class SpreadScaledConstraint<State> extends MeanConstraint<State> {
  private readonly getDeviation: SpreadScaledSpec<State>['getDeviation'];
  private readonly getZScore: SpreadScaledSpec<State>['getZScore'];
  private readonly fixedScale: number | undefined;

  constructor({ getDeviation, getZScore, fixedScale, ...spec }: SpreadScaledSpec<State>) {
    super(spec);
    this.getDeviation = getDeviation;
    this.getZScore = getZScore;
    this.fixedScale = fixedScale;
  }

  /** Without `statistics`: the largest scale that any values can give. */
  private getScale(statistics?: TrialStatistics<State>): number {
    const distance = Math.min(this.spec.limit, 1 - this.spec.limit);
    if (!statistics) return this.fixedScale ?? distance;
    const premiseRate = 1 - statistics.premiseFailureCount / statistics.trialCount;
    if (!(premiseRate > 0)) return UNOBSERVED_PREMISE_RATE * this.getScale();
    const deviation = this.getDeviation(statistics) || CONSTANT_SCALE * distance;
    return premiseRate * (this.fixedScale ?? Math.min(distance, Math.max(deviation, MIN_SCALE * distance)));
  }

  getToleratedLimit(tolerance: number, statistics?: TrialStatistics<State>): number {
    const { limit } = this.spec;
    return limit + Math.min(tolerance * this.getScale(statistics), MAX_GAP * (1 - limit));
  }

  createTest(settings: ConstraintSettings): ConstraintTest<State> {
    const { tolerance, limitOffset = 0, isScreening } = settings;
    const maxTolerated = this.getToleratedLimit(tolerance);
    const rule = createMeanStoppingRule(this.spec.limit, maxTolerated, settings);
    return {
      decide: (statistics, factor) => {
        const moments = this.getOrientedMoments(statistics);
        const limit = this.getToleratedLimit(limitOffset, statistics);
        const tolerated = this.getToleratedLimit(tolerance, statistics);
        const spread = Math.abs(moments.sum / moments.trialCount - tolerated) + this.getDeviation(statistics);
        const assumedMaxLoss = isScreening ? SCREENING_SPREAD_FACTOR * spread : undefined;
        const decision = rule(extrapolateMoments(moments, factor), limit, tolerated, assumedMaxLoss);
        if (decision !== 'passed' || limitOffset > 0) return decision;
        return this.getZScore(statistics) > CONTRADICTING_STANDARD_ERRORS ? 'open' : 'passed';
      },
      canPassWithin: (trialCount) =>
        rule(createBinaryMoments(0, trialCount), this.spec.limit, maxTolerated) === 'passed',
    };
  }

  computeViolation(statistics: TrialStatistics<State>): number {
    return statistics.trialCount > 0 ? this.scoreViolation(statistics, 0) : -Infinity;
  }

  scoreViolation(statistics: TrialStatistics<State>, standardErrors: number): number {
    const moments = this.getOrientedMoments(statistics);
    const lowerBound = moments.sum / moments.trialCount - standardErrors * computeStandardError(moments);
    const violation = (lowerBound - this.spec.limit) / this.getScale(statistics);
    return violation > 0 ? violation : violation / (1 - violation);
  }

  computeInterval(moments: Moments, errorRate: number): [number, number] {
    return computeMeanInterval(moments, errorRate);
  }

  protected computeLogWealth(moments: Moments, toleratedLimit: number): number {
    const { limit } = this.spec;
    // The best stake at the largest possible variance, limit × (1 − limit).
    return createMeanMartingale((toleratedLimit - limit) / (1 - limit))(moments, limit);
  }
}
