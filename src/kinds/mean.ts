import { type Claim, type ClaimSpec, createFieldGetter, defineClaim, type PerWorld } from '../claim/claim.ts';
import { type ClaimKind, findNearestConstraint, type Hypothesis, type Recorder } from '../claim/claim-kind.ts';
import type { Options } from '../claim/options.ts';
import { premiseFailed } from '../claim/outcome.ts';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { createValueError, InputError } from '../common/errors.ts';
import {
  ABSOLUTE_TOLERANCE,
  computeMeanSlack,
  isAtMostWithinTolerance,
  type Rounding,
  validateRounding,
} from '../formula/compare.ts';
import type { Moments } from '../stats/moments.ts';
import { describeEstimate, type Estimate, estimateMean, measureFailures } from './shared/measurement.ts';
import { SpreadScaledConstraint } from './shared/spread-scaled-constraint.ts';
import { UNBOUNDED_MEAN } from './unbounded-mean.ts';

interface MeanParameters {
  range: readonly [number, number];
  atMost?: number;
  atLeast?: number;
  within?: number;
  rounding?: Rounding;
}

/** Over the trials whose premise held: the offset (value − pivot) / (high − low), its square, and its extremes. */
interface MeanState {
  sum: number;
  squares: number;
  min: number;
  max: number;
}

/** Offsets lie in [−1, 1], so these extremes give way to the first value, and are finite for JSON. */
const EMPTY_STATE: MeanState = { sum: 0, squares: 0, min: 1, max: -1 };
const INITIAL_TRIAL_COUNT = 10;

/** Sums are relative to the limit, because they need the most precision there. */
function getPivot({ range: [low, high], atMost, atLeast }: MeanParameters): number {
  return Math.min(high, Math.max(low, atMost ?? atLeast ?? low));
}

function createRecorder(parameters: MeanParameters, statistics: TrialStatistics<MeanState>): Recorder {
  const { range, atMost = Infinity, atLeast = -Infinity, rounding } = parameters;
  const [low, high] = range;
  const pivot = getPivot(parameters);
  const state = { ...EMPTY_STATE };
  statistics.state = state;
  const isAtMost = (left: number, right: number): boolean => isAtMostWithinTolerance(left, right, rounding);
  return (value) => {
    if (value === premiseFailed) return void statistics.premiseFailureCount++;
    if (typeof value !== 'number' || !isAtMost(low, value) || !isAtMost(value, high)) {
      throw createValueError("a trial's value", `a number in the range [${low}, ${high}]`, value);
    }
    const [isAbove, isBelow] = [!isAtMost(value, atMost), !isAtMost(atLeast, value)];
    // If the limit is an end of the range, one value beyond it refutes.
    if ((isAbove && atMost <= low) || (isBelow && atLeast >= high)) {
      statistics.failureCount++;
      const relation = isAbove ? 'atMost' : 'atLeast';
      statistics.failingTrial ??= { relation, measured: value, bound: isAbove ? atMost : atLeast };
    }
    const offset = (Math.min(high, Math.max(low, value)) - pivot) / (high - low);
    state.sum += offset;
    state.squares += offset * offset;
    if (offset < state.min) state.min = offset;
    if (offset > state.max) state.max = offset;
  };
}

function mergeState(first: MeanState, second: MeanState): MeanState {
  return {
    sum: first.sum + second.sum,
    squares: first.squares + second.squares,
    min: Math.min(first.min, second.min),
    max: Math.max(first.max, second.max),
  };
}

/** A trial whose premise failed counts as the value `limit`, so that it is evidence neither for nor against. */
function computeMoments(parameters: MeanParameters, limit: number, statistics: TrialStatistics<MeanState>): Moments {
  const [low, high] = parameters.range;
  const { trialCount, premiseFailureCount, state = EMPTY_STATE } = statistics;
  const centre = (getPivot(parameters) - low) / (high - low);
  const shift = (Math.min(high, Math.max(low, limit)) - getPivot(parameters)) / (high - low);
  return {
    trialCount,
    sum: Math.min(trialCount, Math.max(0, state.sum + premiseFailureCount * shift + trialCount * centre)),
    squares: state.squares + premiseFailureCount * shift * shift,
    centre,
    min: centre + Math.min(state.min, premiseFailureCount > 0 ? shift : 1),
    max: centre + Math.max(state.max, premiseFailureCount > 0 ? shift : -1),
  };
}

