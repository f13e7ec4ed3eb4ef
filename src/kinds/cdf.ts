import { type Claim, type ClaimSpec, defineClaim } from '../claim/claim.ts';
import type { ClaimKind, Measurement, Recorder, TestOutcome } from '../claim/claim-kind.ts';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { createValueError, InputError } from '../common/errors.ts';
import { createNumberFormatter, formatNumber } from '../common/format.ts';
import { mapTrialValue } from '../common/promises.ts';
import { findCell } from '../stats/cell-ranges.ts';
import { CellDistribution, type CountedRange, QUANTILE_LEVELS } from '../stats/goodness-of-fit.ts';
import { addCounts, createCounter, createHistogram, type Histogram, mergeHistograms } from '../stats/histogram.ts';
import { estimateInitialTrialCount } from './shared/distribution-constraint.ts';
import { FIT_TOLERANCE, FitConstraint } from './shared/fit-constraint.ts';
import { measureFit, type NamedEvent } from './shared/fit-measurement.ts';
import { measureFailures } from './shared/measurement.ts';

/** A trial's value, its claimed CDF, and a level that is uniform in [0, 1] if the claim is true. */
interface TransformedValue {
  value: number;
  cumulative: number;
  level: number;
}

/** For each ordered cell: the count and the extremes of its values. */
interface CdfState {
  ordered: number[];
  minima: number[];
  maxima: number[];
  fine: Histogram;
}

const BOUNDARIES = [0, ...QUANTILE_LEVELS, 1];
const CELL_COUNT = BOUNDARIES.length - 1;
/** Fine cells depend on this many bits of the level, so a sampler with the 24 bits of a float32 holds. */
const LEVEL_BITS = 22;
const FINE_BITS = 12;
const FINE_CELL_COUNT = 2 ** FINE_BITS;

/** Hashes the level with a bijection. The cells are then equally probable, and values on any lattice fill them unevenly. */
function findFineCell(level: number): number {
  const mask = (1 << LEVEL_BITS) - 1;
  const bits = Math.imul(Math.min(mask, Math.floor(level * (mask + 1))), 0x2c9277) & mask;
  return (Math.imul(bits ^ (bits >>> (LEVEL_BITS / 2)), 0x35a2d9) & mask) >>> (LEVEL_BITS - FINE_BITS);
}

/** A numerical approximation of a CDF may leave [0, 1], or decrease, by this much. */
const CDF_ERROR = 1e-6;

function requireNonDecreasing(firstValue: number, firstCdf: number, secondValue: number, secondCdf: number): void {
  if (Math.sign(secondValue - firstValue) * (firstCdf - secondCdf) <= CDF_ERROR) return;
  throw new InputError(
    `cdf must not decrease; got cdf(${firstValue}) = ${firstCdf} and cdf(${secondValue}) = ${secondCdf}`,
  );
}

function createRecorder(_isDiscrete: boolean, statistics: TrialStatistics<CdfState>): Recorder {
  const [ordered, minima, maxima] = [0, Infinity, -Infinity].map((initial) => new Array(CELL_COUNT).fill(initial));
  statistics.state = { ordered, minima, maxima, fine: createHistogram(FINE_CELL_COUNT) };
  const addFineCount = createCounter(statistics.state.fine);
  let previous: TransformedValue | undefined;
  return (transformed) => {
    const { value, cumulative, level } = transformed as TransformedValue;
    if (previous) requireNonDecreasing(previous.value, previous.cumulative, value, cumulative);
    previous = transformed as TransformedValue;
    const cell = findCell(QUANTILE_LEVELS, level);
    ordered[cell]++;
    if (value < minima[cell]) minima[cell] = value;
    if (value > maxima[cell]) maxima[cell] = value;
    addFineCount(findFineCell(level), 1);
  };
}

function mergeState(first: CdfState, second: CdfState): CdfState {
  return {
    ordered: addCounts(first.ordered, second.ordered),
    minima: first.minima.map((value, cell) => Math.min(value, second.minima[cell])),
    maxima: first.maxima.map((value, cell) => Math.max(value, second.maxima[cell])),
    fine: mergeHistograms(first.fine, second.fine),
  };
}

