import { Matrix } from 'ml-matrix';
import { computeErrorUpToSign } from '../../../oracles/autoencoders/matrices.ts';
import { computeRisk } from '../../../oracles/autoencoders/risks.ts';
import { createEvaluator } from '../../../src/formula/definitions.ts';
import { entry, statement } from '../../../src/index.ts';
import { getLiftedSize } from '../../../src/learners/autoencoder/lift.ts';
import {
  computePrincipalProjector,
  computeRelaxedRisk,
  createTrainingWorlds,
  isTraining,
  type TrainingWorld,
  trainLearner,
} from '../support/training.ts';
import { isOnUnitSphere, UNIT_NORM } from '../support/worlds.ts';

export const theorem32 = statement({
  id: 'autoencoders/theorem-3.2',
  says:
    'After T draws of unit vectors, the squared error up to sign of the decoder v_max(D̄ x⊗x) is, in expectation, at ' +
    'most `factor` times the sum of L_star, the least relaxed risk of a projector, and a term in 1/√T. ' +
    'The factor is 8 for the spectral loss and 4 for the Frobenius loss.',
  parameters: ['d', 'k', 'T', 'L_star', 'factor'],
  quantities: { error: ['unlabeled'] },
  integers: ['d', 'k', 'T'],
  where: { C: 'min(2 * d ** 2 * k, 2 * k ** 2 + 4 * (k + 1) ** 2)', bound: 'factor * (L_star + C / sqrt(T))' },
  premises: ['d >= 1', 'k >= 1', 'T >= 1'],
  conclusions: ['mean(error) <= bound'],
  range: ['0', '2'],
});

/** The clamp to 2 removes only rounding error. */
function computeError(world: TrainingWorld, D: Matrix): { error: number } {
  return {
    error: Math.min(
      2,
      computeRisk(world, (x) => computeErrorUpToSign(D, x)),
    ),
  };
}

function computeParameters(world: TrainingWorld): { L_star: number; factor: number } {
  return {
    L_star: computeRelaxedRisk(world, computePrincipalProjector(world)),
    factor: world.loss === 'spectral' ? 8 : 4,
  };
}

const evaluateBound = createEvaluator('bound', theorem32.where);

/** Training is expensive, so worlds whose bound is at least the maximum error, 2, are filtered out. */
const worlds = createTrainingWorlds({ minD: 2, d: 3, points: 4, minT: 256, T: 1500, norms: UNIT_NORM }).filter(
  (world) => evaluateBound({ d: world.d, k: world.k, T: world.T, ...computeParameters(world) }) < 2,
);

export const explicit = entry(
  theorem32,
  {
    worlds,
    domain: (world) => isTraining(world) && isOnUnitSphere(world),
    parameters: computeParameters,
    measure: (world, rng) => computeError(world, trainLearner(world, rng).average),
    options: { numWorlds: 16 },
  },
  {
    expected: 'held',
    title: 'Theorem 3.2, in an explicit form',
    role: 'reading',
    covers: ['Theorem 3.2'],
    note:
      'The theorem gives no constant, so no finite test decides it. This is what its roadmap proves, by Theorem 3.4 ' +
      'and the repaired equation (10). It compares with a multiple of the best relaxed risk, and not with the best error.',
    limits:
      'd is 2 or 3, up to 4 atoms, T from 256 to 1,500, and a bound below 2. For the spectral loss, L_star is the risk of the best projector for the Frobenius loss.',
    faults: {
      'a decoder that ignores the code': {
        measure: (world) => computeError(world, Matrix.zeros(getLiftedSize(world.d), getLiftedSize(world.d))),
        options: { numWorlds: 300 },
      },
    },
  },
);
