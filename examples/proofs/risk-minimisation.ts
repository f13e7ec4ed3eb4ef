import { derivation, statement, theorems, unionOver } from 'whp';

const finiteClass = statement({
  id: 'risk-minimisation',
  says: 'On 2 log(2H/δ)/ε² examples, the best of H hypotheses on the sample is within ε of the best overall.',
  parameters: ['H', 'n', 'eps', 'delta', 'best'],
  integers: ['H', 'n', 'best', 'chosen'],
  quantities: {
    risk: { samples: [], index: 'h' },
    empirical: { samples: ['examples'], index: 'h', is: 'mean', count: 'n', mean: 'risk(h)', min: '0', max: '1' },
    chosen: ['examples'],
  },
  premises: [
    'eps > 0 && delta > 0 && delta <= 1',
    'n >= 2 * log(2 * H / delta) / eps ** 2',
    '1 <= best && best <= H && 1 <= chosen && chosen <= H',
    'forall(1, H, h => empirical(chosen) <= empirical(h))',
  ],
  conclusions: ['risk(chosen) <= risk(best) + eps'],
  failure: 'delta',
});

const hypotheses = { index: 'h', from: '1', to: 'H' };
const use = { about: 'empirical(h)', with: { delta: 'delta / (2 * H)' } };

export const riskMinimisation = derivation({
  proves: finiteClass,
  steps: [unionOver(hypotheses, theorems.hoeffdingUpper, use), unionOver(hypotheses, theorems.hoeffdingLower, use)],
});
