import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { lift, reshape, vMax } from '../../src/learners/autoencoder/lift.ts';
import type { RelaxedLoss } from '../../src/learners/autoencoder/relaxed-loss.ts';
import {
  computeDotProduct,
  computeMaxNorm,
  subtractVectors,
  type Vector,
} from '../../src/learners/linear-algebra/vectors.ts';
import { computeEigenvalues } from './eigenvalues.ts';

export function applyMatrix(D: Matrix, z: Vector): number[] {
  const image = new Array<number>(D.rows).fill(0);
  for (let i = 0; i < D.rows; i++) for (let j = 0; j < D.columns; j++) image[i] += D.get(i, j) * z[j];
  return image;
}

function computeSvd(D: Matrix): SingularValueDecomposition {
  return new SingularValueDecomposition(D, { autoTranspose: true });
}

/** Returns the singular values in decreasing order. */
export function computeSingularValues(D: Matrix): number[] {
  return computeSvd(D).diagonal;
}

export function computeTraceNorm(D: Matrix): number {
  return computeSingularValues(D).reduce((sum, value) => sum + value, 0);
}

/** A⁺A, the orthogonal projector on the span of A's rows. */
export function computeRowProjector(A: Matrix): Matrix {
  const { diagonal, rightSingularVectors: V, threshold } = computeSvd(A);
  const rankMask = diagonal.map((value) => (value > 4 * threshold ? 1 : 0));
  return V.clone().mulRowVector(rankMask).mmul(V.transpose());
}

/** The minimum c ≥ 0 with Σ max(|value| − c, 0) ≤ total + slope·c. */
export function computeSoftThreshold(values: readonly number[], total: number, slope = 0): number {
  const magnitudes = values.map(Math.abs).sort((a, b) => b - a);
  let sum = 0;
  let threshold = 0;
  magnitudes.forEach((magnitude, i) => {
    sum += magnitude;
    threshold = Math.max(threshold, (sum - total) / (i + 1 + slope));
  });
  return threshold;
}

/** The nearest matrix of trace norm at most `radius`, by a full singular value decomposition. */
export function projectOnBall(D: Matrix, radius: number): Matrix {
  const { diagonal, leftSingularVectors: U, rightSingularVectors: V } = computeSvd(D);
  const threshold = computeSoftThreshold(diagonal, radius);
  return threshold === 0
    ? D
    : U.mulRowVector(diagonal.map((value) => Math.max(0, value - threshold))).mmul(V.transpose());
}

/** l_x(D). */
export function computeRelaxedLoss(D: Matrix, x: Vector, loss: RelaxedLoss): number {
  const z = lift(x);
  const residual = subtractVectors(z, applyMatrix(D, z));
  return loss === 'frobenius'
    ? computeDotProduct(residual, residual)
    : computeMaxNorm(computeEigenvalues(reshape(residual))) ** 2;
}

/** |x ∓ v_max(D lift(x))|², minimised over the sign. */
export function computeErrorUpToSign(D: Matrix, x: Vector): number {
  return computeSquaredDistanceUpToSign(x, vMax(applyMatrix(D, lift(x))));
}

/** Eigenvalues that differ by less than this tolerance are treated as equal. */
const TIE_TOLERANCE = 1e-6;

/** Whether the two largest eigenvalues of D lift(x) tie, so that the notes leave v_max undefined. */
export function hasDecoderTie(D: Matrix, x: Vector): boolean {
  const spectrum = computeEigenvalues(reshape(applyMatrix(D, lift(x))));
  return x.length > 1 && spectrum[x.length - 1] - spectrum[x.length - 2] < TIE_TOLERANCE;
}

function computeSquaredDistanceUpToSign(x: Vector, v: Vector): number {
  const sign = computeDotProduct(x, v) < 0 ? -1 : 1;
  return Array.from(x).reduce((sum, entry, i) => sum + (entry - sign * v[i]) ** 2, 0);
}

export function computeOuterProduct(left: Vector, right: Vector): Matrix {
  return Matrix.columnVector(Array.from(left)).mmul(Matrix.rowVector(Array.from(right)));
}
