import type { Matrix } from 'ml-matrix';
import { createValueError, InputError } from '../../common/errors.ts';
import { requireInteger } from '../../common/validation.ts';
import { computeDotProduct, computeNorm, requireVector, type Vector } from '../linear-algebra/vectors.ts';
import { getLiftedSize, requireLiftableDimension, writeLift } from './lift.ts';
import { computePenalisedResidual, RELAXED_LOSSES, type RelaxedLoss } from './relaxed-loss.ts';
import { ProjectedMatrix } from './trace-norm-ball.ts';

export interface DescentOptions {
  /** The radius of the trace-norm ball. */
  k: number;
  /** `'frobenius'` by default. */
  loss?: RelaxedLoss;
}

/** Tolerance for the rounding error in the norm of a normalised vector. */
const NORM_TOLERANCE = 1e-9;

/**
 * Projected online gradient descent on {D : |D|_* ≤ k}, from D = 0 with steps of 1/√t, for the loss |z − Dz|² of
 * z = lift(x). Matrices are in the coordinates of `lift`.
 */
export class OnlineDescent {
  private readonly dimension: number;
  private readonly loss: RelaxedLoss;
  private readonly projectedMatrix: ProjectedMatrix;
  private readonly z: Float64Array;
  private readonly update: Float64Array;
  private stepCount = 0;

  constructor(dimension: number, options: DescentOptions) {
    const { k, loss = 'frobenius' } = options ?? {};
    requireLiftableDimension(dimension);
    requireInteger('k', k, 1);
    if (!RELAXED_LOSSES.includes(loss)) throw createValueError('loss', "'frobenius' or 'spectral'", loss);
    this.dimension = dimension;
    this.loss = loss;
    this.projectedMatrix = new ProjectedMatrix(getLiftedSize(dimension), k);
    this.z = new Float64Array(getLiftedSize(dimension));
    this.update = new Float64Array(getLiftedSize(dimension));
  }

  /** Returns the loss of the current iterate on `x`, and then takes a gradient step on `x`. */
  step(x: Vector): number {
    requireVector('x', x, this.dimension);
    if (computeNorm(x) > 1 + NORM_TOLERANCE)
      throw createValueError('the norm of x', 'at most 1, as the regret bound assumes', computeNorm(x));
    const { projectedMatrix, z, update } = this;
    writeLift(x, z);
    projectedMatrix.map.addToTotal();
    projectedMatrix.writeResidual(z, update);
    const penalisedResidual = computePenalisedResidual(update, this.loss);
    const lossValue = computeDotProduct(penalisedResidual, penalisedResidual);
    const learningRate = 1 / Math.sqrt(++this.stepCount);
    for (let i = 0; i < update.length; i++) update[i] = 2 * learningRate * penalisedResidual[i];
    projectedMatrix.applyStep(update, z);
    return lossValue;
  }

  /** The current iterate, which the next `step` evaluates. */
  iterate(): Matrix {
    return this.projectedMatrix.map.toMatrix();
  }

  /** The mean of the iterates that `step` has evaluated. */
  average(): Matrix {
    if (this.stepCount === 0) throw new InputError('average() requires at least one step; call step(x) first');
    return this.projectedMatrix.map.computeTotal().div(this.stepCount);
  }
}
