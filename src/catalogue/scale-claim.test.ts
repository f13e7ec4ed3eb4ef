import { expect, test } from 'vitest';
import { allOf, always, atLeast, atMost, claimFrom, findBestConstant, onAverage, statement } from '../index.ts';
import { scaleClaim } from './scale-claim.ts';

function createClaim(conclusion) {
  const spec = { id: 's', says: 's', parameters: ['p'], quantities: { x: ['sample'] }, where: { b: '5', y: '2 * x' } };
  return claimFrom(statement({ ...spec, conclusions: [conclusion] }), {
    cases: [{ p: 0.2 }, { p: 0.8 }],
    measure: () => ({ x: 0 }),
  });
}

test.each([
  ['x <= b', 'x <= 2 * b'],
  ['x >= b', 'x >= b / 2'],
  ['b >= y', '2 * b >= y'],
  ['x <= -b', 'x <= -b / 2'],
  ['x <= -log(p)', 'x <= 2 * -log(p)'],
  ['x <= log(p)', 'x <= log(p) / 2'],
  ['x >= p - 0.5', 'x >= (p - 0.5 > 0 ? (p - 0.5) / 2 : 2 * (p - 0.5))'],
  ['-b <= x && x <= b', '2 * -b <= x && x <= 2 * b'],
  ['implies(x > 1, x <= y)', 'implies(x > 1, x <= 2 * y)'],
])('the factor 2 weakens %s to %s', (conclusion, expected) => {
  expect(scaleClaim(createClaim(conclusion), 2).statement.conclusions).toEqual([expected]);
});

test('the best factor of a two-sided bound is that of its tighter side', async () => {
  const claim = always({ id: 'two-sided', cases: [-2, 1], trial: (x) => allOf(atLeast(x, -5), atMost(x, 5)) });
  const { refutedAt, heldAt } = await findBestConstant((factor) => scaleClaim(claim, factor), {
    min: 1e-6,
    max: 1e6,
    seed: 1,
  });
  expect([refutedAt > 0.39 && refutedAt < 0.4, heldAt >= 0.4 && heldAt < 0.41]).toEqual([true, true]);
});

test('an equation for a mean has no bound to scale', () => {
  const claim = onAverage({ id: 'mean', range: [0, 1], mean: 0.5, trial: () => 0.5 });
  expect(() => scaleClaim(claim, 2).getParameters(undefined)).toThrow('no bound to scale');
});
