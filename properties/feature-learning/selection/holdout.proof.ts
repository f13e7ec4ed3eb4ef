import { cite, derivation, entry, statement } from '../../../src/index.ts';
import { holdoutFormulas, holdoutFunctions } from '../../../src/learners/bounds/holdout-formulas.ts';
import { lemma10Repaired } from '../support/lemma-10.ts';
import { holdout } from './holdout.ts';
import { holdoutExperiment, limits } from './holdout-worlds.ts';

const support = { expected: 'held', role: 'support', limits } as const;

export const massOutsideCover = entry(
  statement({
    id: 'feature-learning/algorithm-1/holdout/cover',
    says: "A set that is fixed before the sample misses a mass R_cover of at most Clopper and Pearson's upper limit for the count of points outside it.",
    parameters: ['m_u', 'delta'],
    quantities: { outside: ['unlabeled'], R_cover: [] },
    integers: ['outside', 'm_u'],
    functions: holdoutFunctions,
    premises: ['m_u >= 1', 'delta > 0', 'delta <= 1'],
    where: { eps_C: holdoutFormulas.eps_C },
    conclusions: ['R_cover <= eps_C'],
    failure: 'delta / 3',
    informative: 'eps_C < 1',
  }),
  { ...holdoutExperiment, rounding: { absolute: 1e-9, reason: 'The binomial tail is inverted by Newton’s method.' } },
  {
    ...support,
    title: 'The holdout bound: the mass outside the cover',
    faults: { 'one point fewer outside': { where: { eps_C: 'binomialUpper(max(0, outside - 1), m_u, delta / 3)' } } },
  },
);

export const errorsOfRegions = entry(
  statement({
    id: 'feature-learning/algorithm-1/holdout/errors',
    says: 'If each region has one label, a point is misclassified only if it is outside the cover or its code has no labeled point (unseen).',
    quantities: { R_B: ['unlabeled'], R_cover: [], R_hZ: ['unlabeled', 'labeled'], unseen: ['unlabeled', 'labeled'] },
    premises: ['R_B <= 0'],
    conclusions: ['R_hZ <= R_cover + unseen'],
  }),
  holdoutExperiment,
  {
    ...support,
    title: 'The holdout bound: where the classifier can err',
    faults: { 'no term for the mass outside the cover': { conclusions: ['R_hZ <= unseen'] } },
  },
);

/** The regions may depend on the unlabeled sample, because only the cover that they contain must be fixed. */
export const holdoutProof = derivation({
  proves: holdout,
  samples: ['unlabeled', 'labeled'],
  steps: [
    cite(massOutsideCover),
    cite(lemma10Repaired, { with: { k: 'k + 1', m: 'm_l', delta: 'delta / 3' }, reading: { missing: 'unseen' } }),
    cite(errorsOfRegions),
  ],
});
