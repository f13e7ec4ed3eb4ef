import { entry, statement } from '../../../src/index.ts';
import { holdoutFormulas, holdoutFunctions } from '../../../src/learners/bounds/holdout-formulas.ts';
import { holdoutExperiment, limits } from './holdout-worlds.ts';

export const holdoutStatement = statement({
  id: 'feature-learning/algorithm-1/holdout',
  says:
    'Let the k regions contain a set that is fixed before the m_u unlabeled points are seen, and count the points outside ' +
    'that set. If each region has one label, risk minimisation on the one-hot codes has risk at most the binomial upper ' +
    'limit of that count, plus α.',
  parameters: ['m_u', 'm_l', 'delta'],
  quantities: { k: ['unlabeled'], outside: ['unlabeled'], R_B: ['unlabeled'], R_hZ: ['unlabeled', 'labeled'] },
  integers: ['k', 'outside', 'm_u', 'm_l'],
  where: holdoutFormulas,
  functions: holdoutFunctions,
  premises: ['m_u >= 1', 'm_l >= 1', 'delta > 0', 'delta <= 1', 'k >= 2', 'R_B <= 0'],
  conclusions: ['R_hZ <= eps_max'],
  failure: '2 * delta / 3',
  informative: 'eps_max < 1',
});

export const holdout = entry(holdoutStatement, holdoutExperiment, {
  expected: 'held',
  title: "Algorithm 1, whp's holdout bound for clusters",
  role: 'support',
  covers: ['Algorithm 1'],
  limits,
  note: "This bound is whp's own, and is not in the paper. It replaces the union over cubes of Lemma 4, and `whp select` uses it by default.",
  faults: {
    'the observed fraction outside, with no margin': { where: { eps_C: 'outside / m_u' } },
    'no allowance for clusters without a labeled point': { where: { eps_max: 'eps_C' } },
  },
});
