import { derivation, statement, theorems, unionOver } from 'whp';

const lemma = statement({
  id: 'johnson-lindenstrauss',
  says: 'A Gaussian projection to 8 log(n²/δ)/ε² dimensions keeps each squared distance among n points within 1 ± ε.',
  parameters: ['n', 'k', 'eps', 'delta'],
  integers: ['n', 'k'],
  // For a pair's difference x and a k × d matrix G of standard normals, this is |Gx|²/|x|².
  quantities: { stretch: { samples: ['matrix'], index: 'pair', is: 'chi-square', degrees: 'k' } },
  where: { pairs: 'n * (n - 1) / 2' },
  premises: ['n >= 2', 'eps > 0 && eps < 1', 'delta > 0 && delta <= 1', 'k >= 8 * log(n ** 2 / delta) / eps ** 2'],
  conclusions: ['forall(1, pairs, pair => 1 - eps <= stretch(pair) / k && stretch(pair) / k <= 1 + eps)'],
  failure: 'delta',
});

export const johnsonLindenstrauss = derivation({
  proves: lemma,
  steps: [unionOver({ index: 'pair', from: '1', to: 'pairs' }, theorems.chiSquareTail, { about: 'stretch(pair)' })],
});
