import * as fc from 'fast-check';
import { computeHalfspaceRisk } from '../../../oracles/cluster/risks.ts';
import { cite, derivation, entry, gen, induction, statement, theorems, weaken } from '../../../src/index.ts';
import { clusterBeta, fitAffine } from '../../../src/learners/cluster/index.ts';
import { lemma12Proof } from '../support/lemma-12.proof.ts';
import { createClusterExperiment, drawLabeled } from './experiment.ts';
import { lemma9Repaired } from './lemma-9.ts';
import { DELTA_PREMISES, MINORITY_MASS_PREMISE } from './world.ts';
import { createGapWorlds, GAP_LIMITS } from './worlds.ts';

export const bothLabelsAppear = entry(
  statement({
    id: 'feature-learning/lemma-9/both-labels',
    says: 'If the rarer label has mass R_E of at least log(4/δ)/m_u, then the unlabeled points, four or more, carry both labels.',
    parameters: ['m_u', 'delta', 'eps_E'],
    quantities: {
      R_E: [],
      rare: { samples: ['unlabeled'], is: 'binomial', count: 'm_u', probability: 'R_E', satisfies: 'R_E <= 1 / 2' },
      common: { samples: ['unlabeled'], is: 'binomial', count: 'm_u', probability: '1 - R_E' },
      labels: { samples: ['unlabeled'], satisfies: 'implies(rare >= 1 && common >= 1, labels == 2)' },
    },
    integers: ['m_u', 'labels'],
    premises: [...DELTA_PREMISES, 'm_u >= 4', MINORITY_MASS_PREMISE, 'R_E >= eps_E'],
    conclusions: ['labels >= 2'],
    failure: 'delta / 4',
  }),
  {
    worlds: fc
      .record({ R_E: gen.logReal(1e-6, 0.5), delta: gen.logReal(0.05, 1), spare: gen.logReal(1, 4) })
      .map(({ R_E, delta, spare }) => ({ R_E, delta, m_u: Math.ceil((spare * Math.log(4 / delta)) / R_E) })),
    domain: ({ R_E, m_u }) => R_E >= 0 && R_E <= 0.5 && Number.isInteger(m_u),
    parameters: ({ R_E }) => ({ eps_E: R_E }),
    measure({ R_E, m_u }, rng) {
      const rare = rng.binomial(m_u, R_E);
      return { R_E, labels: rare > 0 && rare < m_u ? 2 : 1 };
    },
    exactRate: ({ R_E, m_u }) => (m_u >= 4 ? (1 - R_E) ** m_u + R_E ** m_u : 0),
    options: { numWorlds: 400 },
  },
  {
    expected: 'held',
    title: 'Lemma 9: both labels are sampled',
    role: 'support',
    limits: 'R_E ≥ 10⁻⁶, δ ≥ 0.05, and up to four times as many points as the premise asks for.',
    faults: { 'half the budget': { failure: 'delta / 8' } },
  },
);

const quadraticBound = '1 - p + 5 * p ** 2 / 12';
const rarerMass = ['p > 0', 'p <= 1 / 2'];

const fourDraws = statement({
  id: 'feature-learning/lemma-9/four-draws',
  says: 'On four draws, the probability of missing one of two labels is at most the fourth power of a lower bound on exp(−p).',
  parameters: ['p'],
  premises: rarerMass,
  conclusions: [`(1 - p) ** 4 + p ** 4 <= (${quadraticBound}) ** 4`],
});

const moreDraws = derivation({
  proves: statement({
    id: 'feature-learning/lemma-9/more-draws',
    says: 'Each further draw multiplies that probability by at most 1 − p.',
    parameters: ['p', 'q', 'm'],
    integers: ['m'],
    premises: [...rarerMass, 'm >= 4', 'q >= 1 - p', '(1 - p) ** 4 + p ** 4 <= q ** 4'],
    conclusions: ['(1 - p) ** m + p ** m <= q ** m'],
  }),
  steps: [induction({ index: 't', from: '4', to: 'm' }, '(1 - p) ** t + p ** t <= q ** t')],
});

const twoTails = derivation({
  proves: statement({
    id: 'feature-learning/lemma-9/two-tails',
    says: 'On m ≥ 4 draws, the probability of missing one of two labels is at most exp(−mp), for the rarer mass p.',
    parameters: ['p', 'm'],
    integers: ['m'],
    premises: [...rarerMass, 'm >= 4'],
    conclusions: ['(1 - p) ** m + p ** m <= exp(-m * p)'],
  }),
  steps: [weaken(`${quadraticBound} <= exp(-p)`), cite(fourDraws), cite(moreDraws, { with: { q: quadraticBound } })],
});

export const bothLabelsProof = derivation({
  proves: bothLabelsAppear,
  expected: 'proved',
  steps: [
    cite(twoTails, { with: { p: 'R_E', m: 'm_u' } }),
    ...['rare', 'common'].map((about) => cite(theorems.missedEvent, { about })),
  ],
});

const createRadiusWorlds = (radius: 'printed' | 'repaired') =>
  createGapWorlds(radius).map((world) => ({ ...world, radius }));

export const betaBelowSampleRisk = entry(
  statement({
    id: 'feature-learning/lemma-9/sample-risk',
    says: 'If labels agree within clusters, and the unlabeled points carry both labels or are at most three, no classifier has a risk on them below β.',
    parameters: ['m_u'],
    quantities: {
      passed: ['unlabeled'],
      labels: ['unlabeled'],
      beta: ['unlabeled'],
      overestimate: ['unlabeled'],
      R_B: [],
      R_h: ['labeled'],
    },
    integers: ['m_u', 'passed', 'labels'],
    premises: ['passed == 1', 'R_B <= 0', 'labels >= 2 || m_u <= 3'],
    conclusions: ['beta <= R_h + overestimate'],
  }),
  createClusterExperiment(
    ({ radius }) => radius,
    fc.oneof(createRadiusWorlds('printed'), createRadiusWorlds('repaired')),
    (run) => {
      const { points, weights, labels } = run.unlabeled;
      const labeled = drawLabeled(run);
      const h = fitAffine(labeled, labeled.labels);
      const errors = points.reduce((sum, point, i) => sum + (h.classify(point) === labels[i] ? 0 : weights[i]), 0);
      const R_h = computeHalfspaceRisk(run.truth.pieces, h);
      const { beta } = clusterBeta(run.clusters);
      return {
        R_B: run.truth.R_B,
        labels: new Set(labels).size,
        beta,
        R_h,
        overestimate: errors / run.world.m_u - R_h,
      };
    },
  ),
  {
    expected: 'held',
    title: 'Lemma 9: β is below the empirical risk',
    role: 'support',
    limits: GAP_LIMITS,
    note: '`overestimate` is the supremum of Lemma 12. It is measured from below, at the learned classifier.',
    faults: { 'one label is enough': { premises: ['passed == 1', 'R_B <= 0'] } },
  },
);

/** Lemma 12 is applied to the unlabeled points with their true labels. Affine classifiers have VC dimension n + 1. */
export const lemma9Proof = derivation({
  proves: lemma9Repaired,
  steps: [
    cite(bothLabelsProof, { when: 'm_u >= 4' }),
    cite(lemma12Proof, {
      with: { d: 'n + 1', m: 'm_u', delta: 'delta / 12' },
      on: 'unlabeled',
      reading: { overestimate: 'overestimate' },
    }),
    cite(betaBelowSampleRisk),
  ],
});
