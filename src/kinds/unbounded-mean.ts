import type { ClaimKind, Constraint, Hypothesis, Measurement, Recorder, TestOutcome } from '../claim/claim-kind.ts';
import type { Options } from '../claim/options.ts';
import { premiseFailed } from '../claim/outcome.ts';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { createValueError } from '../common/errors.ts';
import { createNumberFormatter, formatCount } from '../common/format.ts';
import { computeMeanSlack, type Rounding } from '../formula/compare.ts';
import {
  computeConfidenceRadius,
  computeFiniteVarianceLogWealth,
  type SampleMoments,
} from '../stats/finite-variance.ts';
import { describeEstimate, type Estimate, INTERVAL_ERROR_RATE } from './shared/measurement.ts';

interface UnboundedParameters {
  varianceAtMost: number;
  atMost?: number;
  atLeast?: number;
  within?: number;
  rounding?: Rounding;
}

/** Over the trials whose premise held. An offset is (value − pivot) / √varianceAtMost. */
interface UnboundedState {
  count: number;
  mean: number;
  /** The sum of the offsets' squared distances from `mean`. */
  squares: number;
  /** For each of `VARIANCE_STAKES`: the log wealth of a bet against `varianceAtMost`. */
  varianceLogWealths: number[];
}

type Statistics = TrialStatistics<UnboundedState>;

const VARIANCE_STAKES = [0.5, 0.05];
const INITIAL_TRIAL_COUNT = 20;
/** A test does not pass while the sample mean is this many observed standard errors beyond its limit. */
const MAX_PASSING_Z_SCORE = 3;
const MAX_PASSING_LOG_E_VALUE = Math.log(10);
/** A world passes after this many trials in which the premise never held, and the claim is then `vacuous`. */
const VACUOUS_TRIAL_COUNT = 2000;

function getPivot({ atMost, atLeast }: UnboundedParameters): number {
  return atMost ?? (atLeast as number);
}

function createRecorder(parameters: UnboundedParameters, statistics: Statistics): Recorder {
  const [pivot, deviation] = [getPivot(parameters), Math.sqrt(parameters.varianceAtMost)];
  const state = { count: 0, mean: 0, squares: 0, varianceLogWealths: VARIANCE_STAKES.map(() => 0) };
  statistics.state = state;
  let previousOffset = 0;
  return (returned) => {
    if (returned === premiseFailed) return void statistics.premiseFailureCount++;
    if (!Number.isFinite(returned)) throw createValueError("a trial's value", 'a finite number', returned);
    const offset = ((returned as number) - pivot) / deviation;
    const shift = offset - state.mean;
    state.mean += shift / ++state.count;
    state.squares += shift * (offset - state.mean);
    // Half the squared difference of two values has the variance as its mean.
    for (let i = 0; state.count % 2 === 0 && i < VARIANCE_STAKES.length; i++) {
      state.varianceLogWealths[i] += Math.log1p(VARIANCE_STAKES[i] * ((offset - previousOffset) ** 2 / 2 - 1));
    }
    previousOffset = offset;
  };
}

function mergeState(first: UnboundedState, second: UnboundedState): UnboundedState {
  const count = first.count + second.count;
  const [shift, share] = [second.mean - first.mean, second.count / Math.max(1, count)];
  return {
    count,
    mean: first.mean + shift * share,
    squares: first.squares + second.squares + shift * shift * first.count * share,
    varianceLogWealths: first.varianceLogWealths.map((value, index) => value + second.varianceLogWealths[index]),
  };
}

function getMoments({ state }: Statistics, factor = 1): SampleMoments {
  const { count = 0, mean = 0, squares = 0 } = state ?? {};
  return { count: factor * count, mean, variance: squares / Math.max(1, count - 1) };
}

function computeVarianceLogEValue({ state }: Statistics): number {
  return Math.max(...(state?.varianceLogWealths ?? [0])) - Math.log(VARIANCE_STAKES.length);
}

/**
 * "direction × (mean − limit) ≤ 0, and the variance is at most 1", in offsets. A violation of 1 is a distance of
 * `scale`. No number of trials can certify a variance, so that part can only refute.
 */
