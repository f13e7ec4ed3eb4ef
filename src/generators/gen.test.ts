import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { gen } from './gen.ts';

const sampleValues = (arbitrary) => fc.sample(arbitrary, { seed: 1, numRuns: 10_000 });

test.each([
  ['real', -2, 6, (x) => (x + 2) / 8],
  ['int', 1, 5000, (x) => x / 5000],
  ['int', 0, 99, (x) => x / 99],
  ['logReal', 1e-8, 1, (x) => 1 + Math.log10(x) / 8],
  ['logInt', 100, 1e9, (x) => (Math.log10(x) - 2) / 7],
])('gen.%s(%s, %s) is even and visits its ends', async (name, min, max, position) => {
  const values = (await sampleValues(gen[name](min, max))).sort((a, b) => a - b);
  expect([values[0], values.at(-1)]).toEqual([min, max]);
  for (const fraction of [0.1, 0.3, 0.5, 0.7, 0.9])
    expect(position(values[fraction * 10_000])).toBeCloseTo(fraction, 1);
  expect(values.every(Number.isInteger)).toBe(/int/i.test(name));
});

test('gen.simplex is even, and visits faces and the centre', async () => {
  const points = await sampleValues(gen.simplex(3));
  for (const masses of points) expect(masses[0] + masses[1] + masses[2]).toBeCloseTo(1, 12);
  // The first coordinate of a uniform point of the triangle exceeds 1/2 with probability 1/4.
  expect(points.filter(([first]) => first > 0.5).length / points.length).toBeCloseTo(0.25, 1);
  expect(points.some((masses) => masses.includes(0))).toBe(true);
  expect(points).toContainEqual([1 / 3, 1 / 3, 1 / 3]);
});

test('plain fast-check shrinks gen.real to a round value', async () => {
  const property = fc.property(gen.real(0, 1), (x) => x < 0.42 || x > 0.62);
  await expect(fc.assert(property, { seed: 1 })).rejects.toThrow(/Counterexample: \[0\.\d\d?\]/);
});

test('a bad range is named', () => {
  expect(() => gen.real(2, 1)).toThrow(/gen.real.*2, 1/);
  expect(() => gen.logReal(0, 1)).toThrow(/positive/);
  expect(() => gen.int(0, 1.5)).toThrow(/integers.*1\.5/);
});

test.each([
  ['int', 0, 1e15],
  ['int', 0, Number.MAX_SAFE_INTEGER],
  ['logInt', 1e13, 1e15],
])('gen.%s(%s, %s) varies its last digits too', async (name, min, max) => {
  expect(new Set((await sampleValues(gen[name](min, max))).map((value) => value % 100)).size).toBe(100);
});
