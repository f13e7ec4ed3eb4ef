import { cite, derivation, statement, theorems } from 'whp';

const twoSided = statement({
  id: 'two-sided-hoeffding',
  says: 'The average of n independent values in [0, 1] is within √(log(2/δ)/2n) of its mean.',
  parameters: ['n', 'mu', 'delta'],
  integers: ['n'],
  quantities: { average: { samples: ['draws'], is: 'mean', count: 'n', mean: 'mu', min: '0', max: '1' } },
  premises: ['n >= 1', 'delta > 0', 'delta <= 1'],
  conclusions: ['abs(average - mu) <= sqrt(log(2 / delta) / (2 * n))'],
  failure: 'delta',
});

const half = { with: { delta: 'delta / 2' } };

export const twoSidedHoeffding = derivation({
  proves: twoSided,
  steps: [cite(theorems.hoeffdingUpper, half), cite(theorems.hoeffdingLower, half)],
});
