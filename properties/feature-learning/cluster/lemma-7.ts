import * as fc from 'fast-check';
import { entry, gen, statement } from '../../../src/index.ts';
import { functions, printedCluster } from '../../../src/learners/bounds/formulas.ts';
import type { Radius } from '../../../src/learners/cluster/index.ts';
import { createClusterExperiment, drawLabeled, measureR_C, measureR_hZ } from './experiment.ts';
import { chooseWeighted } from './layouts.ts';
import { DELTA_PREMISES } from './world.ts';
import { COVERAGE_LIMITS, createCoverageWorlds } from './worlds.ts';

export const lemma7Statement = statement({
  id: 'feature-learning/lemma-7',
  says: 'If labels agree within clusters and the codes respect the clusters, risk minimisation on the codes has low risk.',
  parameters: ['eps_C', 'm_l', 'delta'],
  quantities: { passed: ['unlabeled'], k: ['unlabeled'], R_B: [], R_C: ['unlabeled'], R_hZ: ['unlabeled', 'labeled'] },
  integers: ['k', 'm_l', 'passed'],
  where: { eps_max: printedCluster.eps_max },
  functions,
  premises: [...DELTA_PREMISES, 'm_l >= 1', 'passed == 1', 'R_B <= 0', 'R_C <= eps_C'],
  conclusions: ['R_hZ <= eps_max'],
  failure: 'delta / 3',
  informative: 'eps_max < 1',
});

const createRadiusWorlds = (radius: Radius) =>
  fc
    .tuple(createCoverageWorlds(radius), chooseWeighted([1, fc.constant(0)], [1, gen.logReal(1e-6, 1)]))
    .map(([world, eps_C]) => ({ ...world, radius, eps_C }));

export const lemma7 = entry(
  lemma7Statement,
  createClusterExperiment(
    ({ radius }) => radius,
    chooseWeighted([1, createRadiusWorlds('printed')], [1, createRadiusWorlds('repaired')]),
    (run) => ({ R_B: run.truth.R_B, R_C: measureR_C(run), R_hZ: measureR_hZ(run, drawLabeled(run)) }),
  ),
  {
    expected: 'held',
    title: 'Lemma 7',
    role: 'printed',
    covers: ['Lemma 7'],
    limits: COVERAGE_LIMITS,
    note: 'It is tested for any ε_C and under both radii. The proof speaks of zero training error, which may not be attainable, but each code still takes its own majority label.',
    faults: { 'no allowance for clusters without a labeled point': { where: { eps_max: 'eps_C' } } },
  },
);