function createConstraint(limit: number, direction: number, scale: number): Constraint<UnboundedState> {
  const scoreViolation = (statistics: Statistics, standardErrors: number): number => {
    const { count, mean, variance } = getMoments(statistics);
    if (count === 0) return -Infinity;
    if (computeVarianceLogEValue(statistics) > MAX_PASSING_LOG_E_VALUE) return Math.abs(variance - 1);
    const violation = (direction * (mean - limit) - standardErrors * Math.sqrt(variance / count)) / scale;
    return violation > 0 ? violation : violation / (1 - violation);
  };
  const computeLogEValue = (statistics: Statistics, factor: number, limitOffset: number): number => {
    const moments = getMoments(statistics, factor);
    const logWealth = computeFiniteVarianceLogWealth(moments, direction * (moments.mean - limit) - limitOffset * scale);
    return Math.max(logWealth, factor * computeVarianceLogEValue(statistics)) - Math.LN2;
  };
  return {
    createTest: ({ falseAlarm, miss, tolerance, limitOffset = 0 }) => ({
      decide(statistics, factor) {
        const moments = getMoments(statistics, factor);
        if (moments.count === 0) return factor * statistics.trialCount >= VACUOUS_TRIAL_COUNT ? 'passed' : 'open';
        if (computeLogEValue(statistics, factor, limitOffset) >= -Math.log(falseAlarm)) return 'refuted';
        if (scoreViolation(statistics, MAX_PASSING_Z_SCORE) > limitOffset) return 'open';
        const distance = tolerance * scale - direction * (moments.mean - limit);
        return computeFiniteVarianceLogWealth(moments, distance) >= -Math.log(miss) ? 'passed' : 'open';
      },
      // A mean far inside its limit gains about 1 in log wealth with each trial.
      canPassWithin: (trialCount) => trialCount >= -Math.log(miss),
    }),
    computeViolation: (statistics) => Math.max(-1, scoreViolation(statistics, 0)),
    scoreViolation,
    computeLogEValue: (statistics) => computeLogEValue(statistics, 1, 0),
  };
}

/** An unbounded interval ends here, because JSON has no Infinity. */
const MAX_ENDPOINT = 1e308;

function measure(parameters: UnboundedParameters, test: TestOutcome<UnboundedState>, scale: number): Measurement {
  const { varianceAtMost, atMost, atLeast } = parameters;
  const { statistics, decision, settings } = test;
  const moments = getMoments(statistics);
  const deviation = Math.sqrt(varianceAtMost);
  if (decision === 'refuted' && computeVarianceLogEValue(statistics) > MAX_PASSING_LOG_E_VALUE) {
    const estimate = Math.min(MAX_ENDPOINT, moments.variance * varianceAtMost);
    const format = createNumberFormatter(estimate, varianceAtMost);
    const summary = `variance ${format(estimate)} (${formatCount(moments.count, 'trial')}), claimed at most ${format(varianceAtMost)}`;
    return { of: 'variance', estimate, interval: [0, MAX_ENDPOINT], allowed: { atMost: varianceAtMost }, summary };
  }
  const estimate = getPivot(parameters) + deviation * moments.mean;
  const radius = Math.min(MAX_ENDPOINT, deviation * computeConfidenceRadius(moments, INTERVAL_ERROR_RATE));
  const margin = settings.tolerance * scale * deviation;
  const moveLimit = (limit: number | undefined, shift: number): number | undefined =>
    limit === undefined ? limit : limit + shift;
  const isCertified = decision === 'passed' && moments.count > 0;
  const measured: Estimate = {
    of: 'mean',
    estimate,
    interval: [estimate - radius, estimate + radius],
    allowed: { atMost, atLeast },
    certified: isCertified ? { atMost: moveLimit(atMost, margin), atLeast: moveLimit(atLeast, -margin) } : undefined,
  };
  return describeEstimate(test, measured, (mean, limits) => `mean ${mean}, claimed ${limits}`);
}

function createHypothesis(parameters: UnboundedParameters, { tolerance }: Options): Hypothesis<UnboundedState> {
  const { varianceAtMost, atMost, atLeast, within, rounding } = parameters;
  const deviation = Math.sqrt(varianceAtMost);
  const scale = within ? within / deviation / tolerance : 1;
  const constraints = [atMost, atLeast].flatMap((limit, index) => {
    if (limit === undefined) return [];
    const direction = index === 0 ? 1 : -1;
    const offset = limit - getPivot(parameters) + direction * computeMeanSlack(limit, deviation, rounding);
    return createConstraint(offset / deviation, direction, scale);
  });
  return {
    constraints,
    refutedByOneFailure: false,
    initialTrialCount: INITIAL_TRIAL_COUNT,
    measure: (test) => measure(parameters, test, scale),
  };
}

/** The kind of `onAverage` for values without a known range. */
export const UNBOUNDED_MEAN: ClaimKind<UnboundedParameters, UnboundedState> = {
  name: 'onAverage',
  description: "The mean of a trial's value lies within its limits, and its variance is at most varianceAtMost.",
  createRecorder,
  mergeState,
  createHypothesis,
};
