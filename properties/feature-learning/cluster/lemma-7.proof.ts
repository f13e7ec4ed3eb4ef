import { computeMassOutside } from '../../../oracles/cluster/risks.ts';
import { cite, derivation, entry, statement } from '../../../src/index.ts';
import { clusterOf } from '../../../src/learners/cluster/index.ts';
import { lemma10Repaired } from '../support/lemma-10.ts';
import { createClusterExperiment, drawLabeled, type Measure, measureR_C, measureR_hZ } from './experiment.ts';
import { chooseWeighted } from './layouts.ts';
import { lemma7 } from './lemma-7.ts';
import { COVERAGE_LIMITS, createCoverageWorlds } from './worlds.ts';

const worlds = chooseWeighted(
  ...(['printed', 'repaired'] as const).map((radius): [number, ReturnType<typeof createRadiusWorlds>] => [
    1,
    createRadiusWorlds(radius),
  ]),
);

function createRadiusWorlds(radius: 'printed' | 'repaired') {
  return createCoverageWorlds(radius).map((world) => ({ ...world, radius }));
}

const createExperiment = (measure: Measure) => createClusterExperiment(({ radius }) => radius, worlds, measure);
const support = { expected: 'held', role: 'support', limits: COVERAGE_LIMITS } as const;

export const twoClusters = entry(
  statement({
    id: 'feature-learning/lemma-7/two-clusters',
    says: 'The cluster test passes only with two clusters or more.',
    quantities: { passed: ['unlabeled'], k: ['unlabeled'] },
    integers: ['k', 'passed'],
    premises: ['passed == 1'],
    conclusions: ['k >= 2'],
  }),
  createExperiment(() => ({})),
  { ...support, title: 'Lemma 7: there are two clusters', faults: { 'three clusters': { conclusions: ['k >= 3'] } } },
);

export const errorsOfCodes = entry(
  statement({
    id: 'feature-learning/lemma-7/errors',
    says: 'If labels agree within clusters, a point is misclassified only if its code is shared with another cluster (R_C) or has no labeled point (unseen).',
    quantities: {
      passed: ['unlabeled'],
      R_B: [],
      R_C: ['unlabeled'],
      R_hZ: ['unlabeled', 'labeled'],
      unseen: ['unlabeled', 'labeled'],
    },
    integers: ['passed'],
    premises: ['passed == 1', 'R_B <= 0'],
    conclusions: ['R_hZ <= R_C + unseen'],
  }),
  createExperiment((run) => {
    const labeled = drawLabeled(run);
    const seen = new Set(labeled.points.map((point) => clusterOf(run.clusters, point)));
    const unseen = computeMassOutside(run.truth.fragments, (point) =>
      seen.has(clusterOf(run.clusters, point)) ? 0 : -1,
    );
    return { R_B: run.truth.R_B, R_C: measureR_C(run), R_hZ: measureR_hZ(run, labeled), unseen };
  }),
  {
    ...support,
    title: 'Lemma 7: where the classifier can err',
    faults: { 'no term for codes without a label': { conclusions: ['R_hZ <= R_C'] } },
  },
);

/** The bins are the k + 1 codes. They depend only on the unlabeled sample, so they are fixed for the labeled one. */
export const lemma7Proof = derivation({
  proves: lemma7,
  samples: ['unlabeled', 'labeled'],
  steps: [
    cite(twoClusters),
    cite(lemma10Repaired, { with: { k: 'k + 1', m: 'm_l', delta: 'delta / 3' }, reading: { missing: 'unseen' } }),
    cite(errorsOfCodes),
  ],
});
