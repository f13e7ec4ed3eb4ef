import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { always, check, distributedAs, gen, probably } from 'whp';
import { getClaimDirectory } from './counterexample-store.ts';

let store = '';
beforeEach(() => {
  store = mkdtempSync(join(tmpdir(), 'whp-store-'));
});
afterEach(() => rmSync(store, { recursive: true }));

const createLargeClaim = (more) => always({ id: 'large', worlds: gen.int(0, 99), trial: (n) => n < 80, ...more });
const header = { format: 'whp-counterexample', version: 1, claim: 'large', origin: 'constructed' };

function writePlantedFile(content) {
  const path = join(store, 'large', 'planted.json');
  mkdirSync(join(store, 'large'));
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify({ ...header, ...content }));
  return path;
}

test('a counterexample is stored by value, and tried first on fresh trials', async () => {
  const { smallest } = await check(createLargeClaim(), { store });
  expect(JSON.parse(readFileSync(smallest.file, 'utf8'))).toMatchObject({
    version: 1,
    claim: 'large',
    origin: 'search',
    world: 80,
  });
  expect((await check(createLargeClaim(), { store, numWorlds: 1 })).smallest).toMatchObject({
    world: 80,
    file: smallest.file,
  });
  const fixed = await check(createLargeClaim({ trial: () => true }), { store });
  expect(fixed.verdict).toBe('held');
  expect(fixed.notes.join()).toContain(`${smallest.file} no longer refutes`);
});

test('fresh ignores the store, and save: false leaves it alone', async () => {
  writePlantedFile({ world: 1000 });
  const claim = createLargeClaim({ domain: () => true });
  expect((await check(claim, { store, save: false })).smallest).toMatchObject({ world: 1000, origin: 'constructed' });
  expect((await check(claim, { store, fresh: true, save: false })).smallest.world).toBe(80);
  expect(readdirSync(join(store, 'large'))).toEqual(['planted.json']);
});

test.each([
  ['a narrower generator', { worlds: gen.int(0, 50) }],
  ['a narrower domain', { domain: (n) => n <= 50 }],
  [
    'a domain of another shape',
    { worlds: fc.record({ list: fc.constant([]) }), domain: ({ list }) => list.length === 0, trial: () => true },
  ],
])('after %s, a stored world does not refute, and is named', async (_, change) => {
  const { smallest } = await check(createLargeClaim(), { store });
  const { verdict, notes } = await check(createLargeClaim(change), { store });
  expect(verdict).toBe('held');
  expect(notes.join()).toContain(`${smallest.file} is outdated`);
});

test('a stored violation inside the tolerance refutes on every seed', async () => {
  writePlantedFile({ world: 1000 });
  const claim = probably({
    id: 'large',
    worlds: gen.int(0, 9),
    domain: () => true,
    delta: 0.3,
    trial: (n, rng) => n < 10 || rng() >= 0.312,
  });
  for (let seed = 0; seed < 30; seed++) expect((await check(claim, { store, seed })).verdict).toBe('refuted');
});

test('a stored rare failure refutes on every seed', async () => {
  const claim = createLargeClaim({ trial: (n, rng) => n !== 80 || rng() > 0.002, domain: () => true });
  writePlantedFile({ world: 80, evidence: { trials: 5000, count: 10, estimate: 0.002, severity: 0.002 } });
  for (let seed = 0; seed < 30; seed++)
    expect((await check(claim, { store, seed, repeats: 20 })).verdict).toBe('refuted');
});

test.each([
  ['{"format": "whp-coun', /JSON/],
  ['[]', /"format"/],
  [{ version: 2, world: 1 }, /version 2, from a newer whp/],
  [{}, /expected the field "world"/],
  [{ world: 1, choices: '1 x' }, /"choices"/],
])('a damaged or newer file is named and left as it is (%#)', async (content, message) => {
  const path = writePlantedFile(content);
  const before = readFileSync(path, 'utf8');
  await expect(check(createLargeClaim(), { store })).rejects.toThrow(path);
  await expect(check(createLargeClaim(), { store })).rejects.toThrow(message);
  await check(createLargeClaim(), { store, fresh: true });
  expect(readFileSync(path, 'utf8')).toBe(before);
});

test.each([
  [fc.bigInt(0n, 10n ** 30n), (n) => n < 10n ** 20n, 10n ** 20n],
  [fc.constantFrom(1, NaN), (x) => x === 1, NaN],
  [fc.constantFrom(1, -0), (x) => x === 1, -0],
  [fc.record({ at: fc.nat(9).map((n) => new Set([n])) }), ({ at }) => !at.has(4), { at: new Set([4]) }],
  [fc.constantFrom(Math.abs, Math.sign), (f) => f(-2) === 2, Math.sign],
])('a world that JSON cannot hold is shrunk, and comes back the same (%#)', async (worlds, trial, expected) => {
  const claim = always({ id: 'odd', worlds, trial });
  const first = await check(claim, { store });
  const again = await check(claim, { store });
  expect([first.smallest.world, again.smallest.world]).toEqual([expected, expected]);
  expect(again.worlds.explored).toBeLessThanOrEqual(2);
  expect(JSON.parse(readFileSync(first.smallest.file, 'utf8'))).not.toHaveProperty('world');
});

test('no id leads outside the store, and no two share a directory', () => {
  const ids = ['../../up', '/etc/x', 'a/../..', '..\\b', 'a//b', 'a/b', 'A/b', 'a/b.', 'con', 'x\0y', 'é'.repeat(500)];
  const folders = ids.map((id) => relative(store, getClaimDirectory(store, id)));
  for (const directory of folders) expect(directory).toMatch(/^[\w~-]+(\/[\w~-]+)*$/);
  expect(new Set(folders.map((directory) => directory.toLowerCase())).size).toBe(ids.length);
});

test('checks that run at once leave only whole files', async () => {
  const results = await Promise.all([1, 2, 3, 4].map((seed) => check(createLargeClaim(), { store, seed })));
  expect(new Set(results.map(({ smallest }) => smallest.file)).size).toBe(1);
  for (const name of readdirSync(join(store, 'large'))) expect(name).toMatch(/\.json$/);
});

test('a store that cannot be written costs a note, and not the verdict', async () => {
  writeFileSync(join(store, 'file'), '');
  expect(await check(createLargeClaim(), { store: join(store, 'file') })).toMatchObject({
    verdict: 'refuted',
    notes: [expect.stringMatching(/could not be stored/)],
  });
});

test('a failure that was seen only once is stored as a rare one, so that a replay waits for it', async () => {
  let calls = 0;
  const once = createLargeClaim({ trial: () => ++calls !== 50 });
  const { worst } = await check(once, { seed: 1, store });
  expect(JSON.parse(readFileSync(worst.file, 'utf8')).evidence.severity).toBeLessThan(0.01);
});

test('a stored impossible outcome refutes again, and lets the mended claim hold', async () => {
  const coin = (bug) =>
    distributedAs({
      id: 'coin',
      worlds: gen.int(0, 5),
      probabilities: { 0: 0.5, 1: 0.5 },
      trial: (_, rng) => (rng() < bug ? 2 : rng.int(0, 1)),
    });
  expect((await check(coin(3e-4), { seed: 1, store })).worst.outcome).toBe('2');
  const again = await check(coin(3e-4), { seed: 2, store });
  expect([again.verdict, again.worlds.certified]).toEqual(['refuted', 0]);
  expect((await check(coin(0), { seed: 1, store, maxTrials: 1e7 })).verdict).toBe('held');
});
