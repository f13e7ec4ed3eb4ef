import { derivation, induction, statement } from 'whp';

const regretBound = statement({
  id: 'gradient-descent',
  says: 'With the rate D/(G√T), the regret of gradient descent over T steps is at most DG√T.',
  parameters: ['T', 'D', 'G', 'eta'],
  integers: ['T'],
  // The excess loss of step t over the comparator, and the squared distance from it before that step.
  quantities: { regret: { samples: [], index: 't' }, distance: { samples: [], index: 't' } },
  premises: [
    'T >= 1 && D > 0 && G > 0 && eta == D / (G * sqrt(T))',
    'distance(1) <= D ** 2 && distance(T + 1) >= 0',
    'forall(1, T, t => regret(t) <= (distance(t) - distance(t + 1)) / (2 * eta) + eta * G ** 2 / 2)',
  ],
  conclusions: ['sum(1, T, t => regret(t)) <= D * G * sqrt(T)'],
});

const invariant = 'sum(1, n, t => regret(t)) <= (distance(1) - distance(n + 1)) / (2 * eta) + n * eta * G ** 2 / 2';

export const gradientDescent = derivation({
  proves: regretBound,
  steps: [induction({ index: 'n', from: '0', to: 'T' }, invariant)],
});
