import { createValueError } from '../../common/errors.ts';
import { computeEigenpairs } from '../linear-algebra/eigen.ts';
import { computeDotProduct, requireVector, scaleVector, type Vector } from '../linear-algebra/vectors.ts';

/** The lift of a point of this dimension has 2,080 entries, and a map between lifts has 4.3 million. */
const MAX_DIMENSION = 64;

export function getLiftedSize(d: number): number {
  return (d * (d + 1)) / 2;
}

export function requireLiftableDimension(d: number): void {
  if (Number.isInteger(d) && d >= 1 && d <= MAX_DIMENSION) return;
  const reason = 'because a map between quadratic lifts takes O(d⁴) memory';
  throw createValueError('the dimension', `an integer from 1 to ${MAX_DIMENSION}, ${reason}`, d);
}

/**
 * The matrix x xᵀ in an orthonormal basis of the symmetric matrices: x_i² and √2 x_i x_j for i < j, row by row.
 * Inner products are those of vec(x xᵀ), in about half as many entries.
 */
export function lift(x: Vector): number[] {
  const z = new Array<number>(getLiftedSize(x.length)).fill(0);
  writeLift(x, z);
  return z;
}

export function writeLift(x: Vector, z: number[] | Float64Array): void {
  for (let i = 0, offset = 0; i < x.length; i++) {
    z[offset++] = x[i] * x[i];
    for (let j = i + 1; j < x.length; j++) z[offset++] = Math.SQRT2 * x[i] * x[j];
  }
}

/** The lift of x xᵀ − |x|² I / d, which removes the identity component common to all directions. */
export function computeTracelessLift(x: Vector): number[] {
  const z = lift(x);
  const mean = computeDotProduct(x, x) / x.length;
  for (let i = 0, offset = 0; i < x.length; offset += x.length - i, i++) z[offset] -= mean;
  return z;
}

/** The symmetric matrix with these coordinates, so that `reshape(lift(x))` is x xᵀ. */
export function reshape(z: Vector): number[][] {
  const d = Math.floor(Math.sqrt(2 * z?.length));
  if (!(d >= 1 && getLiftedSize(d) === z.length))
    throw createValueError('z', 'a list of d(d + 1)/2 numbers, for some d ≥ 1', z);
  requireVector('z', z, z.length);
  const matrix = Array.from({ length: d }, () => new Array<number>(d).fill(0));
  for (let i = 0, offset = 0; i < d; i++) {
    matrix[i][i] = z[offset++];
    for (let j = i + 1; j < d; j++) matrix[i][j] = matrix[j][i] = z[offset++] * Math.SQRT1_2;
  }
  return matrix;
}

/** The unit eigenvector of the largest eigenvalue of `reshape(z)`. */
export function vMax(z: Vector): number[] {
  const [topEigenvector] = computeEigenpairs(reshape(z)).vectors;
  // Data is unlikely to be orthogonal to this direction, so the sign that it selects is stable under rounding of `z`.
  const referenceDirection = topEigenvector.map((_, i) => 1 / (Math.PI + i));
  return computeDotProduct(topEigenvector, referenceDirection) < 0 ? scaleVector(topEigenvector, -1) : topEigenvector;
}
