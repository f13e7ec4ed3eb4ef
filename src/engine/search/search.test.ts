import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { always, atLeast, atMost, check, gen, probably } from 'whp';
import { DELTA, DESIGNS } from '../../../bench/planted.ts';

const SEEDS = [1, 2, 3, 4, 5];

async function findSmallestWorlds(claim) {
  const worlds = [];
  for (const seed of SEEDS) worlds.push((await check(claim, { seed })).smallest?.world);
  return worlds;
}

const createFailingClaim = (worlds, isViolating) =>
  probably({ id: 'noisy', worlds, delta: 0.05, trial: (world, rng) => rng() >= (isViolating(world) ? 0.3 : 0.02) });

test.each(DESIGNS)('search finds $name, and reports only true counterexamples', async ({ plant }) => {
  let found = 0;
  for (const seed of SEEDS) {
    const { claim, rate } = plant(seed);
    const { smallest, worst } = await check(claim, { seed });
    if (!smallest) continue;
    found++;
    expect(Math.min(rate(smallest.world), rate(worst.world))).toBeGreaterThan(DELTA);
  }
  expect(found).toBeGreaterThanOrEqual(SEEDS.length - 1);
});

test('search climbs through records, arrays, chain, oneof and filter', async () => {
  const worlds = fc.record({
    items: fc
      .integer({ min: 1, max: 6 })
      .chain((size) => fc.array(fc.integer({ min: 0, max: 1000 }), { minLength: size, maxLength: size })),
    bonus: fc.oneof(
      fc.constant(0),
      fc.integer({ min: 0, max: 1000 }).filter((n) => n % 2 === 0),
    ),
  });
  const total = ({ items, bonus }) => items.reduce((sum, item) => sum + item, bonus);
  for (const world of await findSmallestWorlds(
    always({ id: 'sum', worlds, trial: (world) => atMost(total(world), 6900) }),
  )) {
    expect(total(world)).toBe(6901);
    expect(world.bonus % 2).toBe(0);
  }
});

test('an exact oracle steers the search, and is shown beside the measured rate', async () => {
  const exactRate = ([x, y]) => 0.2 / (1 + 3e4 * Math.hypot(x - 0.3137, y - 0.7251) ** 1.5);
  const worlds = fc.tuple(gen.real(0, 1), gen.real(0, 1));
  const { smallest } = await check(
    probably({ id: 'spike', worlds, delta: 0.1, exactRate, trial: (w, rng) => rng() >= exactRate(w) }),
    { seed: 1 },
  );
  expect(smallest.exact).toBe(exactRate(smallest.world));
  expect(smallest.exact).toBeGreaterThan(0.1);
});

test('an oracle that lies cannot refute', async () => {
  const claim = probably({ id: 'liar', worlds: gen.real(0, 1), delta: 0.1, exactRate: () => 0.9, trial: () => true });
  const { verdict, reasons } = await check(claim, { numWorlds: 100 });
  expect([verdict, reasons[0]]).toEqual(['inconclusive', expect.stringContaining('exactRate gives 0.9')]);
});

describe('shrinking under noise', () => {
  test('ends on round numbers and small integers', async () => {
    const worlds = fc.record({ p: gen.real(0, 1), n: gen.int(1, 90), m: gen.logInt(1, 1e9) });
    const found = await findSmallestWorlds(
      createFailingClaim(worlds, ({ p, n, m }) => p > 0.42 && p < 0.58 && n >= 7 && m >= 250),
    );
    expect(found).toEqual(SEEDS.map(() => ({ p: 0.5, n: 7, m: 250 })));
  });

  test('drops the items that do not matter, wherever they are, and keeps later fields', async () => {
    const worlds = fc.tuple(fc.array(fc.record({ x: gen.real(-1, 1), tag: fc.nat(9) }), { maxLength: 12 }), fc.nat(9));
    const found = await findSmallestWorlds(
      createFailingClaim(worlds, ([items, last]) => last >= 3 && items.some(({ tag }) => tag === 8)),
    );
    expect(found).toEqual(SEEDS.map(() => [[{ x: 0, tag: 8 }], 3]));
  });

  test('ends on few, equal masses', async () => {
    expect(
      await findSmallestWorlds(createFailingClaim(gen.simplex(1, 12), (masses) => Math.max(...masses) < 0.45)),
    ).toEqual(SEEDS.map(() => [1 / 3, 1 / 3, 1 / 3]));
  });

  test("rounds fast-check's own doubles", async () => {
    const found = await findSmallestWorlds(
      createFailingClaim(fc.double({ min: 0.01, max: 1, noNaN: true }), (x) => x > 0.4 && x < 0.7),
    );
    expect(found).toEqual(SEEDS.map(() => 0.5));
  });

  test('reports the worst world too, the fields that do not matter, and a failing trial', async () => {
    const worlds = fc.record({
      p: gen.real(0, 0.8),
      style: fc.record({ colour: fc.constantFrom('red', 'blue'), size: gen.int(1, 999) }),
    });
    const { smallest, worst } = await check(
      probably({ id: 'ramp', worlds, delta: 0.05, trial: ({ p }, rng) => atLeast(rng(), p) }),
      { seed: 1 },
    );
    expect(smallest.world.p).toBe(0.1);
    expect(worst.world.p).toBeGreaterThan(0.6);
    expect(smallest.irrelevant.toSorted()).toEqual(['style.colour', 'style.size']);
    expect(smallest.failingTrial).toSatisfy(({ measured, bound }) => bound === 0.1 && measured < 0.1);
  });
});

test('slack sets the bound beside the measured quantile of the tightest world', async () => {
  const claim = probably({
    id: 'loose',
    worlds: gen.real(0, 1),
    delta: 0.1,
    trial: (scale, rng) => atMost(scale * rng(), 36),
  });
  const { slack } = await check(claim, { seed: 1 });
  expect(slack).toMatchObject({ bound: 36, quantile: 0.9 });
  expect(slack.factor).toSatisfy((factor) => factor > 37 && factor < 46);
});

test('worlds outside the domain are never tried', async () => {
  const claim = always({
    id: 'even',
    worlds: gen.int(0, 99),
    domain: (n) => n % 2 === 0,
    trial: (n) => n % 2 === 0 && n < 31,
  });
  expect((await check(claim)).smallest.world).toBe(32);
});

test('the trials of an always claim grow in proportion to numWorlds', async () => {
  const claim = always({ id: 'linear', worlds: gen.real(0, 1), trial: (x, rng) => x + rng() < 2 });
  const countTrials = async (numWorlds) => (await check(claim, { seed: 1, numWorlds })).trials;
  expect(await countTrials(18_000)).toBeLessThan(3.1 * (await countTrials(6000)));
});
