import { derivation, statement, theorems, unionOver } from 'whp';

const confidenceSequence = statement({
  id: 'time-uniform',
  says: 'At all times t at once, the running average of values in [0, 1] is within √(log(2t(t + 1)/δ)/2t) of its mean.',
  parameters: ['mu', 'delta'],
  quantities: { average: { samples: ['stream'], index: 't', is: 'mean', count: 't', mean: 'mu', min: '0', max: '1' } },
  where: { radius: 'sqrt(log(2 * t * (t + 1) / delta) / (2 * t))' },
  premises: ['delta > 0', 'delta <= 1'],
  conclusions: ['forall(1, Infinity, t => abs(average(t) - mu) <= radius)'],
  failure: 'delta',
});

const times = { index: 't', from: '1' };
const use = { about: 'average(t)', with: { delta: 'delta / (2 * t * (t + 1))' } };

export const timeUniform = derivation({
  proves: confidenceSequence,
  steps: [unionOver(times, theorems.hoeffdingUpper, use), unionOver(times, theorems.hoeffdingLower, use)],
});
