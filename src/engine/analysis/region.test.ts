import { readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../../test/support/project.ts';
import { always, check, claimFrom, gen, probably, statement } from '../../index.ts';

const options = { seed: 1, numWorlds: 300 };
const worlds = fc.record({
  n: gen.int(1, 1e6),
  noise: fc.record({ scale: gen.real(0, 1) }),
  masses: gen.simplex(1, 9),
});
const failsAbove100 = always({ id: 'fails-above-100', worlds, trial: ({ n }) => n <= 100 });

test('search and shrinking stay in the region', async () => {
  const where = 'n >= 5000 && !(noise.scale < 0.5) && masses.length == 3';
  const triedWorlds = [];
  const claim = always({ id: 'spy', worlds, trial: (world) => triedWorlds.push(world) < 0 });
  const { smallest } = await check(claim, { ...options, where });
  expect(smallest.world.n).toBe(5000);
  expect(triedWorlds.filter(({ n, noise, masses }) => n < 5000 || noise.scale < 0.5 || masses.length !== 3)).toEqual(
    [],
  );
});

test('a false claim holds in a region without counterexamples, and the result names the region', async () => {
  const { verdict, notes } = await check(failsAbove100, { ...options, where: 'n <= 100' });
  expect([verdict, notes.join()]).toEqual(['held', expect.stringContaining('n <= 100')]);
});

test('a region with a probability of 1e-7 is searched with the full number of worlds', async () => {
  const where = 'n >= 123400 && n <= 123450 && noise.scale > 0.701 && noise.scale < 0.703';
  const result = await check(always({ id: 'true', worlds, trial: () => true }), { ...options, where });
  expect([result.verdict, result.worlds.explored]).toEqual(['held', 300]);
});

test('an empty region is vacuous, with or without worlds', async () => {
  expect((await check(failsAbove100, { ...options, where: 'n < 0' })).verdict).toBe('vacuous');
  const withoutWorlds = probably({ id: 'coin', delta: 0.2, trial: () => false });
  expect((await check(withoutWorlds, { where: 'delta < 0.1' })).verdict).toBe('vacuous');
  expect((await check(withoutWorlds, { where: 'delta > 0.1' })).verdict).toBe('refuted');
});

test("a statement's parameters and definitions, and a primitive world, are variables", async () => {
  const spec = { id: 's', says: 's', parameters: ['k'], where: { twice: '2 * k' }, conclusions: ['twice <= 0'] };
  const claim = claimFrom(statement(spec), {
    worlds: gen.int(1, 50),
    parameters: (world) => ({ k: world + 1 }),
    measure: () => ({}),
  });
  expect((await check(claim, { ...options, where: 'twice >= 20' })).smallest.world).toBe(9);
  expect((await check(claim, { ...options, where: 'world >= 20' })).smallest.world).toBe(20);
});

test('only stored counterexamples in the region are replayed, and none is stored', async () => {
  const store = createTempDirectory();
  await check(failsAbove100, { ...options, store, where: 'n > 200' });
  expect(readdirSync(store)).toEqual([]);
  await check(failsAbove100, { ...options, store });
  expect((await check(failsAbove100, { ...options, store, where: 'n <= 100' })).verdict).toBe('held');
  expect((await check(failsAbove100, { ...options, store, where: 'n > 50' })).smallest.file).toBeDefined();
});

test.each([
  ['m > 1', /no variable "m" \(its variables: n, noise\.scale, masses\.length/],
  ['n + 1', /where must be a condition/],
  ['n = 3', /cannot parse/],
  ['', /cannot parse/],
  ['ln(n) > 1', /unknown function "ln"/],
])('where: %j is rejected', async (where, message) => {
  await expect(check(failsAbove100, { where })).rejects.toThrow(message);
});

test('only the cases in the region are certified', async () => {
  const claim = always({ id: 'cases', cases: [{ n: 1 }, { n: 2 }, { n: 200 }], trial: ({ n }) => n <= 100 });
  expect(await check(claim, { where: 'n < 9' })).toMatchObject({ verdict: 'held', worlds: { certified: 2 } });
  expect((await check(claim, { where: 'n > 1' })).verdict).toBe('refuted');
  expect((await check(claim, { where: 'n > 500' })).verdict).toBe('vacuous');
});

test.each(['n > 90 || k > 0', '!(n <= 90 && k <= 0)', 'implies(n <= 90, k > 0)', '(n > 90 ? 1 : k) > 0'])(
  'a world that lacks a variable is in the region %s if the other variables decide it',
  async (where) => {
    const optional = fc.record({ n: gen.int(1, 100), k: gen.int(1, 5) }, { requiredKeys: ['n'] });
    const claim = always({ id: 'optional', worlds: optional, trial: ({ k }) => k !== undefined });
    expect((await check(claim, { ...options, where })).smallest.world).toEqual({ n: 91 });
  },
);
