import { createValueError } from '../common/errors.ts';
import { rejectUnknownFields } from '../common/validation.ts';
import type { ComparisonOperator } from './expr.ts';

/** Numerical error that a claim declares beyond the default, as after a cancellation or an iterative solver. */
export interface Rounding {
  absolute?: number;
  /** A fraction of the larger operand's magnitude. */
  relative?: number;
  /** Where the error comes from. */
  reason?: string;
}

/** About four times the error of adding 0.1 a thousand times, relative to the larger operand. */
export const DEFAULT_RELATIVE_ERROR = 256 * Number.EPSILON;

/** A probability or a fraction of a range that is this near to 0 or 1 cannot be told from it. */
export const ABSOLUTE_TOLERANCE = 1e-12;
/** Values below this magnitude may consist only of rounding error, so their ratio is meaningless. */
export const ROUNDING_NOISE = 1000 * ABSOLUTE_TOLERANCE;

export function validateRounding(rounding: Rounding): Rounding {
  rejectUnknownFields('rounding', rounding, ['absolute', 'relative', 'reason']);
  for (const name of ['absolute', 'relative'] as const) {
    const { [name]: value = 0 } = rounding;
    if (!(Number.isFinite(value) && value >= 0)) {
      throw createValueError(`rounding.${name}`, 'a finite, non-negative number', value);
    }
  }
  return rounding;
}

export function isAtMostWithinTolerance(left: number, right: number, rounding?: Rounding): boolean {
  if (left <= right) return true;
  const excess = left - right;
  if (!(excess < Infinity)) return false;
  const magnitude = Math.max(Math.abs(left), Math.abs(right));
  const areIntegers = Number.isSafeInteger(left) && Number.isSafeInteger(right);
  // An exact 0 has no magnitude of its own, so the other operand is taken for a difference of numbers near 1.
  if (!areIntegers && excess <= DEFAULT_RELATIVE_ERROR * (left === 0 || right === 0 ? 1 : magnitude)) return true;
  if (rounding === undefined) return false;
  const { absolute = 0, relative = 0 } = validateRounding(rounding);
  return excess <= absolute + relative * magnitude;
}

/** The default slack of a mean is at most this fraction of the declared spread, so that it cannot hide small values. */
const MAX_SLACK_FRACTION = 1e-4;

/**
 * How far rounding may move a mean beyond `limit`, for values with the range width or standard deviation `spread`.
 * It widens the limit, because moving single values onto the limit would bias their mean.
 */
export function computeMeanSlack(limit: number, spread: number, rounding: Rounding = {}): number {
  const { absolute = 0, relative = 0 } = rounding;
  const defaultSlack = Math.min(DEFAULT_RELATIVE_ERROR * (Math.abs(limit) || 1), MAX_SLACK_FRACTION * spread);
  return Math.max(defaultSlack, absolute + relative * Math.abs(limit));
}

/** Whether two values are so near that cancellation in the user's code could explain their difference. */
export function mayDifferByRounding(left: number, right: number): boolean {
  const rounding = { absolute: ABSOLUTE_TOLERANCE, relative: ROUNDING_NOISE };
  return !(Number.isInteger(left) && Number.isInteger(right)) && TOLERANT_COMPARATORS['=='](left, right, rounding);
}

/** Strict for two integers. For other operands equality may be due to rounding, so it is accepted. */
function isLessWithinTolerance(left: number, right: number, rounding?: Rounding): boolean {
  if (Number.isSafeInteger(left) && Number.isSafeInteger(right)) return left < right;
  return isAtMostWithinTolerance(left, right, rounding);
}

type Comparators = Readonly<Record<ComparisonOperator, (left: number, right: number, rounding?: Rounding) => boolean>>;

export const EXACT_COMPARATORS: Comparators = {
  '<=': (left, right) => left <= right,
  '<': (left, right) => left < right,
  '>=': (left, right) => left >= right,
  '>': (left, right) => left > right,
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
};

export const TOLERANT_COMPARATORS: Comparators = {
  '<=': isAtMostWithinTolerance,
  '<': isLessWithinTolerance,
  '>=': (left, right, rounding) => isAtMostWithinTolerance(right, left, rounding),
  '>': (left, right, rounding) => isLessWithinTolerance(right, left, rounding),
  '==': (left, right, rounding) =>
    isAtMostWithinTolerance(left, right, rounding) && isAtMostWithinTolerance(right, left, rounding),
  '!=': EXACT_COMPARATORS['!='],
};
