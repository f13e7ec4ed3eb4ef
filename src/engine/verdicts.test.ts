import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { always, atMost, check, distributedAs, gen, onAverage, premiseFailed, probably } from 'whp';

const createCoinClaim = (delta, rate) => probably({ id: 'coin', delta, trial: (_, rng) => rng() >= rate });

test.each([0.5, 0.05, 1e-4])('a claim that sits on δ = %s holds, certified to a tenth beyond it', async (delta) => {
  const { verdict, worst } = await check(createCoinClaim(delta, delta), { seed: 1 });
  expect(verdict).toBe('held');
  expect(worst.certified.atMost).toBeCloseTo(1.1 * delta, 12);
});

test('a refutation has counts, and an interval that excludes δ and holds the true rate', async () => {
  const { verdict, smallest, trials } = await check(createCoinClaim(0.05, 0.1), { seed: 1 });
  expect(verdict).toBe('refuted');
  // A continuous draw ends each attempt at enumeration after one trial.
  expect(smallest.trials).toBe(trials - 2);
  const estimate = smallest.count / smallest.trials;
  expect(smallest).toMatchObject({ method: 'sampling', estimate, allowed: { atMost: 0.05 } });
  expect(smallest.interval).toSatisfy(([low, high]) => low > 0.05 && low < 0.1 && high > 0.1);
});

test('where there is no room, one failure refutes and a pass reports the rate that it excludes', async () => {
  expect((await check(createCoinClaim(0, 0.002), { seed: 1 })).verdict).toBe('refuted');
  const { worst } = await check(always({ id: 'sure', trial: () => true }), { repeats: 100 });
  expect((1 - worst.certified.atMost) ** 100).toBeCloseTo(1e-3, 12);
  const impossible = await check(
    distributedAs({ id: 'die', probabilities: { 1: 0.5, 2: 0.5 }, trial: (_, rng) => rng.int(1, 3) }),
  );
  expect(impossible.smallest.outcome).toBe('3');
  const floor = (value) => check(onAverage({ id: 'zero', range: [0, 1], meanAtMost: 0, trial: () => value }));
  expect([(await floor(1e-6)).verdict, (await floor(1e-17)).verdict]).toEqual(['refuted', 'held']);
});

test('the test of a mean adapts to the variance, so a mean near 1e-4 takes thousands of trials', async () => {
  const tiny = (mean) =>
    onAverage({ id: 'tiny', range: [0, 1], meanAtMost: 1e-4, trial: (_, rng) => 2 * mean * rng() });
  const refuted = await check(tiny(1.5e-4), { seed: 1 });
  expect(refuted.verdict).toBe('refuted');
  expect(refuted.trials).toBeLessThan(1000);
  // A pass must also rule out a rare value of 1, which no sound test does in under log(1/miss)/margin trials.
  const held = await check(tiny(1e-4), { seed: 1 });
  expect(held.verdict).toBe('held');
  expect(held.trials).toBeLessThan((2 * Math.log(1000)) / (held.worst.certified.atMost - 1e-4));
});

test('a mean is held to both limits', async () => {
  const around = (centre) =>
    onAverage({
      id: 'mean',
      range: [-10, 10],
      meanAtLeast: -1,
      meanAtMost: 1,
      trial: (_, rng) => centre + rng.real(-3, 3),
    });
  const results = await Promise.all([-3, 0, 3].map((centre) => check(around(centre), { seed: 1 })));
  expect(results.map(({ verdict }) => verdict)).toEqual(['refuted', 'held', 'refuted']);
  expect(results[0].smallest.interval).toSatisfy(([low, high]) => low < -3 && high > -3 && high <= -1);
});

test('a refuted distribution names the outcome that is off, also when it is too rare', async () => {
  const probabilities = { a: 0.3, b: 0.3, c: 0.3, d: 0.1 };
  const trial = (_, rng) => 'abcd'[rng.categorical([32, 32, 32, 4])];
  const { smallest } = await check(distributedAs({ id: 'letters', probabilities, trial }), { seed: 1 });
  expect(smallest).toMatchObject({ outcome: 'd', of: 'frequency', allowed: { atLeast: 0.1 } });
});

test('a δ too small to certify can be refuted, and otherwise ends inconclusive with the trials needed', async () => {
  expect((await check(createCoinClaim(1e-12, 1e-4), { seed: 1 })).verdict).toBe('refuted');
  const { verdict, trialsNeeded, trials } = await check(createCoinClaim(1e-12, 0), { maxTrials: 1e5 });
  expect(verdict).toBe('inconclusive');
  expect(trials).toBe(1e5);
  expect(trialsNeeded / (Math.log(1000) / 1.1e-12)).toSatisfy((ratio) => ratio > 1 && ratio < 1.5);
});

