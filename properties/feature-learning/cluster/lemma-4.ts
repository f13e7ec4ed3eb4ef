import { computeMinMassOutsideCubes } from '../../../oracles/cluster/fragments.ts';
import { amend, entry, statement } from '../../../src/index.ts';
import { printedCluster, repairedCluster } from '../../../src/learners/bounds/formulas.ts';
import { createClusterExperiment, measureR_A, measureR_a } from './experiment.ts';
import { DELTA_PREMISES, GRID_PREMISES, PRINTED_RADIUS, REPAIRED_RADIUS, replacePremise } from './world.ts';
import { COVERAGE_LIMITS, createCoverageWorlds } from './worlds.ts';

export const lemma4Statement = statement({
  id: 'feature-learning/lemma-4',
  says: 'If the cluster test passes, little mass lies outside the regions that it returns, or outside the best regions of the class.',
  parameters: ['n', 's', 'gamma', 'm_u', 'delta'],
  quantities: { passed: ['unlabeled'], R_a: ['unlabeled'], R_A: [] },
  integers: ['n', 'm_u', 'passed'],
  where: printedCluster,
  premises: [...GRID_PREMISES, ...DELTA_PREMISES, 'm_u >= 1', PRINTED_RADIUS, 'passed == 1'],
  conclusions: ['R_a <= eps_A', 'R_A <= eps_A'],
  failure: 'delta / 3',
  informative: 'eps_A < 1',
});

export const lemma4RepairedStatement = amend(lemma4Statement, {
  id: 'feature-learning/lemma-4/repaired',
  where: repairedCluster,
  premises: replacePremise(lemma4Statement.premises, PRINTED_RADIUS, REPAIRED_RADIUS),
});

const printed = createClusterExperiment('printed', createCoverageWorlds('printed'), (run) => ({
  R_a: measureR_a(run),
  R_A: measureR_A(run),
}));

const repaired = createClusterExperiment('repaired', createCoverageWorlds('repaired'), (run) => ({
  R_a: measureR_a(run),
  R_A: computeMinMassOutsideCubes(run.truth.fragments, run.world.s),
}));

export const lemma4 = entry(lemma4Statement, printed, {
  expected: 'refuted',
  title: 'Lemma 4',
  role: 'printed',
  covers: ['Lemma 4'],
  limits: COVERAGE_LIMITS,
  note: 'Regions are non-empty. R_A is exact on a line and wherever the support has two components. Elsewhere only R_a is tested.',
  map: { x: 's', y: 'delta', rows: 2, numWorlds: 60 },
  finding: {
    bites: 'corner',
    text: 'The proof counts s⁻ⁿ cubes, but a side whose inverse is no integer gives ⌈1/s⌉ⁿ, and the bound on R_a can then fail. The bound on R_A can fail even when 1/s is an integer, because the output of Algorithm 2 need not lie in the class. This is ranked as a corner because the ordinary range takes 1/s to be an integer, as the paper’s examples do.',
  },
});

export const lemma4OfTheClass = entry(
  amend(lemma4Statement, {
    id: 'feature-learning/lemma-4/without-class',
    says: 'If the cluster test passes, little mass lies outside the regions that it returns, or outside the best regions of the printed class.',
    where: repairedCluster,
    premises: lemma4RepairedStatement.premises,
    quantities: { R_printed: [] },
    conclusions: ['R_a <= eps_A', 'R_printed <= eps_A'],
  }),
  createClusterExperiment('repaired', createCoverageWorlds('repaired'), (run) => ({
    R_a: measureR_a(run),
    R_printed: measureR_A(run),
  })),
  {
    expected: 'refuted',
    title: 'Lemma 4 with the printed class of regions',
    role: 'without-repair',
    limits: COVERAGE_LIMITS,
    finding: {
      bites: 'corner',
      text: 'The bound on R_A takes the output of Algorithm 2 to lie in the class, but its regions can touch. A thin uniform bridge that the sample misses passes the test too often, even when 1/s is an integer.',
    },
  },
);

export const lemma4WithoutCeiling = entry(
  amend(lemma4RepairedStatement, { id: 'feature-learning/lemma-4/without-ceiling', where: printedCluster }),
  repaired,
  {
    expected: 'refuted',
    title: 'Lemma 4 with s⁻ⁿ cubes',
    role: 'without-repair',
    limits: COVERAGE_LIMITS,
    finding: {
      bites: 'corner',
      text: 'The larger radius does not make up for the partial cubes that s⁻ⁿ leaves uncounted.',
    },
  },
);

export const lemma4Repaired = entry(lemma4RepairedStatement, repaired, {
  expected: 'held',
  title: 'Lemma 4, repaired',
  role: 'repaired',
  covers: ['Lemma 4'],
  limits: COVERAGE_LIMITS,
  note: 'There are ⌈1/s⌉ⁿ cubes, γ is s√n, and the class is every family of two or more disjoint unions of cubes that meet the support. R_A is then 0 whenever the test can pass.',
  faults: { 'no union bound over the sets of cubes': { where: { cubes: '0' } } },
});