/** The standard deviation of the values whose premise held, as a fraction of the range. It is 0 if all are equal. */
function computeDeviation(statistics: TrialStatistics<MeanState>, maxEqualWidth: number): number {
  const { trialCount, premiseFailureCount, state = EMPTY_STATE } = statistics;
  if (state.max - state.min <= maxEqualWidth) return 0;
  const count = trialCount - premiseFailureCount;
  // In a huge range the squares underflow, and the extremes bound the deviation.
  if (state.squares === 0) return (state.max - state.min) / 2;
  return Math.sqrt(Math.max(0, state.squares / count - (state.sum / count) ** 2));
}

/** The z-score of the mean beyond the offset `limit`. Offsets keep differences that `Moments` lose in a huge range. */
function computeZScore(statistics: TrialStatistics<MeanState>, limit: number, direction: number): number {
  const { trialCount, premiseFailureCount, state = EMPTY_STATE } = statistics;
  const count = trialCount - premiseFailureCount;
  const hasValueBeyond = direction > 0 ? state.max > limit : state.min < limit;
  if (!hasValueBeyond) return -Infinity;
  return (direction * (state.sum / count - limit) * Math.sqrt(count)) / computeDeviation(statistics, 0);
}

function createHypothesis(parameters: MeanParameters, options: Options): Hypothesis<MeanState> {
  const { range, atMost = Infinity, atLeast = -Infinity, within, rounding } = parameters;
  const [low, high] = range;
  const createConstraint = (limit: number, isLowerLimit: boolean): SpreadScaledConstraint<MeanState> => {
    const distance = isLowerLimit ? high - limit : limit - low;
    const direction = isLowerLimit ? -1 : 1;
    const slack = computeMeanSlack(limit, high - low, rounding) / (high - low);
    const limitOffset = (limit - getPivot(parameters)) / (high - low) + direction * slack;
    return new SpreadScaledConstraint({
      // A limit inside the range stays off its end, so that rounding cannot refute it.
      limit: distance > 0 ? Math.max(ABSOLUTE_TOLERANCE, distance / (high - low) + slack) : 0,
      isLowerLimit,
      getMoments: (statistics) => computeMoments(parameters, limit, statistics),
      getDeviation: (statistics) => computeDeviation(statistics, Math.max(ABSOLUTE_TOLERANCE, 2 * slack)),
      getZScore: (statistics) => computeZScore(statistics, limitOffset, direction),
      fixedScale: within && within / (high - low) / options.tolerance,
    });
  };
  const allConstraints = [
    ...(isAtMostWithinTolerance(high, atMost, rounding) ? [] : [createConstraint(atMost, false)]),
    ...(isAtMostWithinTolerance(atLeast, low, rounding) ? [] : [createConstraint(atLeast, true)]),
  ];
  const constraints = allConstraints.filter(({ spec }) => spec.limit > 0 && spec.limit < 1);
  const refutedByOneFailure = allConstraints.some(({ spec }) => spec.limit <= 0);
  const allowed = { atMost: parameters.atMost, atLeast: parameters.atLeast };
  return {
    constraints,
    refutedByOneFailure,
    initialTrialCount: INITIAL_TRIAL_COUNT,
    measure(test) {
      const decisive = constraints.find((constraint) => constraint === test.decisiveConstraint);
      if (!decisive) return measureFailures(test, refutedByOneFailure);
      const measured: Estimate = { of: 'mean', ...estimateMean(test, decisive, { constraints, range }), allowed };
      return describeEstimate(test, measured, (estimate, limits) => `mean ${estimate}, claimed ${limits}`);
    },
    estimateSlack(statistics) {
      const nearest = findNearestConstraint(constraints, statistics);
      if (!nearest) return undefined;
      const relation = nearest.spec.isLowerLimit ? 'atLeast' : 'atMost';
      const { sum, trialCount: trials } = nearest.spec.getMoments(statistics);
      const measured = low + (high - low) * (sum / Math.max(1, trials));
      return { relation, bound: allowed[relation] as number, measured, trials };
    },
  };
}

