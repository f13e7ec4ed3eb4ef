import { Matrix } from 'ml-matrix';
import { lift, reshape } from '../../src/learners/autoencoder/lift.ts';
import type { RelaxedLoss } from '../../src/learners/autoencoder/relaxed-loss.ts';
import { computeEigenpairs, computeSecondMoment } from '../../src/learners/linear-algebra/eigen.ts';
import {
  computeDotProduct,
  computeLinearCombination,
  scaleVector,
  subtractVectors,
} from '../../src/learners/linear-algebra/vectors.ts';
import {
  applyMatrix,
  computeRelaxedLoss,
  computeSingularValues,
  computeSoftThreshold,
  projectOnBall,
} from './matrices.ts';
import { type Atoms, computeRisk } from './risks.ts';
import type { Interval } from './signs.ts';

/** `high` is the loss of `D`, which lies in the ball. No matrix in the ball has a loss below `low`. */
export interface Optimum extends Interval {
  D: Matrix;
}

export interface ConvergenceCriteria {
  /** The duality gap at which to stop, as a fraction of the loss at D = 0. */
  gap?: number;
  iterations?: number;
}

/** Minimises Σ masses[i] · l(D, points[i]) over |D|_* ≤ k. The masses need not sum to 1. */
export function computeOfflineOptimum(
  atoms: Atoms,
  k: number,
  loss: RelaxedLoss,
  criteria: ConvergenceCriteria = {},
): Optimum {
  // Both losses are homogeneous of degree 2 in the lift, so each lift can be scaled by √mass.
  const lifts = atoms.points.map((x, i) => scaleVector(lift(x), Math.sqrt(atoms.masses[i])));
  const { values, vectors } = computeEigenpairs(computeSecondMoment(lifts));
  const D = new Matrix(computeSecondMoment(vectors, computeFrobeniusWeights(values, k)));
  const computeLoss = (candidate: Matrix): number => computeRisk(atoms, (x) => computeRelaxedLoss(candidate, x, loss));
  const high = computeLoss(D);
  if (loss === 'frobenius' || !(values[0] > 0)) return { low: high, high, D };
  return solvePrimalDual(lifts, values[0], k, computeLoss, { low: 0, high, D }, criteria);
}

/** Eigenvalues below this fraction of the largest are treated as rounding error. */
const MIN_RELATIVE_EIGENVALUE = 1e-14;

/**
 * The optimum has the eigenvectors of Σ z zᵀ and maps eigenvalue c to (1 − λ/c)₊, with λ chosen so that these sum to at
 * most k.
 */
function computeFrobeniusWeights(decreasingEigenvalues: number[], k: number): number[] {
  const isSignificant = (c: number): boolean => c > MIN_RELATIVE_EIGENVALUE * decreasingEigenvalues[0];
  let inverseSum = 0;
  let lambda = 0;
  decreasingEigenvalues.filter(isSignificant).forEach((c, i) => {
    inverseSum += 1 / c;
    lambda = Math.max(lambda, (i + 1 - k) / inverseSum);
  });
  return decreasingEigenvalues.map((c) => (isSignificant(c) ? Math.max(0, 1 - lambda / c) : 0));
}

const GAP_CHECK_INTERVAL = 5;

/** Chambolle and Pock's method on min_D max_Y Σ ⟨Y_i, z_i − D z_i⟩ − |Y_i|_*² / 4. Any Y gives a lower bound. */
function solvePrimalDual(
  lifts: number[][],
  maxEigenvalue: number,
  k: number,
  computeLoss: (D: Matrix) => number,
  best: Optimum,
  { gap = 1e-10, iterations = 5000 }: ConvergenceCriteria,
): Optimum {
  const dualStep = 1;
  const primalStep = 0.99 / (dualStep * maxEigenvalue);
  const maxGap = gap * lifts.reduce((sum, z) => sum + computeDotProduct(z, z), 0);
  const Z = new Matrix(lifts);
  let duals = lifts.map((z) => ({ y: scaleVector(z, 0), norm: 0 }));
  let D = best.D;
  let extrapolated = D;
  for (let iteration = 1; iteration <= iterations && best.high - best.low > maxGap; iteration++) {
    duals = lifts.map((z, i) => {
      return applyProximalMap(
        computeLinearCombination([duals[i].y, subtractVectors(z, applyMatrix(extrapolated, z))], [1, dualStep]),
        dualStep,
      );
    });
    const negativeGradient = new Matrix(duals.map(({ y }) => y)).transpose().mmul(Z);
    const next = projectOnBall(Matrix.mul(negativeGradient, primalStep).add(D), k);
    extrapolated = Matrix.mul(next, 2).sub(D);
    D = next;
    if (iteration % GAP_CHECK_INTERVAL !== 0) continue;
    const dualValue = duals.reduce((sum, { y, norm }, i) => sum + computeDotProduct(y, lifts[i]) - norm ** 2 / 4, 0);
    const low = Math.max(best.low, dualValue - k * computeSingularValues(negativeGradient)[0]);
    const high = computeLoss(D);
    best = high < best.high ? { low, high, D } : { ...best, low };
  }
  return best;
}

/** The proximal map of step · |Y|_*² / 4, with the trace norm of the result. */
function applyProximalMap(y: number[], step: number): { y: number[]; norm: number } {
  const { values, vectors } = computeEigenpairs(reshape(y));
  const threshold = computeSoftThreshold(values, 0, 2 / step);
  const thresholdedValues = values.map((value) => Math.sign(value) * Math.max(0, Math.abs(value) - threshold));
  return {
    y: computeLinearCombination(vectors.map(lift), thresholdedValues),
    norm: thresholdedValues.reduce((sum, value) => sum + Math.abs(value), 0),
  };
}
