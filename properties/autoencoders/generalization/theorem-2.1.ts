import { computeRisk } from '../../../oracles/autoencoders/risks.ts';
import { amend, type Experiment, entry, statement } from '../../../src/index.ts';
import {
  computePcaRisks,
  createPcaWorlds,
  createSquaredErrorLoss,
  fitPcaIgnoringRepeats,
  fitWeightedPca,
  isPcaWorld,
  type PcaWorld,
} from '../support/pca-trials.ts';
import { getNormParameter, UNIT_BALL_PREMISE } from '../support/worlds.ts';

export const theorem21 = statement({
  id: 'autoencoders/theorem-2.1',
  says:
    'On m points of the unit ball, k-PCA finds a subspace whose squared reconstruction error LD_hat is within ' +
    'a term of order √(d/m) of the least possible, LD_star.',
  parameters: ['d', 'k', 'm', 'delta', 'max_norm'],
  quantities: { LD_hat: ['unlabeled'], LD_star: [] },
  integers: ['d', 'k', 'm'],
  where: { eps: '2 * sqrt(d / m) + sqrt(2 * log(1 / delta) / m)' },
  premises: ['k >= 1', 'k <= d', 'm >= 1', 'delta > 0', 'delta < 1', UNIT_BALL_PREMISE],
  conclusions: ['LD_hat - LD_star <= eps'],
  failure: 'delta',
  informative: 'LD_star + eps < 1',
});

export const theorem21RankK = amend(theorem21, {
  id: 'autoencoders/theorem-2.1/rank-k',
  says: 'The same holds with k in place of d.',
  where: { eps: '2 * sqrt(k / m) + sqrt(2 * log(1 / delta) / m)' },
});

export const theorem21Unsquared = amend(theorem21, {
  id: 'autoencoders/theorem-2.1/unsquared',
  says: 'The same holds for the loss of equation (1), which is the distance and not its square.',
  quantities: { distance_hat: ['unlabeled'], distance_star: [] },
  conclusions: ['distance_hat - distance_star <= eps'],
  informative: 'distance_star + eps < 1',
});

const experiment: Experiment<PcaWorld> = {
  worlds: createPcaWorlds({ d: 5, points: 6, m: 1e9 }),
  domain: isPcaWorld,
  parameters: getNormParameter,
  measure: (world, rng) => computePcaRisks(world, rng.multinomial(world.m, world.masses)),
  options: { numWorlds: 1000 },
};

const limits = 'd ≤ 5, up to 6 atoms, m ≤ 10⁹, δ ≥ 0.02.';
const faults = {
  'PCA that ignores repeats': {
    measure: ((world, rng) =>
      computePcaRisks(
        world,
        rng.multinomial(world.m, world.masses),
        fitPcaIgnoringRepeats,
      )) as Experiment<PcaWorld>['measure'],
  },
};

export const printed = entry(theorem21, experiment, {
  expected: 'held',
  title: 'Theorem 2.1',
  role: 'printed',
  covers: ['Theorem 2.1'],
  note:
    'The loss is the squared error that the proof uses. The notes give the rate alone; the constants come from ' +
    "symmetrisation and McDiarmid's inequality.",
  limits,
  faults,
});

export const rankK = entry(theorem21RankK, experiment, {
  expected: 'held',
  title: 'Theorem 2.1, with k for d',
  role: 'reading',
  covers: ['Theorem 2.1'],
  note: 'The notes state this improvement without proof.',
  limits,
  faults,
});

export const unsquared = entry(
  theorem21Unsquared,
  {
    ...experiment,
    // The optimal subspace for this loss has no closed form. The minimum over subspaces through an atom bounds its risk
    // from above.
    prepare: (world) => {
      const candidateWeights = world.points.map((_, i) => world.masses.map((mass, j) => (i === j ? 1 : 1e-9 * mass)));
      return Math.min(...candidateWeights.map((weights) => computeMeanDistance(world, weights)));
    },
    measure: (world, rng, distance_star) => ({
      distance_hat: computeMeanDistance(world, rng.multinomial(world.m, world.masses)),
      distance_star,
    }),
  },
  {
    expected: 'refuted',
    title: 'Theorem 2.1, for the unsquared loss',
    role: 'reading',
    covers: ['Theorem 2.1', 'Equation 1'],
    limits,
    finding: {
      bites: 'ordinary',
      text:
        'PCA need not minimise the loss that equation (1) defines, however large the sample: squaring lets a rare long ' +
        'point outweigh common short ones. The proof uses the squared loss, for which the theorem holds. Nothing here ' +
        'says that another algorithm cannot learn the class under the unsquared loss.',
    },
  },
);

function computeMeanDistance(world: PcaWorld, weights: number[]): number {
  const error = createSquaredErrorLoss(fitWeightedPca(world.points, weights, world.k));
  return computeRisk(world, (x) => Math.sqrt(error(x)));
}