test.each([1, 50, 1000])('maxTrials %s is never exceeded, and never gives a pass', async (maxTrials) => {
  let calls = 0;
  const claim = probably({ id: 'slow', worlds: gen.real(0, 1), delta: 0.001, trial: () => ++calls > 0 });
  const result = await check(claim, { maxTrials });
  expect(result).toMatchObject({ verdict: 'inconclusive', stoppedBy: 'maxTrials', trials: calls });
  expect(calls).toBeLessThanOrEqual(maxTrials);
});

test('an interrupted check is inconclusive', async () => {
  const claim = probably({ id: 'a', worlds: gen.real(0, 1), delta: 0.1, trial: () => true });
  expect(await check(claim, { signal: AbortSignal.abort() })).toMatchObject({
    verdict: 'inconclusive',
    stoppedBy: 'interrupt',
  });
});

describe('vacuity', () => {
  test.each([
    ['the premise never holds', { trial: () => premiseFailed }],
    ['the premise almost never holds', { trial: (_, rng) => rng() < 1e-3 || premiseFailed }],
    ['the bound is always trivial', { trial: () => atMost(0, 2, { informative: false }) }],
    ['the bound is infinite', { trial: () => atMost(0, Infinity) }],
    ['δ is 1', { delta: 1, trial: () => false }],
    ['δ rounds to 1', { delta: 1 - 1e-16, trial: () => false }],
  ])('is the verdict when %s', async (_, spec) => {
    for (const worlds of [undefined, gen.real(0, 1)]) {
      expect((await check(probably({ id: 'empty', worlds, delta: 0.05, ...spec }), { numWorlds: 300 })).verdict).toBe(
        'vacuous',
      );
    }
  });

  test('a premise is joint: a rare one that always fails its conclusion still holds', async () => {
    const { verdict, coverage } = await check(
      probably({ id: 'joint', delta: 0.1, trial: (_, rng) => rng() > 0.05 && premiseFailed }),
      { seed: 1 },
    );
    expect(verdict).toBe('held');
    expect(coverage.premiseHeld / coverage.trials).toBeCloseTo(0.05, 1);
  });
});

describe('errors name the cause and the world', () => {
  const worlds = fc.record({ n: gen.int(1, 50) });
  const atSeven = (bad, good) => (world) => (world.n === 7 ? bad(world) : good);
  test.each([
    [() => undefined, /outcome must be a boolean.*got undefined/],
    [() => atMost(NaN, 1), /measured value must be a number; got NaN/],
    [() => 0.5, /got 0\.5/],
    [() => JSON.parse('{'), /JSON/],
    [() => Promise.reject(new Error('no service')), /no service/],
    [(world) => ++world.n > 0, /changed its world/],
  ])('for a bad trial (%#)', async (bad, message) => {
    const { verdict, error } = await check(always({ id: 'bad', worlds, trial: atSeven(bad, true) }));
    expect(verdict).toBe('error');
    expect(error).toMatchObject({ message: expect.stringMatching(message), world: { n: 7 }, code: '{ n: 7 }' });
  });

  test('for a value out of range, and for a bad δ', async () => {
    const mean = onAverage({ id: 'bad', worlds, range: [0, 1], meanAtMost: 0.5, trial: atSeven(() => 2, 0) });
    expect((await check(mean)).error.message).toMatch(/range \[0, 1\]; got 2/);
    const rate = probably({ id: 'bad', worlds, delta: atSeven(() => -1, 0.1), trial: () => true });
    expect((await check(rate)).error).toMatchObject({ message: expect.stringMatching(/delta.*-1/), world: { n: 7 } });
  });

  test.each([
    () => new Promise(() => {}),
    () => {
      for (;;);
    },
  ])('for a trial that never returns (%#)', async (hang) => {
    const { error } = await check(always({ id: 'hang', worlds, trial: atSeven(hang, true) }), { trialTimeLimit: 1000 });
    expect(error).toMatchObject({ message: expect.stringMatching(/did not return/), world: { n: 7 } });
  });

  test('for a filter that refuses every world', async () => {
    const never = always({ id: 'none', worlds: gen.int(1, 9).filter(() => false), trial: () => true });
    expect((await check(never)).error.message).toMatch(/filter/);
  });
});

test('a seed fixes the result, for sync and async trials and for Math.random, which is then restored', async () => {
  const original = Math.random;
  const spec = { id: 'same', worlds: gen.real(0, 0.2), delta: 0.1 };
  const run = (trial, seed = 5) => check(probably({ ...spec, trial }), { seed, numWorlds: 200 });
  const result = await run((p, rng) => rng() >= p);
  expect(await run(async (p, rng) => rng() >= p)).toEqual(await run(async (p) => Math.random() >= p));
  expect(await run((p) => Math.random() >= p)).toEqual(result);
  expect((await run((p, rng) => rng() >= p, 6)).trials).not.toBe(result.trials);
  expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
  expect(Math.random).toBe(original);
});
