import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { always, atMost, check, gen, onAverage, premiseFailed, probably } from '../../index.ts';

const SEEDS = [1, 2, 3, 4, 5, 6];

test.each(SEEDS)('a failure rate of exactly δ shows the slack of the trials that pass, with seed %d', async (seed) => {
  const claim = probably({ id: 'jump', delta: 0.3, trial: (_, rng) => atMost(rng() < 0.3 ? 50 : 0.25, 1) });
  expect((await check(claim, { seed })).slack.factor).toBe(4);
});

test.each(SEEDS)('a mean that is exactly at its limit never shows a factor below 1, with seed %d', async (seed) => {
  const claim = onAverage({ id: 'tight', range: [0, 1], meanAtMost: 0.5, trial: (_, rng) => rng() });
  expect((await check(claim, { seed })).slack.factor).toSatisfy((factor) => factor >= 1 && factor < 1.1);
});

test('a trial that is not random has a factor', async () => {
  const claim = always({ id: 'half', worlds: gen.real(0, 1), trial: (x) => atMost(x, 2) });
  expect((await check(claim, { seed: 1, numWorlds: 300, repeats: 1 })).slack.factor).toBe(2);
});

test.each(SEEDS)('the least slack is found where the margins favour other worlds, with seed %d', async (seed) => {
  // Rare spikes raise the mean and the deviation where x is small. The 0.9 quantile is largest at x = 1, where it is 1/3.
  const claim = probably({
    id: 'spikes',
    worlds: fc.record({ x: gen.real(0, 1), y: gen.real(0, 1) }),
    delta: 0.1,
    trial: ({ x, y }, rng) => atMost(rng() < 0.06 * (1 - x) ? 0.99 : (x * y) ** 40 / 3, 1),
  });
  const { slack } = await check(claim, { seed, numWorlds: 500 });
  expect(slack.factor).toSatisfy((factor) => factor > 2.9 && factor < 6);
});

test.each(SEEDS)('a world whose bound is trivial limits the slack too, with seed %d', async (seed) => {
  const worlds = gen.real(0, 1);
  const trial = (x) => atMost(x ** 2, 3 * x, { informative: 3 * x < 1 });
  for (const claim of [always({ id: 'a', worlds, trial }), probably({ id: 'p', worlds, trial, delta: 0.1 })])
    expect((await check(claim, { seed, numWorlds: 300 })).slack.factor).toBeCloseTo(3, 0);
});

test.each(SEEDS)('a premise that is rarer than δ shows no factor, with seed %d', async (seed) => {
  const claim = probably({ id: 'rare', delta: 0.5, trial: (_, rng) => (rng() < 0.1 ? atMost(2, 1) : premiseFailed) });
  const { slack } = await check(claim, { seed });
  expect(slack).toMatchObject({ measured: 2, bound: 1 });
  expect(slack.factor).toBeUndefined();
});
