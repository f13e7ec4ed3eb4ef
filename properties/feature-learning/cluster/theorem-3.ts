import { amend, entry, statement } from '../../../src/index.ts';
import { functions, printedTheorem3, repairedCluster } from '../../../src/learners/bounds/formulas.ts';
import { clusterBeta, clusterWeights, type Radius } from '../../../src/learners/cluster/index.ts';
import {
  createClusterExperiment,
  drawLabeled,
  type Measure,
  measureR_A,
  measureR_h,
  measureR_hZ,
} from './experiment.ts';
import {
  ASSUMPTION_5,
  ASSUMPTION_8,
  DELTA_PREMISES,
  GRID_PREMISES,
  MINORITY_MASS_PREMISE,
  PRINTED_RADIUS,
  REPAIRED_RADIUS,
  replacePremise,
  SAMPLE_SIZE_PREMISE,
} from './world.ts';
import { createGapWorlds, GAP_LIMITS } from './worlds.ts';

const DOMAIN = [...GRID_PREMISES, ...DELTA_PREMISES, 'm_u >= 1', 'm_l >= 1'];

export const theorem3Statement = statement({
  id: 'feature-learning/theorem-3',
  says: 'If the cluster test passes and Assumptions 5 and 8 hold, the one-hot features lower the risk by at least ε_min − ε_max.',
  parameters: ['n', 's', 'gamma', 'm_u', 'm_l', 'delta', 'eps_E'],
  quantities: {
    passed: ['unlabeled'],
    k: ['unlabeled'],
    beta: ['unlabeled'],
    R_A: [],
    R_B: [],
    R_E: [],
    R_h: ['labeled'],
    R_hZ: ['unlabeled', 'labeled'],
  },
  integers: ['n', 'k', 'm_u', 'm_l', 'passed'],
  where: printedTheorem3,
  functions,
  premises: [...DOMAIN, PRINTED_RADIUS, 'passed == 1', ASSUMPTION_5, ...ASSUMPTION_8],
  conclusions: ['R_h - R_hZ >= gap'],
  failure: 'delta',
  informative: 'gap > 0',
});

export const theorem3RepairedStatement = amend(theorem3Statement, {
  id: 'feature-learning/theorem-3/repaired',
  says: 'If the cluster test passes, labels agree within clusters (R_B = 0), and Assumption 8 holds with ε_E ≥ log(4/δ)/m_u, the one-hot features lower the risk by at least ε_min − ε_max.',
  where: repairedCluster,
  premises: [
    ...DOMAIN,
    REPAIRED_RADIUS,
    'passed == 1',
    'R_B <= 0',
    ...ASSUMPTION_8,
    MINORITY_MASS_PREMISE,
    SAMPLE_SIZE_PREMISE,
  ],
});

export function createRiskGapMeasure(labelBy: 'region' | 'component'): Measure {
  return (run) => {
    const labeled = drawLabeled(run);
    return {
      R_A: measureR_A(run),
      R_B: run.truth.R_B,
      R_E: run.truth.R_E,
      beta: clusterBeta(run.clusters, { labelBy }).beta,
      R_h: measureR_h(run, labeled),
      R_hZ: measureR_hZ(run, labeled),
    };
  };
}

const createExperiment = (radius: Radius, measure = createRiskGapMeasure('component')) =>
  createClusterExperiment(radius, createGapWorlds(radius), measure);
const { premises } = theorem3RepairedStatement;

export const theorem3 = entry(theorem3Statement, createExperiment('printed', createRiskGapMeasure('region')), {
  expected: 'refuted',
  title: 'Theorem 3',
  role: 'printed',
  covers: ['Theorem 3', 'Assumption 5', 'Assumption 8'],
  limits: GAP_LIMITS,
  note: 'β is the one that Supplement E.6 constructs, as Table 2 directs.',
  map: { x: 'm_u', y: 'n', columns: 5, rows: 3, numWorlds: 60 },
  finding: {
    bites: 'ordinary',
    text: 'Under γ = s/√n two clusters can share a cube, and the features can then raise the risk. Independently, the β of Supplement E.6 is too large if the rarer label is never sampled, and s⁻ⁿ undercounts the cubes unless 1/s is an integer, which matters in high dimension. Our copy also has m_u in ε_max where Lemma 7 has m_l, which fails too but may be a slip of transcription.',
  },
});

