import { computeOfflineOptimum } from '../../../oracles/autoencoders/offline-optimum.ts';
import { entry, statement } from '../../../src/index.ts';
import { getLiftedSize } from '../../../src/learners/autoencoder/lift.ts';
import { computeMeanDistance, computeWitnessDistance } from '../support/training.ts';
import {
  createDistributions,
  isCount,
  isDistribution,
  isOnUnitSphere,
  UNIT_NORM,
  withRank,
} from '../support/worlds.ts';

export const sameMinimisers = statement({
  id: 'autoencoders/equation-10/minimisers',
  says:
    'To minimise the relaxed loss is to minimise the other: on unit vectors, the matrix in the ball with the least ' +
    'Frobenius risk reconstructs, up to sign, as well as any projector of rank k.',
  quantities: { L_relaxed: [], L_star: [] },
  // Two exact decoders differ by the rounding error in an eigenvector, which can exceed the default tolerance.
  conclusions: ['L_relaxed <= L_star + 1e-6'],
});

export const minimisers = entry(
  sameMinimisers,
  {
    worlds: withRank(createDistributions({ d: 3, points: 5, norms: UNIT_NORM }), getLiftedSize),
    domain: (world) => isDistribution(world) && isOnUnitSphere(world) && isCount(world.k, getLiftedSize(world.d)),
    measure: (world) => ({
      L_relaxed: computeMeanDistance(world, computeOfflineOptimum(world, world.k, 'frobenius').D, 0),
      L_star: computeWitnessDistance(world),
    }),
    options: { repeats: 1, numWorlds: 1000 },
  },
  {
    expected: 'refuted',
    title: 'The remark after Equation 10',
    role: 'reading',
    covers: ['Equation 10'],
    note: 'The loss is the Frobenius one, whose minimiser over the ball is known exactly. Equation (10) has the spectral one.',
    limits:
      'd ≤ 3, up to 5 unit vectors. L_star is the risk of a witness. Ties in v_max are decided in favour of the claim.',
    finding: {
      bites: 'ordinary',
      text:
        'Minimising an upper bound need not minimise what it bounds. In the plane, with k = 2, one projector decodes ' +
        'every direction exactly, and the minimiser of the Frobenius loss over the ball can fail to.',
    },
  },
);