const MEAN: ClaimKind<MeanParameters, MeanState> = {
  name: 'onAverage',
  description: "The mean of a trial's value lies within its limits.",
  createRecorder,
  mergeState,
  createHypothesis,
};

function validateRange(range: readonly [number, number]): readonly [number, number] {
  const isOrdered = Array.isArray(range) && range.length === 2 && range.every(Number.isFinite) && range[0] < range[1];
  if (!isOrdered) throw createValueError('range', '[low, high], finite and with low < high', range);
  if (range[1] - range[0] === Infinity) throw createValueError('range', 'of a finite width', range);
  return range;
}

function validateLimit(name: string, limit: number): number {
  if (!Number.isFinite(limit)) throw createValueError(name, 'a finite number', limit);
  if ((name === 'within' || name === 'varianceAtMost') && limit <= 0)
    throw createValueError(name, 'a positive number', limit);
  return limit;
}

export interface MeanLimits<World> {
  /** Every trial's value lies in this range. A wider range costs trials, and not sensitivity. */
  range?: PerWorld<World, readonly [number, number]>;
  /** In place of `range`: an upper bound on the variance of a trial's value. */
  varianceAtMost?: PerWorld<World, number>;
  /** Both `meanAtMost` and `meanAtLeast`. */
  mean?: PerWorld<World, number>;
  meanAtMost?: PerWorld<World, number>;
  meanAtLeast?: PerWorld<World, number>;
  /** An absolute tolerance: a pass certifies the mean to within this distance of its limits. */
  within?: PerWorld<World, number>;
  rounding?: Rounding;
}

const NUMBER_FIELDS = ['mean', 'meanAtMost', 'meanAtLeast', 'within', 'varianceAtMost'] as const;

/** In every world, the mean of a trial's value lies within the limits. */
export function onAverage<World = undefined, Prepared = undefined>(
  spec: ClaimSpec<World, Prepared, number | typeof premiseFailed> & MeanLimits<World>,
): Claim<World> {
  const kind: ClaimKind = spec?.varianceAtMost === undefined ? MEAN : UNBOUNDED_MEAN;
  return defineClaim(kind, spec, ['range', ...NUMBER_FIELDS, 'rounding'], () => {
    if ((spec.range === undefined) === (kind === MEAN)) throw new InputError('give either range or varianceAtMost');
    const getRange = spec.range === undefined ? undefined : createFieldGetter(spec.range, validateRange);
    const [getMean, getUpperLimit, getLowerLimit, getWithin, getVariance] = NUMBER_FIELDS.map((name) =>
      spec[name] === undefined
        ? undefined
        : createFieldGetter(spec[name], (limit: number) => validateLimit(name, limit)),
    );
    if (!getMean === !(getUpperLimit || getLowerLimit)) {
      throw new InputError('give either mean, or meanAtMost, meanAtLeast or both');
    }
    const rounding = spec.rounding === undefined ? undefined : validateRounding(spec.rounding);
    return (world) => {
      const mean = getMean?.(world);
      const [atMost, atLeast] = [mean ?? getUpperLimit?.(world), mean ?? getLowerLimit?.(world)];
      if ((atLeast ?? -Infinity) > (atMost ?? Infinity)) {
        throw createValueError('meanAtLeast', `at most meanAtMost (${atMost})`, atLeast);
      }
      const [range, varianceAtMost] = [getRange?.(world), getVariance?.(world)];
      return { range, varianceAtMost, atMost, atLeast, within: getWithin?.(world), rounding };
    };
  });
}
