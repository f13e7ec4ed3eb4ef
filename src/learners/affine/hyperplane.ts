import { findNullVector, toIntegers } from './integers.ts';

/** An upper bound on the underflow error of a rounded coefficient. */
const UNDERFLOW_ERROR_BOUND = 1e-250;

/** An affine function of some of the axes, whose sign is computed without error. */
export class Hyperplane {
  readonly axes: readonly number[];
  /** One coefficient per axis, followed by the constant term. */
  readonly exact: readonly bigint[];
  /** `exact`, rounded and scaled to a magnitude of at most 1. */
  readonly rounded: readonly number[];

  constructor(axes: readonly number[], exact: readonly bigint[]) {
    this.axes = axes;
    this.exact = exact;
    let shifted = exact;
    while (!shifted.every((value) => Number.isFinite(Number(value)))) shifted = shifted.map((value) => value >> 64n);
    const maxMagnitude = shifted.reduce((max, value) => Math.max(max, Math.abs(Number(value))), 1);
    this.rounded = shifted.map((value) => Number(value) / maxMagnitude);
  }

  static fromCoefficients(axes: readonly number[], coefficients: readonly number[]): Hyperplane {
    return new Hyperplane(axes, toIntegers(coefficients));
  }

  /** A hyperplane through at most `axes.length` points, each converted by `toHomogeneousIntegers`. */
  static fromPoints(axes: readonly number[], homogeneousPoints: readonly bigint[][]): Hyperplane {
    return new Hyperplane(axes, findNullVector(homogeneousPoints) as bigint[]);
  }

  negate(): Hyperplane {
    return new Hyperplane(
      this.axes,
      this.exact.map((value) => -value),
    );
  }

  /**
   * 1, 0 or -1 at the point that starts at `offset`. When the value is within its error bound, this falls back to
   * integers: `homogeneousPoint`, if the caller has converted the point already.
   */
  computeSign(coordinates: ArrayLike<number>, offset: number, homogeneousPoint?: readonly bigint[]): number {
    const { axes, rounded } = this;
    let value = rounded[axes.length];
    let magnitudeSum = Math.abs(value) + UNDERFLOW_ERROR_BOUND;
    for (let i = 0; i < axes.length; i++) {
      const coordinate = coordinates[offset + axes[i]];
      value += rounded[i] * coordinate;
      magnitudeSum += (Math.abs(rounded[i]) + UNDERFLOW_ERROR_BOUND) * Math.abs(coordinate);
    }
    if (Math.abs(value) > (axes.length + 4) * Number.EPSILON * magnitudeSum) return Math.sign(value);
    const exact = (homogeneousPoint ?? toHomogeneousIntegers(coordinates, offset, axes)).reduce(
      (sum, entry, i) => sum + entry * this.exact[i],
      0n,
    );
    return exact > 0n ? 1 : exact < 0n ? -1 : 0;
  }
}

/** A positive multiple of (x, 1), in integers. */
export function toHomogeneousIntegers(
  coordinates: ArrayLike<number>,
  offset: number,
  axes: readonly number[],
): bigint[] {
  return toIntegers([...axes.map((axis) => coordinates[offset + axis]), 1]);
}
