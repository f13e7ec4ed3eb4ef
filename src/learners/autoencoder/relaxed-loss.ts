import { computeEigenpairs } from '../linear-algebra/eigen.ts';
import { scaleVector, type Vector } from '../linear-algebra/vectors.ts';
import { lift, reshape } from './lift.ts';

/** The squared norm in which the residual z − Dz, read as a d × d matrix, is measured. */
export type RelaxedLoss = 'frobenius' | 'spectral';

export const RELAXED_LOSSES: readonly RelaxedLoss[] = ['frobenius', 'spectral'];

/** The component g of `residual` that `loss` penalises. The loss is |g|², and −2 g zᵀ is a subgradient in D. */
export function computePenalisedResidual(residual: Vector, loss: RelaxedLoss): Vector {
  if (loss === 'frobenius') return residual;
  const { values, vectors } = computeEigenpairs(reshape(residual));
  const last = values.length - 1;
  const largest = values[0] >= -values[last] ? 0 : last;
  return scaleVector(lift(vectors[largest]), values[largest]);
}
