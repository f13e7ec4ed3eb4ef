import { amend, entry, statement } from '../../../src/index.ts';
import { functions, repairedCluster } from '../../../src/learners/bounds/formulas.ts';
import { createClusterExperiment, drawLabeled, measureR_hZ } from './experiment.ts';
import { createRiskGapMeasure, theorem3RepairedStatement } from './theorem-3.ts';
import { ASSUMPTION_5, DELTA_PREMISES, GRID_PREMISES, REPAIRED_RADIUS, replacePremise } from './world.ts';
import { COVERAGE_LIMITS, createCoverageWorlds, createGapWorlds, GAP_LIMITS } from './worlds.ts';

export const clusterRiskStatement = statement({
  id: 'feature-learning/theorem-3/risk-bound',
  says: 'If the cluster test passes and labels agree within clusters, the risk with the one-hot features is at most ε_max.',
  parameters: ['n', 's', 'gamma', 'm_u', 'm_l', 'delta'],
  quantities: { passed: ['unlabeled'], k: ['unlabeled'], R_B: [], R_hZ: ['unlabeled', 'labeled'] },
  integers: ['n', 'k', 'm_u', 'm_l', 'passed'],
  where: repairedCluster,
  functions,
  premises: [...GRID_PREMISES, ...DELTA_PREMISES, 'm_u >= 1', 'm_l >= 1', REPAIRED_RADIUS, 'passed == 1', 'R_B <= 0'],
  conclusions: ['R_hZ <= eps_max'],
  failure: '2 * delta / 3',
  informative: 'eps_max < 1',
});

export const clusterRisk = entry(
  clusterRiskStatement,
  createClusterExperiment('repaired', createCoverageWorlds('repaired'), (run) => ({
    R_B: run.truth.R_B,
    R_hZ: measureR_hZ(run, drawLabeled(run)),
  })),
  {
    expected: 'held',
    title: 'Theorem 3, the upper bound alone',
    role: 'support',
    limits: COVERAGE_LIMITS,
    note: 'This is Theorem 1 in the cluster example, from the repaired Lemmas 4 and 6 and Lemma 7.',
    faults: { 'no allowance for mass outside the regions': { where: { eps_C: '0' }, options: { numWorlds: 4000 } } },
  },
);

/** A test with pass probability 1/700 passes within this many attempts in most trials. */
const MAX_ATTEMPTS = 1000;

export const theorem3Conditional = entry(
  amend(theorem3RepairedStatement, {
    id: 'feature-learning/theorem-3/conditional',
    says: 'Given that the cluster test passed, and under Assumptions 5 and 8, the features lower the risk by at least ε_min − ε_max.',
    premises: replacePremise(theorem3RepairedStatement.premises, 'R_B <= 0', ASSUMPTION_5),
  }),
  createClusterExperiment('repaired', createGapWorlds('repaired'), createRiskGapMeasure('component'), {
    maxAttempts: MAX_ATTEMPTS,
    numWorlds: 100,
  }),
  {
    expected: 'refuted',
    title: 'Theorem 3, given that the test passed',
    role: 'reading',
    limits: `${GAP_LIMITS} The unlabeled sample is drawn up to ${MAX_ATTEMPTS} times.`,
    note: 'Assumption 5 is as printed. The other repairs are made.',
    finding: {
      bites: 'corner',
      text: 'Where a light bridge joins the clusters, Assumption 5 asks nothing of the labels. The test rarely passes there, but whenever it does, the bound can fail.',
    },
  },
);
