import betainc from '@stdlib/math-base-special-betainc';
import { expect, test } from 'vitest';
import { check } from 'whp';
import { createTailClaim, measureSplittingBias, ON_BOUND_CLAIM, TAILS } from '../../bench/rare-events.ts';
import { SeededSource } from '../random/seeded-source.ts';
import { computeNormalTail, LatentDraws } from './latent-draws.ts';

// erfc(z / √2) / 2, from the C library.
test.each([
  [0, 0.5],
  [1, 0.15865525393145707],
  [2.9, 0.0018658133003840384],
  [3, 0.0013498980316300957],
  [5, 2.866515718791946e-7],
  [20, 2.7536241186063314e-89],
  [37, 5.725571222525139e-300],
])('the normal tail at %s has 12 correct digits', (z, expected) => {
  expect(Math.abs(computeNormalTail(z) / expected - 1)).toBeLessThan(1e-12);
});

test('a binomial draw from moved latent variates keeps its distribution', () => {
  const draws = new LatentDraws(new SeededSource('1'));
  const counts = Array.from({ length: 20_000 }, () => {
    draws.startMove([], 1);
    draws.rng.binomial(1000, 0.3);
    draws.startMove(draws.vector, 0.3);
    return draws.rng.binomial(1000, 0.3);
  });
  for (const k of [275, 290, 299, 300, 310, 325]) {
    const frequency = counts.filter((count) => count >= k).length / counts.length;
    expect(Math.abs(frequency - betainc(0.3, k, 1001 - k))).toBeLessThan(0.012);
  }
});

test.each(TAILS)('$name is refuted at a rate of 10δ in at most 1e6 trials', async (tail) => {
  const { verdict, worst, trials } = await check(createTailClaim(tail, tail.rate / 10), { seed: 1 });
  expect([verdict, worst.method]).toEqual(['refuted', 'splitting']);
  expect(trials).toBeLessThanOrEqual(1e6);
  expect(worst.estimate / tail.rate).toSatisfy((ratio) => ratio > 1 / 3 && ratio < 3);
});

test.each([
  { name: 'a continuous score', measure: (rng) => rng.exponential(), threshold: 12, rate: Math.exp(-12) },
  {
    name: 'a discrete score with a varying number of draws',
    measure: (rng) => rng.binomial(rng.int(0, 1) ? 12 : 0, 0.4) + rng.binomial(4, 0.4),
    threshold: 13,
    rate: betainc(0.4, 14, 3) / 2,
  },
])('the estimates for $name are unbiased', async (tail) => {
  const { mean, standardError } = await measureSplittingBias(tail, 300, 1);
  expect(standardError).toBeLessThan(0.07);
  expect(Math.abs(mean - 1)).toBeLessThan(3 * standardError);
});

test('a claim whose failure rate equals δ keeps a falseAlarm of 0.05', async () => {
  let refutedCount = 0;
  for (let seed = 0; seed < 200; seed++) {
    const { verdict, worst } = await check(ON_BOUND_CLAIM, { seed, falseAlarm: 0.05, maxTrials: 30_000 });
    expect(worst.method).toBe('splitting');
    if (verdict === 'refuted') refutedCount++;
  }
  expect(refutedCount).toBeLessThanOrEqual(10);
});
