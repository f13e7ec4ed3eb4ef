import { amend, entry, statement } from '../../../src/index.ts';
import { CONTEXT_LIMITS, createContextExperiment, declareUnmet, UNMET_GIVEN_PASS } from './contexts.ts';

const CONDITIONS = ['A', 'B', 'C', 'D'] as const;

export const theorem1Statement = statement({
  id: 'feature-learning/theorem-1',
  says: 'If conditions A to D all hold except with probability P_unmet ≤ δ, and the test passes, the risk with the learned features is at most ε_max.',
  parameters: ['P_unmet', 'delta', 'eps_A', 'eps_B', 'eps_C', 'eps_max'],
  quantities: {
    passed: ['unlabeled'],
    R_a: ['unlabeled'],
    R_A: [],
    R_B: [],
    R_C: ['unlabeled'],
    R_hZ: ['unlabeled', 'labeled'],
    unmet: declareUnmet(CONDITIONS),
  },
  integers: ['passed'],
  premises: ['P_unmet >= 0', 'P_unmet <= delta', 'passed == 1'],
  conclusions: ['R_hZ <= eps_max'],
  failure: 'delta',
  informative: 'eps_max < 1',
});

const joint = createContextExperiment(CONDITIONS, 'joint');
const faults = { 'condition C is not required': createContextExperiment(['A', 'B', 'D'], 'joint') };

export const theorem1 = entry(theorem1Statement, joint, {
  expected: 'held',
  title: 'Theorem 1',
  role: 'printed',
  covers: ['Theorem 1'],
  limits: CONTEXT_LIMITS,
  note: 'The probability is joint, as in Supplement A.3: δ bounds the chance that the test passes and the bound fails.',
  faults,
});

export const theorem1Conditional = entry(
  amend(theorem1Statement, {
    id: 'feature-learning/theorem-1/conditional',
    says: 'If conditions A to D all hold except with probability P_unmet ≤ δ, then given that the test passed, the risk with the learned features is at most ε_max.',
    quantities: UNMET_GIVEN_PASS,
  }),
  createContextExperiment(CONDITIONS, 'conditional'),
  {
    expected: 'refuted',
    title: 'Theorem 1, given that the test passed',
    role: 'reading',
    limits: CONTEXT_LIMITS,
    finding: {
      bites: 'ordinary',
      text: 'The theorem holds with the joint probability of Supplement A.3. It opens by supposing that the test has passed, so a reader may take δ to be conditional on that, but the conditions may fail just when the test passes. Given a pass, the chance of failure is bounded only by δ over the chance of passing.',
    },
  },
);
