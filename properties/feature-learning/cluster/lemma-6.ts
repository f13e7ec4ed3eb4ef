import { amend, entry, statement } from '../../../src/index.ts';
import { printedCluster, repairedCluster } from '../../../src/learners/bounds/formulas.ts';
import { createClusterExperiment, type Measure, measureR_a, measureR_C } from './experiment.ts';
import { DELTA_PREMISES, GRID_PREMISES, PRINTED_RADIUS, REPAIRED_RADIUS, replacePremise } from './world.ts';
import { COVERAGE_LIMITS, createCoverageWorlds } from './worlds.ts';

export const lemma6Statement = statement({
  id: 'feature-learning/lemma-6',
  says: 'If little mass lies outside the regions, few points share their code with a point of another cluster.',
  parameters: ['n', 's', 'gamma', 'm_u', 'delta'],
  quantities: { passed: ['unlabeled'], R_a: ['unlabeled'], R_C: ['unlabeled'] },
  integers: ['n', 'm_u', 'passed'],
  where: printedCluster,
  premises: [...GRID_PREMISES, ...DELTA_PREMISES, 'm_u >= 1', PRINTED_RADIUS, 'passed == 1', 'R_a <= eps_A'],
  conclusions: ['R_C <= eps_C'],
  informative: 'eps_C < 1',
});

export const lemma6RepairedStatement = amend(lemma6Statement, {
  id: 'feature-learning/lemma-6/repaired',
  where: repairedCluster,
  premises: replacePremise(lemma6Statement.premises, PRINTED_RADIUS, REPAIRED_RADIUS),
});

const measure: Measure = (run) => ({ R_a: measureR_a(run), R_C: measureR_C(run) });
const createExperiment = (radius: 'printed' | 'repaired', measureRun = measure) =>
  createClusterExperiment(radius, createCoverageWorlds(radius), measureRun, { numWorlds: 2000 });

export const lemma6 = entry(lemma6Statement, createExperiment('printed'), {
  expected: 'refuted',
  title: 'Lemma 6',
  role: 'printed',
  covers: ['Lemma 6'],
  limits: COVERAGE_LIMITS,
  note: 'The maximum in R_C is over supported points: over all points, R_C is 1 for every distribution of atoms. A shared cube goes to the last of its clusters.',
  map: { x: 'm_u', y: 'n' },
  finding: {
    bites: 'ordinary',
    text: 'For n ≥ 2 a cube is wider than γ = s/√n, so it can hold points of two clusters, and the feature map gives them one code. The kernel in Supplement E.1 has s√n, with which the lemma holds.',
  },
});

export const lemma6Repaired = entry(lemma6RepairedStatement, createExperiment('repaired'), {
  expected: 'held',
  title: 'Lemma 6, repaired',
  role: 'repaired',
  covers: ['Lemma 6'],
  limits: COVERAGE_LIMITS,
  note: 'γ is s√n, the diameter of a cube, so that each region lies in one cluster. ε_A is that of the repaired Lemma 4.',
  faults: {
    'clusters after the second reuse a code': createExperiment('repaired', (run) =>
      measure({
        ...run,
        clusters: { ...run.clusters, clusterOfCube: run.clusters.clusterOfCube.map((code) => code % 2) },
      }),
    ),
  },
});
