import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scaleClaim } from '../../catalogue/scale-claim.ts';
import {
  allOf,
  always,
  atLeast,
  atMost,
  claimFrom,
  findBestConstant,
  gen,
  onAverage,
  probably,
  statement,
} from '../../index.ts';

const options = { min: 0.01, max: 100, seed: 1, numWorlds: 200 };
const worlds = gen.real(0, 3);

function expectBracket({ refutedAt, heldAt }, threshold, width = 0.011) {
  expect(refutedAt).toBeLessThan(threshold);
  expect(heldAt).toBeGreaterThan(refutedAt);
  expect([refutedAt, heldAt].map((end) => Math.abs(end / threshold - 1) <= width)).toEqual([true, true]);
}

test('the bracket contains the threshold, and its refuted end has a counterexample', async () => {
  const best = await findBestConstant((c) => always({ id: 'c', worlds, trial: (x) => atMost(x, c) }), options);
  expectBracket(best, 3);
  expect(best.counterexample.world).toBeGreaterThan(best.refutedAt);
  expect([best.refuted.verdict, best.held.verdict]).toEqual(['refuted', 'held']);
});

test('the bracket of a quantile is within the tolerance of its exact value', async () => {
  const createClaim = (c) => probably({ id: 'c', delta: 0.1, trial: (_, rng) => atMost(-Math.log(1 - rng()), c) });
  expectBracket(await findBestConstant(createClaim, options), Math.log(10), 0.05);
});

test('a family that is false at large constants is bracketed from above', async () => {
  const createClaim = (c) => always({ id: 'c', worlds, trial: (x) => atLeast(x + 2, c) });
  expect(await findBestConstant(createClaim, options)).toSatisfy(
    ({ heldAt, refutedAt }) => heldAt <= 2 && refutedAt > 2 && refutedAt < 2.03,
  );
});

test('a constant that held is tested again in a counterexample that a later search found', async () => {
  // To simulate a search that misses, the world 1,000 is generated only between 1.5 and 2. It violates every constant below 5.
  let isFound = false;
  const sharedWorlds = fc.integer({ min: 0, max: 1e9 }).map((n) => (isFound ? 1000 : 1001 + n));
  const createClaim = (c) => {
    isFound = c > 1.5 && c < 2;
    return always({ id: 'c', worlds: sharedWorlds, trial: (n) => atMost(n === 1000 ? 5 : 1.9, c) });
  };
  const best = await findBestConstant(createClaim, { ...options, min: 0.001, max: 9 });
  expectBracket(best, 5);
});

test.each([
  ['worlds', (min) => ({ worlds: gen.int(min, 1000) })],
  ['worlds with a domain', (min) => ({ worlds: gen.int(min, 1000), domain: (n) => n < 900 })],
  ['cases', (min) => ({ cases: [min] })],
])('%s may depend on the constant', async (_, createSpec) => {
  const createClaim = (c) => always({ id: 'c', ...createSpec(Math.ceil(c)), trial: (n) => n >= 40 });
  const best = await findBestConstant(createClaim, { ...options, min: 1, max: 500, repeats: 1 });
  expect(best.refutedAt).toBeLessThanOrEqual(39);
  expect(best.heldAt).toBeLessThan(40);
});

test('the steps share one false-alarm budget, and no two share a seed', async () => {
  const { refuted, held } = await findBestConstant((c) => always({ id: 'c', worlds, trial: (x) => atMost(x, c) }), {
    ...options,
    falseAlarm: 1e-6,
  });
  expect(refuted.options.falseAlarm).toBeLessThan(1e-7);
  expect(refuted.seed).not.toBe(held.seed);
});

test.each([
  [true, { refutedAt: undefined, heldAt: 0.01 }],
  [false, { refutedAt: 100, heldAt: undefined }],
])('a trial that is always %s gives one end only', async (outcome, expected) => {
  expect(await findBestConstant(() => always({ id: 'c', trial: () => outcome }), options)).toMatchObject(expected);
});

test('a vacuous claim is never the held end', async () => {
  const createClaim = (c) => probably({ id: 'c', delta: Math.min(1, c), trial: () => false });
  expect(await findBestConstant(createClaim, { ...options, precision: 0.3 })).toMatchObject({ heldAt: undefined });
});

test.each([
  [{ min: 2, max: 1 }, 'min < max'],
  [{ precision: 0 }, 'precision must be'],
  [{ numWorld: 5 }, 'unknown option "numWorld"'],
  [{}, /failed at the constant 0.01 in the world .*: broken/],
])('%j is rejected', async (changes, message) => {
  const createClaim = () => always({ id: 'c', worlds, trial: () => Promise.reject(new Error('broken')) });
  await expect(findBestConstant(createClaim, { ...options, ...changes })).rejects.toThrow(message);
});

const twoSided = claimFrom(
  statement({
    id: 's',
    says: 's',
    parameters: ['x'],
    where: { radius: '1' },
    conclusions: ['x <= 1 + radius', 'implies(x > 1, x + 7 >= 4)'],
  }),
  { worlds: fc.record({ x: worlds }), measure: () => ({}) },
);

test.each([
  ['each bound of a statement', twoSided, undefined, 1.5],
  ['a term', twoSided, 'radius', 2],
  ['a lower bound', always({ id: 'c', worlds, trial: async (x) => atLeast(x + 8, 2) }), undefined, 0.25],
  ['every part of allOf', always({ id: 'c', trial: () => allOf(atMost(2, 1), atMost(7, 1)) }), undefined, 7],
  ['the limit of a mean', onAverage({ id: 'c', range: [0, 9], meanAtMost: 8, trial: () => 2 }), undefined, 0.25],
])('scaleClaim scales %s', async (_, claim, term, threshold) => {
  const createClaim = (factor) => scaleClaim(claim, factor, term);
  expectBracket(await findBestConstant(createClaim, { ...options, max: 10, repeats: 10 }), threshold, 0.1);
});

test('scaleClaim names the terms of a statement', () => {
  expect(() => scaleClaim(twoSided, 2, 'eps')).toThrow('defines no term "eps" (its terms: radius)');
});
