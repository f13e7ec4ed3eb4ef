import { amend, entry, statement } from '../../../src/index.ts';
import { CONTEXT_LIMITS, createContextExperiment, declareUnmet, UNMET_GIVEN_PASS } from './contexts.ts';
import { theorem1Statement } from './theorem-1.ts';

const CONDITIONS = ['A', 'B', 'C', 'D', 'E', 'F'] as const;

export const theorem2Statement = statement({
  id: 'feature-learning/theorem-2',
  says: 'If conditions A to F all hold except with probability P_unmet ≤ δ, and the test passes, the learned features lower the risk by at least ε_min − ε_max.',
  parameters: [...theorem1Statement.parameters, 'eps_E', 'eps_min'],
  quantities: { ...theorem1Statement.quantities, R_E: [], R_h: ['labeled'], unmet: declareUnmet(CONDITIONS) },
  integers: ['passed'],
  premises: theorem1Statement.premises,
  conclusions: ['R_h - R_hZ >= eps_min - eps_max'],
  failure: 'delta',
  informative: 'eps_min > eps_max',
});

const joint = createContextExperiment(CONDITIONS, 'joint');
const faults = { 'condition F is not required': createContextExperiment(['A', 'B', 'C', 'D', 'E'], 'joint') };

export const theorem2 = entry(theorem2Statement, joint, {
  expected: 'held',
  title: 'Theorem 2',
  role: 'printed',
  covers: ['Theorem 2'],
  limits: CONTEXT_LIMITS,
  note: 'The probability is joint, as in Supplement A.3: δ bounds the chance that the test passes and the bound fails.',
  faults,
});

export const theorem2Conditional = entry(
  amend(theorem2Statement, {
    id: 'feature-learning/theorem-2/conditional',
    says: 'If conditions A to F all hold except with probability P_unmet ≤ δ, then given that the test passed, the learned features lower the risk by at least ε_min − ε_max.',
    quantities: UNMET_GIVEN_PASS,
  }),
  createContextExperiment(CONDITIONS, 'conditional'),
  {
    expected: 'refuted',
    title: 'Theorem 2, given that the test passed',
    role: 'reading',
    limits: CONTEXT_LIMITS,
    finding: {
      bites: 'ordinary',
      text: 'As with Theorem 1, a test that seldom passes can be wrong every time that it does. The joint reading holds.',
    },
  },
);
