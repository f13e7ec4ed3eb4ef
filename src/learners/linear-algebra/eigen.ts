import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import type { Vector } from './vectors.ts';

export interface Eigenpairs {
  /** Largest first. */
  values: number[];
  /** Orthonormal; `vectors[i]` belongs to `values[i]`. */
  vectors: number[][];
}

/** The matrix must be symmetric and finite. */
export function computeEigenpairs(symmetric: readonly Vector[] | Matrix): Eigenpairs {
  const matrix = new Matrix(symmetric as number[][]);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
  return { values: realEigenvalues.reverse(), vectors: eigenvectorMatrix.transpose().to2DArray().reverse() };
}

/** The sum of `weights[i] * x_i x_iᵀ`. Weights are 1 by default, and may be negative. */
export function computeSecondMoment(points: readonly Vector[], weights?: Vector): number[][] {
  const d = points[0].length;
  const sum = Array.from({ length: d }, () => new Array<number>(d).fill(0));
  for (let p = 0; p < points.length; p++) {
    const x = points[p];
    for (let i = 0; i < d; i++) {
      const row = sum[i];
      const factor = (weights ? weights[p] : 1) * x[i];
      for (let j = 0; j <= i; j++) row[j] += factor * x[j];
    }
  }
  for (let i = 0; i < d; i++) for (let j = 0; j < i; j++) sum[j][i] = sum[i][j];
  return sum;
}
