import { Matrix } from 'ml-matrix';
import { getLiftedSize, lift } from '../../src/learners/autoencoder/lift.ts';
import { computePenalisedResidual, type RelaxedLoss } from '../../src/learners/autoencoder/relaxed-loss.ts';
import { computeDotProduct, subtractVectors, type Vector } from '../../src/learners/linear-algebra/vectors.ts';
import { applyMatrix, computeOuterProduct, projectOnBall } from './matrices.ts';

export interface Descent {
  step(x: Vector): number;
  iterate(): Matrix;
  average(): Matrix;
}

/** Overrides of the learning rate and the projection, for planted faults. */
export interface DescentOverrides {
  rate?(t: number): number;
  project?(D: Matrix, radius: number): Matrix;
}

/** Reference implementation of the notes' algorithm, with a full SVD per step. Accepts points of any norm. */
export function createDenseDescent(
  d: number,
  { k, loss }: { k: number; loss: RelaxedLoss },
  { rate = (t) => 1 / Math.sqrt(t), project = projectOnBall }: DescentOverrides = {},
): Descent {
  let D = Matrix.zeros(getLiftedSize(d), getLiftedSize(d));
  const iterateSum = D.clone();
  let t = 0;
  return {
    step(x) {
      const z = lift(x);
      const part = computePenalisedResidual(subtractVectors(z, applyMatrix(D, z)), loss);
      iterateSum.add(D);
      t++;
      const update = computeOuterProduct(part, z).mul(2 * rate(t));
      D = project(update.add(D), k);
      return computeDotProduct(part, part);
    },
    iterate: () => D,
    average: () => Matrix.div(iterateSum, t),
  };
}
