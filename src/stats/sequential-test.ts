import { computeLogEValueAgainstRate } from './confidence-sequences.ts';
import { complementMoments, computeStandardError, type Moments } from './moments.ts';
import { createBernoulliMartingale, createMeanMartingale } from './test-martingales.ts';

export type Decision = 'refuted' | 'passed' | 'open';

export interface ErrorRates {
  falseAlarm: number;
  miss: number;
}

export type StoppingRule = (moments: Moments) => Decision;

/** No test passes while the 99% confidence sequence excludes the limit. The reported intervals are no narrower. */
const CONTRADICTING_LOG_E_VALUE = Math.log(100);
/** The same for a bounded mean. Its confidence sequence widens with the range, so this stricter rule ignores the range. */
export const CONTRADICTING_STANDARD_ERRORS = 3;
/** The most that scaling to [0, 1] and summing moves a mean. */
const MEAN_ROUNDING_ERROR = 4 * Number.EPSILON;

/**
 * Tests "the rate is at most `limit`", for 0 < limit < tolerated < 1. However often it is consulted, it refutes a true
 * claim with probability at most `falseAlarm`, and passes a rate of `tolerated` or more with at most `miss`.
 */
export function createRateStoppingRule(limit: number, tolerated: number, errorRates: ErrorRates): StoppingRule {
  const [refuting, passing] = [
    createBernoulliMartingale(limit, tolerated),
    createBernoulliMartingale(tolerated, limit),
  ];
  const [refuteAt, passAt] = [-Math.log(errorRates.falseAlarm), -Math.log(errorRates.miss)];
  return (moments) => {
    const { sum, trialCount } = moments;
    const mean = sum / trialCount;
    if (mean > limit && refuting(moments) >= refuteAt) return 'refuted';
    if (!(mean < tolerated && passing(moments) >= passAt)) return 'open';
    // The count is fractional in a projection.
    const logEValue = mean > limit ? computeLogEValueAgainstRate(Math.round(sum), Math.round(trialCount), limit) : 0;
    return logEValue < CONTRADICTING_LOG_E_VALUE ? 'passed' : 'open';
  };
}

/**
 * `tolerated` may depend on the values: a pass then certifies the `tolerated` of the moment at which it happens.
 * `assumedMaxLoss` replaces the distance to the ends of [0, 1]. It voids both error rates, so only screening uses it.
 */
export type MeanStoppingRule = (
  moments: Moments,
  limit: number,
  tolerated: number,
  assumedMaxLoss?: number,
) => Decision;

/** `nominalLimit` and `maxTolerated` only choose the stakes, so they must not depend on the values. */
export function createMeanStoppingRule(
  nominalLimit: number,
  maxTolerated: number,
  errorRates: ErrorRates,
): MeanStoppingRule {
  const gap = maxTolerated - nominalLimit;
  const [refuting, passing] = [
    createMeanMartingale(gap / (1 - nominalLimit)),
    createMeanMartingale(gap / maxTolerated),
  ];
  const [refuteAt, passAt] = [-Math.log(errorRates.falseAlarm), -Math.log(errorRates.miss)];
  return (moments, limit, tolerated, assumedMaxLoss = 1) => {
    const mean = moments.sum / moments.trialCount;
    const excess = mean - limit - MEAN_ROUNDING_ERROR;
    if (excess > 0 && refuting(moments, limit, Math.min(limit, assumedMaxLoss)) >= refuteAt) return 'refuted';
    if (!(mean < tolerated) || excess > CONTRADICTING_STANDARD_ERRORS * computeStandardError(moments)) return 'open';
    const logWealth = passing(complementMoments(moments), 1 - tolerated, Math.min(1 - tolerated, assumedMaxLoss));
    return logWealth >= passAt ? 'passed' : 'open';
  };
}

/** The moments after `factor` times as many trials, at the same mean and variance. */
export function extrapolateMoments(moments: Moments, factor: number): Moments {
  const { trialCount, sum, squares, centre, min, max } = moments;
  return { trialCount: trialCount * factor, sum: sum * factor, squares: squares * factor, centre, min, max };
}

const FIRST_STEP_TRIALS = 4;
const MIN_STEP_FRACTION = 1 / 128;

/** A step goes about this fraction of the way to the projected end, which takes few steps and overshoots little. */
const APPROACH_FRACTION = 1 / 4;

/** What a test would decide. A `factor` multiplies its trials so far, and extrapolates their statistics. */
export interface TestProjection {
  isDecidedAt(factor: number): boolean;
  isRefutedAt(factor: number): boolean;
  /** Whether the most favorable `trialCount` trials would pass. */
  canPassWithin(trialCount: number): boolean;
}

/** The number of trials before the next decision. It is at most `trialCount`. */
export function planNextStep(trialCount: number, { isDecidedAt, isRefutedAt, canPassWithin }: TestProjection): number {
  if (trialCount === 0) return FIRST_STEP_TRIALS;
  let fraction = MIN_STEP_FRACTION;
  while (fraction < 1 && !isDecidedAt(1 + fraction / APPROACH_FRACTION)) fraction *= 2;
  // A step that ends where no pass is possible, and no refutation is near, wastes a round of concurrent trials.
  const isUseful = (step: number): boolean =>
    canPassWithin(trialCount + step) || isRefutedAt(1 + step / trialCount / APPROACH_FRACTION);
  let [low, high] = [Math.ceil(fraction * trialCount), trialCount];
  for (let step = low; low < high; step = Math.floor((low + high) / 2)) {
    if (isUseful(step)) high = step;
    else low = step + 1;
  }
  return low;
}

/** Roughly how many trials the test will take in all. */
export function estimateTrialsToDecision(trialCount: number, isDecidedAt: (factor: number) => boolean): number {
  let factor = 1;
  while (factor < 1e300 && !isDecidedAt(factor)) factor *= 1.1;
  return Math.ceil(Number((trialCount * factor).toPrecision(2)));
}

/**
 * 0 at `limit`, and above it the tolerance that would just cover `mean`. Below it, the odds ratio minus 1, so that
 * 0.99 is as far below a limit of 0.999 as 0.001 is below 0.01.
 */
export function computeRelativeViolation(limit: number, mean: number): number {
  return (mean - limit) / (mean > limit ? Math.min(limit, 1 - limit) : limit * (1 - mean));
}

/** `limit`, moved outwards by `tolerance` times its distance to the nearer of 0 and 1. */
export function offsetLimit(limit: number, tolerance: number): number {
  return limit + tolerance * Math.min(limit, 1 - limit);
}
