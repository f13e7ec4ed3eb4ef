import { expect, test } from 'vitest';
import { computeExactMissingMassTail } from '../../../oracles/missing-mass.ts';
import reference from '../../../test/reference/feature-learning.json' with { type: 'json' };
import { createRng } from '../../random/rng.ts';
import { alpha } from './alpha.ts';

const parseFraction = (text) =>
  String(text)
    .split('/')
    .map(Number)
    .reduce((a, b) => a / b);

test.each(reference.alpha)('α($k, $m, $delta) matches the reference', ({ k, m, delta, alpha: expected }) => {
  expect(Math.abs(alpha(parseFraction(k), m, parseFraction(delta)) - expected)).toBeLessThanOrEqual(1e-11 * expected);
});

test('α is the maximum of g on a fine grid', () => {
  const rng = createRng(1);
  for (let run = 0; run < 200; run++) {
    const [k, m, delta] = [100 ** rng.real(-0.5, 1), rng.int(1, 50), rng()];
    const values = Array.from({ length: 5000 }, (_, i) => (k - delta * (1 - i / 5000) ** -m) * (i / 5000));
    expect(alpha(k, m, delta) - Math.max(...values)).toSatisfy((gap) => gap > -1e-12 && gap < 1e-4 * k);
  }
});

test.each([0.9, 0.1, 1e-3, 1e-6, 1e-12, 1e-100])('α is the maximum of g at m = %s', (m) => {
  for (const [k, delta] of [
    [10, 0.05],
    [1, 0.9],
  ]) {
    // The maximiser is too close to 1 for an even grid, so t is 1 − e^−x.
    const g = (x) => (k - delta * Math.exp(m * x)) * -Math.expm1(-x);
    const best = Math.max(...Array.from({ length: 50_000 }, (_, i) => g(i / 1000)));
    expect(alpha(k, m, delta)).toBeCloseTo(best, 5);
  }
});

test.each([
  [0, 1, 0.05],
  [2, 0, 0.05],
  [2, 1, 0],
])('α(%s, %s, %s) is NaN', (k, m, delta) => {
  expect(alpha(k, m, delta)).toBeNaN();
});

test.each(reference.lemma10_exact)(
  'the exact failure rate of Lemma 10 matches the reference (%#)',
  ({ p, m, delta: given, failure }) => {
    const delta = parseFraction(given);
    expect(computeExactMissingMassTail(p.map(parseFraction), m, alpha(p.length, m, delta))).toBeCloseTo(
      Number(failure),
      11,
    );
  },
);
