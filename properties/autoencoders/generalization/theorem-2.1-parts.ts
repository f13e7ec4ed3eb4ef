import { computeMaxGaps, computeRisk } from '../../../oracles/autoencoders/risks.ts';
import { entry, type Rng, statement } from '../../../src/index.ts';
import { scaleVector } from '../../../src/learners/linear-algebra/vectors.ts';
import {
  createPcaWorlds,
  createSquaredErrorLoss,
  estimateExpectedRademacher,
  fitPcaIgnoringRepeats,
  fitWeightedPca,
  isPcaWorld,
  type PcaLearner,
  type PcaWorld,
} from '../support/pca-trials.ts';
import { LINEAR_ALGEBRA_ROUNDING } from '../support/rounding.ts';
import { getNormParameter, UNIT_BALL_PREMISE } from '../support/worlds.ts';

/*
 * The steps from which Theorem 2.1 follows, with the bound on R_m of theorem-2.7.ts. LD and LS are the true and the
 * sample risk, of the learned subspace (hat) and of the best one (star). `largest_gap` is the supremum of L_D − L_S.
 */

export const minimisesSampleRisk = statement({
  id: 'autoencoders/theorem-2.1/sample-minimiser',
  says: 'On its own sample, PCA does at least as well as the subspace that is best for the distribution.',
  quantities: { LS_hat: ['unlabeled'], LS_star: ['unlabeled'] },
  conclusions: ['LS_hat <= LS_star'],
});

export const withinLargestGap = statement({
  id: 'autoencoders/theorem-2.1/supremum',
  says: "The learned subspace's true risk exceeds its sample risk by at most the supremum of that gap over the class.",
  quantities: { LD_hat: ['unlabeled'], LS_hat: ['unlabeled'], largest_gap: ['unlabeled'] },
  conclusions: ['LD_hat - LS_hat <= largest_gap'],
});

export const gapConcentrates = statement({
  id: 'autoencoders/theorem-2.1/concentration',
  says: "Uniformly over the class, the gap L_D − L_S exceeds the best subspace's by at most 2 R_m and a small term.",
  parameters: ['m', 'delta', 'max_norm'],
  quantities: { largest_gap: ['unlabeled'], LS_star: ['unlabeled'], LD_star: [], R_m: [] },
  integers: ['m'],
  premises: ['m >= 1', 'delta > 0', 'delta < 1', UNIT_BALL_PREMISE],
  conclusions: ['largest_gap + LS_star - LD_star <= 2 * R_m + sqrt(2 * log(1 / delta) / m)'],
  failure: 'delta',
});

/** The loss of the best subspace at each atom. */
function computeOptimalLosses({ points, masses, k }: PcaWorld): number[] {
  return points.map(createSquaredErrorLoss(fitWeightedPca(points, masses, k)));
}

function drawSample(world: PcaWorld, rng: Rng, optimalLosses: number[]) {
  const counts = rng.multinomial(world.m, world.masses);
  const frequencies = scaleVector(counts, 1 / world.m);
  const mean = (weights: number[]): number => weights.reduce((sum, weight, i) => sum + weight * optimalLosses[i], 0);
  const largest_gap = computeMaxGaps(world, frequencies, world.k).riskAbove;
  return { counts, frequencies, gaps: { largest_gap, LS_star: mean(frequencies), LD_star: mean(world.masses) } };
}

function createLearnerMeasure(learner: PcaLearner) {
  return (world: PcaWorld, rng: Rng, optimalLosses: number[]) => {
    const { counts, frequencies, gaps } = drawSample(world, rng, optimalLosses);
    const error = createSquaredErrorLoss(learner(world.points, counts, world.k));
    return {
      ...gaps,
      LD_hat: computeRisk(world, error),
      LS_hat: computeRisk({ ...world, masses: frequencies }, error),
    };
  };
}

const baseExperiment = { worlds: createPcaWorlds({ d: 5, points: 6, m: 1e9 }), domain: isPcaWorld };
const learnerExperiment = {
  rounding: LINEAR_ALGEBRA_ROUNDING,
  ...baseExperiment,
  prepare: computeOptimalLosses,
  measure: createLearnerMeasure(fitWeightedPca),
  options: { numWorlds: 1500 },
};
const sharedMetadata = { expected: 'held', role: 'support', covers: ['Theorem 2.1'] } as const;
const limits = 'd ≤ 5, up to 6 atoms, m ≤ 10⁹.';

export const sampleMinimiser = entry(minimisesSampleRisk, learnerExperiment, {
  ...sharedMetadata,
  title: 'Theorem 2.1: PCA minimises the sample risk',
  limits,
  faults: { 'PCA that ignores repeats': { measure: createLearnerMeasure(fitPcaIgnoringRepeats) } },
});

export const supremum = entry(withinLargestGap, learnerExperiment, {
  ...sharedMetadata,
  title: 'Theorem 2.1: the supremum of the gap',
  limits,
  faults: { 'half the supremum': { conclusions: ['LD_hat - LS_hat <= largest_gap / 2'] } },
});

export const concentration = entry(
  gapConcentrates,
  {
    ...baseExperiment,
    worlds: createPcaWorlds({ d: 4, points: 4, m: 1e9 }),
    parameters: getNormParameter,
    prepare: (world) => ({
      optimalLosses: computeOptimalLosses(world),
      R_m: estimateExpectedRademacher(world),
    }),
    measure: (world, rng, { optimalLosses, R_m }) => ({ ...drawSample(world, rng, optimalLosses).gaps, R_m }),
    options: { numWorlds: 800 },
  },
  {
    ...sharedMetadata,
    title: 'Theorem 2.1: the gap concentrates',
    covers: ['Theorem 2.1', 'Equation 3'],
    note: "Symmetrisation and McDiarmid's inequality, for differences of losses, which lie in [−1, 1].",
    limits: 'd ≤ 4, up to 4 atoms, m ≤ 10⁹, δ ≥ 0.02. Past 2,000 signed samples, R_m is the mean of 300 sampled ones.',
    faults: { 'no term in delta': { conclusions: ['largest_gap + LS_star - LD_star <= 2 * R_m'] } },
  },
);