export const theorem3Repaired = entry(theorem3RepairedStatement, createExperiment('repaired'), {
  expected: 'held',
  title: 'Theorem 3, repaired',
  role: 'repaired',
  covers: ['Theorem 3', 'Assumption 8'],
  limits: GAP_LIMITS,
  note: 'γ is s√n, ε_max has m_l, ε_E is at least log(4/δ)/m_u, and there are ⌈1/s⌉ⁿ cubes. β comes from the components of the graph. R_B = 0 is assumed outright, and Assumption 5 is not used. The proof needs this change, although no counterexample to the joint reading is known without it. The premise m_u ≥ n + 1 comes from Lemma 9 and costs nothing, since below it ε_A exceeds 1 wherever the test can pass.',
  faults: {
    'beta from constant classifiers alone': createExperiment('repaired', (run) => ({
      ...createRiskGapMeasure('component')(run),
      beta: Math.min(...clusterWeights(run.clusters)) / run.world.m_u,
    })),
  },
});

export const theorem3WithoutRadius = entry(
  amend(theorem3RepairedStatement, {
    id: 'feature-learning/theorem-3/without-radius',
    premises: replacePremise(premises, REPAIRED_RADIUS, PRINTED_RADIUS),
  }),
  createExperiment('printed'),
  {
    expected: 'refuted',
    title: 'Theorem 3 with γ = s/√n',
    role: 'without-repair',
    limits: GAP_LIMITS,
    finding: {
      bites: 'ordinary',
      text: 'Two clusters with different labels can share a cube. The feature map gives them one code, and the features then raise the risk.',
    },
  },
);

export const theorem3WithoutLabeledSize = entry(
  amend(theorem3RepairedStatement, {
    id: 'feature-learning/theorem-3/without-m_l',
    where: { eps_max: printedTheorem3.eps_max },
  }),
  createExperiment('repaired'),
  {
    expected: 'refuted',
    title: 'Theorem 3 with m_u in ε_max',
    role: 'without-repair',
    limits: GAP_LIMITS,
    finding: {
      bites: 'transcription',
      text: 'With m_u for m_l the promised gap does not depend on the labeled sample, yet one labeled point gives the same constant on both paths. Lemma 7 and Table 2 have m_l, so this may be a slip of our copy.',
    },
  },
);

export const theorem3WithoutMinorityFloor = entry(
  amend(theorem3RepairedStatement, {
    id: 'feature-learning/theorem-3/without-minority-floor',
    premises: replacePremise(premises, MINORITY_MASS_PREMISE),
  }),
  createExperiment('repaired'),
  {
    expected: 'refuted',
    title: 'Theorem 3 with any ε_E > 0',
    role: 'without-repair',
    limits: GAP_LIMITS,
    finding: {
      bites: 'ordinary',
      text: 'Two entangled clusters can carry the same label while the other label is too rare to be sampled. β is then large and both paths are almost perfect. This needs an ε_E below log(4/δ)/m_u, which Assumption 8 allows.',
    },
  },
);

export const theorem3WithoutCeiling = entry(
  amend(theorem3RepairedStatement, {
    id: 'feature-learning/theorem-3/without-ceiling',
    where: { cubes: printedTheorem3.cubes },
  }),
  createExperiment('repaired'),
  {
    expected: 'refuted',
    title: 'Theorem 3 with s⁻ⁿ cubes',
    role: 'without-repair',
    limits: GAP_LIMITS,
    finding: {
      bites: 'corner',
      text: 'With s = 0.99 and n = 31, s⁻ⁿ is below 2, yet two clusters can fill 65,536 cubes. Most of their mass then gets the zero code, and the features raise the risk by more than the bound allows.',
    },
  },
);
