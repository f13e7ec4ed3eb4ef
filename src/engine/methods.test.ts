import { randomBytes, randomInt } from 'node:crypto';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { always, atMost, check, createRng, formatResult, gen, probably } from 'whp';
import { createHoeffdingClaim, createHoeffdingTailClaim, createTailClaim, TAILS } from '../../bench/rare-events.ts';

const id = 'claim';

describe('enumeration', () => {
  test.each([
    [0.375, 1],
    [0.39, 2],
  ])("refutes Hoeffding's inequality with the constant %s (seed %s)", async (constant, seed) => {
    const { verdict, smallest } = await check(createHoeffdingClaim(constant), { seed });
    expect([verdict, smallest.method]).toEqual(['refuted', 'enumeration']);
    // Every violation is the event that all n draws are 1.
    const { p, n, delta } = smallest.world;
    expect(smallest.exact).toBeCloseTo(p ** n, 12);
    expect(smallest.exact).toBeGreaterThan(delta);
    expect(smallest.count / smallest.trials / smallest.exact).toSatisfy((ratio) => ratio > 0.5 && ratio < 1.5);
  });

  test("refutes Hoeffding's tail form with the factor 2.3, and certifies it with 2", async () => {
    const refuted = await check(createHoeffdingTailClaim(2.3), { seed: 1 });
    expect([refuted.verdict, refuted.worst.method]).toEqual(['refuted', 'enumeration']);
    const { verdict, worlds } = await check(createHoeffdingTailClaim(2), { seed: 1, numWorlds: 1500 });
    expect(verdict).toBe('held');
    expect(worlds.minCertifiedDelta).toBeLessThan(1e-30);
  });

  test.each([
    [2 ** -900, 'held'],
    [0.999 * 2 ** -900, 'refuted'],
  ])('decides a rate of 2^-900 against δ = %s', async (delta, verdict) => {
    const claim = probably({ id, cases: [900], delta, trial: (n, rng) => rng.binomial(n, 0.5) > 0 });
    expect(await check(claim, { seed: 1 })).toMatchObject({ verdict, worst: { method: 'enumeration' } });
  });

  test('finds, shrinks, stores and replays a failure of `always` that is too rare to sample', async () => {
    using directory = mkdtempDisposableSync(join(tmpdir(), 'whp-'));
    const claim = always({ id, worlds: gen.int(1, 1000), trial: (n, rng) => n <= 100 || rng.binomial(30, 0.5) > 0 });
    for (const seed of [1, 2]) {
      const { smallest } = await check(claim, { seed, store: directory.path, maxTrials: 1e6 });
      expect(smallest).toMatchObject({ world: 101, method: 'enumeration', exact: expect.closeTo(2 ** -30, 20) });
      expect(JSON.parse(readFileSync(smallest.file, 'utf8')).evidence.method).toBe('enumeration');
    }
  });

  test('adds the exact rate to a refutation by sampling', async () => {
    const result = await check(always({ id, trial: (_, rng) => rng.int(1, 8) > 1 }), { seed: 1 });
    expect(result.worst).toMatchObject({ method: 'sampling', exact: 0.125, bounds: [0.125, 0.125] });
    expect(formatResult(result)).toContain('by sampling; exactly 0.125 by enumeration');
  });

  test('reports an exactRate that differs from it', async () => {
    const claim = probably({ id, delta: 1e-20, exactRate: () => 2e-6, trial: (_, rng) => !rng.bernoulli(1e-6) });
    expect((await check(claim, { seed: 1 })).notes).toEqual([
      'exactRate gives 2e-6, but enumeration gives exactly 1e-6.',
    ]);
  });
});

