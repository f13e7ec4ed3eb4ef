import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as whp from 'whp';
import { listClaimPairs } from '../../bench/claim-pairs/index.ts';

const { always, atLeast, atMost, check, formatResult, gen, onAverage, premiseFailed, probably } = whp;
const id = 'claim';

test.each(listClaimPairs(whp, fc))('$name is refuted with its bug, and holds without it', async ({ create }) => {
  expect((await check(create(true), { seed: 1 })).verdict).toBe('refuted');
  expect((await check(create(false), { seed: 1 })).verdict).toBe('held');
});

describe('few worlds', () => {
  test.each([
    ['an integer range', gen.int(1, 100), 100],
    ['a range with rounded values', gen.int(1, 200), 200],
    ['short arrays', fc.array(fc.boolean(), { maxLength: 5 }), 63],
    ['a filter', fc.integer({ min: 0, max: 9 }).filter((value) => value % 2 === 1), 5],
    ['functions', fc.constantFrom(Math.floor, Math.ceil, Math.round), 3],
    ['one constant', fc.constant(7), 1],
  ])('every world of %s gets the trials of a claim without worlds', async (_, worlds, worldCount) => {
    const callCounts = new Map();
    const trial = (world) => {
      const key = String(world);
      callCounts.set(key, (callCounts.get(key) ?? 0) + 1);
      return true;
    };
    const result = await check(always({ id, worlds, trial }), { seed: 1, repeats: 50 });
    expect(result).toMatchObject({ verdict: 'held', worlds: { explored: worldCount, certified: worldCount } });
    expect(callCounts.size).toBe(worldCount);
    expect(Math.min(...callCounts.values())).toBeGreaterThanOrEqual(50);
  });

  test('the default repeats is that of a claim without worlds', async () => {
    const [named, unnamed] = [
      always({ id, worlds: fc.boolean(), trial: () => true }),
      always({ id, trial: () => true }),
    ];
    expect((await check(named)).worst.certified).toEqual((await check(unnamed)).worst.certified);
  });

  test('cases are all certified, however many they are and whatever numWorlds is', async () => {
    const cases = Array.from({ length: 700 }, (_, index) => ({ index }));
    const options = { seed: 1, numWorlds: 10, repeats: 1 };
    expect((await check(always({ id, cases, trial: () => true }), options)).worlds.certified).toBe(700);
    const refuted = await check(always({ id, cases, trial: ({ index }) => index !== 613 }), options);
    expect(refuted.smallest.world).toEqual({ index: 613 });
    const restricted = always({ id, cases, domain: ({ index }) => index < 600, trial: ({ index }) => index !== 613 });
    expect((await check(restricted, options)).worlds.certified).toBe(600);
  });

  test('a generator that runs out before numWorlds has its worlds screened again', async () => {
    const trial = (index, rng) => rng() > (index === 377 ? 0.15 : 0.05);
    const claim = probably({ id, worlds: fc.noBias(fc.nat(499)), delta: 0.1, trial });
    for (let seed = 0; seed < 5; seed++) expect((await check(claim, { seed })).smallest?.world).toBe(377);
  });

  test('worlds that the budget leaves uncertified prevent a pass, and the result names repeats', async () => {
    const result = await check(always({ id, worlds: gen.int(1, 10), trial: () => true }), { maxTrials: 20_000 });
    expect(result.verdict).toBe('inconclusive');
    expect(formatResult(result)).toMatch(/lower repeats/);
  });
});

describe('a mean', () => {
  test.each([10, 1000, 20_000])('is certified to a tenth of its deviation in a range of ±%s', async (end) => {
    const claim = onAverage({ id, range: [-end, end], mean: 0, trial: (_, rng) => rng.normal(0, 0.5) });
    const { certified } = (await check(claim, { seed: 1 })).worst;
    expect(certified.atMost).toBeCloseTo(0.05, 2);
    expect(certified.atLeast).toBeCloseTo(-0.05, 2);
  });

  test.each([0.1, 0.5])('is certified to `within` at the tolerance %s', async (tolerance) => {
    const createClaim = (bias) =>
      onAverage({ id, range: [-9, 9], mean: 0, within: 0.01, trial: (_, rng) => rng.normal(bias) });
    expect((await check(createClaim(0), { seed: 1, tolerance })).worst.certified.atMost).toBeCloseTo(0.01, 9);
    expect((await check(createClaim(-0.02), { seed: 1, tolerance })).verdict).toBe('refuted');
  });

  test.each([
    ['a constant', 100.01, 'refuted'],
    ['rounding error', 100 + 1e-13, 'held'],
  ])('that exceeds its limit by %s is %s', async (_, value, verdict) => {
    const claim = onAverage({ id, range: [0, 200], meanAtMost: 100, trial: () => value });
    expect((await check(claim, { seed: 1 })).verdict).toBe(verdict);
  });

  test('whose premise never holds is vacuous', async () => {
    const claim = onAverage({ id, range: [0, 1], meanAtMost: 0.5, trial: () => premiseFailed });
    expect((await check(claim)).verdict).toBe('vacuous');
  });
});

