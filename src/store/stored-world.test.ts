import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { always, check, gen, probably } from 'whp';

let store = '';
beforeEach(() => {
  store = mkdtempSync(join(tmpdir(), 'whp-store-'));
});
afterEach(() => rmSync(store, { recursive: true }));

const checkStored = (fields, options) =>
  check(always({ id: 'stored', ...fields }), { store, seed: 1, numWorlds: 200, repeats: 10, ...options });

/** Stores the least world for which `read(world) >= 3217`, and returns a trial that fails in that world alone. */
async function storeThreshold(worlds, read = (n) => n) {
  const { smallest } = await checkStored({ worlds, trial: (world) => read(world) < 3217 });
  expect(read(smallest.world)).toBe(3217);
  return { file: smallest.file, trial: (world) => read(world) !== 3217 };
}

function editFile(path, edit) {
  writeFileSync(path, JSON.stringify(edit(JSON.parse(readFileSync(path, 'utf8')))));
}

test.each([
  ['gen.int', (max) => gen.int(0, max), (n) => n],
  ['a record', (max) => fc.record({ p: gen.simplex(2), n: gen.int(0, max) }), ({ n }) => n],
  ['map', (max) => gen.int(0, max).map((n) => ({ size: 2 * n })), ({ size }) => size / 2],
  ['chain', (max) => gen.int(0, max).chain((n) => fc.tuple(fc.constant(n), gen.real(1, max))), ([n]) => n],
  ['a Set', (max) => gen.int(0, max).map((n) => new Set([n])), (set) => [...set][0]],
  ['fc.context', (max) => fc.tuple(gen.int(0, max), fc.context()), ([n]) => n],
])('a stored world still refutes after its range is widened: %s', async (_, createWorlds, read) => {
  const { file, trial } = await storeThreshold(createWorlds(4000), read);
  expect(await checkStored({ worlds: createWorlds(1e6), trial })).toMatchObject({
    verdict: 'refuted',
    smallest: { file },
  });
});

test('a stored world still refutes after the keys of its file are sorted', async () => {
  const worlds = gen.int(0, 4000).map((n) => ({ n, label: `#${n}` }));
  const { file, trial } = await storeThreshold(worlds, ({ n }) => n);
  editFile(file, (content) => ({ ...content, world: { label: '#3217', n: 3217 } }));
  expect((await checkStored({ worlds, trial })).smallest.file).toBe(file);
});

test('a stored case survives a reordering of the cases, and is outdated once it is removed', async () => {
  const { file, trial } = await storeThreshold(fc.constantFrom({ n: 1 }, { n: 2 }, { n: 3217 }), ({ n }) => n);
  expect((await checkStored({ cases: [{ n: 3217 }, { n: 1 }, { n: 2 }], trial })).smallest.file).toBe(file);
  expect(await checkStored({ cases: [{ n: 1 }], trial })).toMatchObject({
    verdict: 'held',
    notes: [expect.stringMatching(/outdated/)],
  });
});

test('the choices that fast-check 4 made for a mapped recursive arbitrary are recovered', async () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { depthIdentifier: 'tree' },
      fc.nat(9),
      fc.array(tie('tree'), { depthIdentifier: 'tree' }).map((children) => ({ children })),
    ),
  }));
  const world = { children: [{ children: [3, { children: [4, 5] }] }, 7] };
  const { file } = await storeThreshold(gen.int(0, 4000));
  editFile(file, (content) => ({ ...content, world, choices: '1 2 1 2 0 3 1 2 0 4 0 5 0 7' }));
  const trial = (value) => JSON.stringify(value) !== JSON.stringify(world);
  expect((await checkStored({ worlds: tree, trial })).smallest).toMatchObject({ file, world });
});

test('a world that a narrower generator excludes is skipped, and only prune deletes its file', async () => {
  const { file, trial } = await storeThreshold(fc.record({ n: gen.int(0, 4000) }), ({ n }) => n);
  const fields = { worlds: fc.record({ n: gen.int(0, 3000) }), trial };
  expect((await checkStored(fields)).verdict).toBe('held');
  await checkStored(fields, { prune: true, save: false });
  expect(existsSync(file)).toBe(true);
  await checkStored(fields, { prune: true });
  expect(existsSync(file)).toBe(false);
});

test('a failing world that the generator can neither confirm nor exclude blocks a pass, until it passes', async () => {
  const { file, trial } = await storeThreshold(gen.int(0, 4000));
  const worlds = gen.int(0, 3000).map((n) => n);
  expect(await checkStored({ worlds, trial }, { prune: true })).toMatchObject({
    verdict: 'inconclusive',
    reasons: [expect.stringContaining(file)],
  });
  expect((await checkStored({ worlds, trial, domain: () => true }, { prune: true })).verdict).toBe('refuted');
  expect(existsSync(file)).toBe(true);
  expect((await checkStored({ worlds, trial: () => true }, { prune: true })).verdict).toBe('held');
  expect(existsSync(file)).toBe(false);
});

test('a world with hidden state is not confused with another one that prints the same', async () => {
  const createWorlds = (numbers) => numbers.map((n) => () => n);
  const { file, trial } = await storeThreshold(createWorlds(gen.int(0, 4000)), (read) => read());
  const result = await checkStored({ worlds: createWorlds(gen.int(0, 1e6)), trial });
  expect(result).toMatchObject({ verdict: 'inconclusive', reasons: [expect.stringContaining(file)] });
});

test('stale files do not use up maxTrials, and prune deletes them', async () => {
  const createClaim = (rate) =>
    probably({ id: 'stale', worlds: gen.real(0, 1), delta: 0.1, trial: (_, rng) => rng() > rate });
  const options = { store, seed: 1, numWorlds: 50 };
  const { trials } = await check(createClaim(0.05), { ...options, fresh: true });
  const { smallest } = await check(createClaim(0.5), options);
  for (let index = 0; index < 40; index++) writeFileSync(`${smallest.file}.${index}.json`, readFileSync(smallest.file));
  const result = await check(createClaim(0.05), { ...options, maxTrials: 4 * trials, prune: true });
  expect(result.verdict).toBe('held');
  expect(result.trials).toBeGreaterThan(4 * trials);
  expect(readdirSync(join(store, 'stale'))).toEqual([]);
});

test('a hidden file in the store is ignored', async () => {
  const { file, trial } = await storeThreshold(gen.int(0, 4000));
  writeFileSync(join(store, 'stored', '._smallest.json'), '\0\x05\x16\x07');
  expect((await checkStored({ worlds: gen.int(0, 4000), trial })).smallest.file).toBe(file);
});