describe('hidden randomness', () => {
  const isTypical = (rng) => rng.binomial(50, 0.5) > 0;

  test.each([
    ['crypto.randomInt', () => randomInt(2 ** 40) > 0],
    ['crypto.randomBytes', () => randomBytes(5).some(Boolean)],
    ['crypto.getRandomValues', () => crypto.getRandomValues(new Uint8Array(5)).some(Boolean)],
    ['Date.now', () => Date.now() > 0],
    ['Date', () => new Date().getFullYear() > 0],
    ['Temporal.Now.instant', () => Temporal.Now.instant().epochMilliseconds > 0],
    ['performance.now', () => performance.now() > 0],
    ['process.hrtime.bigint', () => process.hrtime.bigint() > 0],
  ])('a trial that uses %s in a rare branch is not certified at a small δ', async (source, passes) => {
    const trial = (_, rng) => rng.binomial(50, 0.5) < 46 || passes();
    const originals = [Date, Date.now, randomInt, performance.now];
    const { verdict, reasons } = await check(probably({ id, delta: 1e-12, trial }), { seed: 1, maxTrials: 5000 });
    expect([verdict, reasons[0]]).toEqual(['inconclusive', expect.stringContaining(`uses ${source}:`)]);
    expect([Date, Date.now, randomInt, performance.now]).toEqual(originals);
  });

  test.each([
    ['uses a promise', async (_, rng) => (await isTypical(rng)) && Math.random() > 1e-10],
    ['makes no draw from rng', () => true],
    ['makes no draw from rng', () => atMost(0, 0)],
  ])('a trial that %s is not certified at a small δ', async (sign, trial) => {
    const { verdict, reasons } = await check(probably({ id, delta: 1e-12, trial }), { seed: 1, maxTrials: 5000 });
    expect([verdict, reasons[0]]).toEqual(['inconclusive', expect.stringContaining(sign)]);
  });

  test('a world without a draw is certified if other worlds draw from rng', async () => {
    const trial = (n, rng) => n === 0 || isTypical(rng);
    const claim = probably({ id, cases: [0, 1], delta: 1e-12, trial });
    expect((await check(claim, { seed: 1, maxTrials: 1e6 })).verdict).toBe('held');
  });

  test('a private generator in a rare branch prevents a pass', async () => {
    for (let seed = 0; seed < 10; seed++) {
      const hidden = createRng(`hidden ${seed}`);
      const claim = probably({ id, delta: 1e-14, trial: (_, rng) => !rng.bernoulli(1e-10) || hidden() > 0.05 });
      expect((await check(claim, { seed, maxTrials: 20_000 })).verdict).not.toBe('held');
    }
  });

  test('a pass at a small δ states its assumption', async () => {
    const claim = probably({ id, delta: 1e-12, trial: (_, rng) => isTypical(rng) });
    const { verdict, worst } = await check(claim, { seed: 1, maxTrials: 5000 });
    expect([verdict, worst.certifiedSummary]).toEqual(['held', expect.stringContaining('randomness from rng')]);
  });

  /** How often each verdict occurs for a trial whose second argument is a generator that the engine cannot watch. */
  async function countVerdicts(delta, trial, options) {
    const counts = { held: 0, refuted: 0 };
    for (let seed = 0; seed < 200; seed++) {
      const hidden = createRng(`hidden ${seed}`);
      const claim = probably({ id, delta, trial: (_, rng) => trial(rng, hidden) });
      counts[(await check(claim, { seed, tolerance: 0.5, ...options })).verdict]++;
    }
    return counts;
  }

  test('a failure rate beyond the tolerance passes at most as often as `miss`', async () => {
    const trial = (rng, hidden) => !rng.bernoulli(0.05) && hidden() > 0.1 / 0.95;
    expect((await countVerdicts(0.1, trial, { miss: 0.1, falseAlarm: 1e-3 })).held).toBeLessThanOrEqual(20);
  });

  test('a failure rate of δ is refuted at most as often as `falseAlarm`', async () => {
    const trial = (rng, hidden) => rng.int(0, 4) > 0 || hidden() < 0.5;
    expect((await countVerdicts(0.1, trial, { falseAlarm: 0.05 })).refuted).toBeLessThanOrEqual(10);
  });

  test('replays refute a rare failure that also needs a hidden coin, and give no exact rate', async () => {
    const hidden = createRng(1);
    const trial = (_, rng) => !rng.bernoulli(1e-12) || rng.int(1, 20) < 0 || hidden() < 0.5;
    const { verdict, worst } = await check(probably({ id, delta: 1e-14, trial }), { seed: 1, maxTrials: 1e5 });
    expect([verdict, worst.method, worst.exact]).toEqual(['refuted', 'enumeration', undefined]);
  });
});

