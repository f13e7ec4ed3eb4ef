import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRng } from '../random/rng.ts';
import { drawChoiceValue, generateFromChoices } from './choices.ts';
import { computeFingerprint } from './fingerprint.ts';
import { createWorld, isJsonSafe, isMutated } from './world.ts';

const getHash = (value) => computeFingerprint(value).hash;

test('JSON values have equal hashes exactly if their texts are equal', async () => {
  const shared = [1];
  const similar = [[], {}, [[]], [[], []], [[[]]], '', 0, '0', true, 'true', null, 'null', ['a', 1], { a: 1 }];
  const texts = [['ab', 'c'], ['a', 'bc'], 'a', 'a\0'];
  const sampled = await fc.sample(fc.jsonValue(), { seed: 1, numRuns: 2000 });
  const values = [...similar, ...texts, [shared, shared], ...sampled].filter(isJsonSafe);
  expect(new Set(values.map(getHash)).size).toBe(new Set(values.map((value) => JSON.stringify(value))).size);
  for (const value of values) expect(getHash(JSON.parse(JSON.stringify(value)))).toBe(getHash(value));
});

test('2^18 arrays of zeros and ones have distinct hashes, where 32 bits would give 8 collisions', () => {
  const createBits = (_, index) => Array.from({ length: 18 }, (_, bit) => (index >> bit) & 1);
  expect(new Set(Array.from({ length: 2 ** 18 }, createBits).map(getHash)).size).toBe(2 ** 18);
});

test.each([
  ['-0', [-0]],
  ['NaN', { x: NaN }],
  ['a hole', Array(1)],
  ['undefined', { x: undefined }],
  ['a named property of an array', Object.assign([1], { name: 1 })],
  ['a symbol key', { [Symbol()]: 1 }],
  ['a Set', [new Set()]],
])('JSON cannot hold %s', (_, value) => expect(isJsonSafe(value)).toBe(false));

test.each([
  ['records', (items) => items.map((x) => ({ x })), (world) => world[150].x++],
  ['a typed array', (items) => Float64Array.from(items), (world) => world[150]++],
])('a large world of %s has a short key, which identifies it, and a change is detected', (_, mapItems, mutate) => {
  const worlds = fc.array(fc.nat(), { minLength: 200, maxLength: 200 }).map(mapItems);
  const [world, same, other] = [1, 1, 2].map((seed) => createWorld(generateFromChoices(worlds, [], createRng(seed))));
  expect([world.key === same.key, world.key === other.key, world.key.length < 20]).toEqual([true, false, true]);
  mutate(world.value);
  expect([isMutated(world), isMutated(same)]).toEqual([true, false]);
});

test.each([2n, 60n, 64n, 200n])('a choice among 3 · 2^%d bigints is uniform in its high and low digits', (exponent) => {
  const [rng, third] = [createRng(1), 2n ** exponent];
  const draws = Array.from({ length: 12_000 }, () => drawChoiceValue(rng, { min: 0n, max: 3n * third - 1n }));
  const groups = Map.groupBy(draws, (value) => `${value / third} ${value % 4n}`);
  expect(groups.size).toBe(12);
  // Each count has a standard deviation of 30.
  for (const { length } of groups.values()) expect(Math.abs(length - 1000)).toBeLessThan(120);
});
