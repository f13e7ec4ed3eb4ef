import { expect, test } from 'vitest';
import { createRng } from '../random/rng.ts';
import { computeMeanInterval, computeRateInterval } from './confidence-sequences.ts';

test('with no failure the upper end solves (n + 1)(1 − p)^n = error', () => {
  expect(computeRateInterval(0, 99, 0.01)).toEqual([0, expect.closeTo(1 - 1e-4 ** (1 / 99), 12)]);
  expect(computeRateInterval(99, 99, 0.01)).toEqual([expect.closeTo(1e-4 ** (1 / 99), 12), 1]);
});

test.each([0.02, 0.5])('a rate of %s is covered at every look, in all but the stated share of runs', (rate) => {
  const rng = createRng(rate);
  let escapes = 0;
  for (let run = 0; run < 300; run++) {
    let escaped = false;
    for (let [trials, count] = [10, 0]; trials <= 400; trials += 10) {
      count += rng.binomial(10, rate);
      const [low, high] = computeRateInterval(count, trials, 0.2);
      escaped ||= rate < low || rate > high;
    }
    if (escaped) escapes++;
  }
  expect(escapes).toBeLessThanOrEqual(60);
});

test('the interval of a mean covers it, and narrows with the variance', () => {
  const rng = createRng(1);
  const intervalAt = (spread) => {
    const values = Array.from({ length: 5000 }, () => 0.3 + spread * rng.real(-1, 1));
    const sum = (of) => values.reduce((total, x) => total + of(x), 0);
    return computeMeanInterval(
      { trialCount: 5000, sum: sum((x) => x), squares: sum((x) => (x - 0.5) ** 2), centre: 0.5 },
      0.01,
    );
  };
  const [wide, narrow] = [intervalAt(0.3), intervalAt(0.01)];
  for (const [low, high] of [wide, narrow]) expect(low < 0.3 && 0.3 < high).toBe(true);
  expect(narrow[1] - narrow[0]).toBeLessThan((wide[1] - wide[0]) / 2);
});