describe('a δ that no method can certify', () => {
  const createNormalClaim = (factor, deltas) =>
    probably({
      id,
      worlds: fc.record({ delta: deltas, scale: gen.real(0.5, 2) }),
      delta: ({ delta }) => delta,
      trial: ({ delta, scale }, rng) => atMost(rng.normal(0, scale), scale * Math.sqrt(-factor * Math.log(delta))),
    });

  test('a gamma tail of 6.4e-10 is refuted at δ = 6e-11', async () => {
    expect((await check(createTailClaim(TAILS[0], 6e-11), { seed: 2 })).verdict).toBe('refuted');
  });

  test('an estimate below δ is inconclusive, and passes with acceptEstimate', async () => {
    const claim = probably({ id, delta: 1e-11, trial: (_, rng) => atMost(rng.normal(), 7) });
    const open = await check(claim, { seed: 1 });
    expect(open).toMatchObject({ verdict: 'inconclusive', worst: { method: 'splitting' } });
    expect(open.worst.estimate / 1.28e-12).toSatisfy((ratio) => ratio > 0.5 && ratio < 2);
    expect(formatResult(open)).toSatisfy((text) => text.includes('acceptEstimate') && !text.includes('maxTrials'));
    const accepted = await check(claim, { seed: 1, acceptEstimate: true });
    expect(accepted).toMatchObject({ verdict: 'held', worlds: { certified: 0 } });
    expect(accepted.notes).toEqual([expect.stringContaining('rests on an estimate')]);
  });

  test.each([
    ['a rate of 2δ', (_, rng) => atMost(rng.normal(), 6.61), 'refuted'],
    ['failures that the margin does not lead to', (_, rng) => atMost(rng.normal() + 99 * (rng() < 1e-5), 9), 'refuted'],
    ['a margin that stops rising', (_, rng) => atMost(Math.min(rng.normal(), 1), 2), 'inconclusive'],
  ])('acceptEstimate does not pass %s', async (_, trial, verdict) => {
    const options = { seed: 1, acceptEstimate: true, maxTrials: 2e6 };
    expect((await check(probably({ id, delta: 1e-11, trial }), options)).verdict).toBe(verdict);
  });

  test('a trial with no margin runs to maxTrials, and the result asks for a margin', async () => {
    const claim = probably({ id, delta: 1e-12, trial: (_, rng) => rng() < 1 });
    const result = await check(claim, { seed: 1, maxTrials: 2e6 });
    expect(result).toMatchObject({ verdict: 'inconclusive', stoppedBy: 'maxTrials', trials: 2e6 });
    expect(formatResult(result)).toContain('would let splitting run');
  });

  test('sampling goes on under the default maxTrials while it could refute', async () => {
    let trialCount = 0;
    const claim = probably({ id, delta: 1e-12, trial: (_, rng) => rng() < 1 && ++trialCount % 2e6 > 0 });
    expect((await check(claim, { seed: 1 })).verdict).toBe('refuted');
  });

  test('search finds a violation that exists only below δ = 1e-9', async () => {
    const { verdict, worst } = await check(createNormalClaim(1.73, gen.logReal(1e-16, 0.5)), {
      seed: 1,
      numWorlds: 1500,
    });
    expect([verdict, worst.method]).toEqual(['refuted', 'splitting']);
  });

  test.each([
    [1e-12, false, 'held'],
    [1e-30, false, 'inconclusive'],
    [1e-30, true, 'held'],
  ])('a true claim with δ down to %s and acceptEstimate = %s is %s', async (minDelta, acceptEstimate, verdict) => {
    const result = await check(createNormalClaim(4, gen.logReal(minDelta, 0.5)), {
      seed: 1,
      numWorlds: 600,
      acceptEstimate,
    });
    expect(result.verdict).toBe(verdict);
    expect(formatResult(result).includes('no method can certify about')).toBe(verdict === 'inconclusive');
  });
});