/** The extremes of the values in a range of cells. If it has none: the nearest values below and above it. */
function findEndpoints({ minima, maxima }: CdfState, start: number, end: number): [number, number] {
  const [min, max] = [Math.min(...minima.slice(start, end)), Math.max(...maxima.slice(start, end))];
  return min <= max ? [min, max] : [Math.max(...maxima.slice(0, start)), Math.min(...minima.slice(end))];
}

function nameRange(state: CdfState, range: CountedRange, isComplement: boolean): NamedEvent {
  const { start, end, count } = range;
  const [low, high] = findEndpoints(state, start, end);
  const format = createNumberFormatter(low, high, ...findEndpoints(state, 0, CELL_COUNT));
  let outcome = `${isComplement ? 'outside' : count > 0 ? 'from' : 'strictly between'} ${format(low)} ${isComplement || count > 0 ? 'to' : 'and'} ${format(high)}`;
  if (!isComplement && (start === 0 || low === -Infinity)) outcome = `${count > 0 ? 'up to' : 'below'} ${format(high)}`;
  if (!isComplement && (end === CELL_COUNT || high === Infinity)) {
    outcome = count > 0 ? `from ${format(low)} up` : `above ${format(low)}`;
  }
  const levels = [BOUNDARIES[start], BOUNDARIES[end]];
  const quantiles = levels.map(createNumberFormatter(...levels, 1)).join(' to ');
  return { ...range, outcome, subject: `values ${outcome} (claimed quantiles ${quantiles}) have` };
}

/** 7,500 trials at the default tolerance. */
const MAX_SCREENING_COST = 12;

/** After the transform, every world claims the same uniform distribution. */
const UNIFORM = new FitConstraint<CdfState>(
  new CellDistribution(BOUNDARIES, new Array(FINE_CELL_COUNT).fill(1 / FINE_CELL_COUNT)),
  (state) => state,
  MAX_SCREENING_COST,
);

function measure(isDiscrete: boolean, test: TestOutcome<CdfState>): Measurement {
  const analysis = UNIFORM.getAnalysis(test.statistics);
  if (!analysis) return measureFailures(test, false);
  const state = test.statistics.state as CdfState;
  const measurement = measureFit(test, UNIFORM, analysis, {
    nameRange: (range, isComplement) => nameRange(state, range, isComplement),
    describeFineDeviation() {
      const { cell, omnibus } = analysis;
      if (cell.logEValue > omnibus.logEValue) return 'one value repeats more often than cdf allows';
      const valueCount = Number((FINE_CELL_COUNT / omnibus.distance).toPrecision(1));
      return `values repeat as if there were only about ${formatNumber(valueCount)} of them`;
    },
    drawGroups(groups) {
      const data = groups.map(({ start, end, deviation }) => {
        const medianCell = findCell(QUANTILE_LEVELS, (BOUNDARIES[start] + BOUNDARIES[end]) / 2);
        const endpoints = findEndpoints(state, medianCell, medianCell + 1).filter(Number.isFinite);
        return { x: endpoints[0] / 2 + endpoints[endpoints.length - 1] / 2, y: deviation, series: 'observed' };
      });
      return {
        label: 'value',
        layers: [
          { mark: 'line', data },
          { mark: 'points', data },
        ],
      };
    },
  });
  const areIntegers = [...state.minima, ...state.maxima].filter(Number.isFinite).every(Number.isInteger);
  if (test.decision !== 'refuted' || isDiscrete || !areIntegers) return measurement;
  return { ...measurement, summary: `the values are integers, and discrete is not set; ${measurement.summary}` };
}

