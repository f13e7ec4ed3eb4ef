import * as fc from 'fast-check';
import { createValueError } from '../common/errors.ts';
import { requireInteger } from '../common/validation.ts';
import { ALL_DIGITS, NumberArbitrary, POSITION_COUNT, PRECISION_COUNT } from './number-arbitrary.ts';

/** The powers of ten that a double holds exactly. A table is faster than `**`. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => 10 ** exponent);

function countIntegerDigits(size: number): number {
  return Math.ceil(Math.log10(size));
}

/** Rounds to the last of `digits` leading digits of `size`. */
function roundToScale(value: number, size: number, digits: number): number {
  return roundToDecimals(value, digits - countIntegerDigits(size));
}

function roundToDecimals(value: number, decimals: number): number {
  if (!(Math.abs(decimals) < POWERS_OF_TEN.length)) return value;
  const scale = POWERS_OF_TEN[Math.abs(decimals)];
  return decimals > 0 ? Math.round(value * scale) / scale : Math.round(value / scale) * scale;
}

function requireRange(name: string, min: number, max: number, { whole: integer = false, positive = false } = {}): void {
  const valid = integer ? Number.isSafeInteger : Number.isFinite;
  if (valid(min) && valid(max) && valid(max - min) && min <= max && !(positive && min <= 0)) return;
  const expected = `${positive ? 'positive ' : ''}${integer ? 'integers' : 'finite numbers'}`;
  throw createValueError(`the range of gen.${name}`, `two ${expected} with min ≤ max`, [min, max]);
}

/** Evenly spread over [min, max], ends included. */
function createReal(min: number, max: number): fc.Arbitrary<number> {
  requireRange('real', min, max);
  const integerDigitCount = countIntegerDigits(max - min);
  return new NumberArbitrary(min, max, false, (position, digits) =>
    roundToDecimals(min + (max - min) * position, digits - integerDigitCount),
  );
}

/** Evenly spread over the orders of magnitude in [min, max], ends included. */
function createLogReal(min: number, max: number): fc.Arbitrary<number> {
  requireRange('logReal', min, max, { positive: true });
  return new NumberArbitrary(min, max, false, (position, digits) => {
    const value = min ** (1 - position) * max ** position;
    return roundToScale(value, value, digits);
  });
}

/** Up to this many values, plain uniform draws visit the ends often enough, and every value is round enough. */
export const MAX_UNIFORM_SPAN = 100;

/** An integer below `gap`, hashed from the position, so that a range wider than the positions has odd values too. */
function hashPosition(position: number, gap: number): number {
  return Math.floor((gap * (Math.imul(position * POSITION_COUNT, 0x9e3779b1) >>> 0)) / 2 ** 32);
}

/** Evenly spread over the integers in [min, max], ends included. */
function createInt(min: number, max: number): fc.Arbitrary<number> {
  requireRange('int', min, max, { whole: true });
  if (max - min <= MAX_UNIFORM_SPAN) return fc.noBias(fc.integer({ min, max }));
  return new NumberArbitrary(min, max, true, (position, digits) => {
    const count = max - min + 1;
    const value = min + Math.floor(count * position);
    if (digits === ALL_DIGITS) return value + hashPosition(position, count / POSITION_COUNT);
    return Math.round(roundToScale(value, Math.min(Math.abs(value), max - min), digits));
  });
}

/** Evenly spread over the orders of magnitude of the integers in [min, max], ends included. */
function createLogInt(min: number, max: number): fc.Arbitrary<number> {
  requireRange('logInt', min, max, { whole: true, positive: true });
  return new NumberArbitrary(min, max, true, (position, digits) => {
    const value = Math.floor(min ** (1 - position) * (max + 1) ** position);
    return digits === ALL_DIGITS ? value : Math.round(roundToScale(value, value, digits));
  });
}

/** Exponential weights are uniform on the simplex once scaled. The ends, 0 and 1, give faces and equal masses. */
const simplexWeight = new NumberArbitrary(0, Infinity, false, (position, digits) => {
  const weight = -Math.log((1 + (POSITION_COUNT - 1) * (1 - position)) / POSITION_COUNT);
  return roundToScale(weight, 10, digits);
}).map(
  (weight) => (weight === Infinity ? 1 : weight),
  (weight) => weight as number,
);

/** The rounding error that the sum of a probability vector may have. */
const MAX_SUM_ERROR = 1e-12;

/** Probability vectors with `minSize` to `maxSize` entries. They shrink towards few, equal masses. */
function createSimplex(minSize: number, maxSize: number = minSize): fc.Arbitrary<number[]> {
  requireInteger('the least size of gen.simplex', minSize, 1);
  requireInteger('the greatest size of gen.simplex', maxSize, minSize);
  const weights = fc.array(simplexWeight, { minLength: minSize, maxLength: maxSize, size: 'max' });
  // The centre is as much a corner case as the vertices are, and random weights would never land on it.
  return fc.noBias(fc.tuple(fc.integer({ min: 0, max: PRECISION_COUNT - 1 }), weights)).map(
    ([shape, drawn]) => {
      const total = drawn.reduce((sum, weight) => sum + weight, 0);
      return drawn.map((weight) => (shape === 0 || total === 0 ? 1 / drawn.length : weight / total));
    },
    (masses) => {
      const total = (masses as number[]).reduce((sum, mass) => sum + mass, 0);
      if (!(Math.abs(total - 1) <= MAX_SUM_ERROR)) throw createValueError('the sum of the masses', '1', total);
      return [PRECISION_COUNT - 1, masses as number[]];
    },
  );
}

/** Generators that sample evenly, visit their ends, and shrink to small, round values. */
export const gen = {
  real: createReal,
  logReal: createLogReal,
  int: createInt,
  logInt: createLogInt,
  simplex: createSimplex,
};
