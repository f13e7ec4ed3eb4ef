import { computeMinMassOutsideCubes, getCubeKey } from '../../../oracles/cluster/fragments.ts';
import { computeMassOutside } from '../../../oracles/cluster/risks.ts';
import { cite, derivation, entry, statement } from '../../../src/index.ts';
import { lemma11Proof } from '../support/lemma-11.proof.ts';
import { createClusterExperiment, measureR_a } from './experiment.ts';
import { lemma4Repaired } from './lemma-4.ts';
import { REPAIRED_RADIUS } from './world.ts';
import { COVERAGE_LIMITS, createCoverageWorlds } from './worlds.ts';

export const regionsAreUnions = entry(
  statement({
    id: 'feature-learning/lemma-4/unions-of-cubes',
    says: 'The regions form a union of cubes that holds the sample, and lie in the class. R_unions is the most mass outside any such union.',
    parameters: ['n', 's', 'gamma'],
    quantities: { passed: ['unlabeled'], R_a: ['unlabeled'], R_A: [], R_unions: ['unlabeled'] },
    integers: ['n', 'passed'],
    premises: [REPAIRED_RADIUS, 'passed == 1'],
    conclusions: ['R_a <= R_unions', 'R_A <= R_a'],
  }),
  createClusterExperiment('repaired', createCoverageWorlds('repaired'), (run) => {
    const { truth, world, unlabeled } = run;
    const occupied = new Set(unlabeled.points.map((point) => getCubeKey(point, world.s)));
    return {
      R_a: measureR_a(run),
      R_A: computeMinMassOutsideCubes(truth.fragments, world.s),
      R_unions: computeMassOutside(truth.fragments, (point) => (occupied.has(getCubeKey(point, world.s)) ? 0 : -1)),
    };
  }),
  {
    expected: 'held',
    title: 'Lemma 4: the regions are a union of cubes',
    role: 'support',
    limits: COVERAGE_LIMITS,
    faults: { 'half the mass outside': { conclusions: ['R_a <= R_unions / 2'] } },
  },
);

export const lemma4Proof = derivation({
  proves: lemma4Repaired,
  steps: [
    cite(lemma11Proof, {
      with: { H: '2 ** cubes', m: 'm_u', delta: 'delta / 3' },
      on: 'unlabeled',
      reading: { R_consistent: 'R_unions' },
    }),
    cite(regionsAreUnions),
  ],
});