test('no pass has an interval that lies wholly above δ', async () => {
  const claim = probably({ id, delta: 0.2, trial: (_, rng) => rng() > 0.24 });
  const results = [];
  // With a small `miss`, the test is long enough for the interval to exclude δ before a pass is allowed.
  for (let seed = 0; seed < 40; seed++) results.push(await check(claim, { seed, tolerance: 0.5, miss: 1e-12 }));
  const passes = results.filter(({ verdict }) => verdict === 'held');
  expect(passes.filter(({ worst }) => worst.interval[0] > 0.2)).toEqual([]);
  expect(results.filter(({ verdict }) => verdict === 'refuted').length).toBe(results.length - passes.length);
  expect(passes.length).toBeLessThan(results.length);
});

test('rounding is relative to the operands, and absolute only against 0 or where it is declared', () => {
  const rounding = { absolute: 1e-9 };
  const accepted = [
    atMost(1e-17, 0),
    atLeast(0, 1e-17),
    atMost(1e-20 * (1 + 1e-15), 1e-20),
    atMost(2e-10, 1e-10, { rounding }),
  ];
  const rejected = [
    atMost(1e-12, 0),
    atMost(1 + 1e-12, 1),
    atMost(2e-20, 1e-20),
    atMost(2 ** 53 - 1, 2 ** 53 - 2),
    atMost(1e-8, 1e-10, { rounding }),
  ];
  expect(accepted.filter(({ holds }) => !holds)).toEqual([]);
  expect(rejected.filter(({ holds }) => holds)).toEqual([]);
});

test('a search that maxTrials cuts short is inconclusive, and the numWorlds that it names fits', async () => {
  const claim = probably({ id, worlds: gen.real(0, 1), delta: 0.2, trial: (_, rng) => rng() > 0.05 });
  const result = await check(claim, { seed: 1, maxTrials: 20_000 });
  expect(result.verdict).toBe('inconclusive');
  const [numWorlds, maxTrials] = result.reasons[0]
    .match(/(?<=about )[\d,]+/g)
    .map((text) => Number(text.replaceAll(',', '')));
  expect((await check(claim, { seed: 1, maxTrials: 20_000, numWorlds })).verdict).toBe('held');
  expect((await check(claim, { seed: 1, maxTrials })).verdict).toBe('held');
});

test('a search that timeLimit cuts short is inconclusive, and names a timeout', async () => {
  const trial = () => new Promise((resolve) => setTimeout(resolve, 2, true));
  const result = await check(always({ id, worlds: gen.real(0, 1), trial }), { timeLimit: 400, repeats: 1 });
  expect(result.verdict).toBe('inconclusive');
  expect(formatResult(result).replace(/\s+/g, ' ')).toMatch(/lower numWorlds to about .* timeout\) to about [\d,]+ ms/);
});

describe('a wrong exactRate', () => {
  const createClaim = (getRate, exactRate) =>
    probably({ id, worlds: gen.real(0, 1), delta: 0.05, exactRate, trial: (x, rng) => rng() >= getRate(x) });

  test('does not hide failures', async () => {
    const result = await check(
      createClaim(
        (x) => (x < 0.2 ? 1 : 0.04 * x),
        (x) => 0.04 * x,
      ),
      { seed: 1 },
    );
    expect(result.verdict).toBe('refuted');
    expect(result.notes.join()).toMatch(/exactRate gives/);
  });

  test('prevents a pass, which a right one does not', async () => {
    const wrong = await check(
      createClaim(
        () => 0.04,
        () => 0.001,
      ),
      { seed: 1, numWorlds: 200 },
    );
    expect(wrong).toMatchObject({ verdict: 'inconclusive', reasons: [expect.stringMatching(/exactRate gives 0.001/)] });
    expect(
      (
        await check(
          createClaim(
            () => 0.04,
            () => 0.04,
          ),
          { seed: 1, numWorlds: 200 },
        )
      ).verdict,
    ).toBe('held');
  });
});

test('each order of magnitude of δ has a certified world, and the result states the smallest δ', async () => {
  const claim = probably({
    id,
    worlds: gen.logReal(2e-4, 0.999),
    delta: (delta) => delta,
    trial: (delta, rng) => rng() > delta ** 2,
  });
  const result = await check(claim, { seed: 1 });
  expect(result.worlds.minCertifiedDelta).toBeLessThan(1e-3);
  expect(result.worlds.certified).toBeGreaterThanOrEqual(4);
  expect(formatResult(result)).toMatch(/smallest δ/);
});

test.each([
  [always({ id, trial: () => false }), 'the only trial failed'],
  [always({ id, options: { repeats: 1 }, trial: () => true }), 'the only trial passed'],
  [always({ id, worlds: gen.int(1, 9), trial: (n) => n < 5 }), 'trials failed'],
])('a deterministic result has no interval (%#)', async (claim, sentence) => {
  const text = formatResult(await check(claim));
  expect(text).toContain(sentence);
  expect(text).not.toMatch(/interval|at most 0\.99/);
});

test('a refutation by a tiny difference mentions rounding, and another does not', async () => {
  const getNotes = async (measured) => (await check(always({ id, trial: () => atMost(measured, 0.5) }))).notes;
  expect(await getNotes(0.5 + 1e-11)).toEqual([expect.stringMatching(/declare `rounding`/)]);
  expect(await getNotes(0.6)).toEqual([]);
});
