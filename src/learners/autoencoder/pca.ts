import { Matrix, QrDecomposition } from 'ml-matrix';
import { InputError } from '../../common/errors.ts';
import { requireInteger } from '../../common/validation.ts';
import { computeEigenpairs, computeSecondMoment } from '../linear-algebra/eigen.ts';
import {
  computeDotProduct,
  computeLinearCombination,
  computeMaxNorm,
  requireVector,
  type Vector,
} from '../linear-algebra/vectors.ts';
import { getPoint, readPoints, type Sample, type WeightedPoints } from '../points.ts';

export interface Autoencoder {
  /** The length of the array that `encode` returns. */
  readonly codeLength: number;
  encode(x: Vector): number[];
  decode(code: Vector): number[];
}

export interface Pca extends Autoencoder {
  /** k orthonormal directions, in decreasing order of eigenvalue. */
  readonly components: number[][];
}

/** The order of the largest matrix that is decomposed. It takes 35 MB, and the time is cubic in the order. */
const MAX_MATRIX_ORDER = 2080;

/** Uncentred PCA: the k-dimensional subspace of least squared reconstruction error. */
export function fitPca(sample: Sample, options: { k: number }): Pca {
  const points = readPoints(sample);
  const { dimension: d, size } = points;
  const k = options?.k;
  requireInteger('k', k, 1, d);
  if (Math.min(d, Math.max(k, size)) > MAX_MATRIX_ORDER) {
    throw new InputError(
      `PCA takes at most ${MAX_MATRIX_ORDER} dimensions, or else at most ${MAX_MATRIX_ORDER} points and components; ` +
        `got ${d} dimensions, ${size} points and k = ${k}`,
    );
  }
  const components = computePrincipalDirections(points, k);
  return {
    components,
    codeLength: k,
    encode(x) {
      requireVector('x', x, d);
      return components.map((component) => computeDotProduct(component, x));
    },
    decode(code) {
      requireVector('code', code, k);
      return computeLinearCombination(components, code);
    },
  };
}

function computePrincipalDirections(points: WeightedPoints, k: number): number[][] {
  // The directions are scale-invariant, and scaling to at most 1 prevents overflow and underflow in the squares.
  const maxNorm = computeMaxNorm(points.coordinates) || 1;
  const rows = Array.from(points.weights, (weight, i) => {
    const factor = Math.sqrt(weight / points.totalWeight);
    return Array.from(getPoint(points, i), (entry) => (entry / maxNorm) * factor);
  });
  const computeTopEigenvectors = (vectors: number[][]): number[][] =>
    computeEigenpairs(computeSecondMoment(vectors)).vectors.slice(0, k);
  if (points.size >= points.dimension) return computeTopEigenvectors(rows);

  // With fewer points than dimensions, decompose their Gram matrix, which is the smaller one.
  const columns = new Matrix(rows).transpose();
  return computeOrthonormalBasis(columns.mmul(new Matrix(computeTopEigenvectors(columns.to2DArray())).transpose()), k);
}

/** Orthonormalises `columns` in order, and completes the result to k vectors arbitrarily. */
function computeOrthonormalBasis(columns: Matrix, k: number): number[][] {
  const padded = Matrix.zeros(columns.rows, k).setSubMatrix(columns, 0, 0);
  return new QrDecomposition(padded).orthogonalMatrix.transpose().to2DArray();
}
