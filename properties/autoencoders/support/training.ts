import type * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { createDenseDescent, type Descent } from '../../../oracles/autoencoders/dense-descent.ts';
import {
  computeErrorUpToSign,
  computeRelaxedLoss,
  computeRowProjector,
  hasDecoderTie,
} from '../../../oracles/autoencoders/matrices.ts';
import { type Atoms, computeRisk } from '../../../oracles/autoencoders/risks.ts';
import { gen, type Rng } from '../../../src/index.ts';
import { computeTracelessLift, getLiftedSize, lift } from '../../../src/learners/autoencoder/lift.ts';
import { fitPca } from '../../../src/learners/autoencoder/pca.ts';
import { createOnlineDescent, isTask, type LearnerFactory, runOnlineLearner, type Task } from './sequences.ts';
import { createDistributions, isDistribution, losses, type SizeLimits, withFields, withRank } from './worlds.ts';

/** Gradient descent on T independent draws from a distribution. */
export type TrainingWorld = Task & Atoms;

export function createTrainingWorlds(limits: SizeLimits & { T: number; minT?: number }): fc.Arbitrary<TrainingWorld> {
  return withFields(withRank(createDistributions(limits), getLiftedSize), {
    T: gen.logInt(limits.minT ?? 1, limits.T),
    loss: losses,
  });
}

export function isTraining(world: TrainingWorld): boolean {
  return isDistribution(world) && isTask(world) && world.k <= getLiftedSize(world.d);
}

export function trainLearner(world: TrainingWorld, rng: Rng, createLearner: LearnerFactory = createOnlineDescent) {
  const learner = createLearner(world);
  const result = runOnlineLearner(world, learner, () => rng.categorical(world.masses));
  return { ...result, average: learner.average() };
}

/** A planted fault: gradient descent with learning rate 0. */
export const createZeroRateDescent: LearnerFactory = (task): Descent =>
  createDenseDescent(task.d, task, { rate: () => 0, project: (D) => D });

export function computeRelaxedRisk(world: Atoms & Pick<Task, 'loss'>, D: Matrix): number {
  return computeRisk(world, (x) => computeRelaxedLoss(D, x, world.loss));
}

/**
 * The member of H, the projectors of rank at most k, that PCA fits to the lifted points. With `lift` it minimises the
 * Frobenius loss. For other losses no minimiser is known, and its risk is an upper bound on the minimum.
 */
export function computePrincipalProjector({ points, masses, k }: Atoms & { k: number }, liftPoint = lift): Matrix {
  return computeRowProjector(
    new Matrix(fitPca({ points: points.map((x) => liftPoint(x)), weights: masses }, { k }).components),
  );
}

/** The loss of equation (1), up to sign, on unit vectors. `tieLoss`, if given, is the loss where v_max is undefined. */
export function computeMeanDistance(atoms: Atoms, D: Matrix, tieLoss?: number): number {
  const computeDistance = (x: number[]): number =>
    tieLoss !== undefined && hasDecoderTie(D, x) ? tieLoss : Math.sqrt(computeErrorUpToSign(D, x));
  // The clamp to √2 removes only rounding error.
  return Math.min(Math.SQRT2, computeRisk(atoms, computeDistance));
}

/**
 * The minimum of that loss over two members of H: an upper bound on the minimum over H, under any tie-breaking rule.
 */
export function computeWitnessDistance(world: Atoms & { k: number }): number {
  return Math.min(
    ...[lift, computeTracelessLift].map((liftPoint) =>
      computeMeanDistance(world, computePrincipalProjector(world, liftPoint), Math.SQRT2),
    ),
  );
}
