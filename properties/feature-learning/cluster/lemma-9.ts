import { amend, entry, statement } from '../../../src/index.ts';
import { printedCluster } from '../../../src/learners/bounds/formulas.ts';
import { clusterBeta, type Radius } from '../../../src/learners/cluster/index.ts';
import { renameMeasurements, renameQuantities } from '../../variants.ts';
import { createClusterExperiment, drawLabeled, type Measure, measureR_h } from './experiment.ts';
import { chooseWeighted } from './layouts.ts';
import { ASSUMPTION_8, DELTA_PREMISES, MINORITY_MASS_PREMISE, replacePremise, SAMPLE_SIZE_PREMISE } from './world.ts';
import { createDimensionWorlds, DIMENSION_LIMITS } from './worlds.ts';

export const lemma9Statement = statement({
  id: 'feature-learning/lemma-9',
  says: 'If labels agree within clusters and both labels occur, risk minimisation on the inputs has risk of about β or more.',
  parameters: ['n', 'm_u', 'delta', 'eps_E'],
  quantities: { passed: ['unlabeled'], beta: ['unlabeled'], R_B: [], R_E: [], R_h: ['labeled'] },
  integers: ['n', 'm_u', 'passed'],
  where: printedCluster,
  premises: ['n >= 1', ...DELTA_PREMISES, 'm_u >= 1', 'passed == 1', ...ASSUMPTION_8, 'R_B <= 0'],
  conclusions: ['R_h >= eps_min'],
  failure: 'delta / 3',
  informative: 'eps_min > 0',
});

export const lemma9RepairedStatement = amend(lemma9Statement, {
  id: 'feature-learning/lemma-9/repaired',
  premises: [...lemma9Statement.premises, MINORITY_MASS_PREMISE, SAMPLE_SIZE_PREMISE],
});

const createMeasure =
  (labelBy: 'region' | 'component'): Measure =>
  (run) => ({
    R_B: run.truth.R_B,
    R_E: run.truth.R_E,
    beta: clusterBeta(run.clusters, { labelBy }).beta,
    R_h: measureR_h(run, drawLabeled(run)),
  });

const printed = createClusterExperiment('printed', createDimensionWorlds('printed'), createMeasure('region'));

export const lemma9 = entry(lemma9Statement, printed, {
  expected: 'refuted',
  title: 'Lemma 9',
  role: 'printed',
  covers: ['Lemma 9', 'Assumption 8'],
  limits: DIMENSION_LIMITS,
  note: 'β is the one that Supplement E.6 constructs. If β is simply assumed to bound the empirical risk, and m_u > n, the lemma holds.',
  map: { x: 'm_u', y: 'n', columns: 5, rows: 3, numWorlds: 60 },
  finding: {
    bites: 'ordinary',
    text: 'The lemma holds for m_u > n if β really bounds the empirical risk, but the β that Supplement E.6 constructs need not. Its proof takes two sampled clusters to differ in label, yet Assumption 8 allows an ε_E so small, about 1/m_u or less, that the rarer label is never sampled and a constant classifier is almost perfect. At any ε_E, two regions that share a cube can also inflate β.',
  },
});

export const lemma9WithoutComponents = entry(
  renameQuantities(amend(lemma9RepairedStatement, { id: 'feature-learning/lemma-9/without-components' }), {
    beta: 'beta_regions',
  }),
  renameMeasurements(printed, { beta: 'beta_regions' }),
  {
    expected: 'refuted',
    title: 'Lemma 9 with β from the regions',
    role: 'without-repair',
    limits: DIMENSION_LIMITS,
    finding: {
      bites: 'ordinary',
      text: 'Supplement E.6 labels points by region. Under the printed radius two regions can share a cube, whose points then carry both labels and inflate β.',
    },
  },
);

export const lemma9WithoutSampleSize = entry(
  amend(lemma9RepairedStatement, {
    id: 'feature-learning/lemma-9/without-sample-size',
    premises: replacePremise(lemma9RepairedStatement.premises, SAMPLE_SIZE_PREMISE),
  }),
  createClusterExperiment('repaired', createDimensionWorlds('repaired'), createMeasure('component')),
  {
    expected: 'refuted',
    title: 'Lemma 9 with any m_u',
    role: 'without-repair',
    limits: DIMENSION_LIMITS,
    finding: {
      bites: 'corner',
      text: 'The lemma inherits the fault of Lemma 12. In a narrow band of n just above 2e·m_u its allowance for sampling error falls to 0, and β can exceed the true risk.',
    },
  },
);

const createRadiusWorlds = (radius: Radius) => createDimensionWorlds(radius).map((world) => ({ ...world, radius }));

export const lemma9Repaired = entry(
  lemma9RepairedStatement,
  createClusterExperiment(
    ({ radius }) => radius,
    chooseWeighted([1, createRadiusWorlds('printed')], [1, createRadiusWorlds('repaired')]),
    createMeasure('component'),
    { numWorlds: 400 },
  ),
  {
    expected: 'held',
    title: 'Lemma 9, repaired',
    role: 'repaired',
    covers: ['Lemma 9', 'Assumption 8'],
    limits: DIMENSION_LIMITS,
    note: 'β comes from the components of the graph, ε_E is at least log(4/δ)/m_u, and m_u is at least n + 1. It is tested under both radii.',
    faults: { 'no allowance for sampling error in beta': { where: { eps_min: 'beta' } } },
  },
);