/** The parameter is `discrete`. */
const CDF: ClaimKind<boolean, CdfState> = {
  name: 'distributedAs',
  description: 'The values have the stated cumulative distribution function.',
  // A trial also evaluates the CDF twice, so it costs several times as much as one of the other kinds.
  defaultOptions: { tolerance: FIT_TOLERANCE, numWorlds: 3000 },
  createRecorder,
  mergeState,
  createHypothesis: (isDiscrete, { tolerance }) => ({
    constraints: [UNIFORM],
    refutedByOneFailure: false,
    initialTrialCount: estimateInitialTrialCount(tolerance),
    measure: (test) => measure(isDiscrete, test),
  }),
};

export interface CdfSpec<World, Prepared> extends ClaimSpec<World, Prepared, number> {
  /** P(X ≤ value). It may have jumps. */
  cdf(value: number, world: World): number;
  /** The values are integers, and `cdf` is evaluated only at integers. */
  discrete?: boolean;
}

/** Subtracting this fraction of a double's magnitude gives the next lower double (Rump et al., 2009). */
const PREDECESSOR_FACTOR = 2 ** -53 * (1 + 2 ** -52);

/** A sampler rounds its values. Where one double has much probability, only a block of them has the claimed one. */
const DOUBLES_PER_BLOCK = 64;
const MIN_BLOCK_WIDTH = DOUBLES_PER_BLOCK * Number.MIN_VALUE;

/** The interval (lower, upper] of consecutive doubles that contains `value`. One block contains all that underflows. */
function findBlock(value: number): [lower: number, upper: number] {
  if (value > -MIN_BLOCK_WIDTH && value <= MIN_BLOCK_WIDTH) return [-MIN_BLOCK_WIDTH, MIN_BLOCK_WIDTH];
  const predecessor = value - Math.abs(value) * PREDECESSOR_FACTOR;
  const width = Math.max(MIN_BLOCK_WIDTH, DOUBLES_PER_BLOCK * (value - predecessor));
  const upper = Math.ceil(value / width) * width;
  return [upper - width, upper];
}

/** The randomized probability integral transform: `uniform` selects a level within the CDF's rise around `value`. */
function transformValue<World, Prepared>(
  spec: CdfSpec<World, Prepared>,
  world: World,
  value: number,
  uniform: number,
): TransformedValue {
  const { discrete } = spec;
  if (!(discrete ? Number.isSafeInteger(value) : Number.isFinite(value))) {
    throw createValueError("a trial's value", discrete ? 'an integer, as discrete is true' : 'a finite number', value);
  }
  const evaluateCdf = (point: number): number => {
    const probability = spec.cdf(point, world);
    if (typeof probability === 'number' && probability >= -CDF_ERROR && probability <= 1 + CDF_ERROR)
      return probability;
    throw createValueError(`cdf(${point})`, 'a number in [0, 1]', probability);
  };
  const [lower, upper] = discrete ? [value - 1, value] : findBlock(value);
  const cumulative = evaluateCdf(upper);
  // A value just inside the support may have been rounded onto its lower end.
  if (cumulative <= 0 && !discrete) return { value, cumulative, level: uniform * evaluateCdf(upper + (upper - lower)) };
  const below = cumulative > 0 ? evaluateCdf(lower) : 0;
  requireNonDecreasing(lower, below, upper, cumulative);
  return { value, cumulative, level: Math.max(0, below + uniform * (cumulative - below)) };
}

export function defineCdfClaim<World, Prepared>(spec: CdfSpec<World, Prepared>): Claim<World> {
  const claim = defineClaim(CDF, spec, ['cdf', 'discrete'], () => {
    const { cdf, discrete = false } = spec;
    if (typeof cdf !== 'function') throw createValueError('cdf', 'a function (value, world) => probability', cdf);
    if (typeof discrete !== 'boolean') throw createValueError('discrete', 'a boolean', discrete);
    return () => discrete;
  });
  return {
    ...claim,
    trial(world, rng, prepared) {
      const uniform = rng();
      const value = spec.trial(world, rng, prepared as Prepared);
      return mapTrialValue(value, (resolved) => transformValue(spec, world, resolved, uniform));
    },
  };
}
