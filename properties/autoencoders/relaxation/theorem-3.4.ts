import { Matrix } from 'ml-matrix';
import { computeOuterProduct } from '../../../oracles/autoencoders/matrices.ts';
import { computeOfflineOptimum } from '../../../oracles/autoencoders/offline-optimum.ts';
import { amend, entry, type Rng, statement } from '../../../src/index.ts';
import { lift } from '../../../src/learners/autoencoder/lift.ts';
import {
  computeMeanDistance,
  computePrincipalProjector,
  computeRelaxedRisk,
  computeWitnessDistance,
  createTrainingWorlds,
  createZeroRateDescent,
  isTraining,
  type TrainingWorld,
  trainLearner,
} from '../support/training.ts';
import { getNormParameter, isOnUnitSphere, UNIT_BALL_PREMISE, UNIT_NORM } from '../support/worlds.ts';

export const theorem34 = statement({
  id: 'autoencoders/theorem-3.4',
  says:
    'After T draws, the relaxed risk L_bar of the averaged matrix is, in expectation, within 2d²k/√T of the least ' +
    'relaxed risk L_star of a projector of rank k.',
  parameters: ['d', 'k', 'T', 'L_star', 'max_norm'],
  quantities: { L_bar: ['unlabeled'] },
  integers: ['d', 'k', 'T'],
  premises: ['d >= 1', 'k >= 1', 'T >= 1', UNIT_BALL_PREMISE],
  conclusions: ['mean(L_bar) <= L_star + 2 * d ** 2 * k / sqrt(T)'],
  range: ['0', '(1 + k) ** 2'],
});

export const theorem34Reconstruction = amend(theorem34, {
  id: 'autoencoders/theorem-3.4/reconstruction',
  says: 'The same holds for the distance from a unit vector to its reconstruction, up to sign.',
  quantities: { distance: ['unlabeled'] },
  conclusions: [theorem34.conclusions[0].replace('L_bar', 'distance')],
  range: ['0', 'sqrt(2)'],
});

export const theorem34FreeFactors = statement({
  id: 'autoencoders/theorem-3.4/free-factors',
  says:
    'The same holds when L_star is the least relaxed risk of any product BA of rank k. The averaged matrix lies in ' +
    'the ball, so the least risk there, L_ball, must then obey the bound.',
  parameters: ['d', 'k', 'T', 'max_norm'],
  quantities: { L_ball: [], L_star: [] },
  integers: ['d', 'k', 'T'],
  premises: theorem34.premises,
  conclusions: ['L_ball <= L_star + 2 * d ** 2 * k / sqrt(T)'],
});

const covers = ['Theorem 3.4', 'Equation 12'];

export const printed = entry(
  theorem34,
  {
    worlds: createTrainingWorlds({ d: 3, points: 5, T: 500 }),
    domain: isTraining,
    parameters: (world) => ({
      ...getNormParameter(world),
      L_star: computeRelaxedRisk(world, computePrincipalProjector(world)),
    }),
    measure: (world, rng) => ({ L_bar: computeRelaxedRisk(world, trainLearner(world, rng).average) }),
    options: { numWorlds: 150 },
  },
  {
    expected: 'held',
    title: 'Theorem 3.4',
    role: 'printed',
    covers,
    note: 'Both sides use the relaxed loss, the points lie in the unit ball, and H is the class of projectors A⁺A.',
    limits:
      'd ≤ 3, up to 5 atoms, T ≤ 500. For the spectral loss, L_star is the risk of the best projector for the Frobenius loss.',
    faults: {
      'a learner that stands still': {
        measure: (world, rng) => ({
          L_bar: computeRelaxedRisk(world, trainLearner(world, rng, createZeroRateDescent).average),
        }),
      },
    },
  },
);

export const reconstruction = entry(
  theorem34Reconstruction,
  {
    worlds: createTrainingWorlds({ minD: 2, d: 2, points: 4, T: 10_000, norms: UNIT_NORM }),
    domain: (world) => isTraining(world) && isOnUnitSphere(world),
    parameters: (world) => ({ ...getNormParameter(world), L_star: computeWitnessDistance(world) }),
    measure: (world: TrainingWorld, rng: Rng) => ({
      distance: computeMeanDistance(world, trainLearner(world, rng).average),
    }),
    options: { numWorlds: 24 },
  },
  {
    expected: 'refuted',
    title: 'Theorem 3.4, for the reconstruction error',
    role: 'reading',
    covers: [...covers, 'Equation 1'],
    limits:
      'd = 2, up to 4 unit vectors, T ≤ 10,000, both losses. L_star is the risk of a witness. Training is costly, so the usual search tries too few worlds to be likely to find a counterexample.',
    finding: {
      bites: 'ordinary',
      text:
        'Minimising the relaxed loss does not minimise the reconstruction error. The descent can settle on a matrix ' +
        'that decodes worse than a member of H does, however long it runs.',
    },
  },
);

/**
 * The risk of the best multiple of z ↦ Tr(z) I, which has rank 1 and so lies in {BA}. An upper bound on the minimum
 * over {BA}.
 */
function computeScaledIdentityRisk(world: TrainingWorld): number {
  const identity = Matrix.eye(world.d)
    .to2DArray()
    .map(lift)
    .reduce((sum, z) => sum.map((entry, i) => entry + z[i]));
  return Math.min(
    ...[1 / 2, 1 / world.d].map((scale) =>
      computeRelaxedRisk(world, computeOuterProduct(identity, identity).mul(scale)),
    ),
  );
}

export const freeFactors = entry(
  theorem34FreeFactors,
  {
    worlds: createTrainingWorlds({ d: 4, points: 6, T: 1e12 }),
    parameters: getNormParameter,
    domain: isTraining,
    measure: (world) => ({
      L_ball: computeOfflineOptimum(world, world.k, world.loss, { gap: 1e-3, iterations: 30 }).low,
      L_star: Math.min(computeScaledIdentityRisk(world), computeRelaxedRisk(world, computePrincipalProjector(world))),
    }),
    options: { numWorlds: 1000, repeats: 1 },
  },
  {
    expected: 'refuted',
    title: 'Theorem 3.4, against every product BA',
    role: 'reading',
    covers,
    limits: 'd ≤ 4, up to 6 atoms, T ≤ 10¹². L_ball is a lower bound from duality, and L_star the risk of a witness.',
    finding: {
      bites: 'ordinary',
      text:
        'Under the spectral loss, a product of rank 1 outside the ball can beat every matrix inside it. ' +
        'The guarantee is against the ball, and so against the projectors, but not against the class {BA}.',
    },
  },
);
