import assert from 'node:assert';
import { expect, test } from 'vitest';
import { always, assertClaim, atMost, catchAssertions, check, gen, premiseFailed, probably } from '../index.ts';

const options = { seed: 1, save: false, numWorlds: 100, repeats: 20 };

test('assertClaim resolves to a result that held', async () => {
  const claim = probably({ id: 'true', delta: 0.1, trial: (_, rng) => rng() > 0.01 });
  expect(await assertClaim(claim, options)).toMatchObject({ id: 'true', verdict: 'held' });
});

test.each([
  ['refuted', () => false, {}],
  ['vacuous', () => premiseFailed, {}],
  ['inconclusive', () => true, { maxTrials: 5 }],
  ['error', () => 'text', {}],
])('assertClaim rejects the verdict %s, with the call that repeats it', async (verdict, trial, overrides) => {
  await expect(
    assertClaim(probably({ id: 'x', delta: 0.1, trial }), { ...options, ...overrides }),
  ).rejects.toMatchObject({
    name: 'AssertionError',
    message: expect.stringMatching(new RegExp(`${verdict} +x.*assertClaim\\(claim, \\{ seed: 1 \\}\\)`, 's')),
  });
});

expect.extend({ toBeSmall: (n) => ({ pass: n < 7, message: () => `${n} is not small` }) });

test.each([
  ['node:assert', (n) => assert.ok(n < 7, `${n} is not small`), '7 is not small'],
  ['expect', (n) => expect(n).toBeLessThan(7), 'expected 7 to be less than 7'],
  ['an async expect', async (n) => expect(Promise.resolve(n)).resolves.toBeLessThan(7), 'to be less than 7'],
  ['a custom matcher', (n) => expect(n).toBeSmall(), '7 is not small'],
  [
    "jest's error",
    (n) => {
      if (n >= 7) throw Object.assign(new Error(`\x1b[31m${n}\x1b[39m is not small`), { matcherResult: {} });
    },
    '7 is not small',
  ],
])('catchAssertions counts a failure of %s, and shows its message', async (_, trial, message) => {
  const createClaim = (max) => always({ id: 'small', worlds: gen.int(0, max), trial: catchAssertions(trial) });
  await assertClaim(createClaim(6), options);
  await expect(assertClaim(createClaim(20), options)).rejects.toThrow(new RegExp(`refuted.*${message}`, 's'));
});

test('catchAssertions allows failures up to δ', async () => {
  const trial = catchAssertions((_, rng) => assert.ok(rng() > 0.1));
  expect((await check(probably({ id: 'x', delta: 0.3, trial }), options)).verdict).toBe('held');
  expect((await check(probably({ id: 'x', delta: 0.03, trial }), options)).verdict).toBe('refuted');
});

test.each([
  ['refuted', () => false],
  ['refuted', async () => atMost(2, 1)],
  ['vacuous', () => premiseFailed],
  ['error', () => null.field],
  ['error', async () => null.field],
])('catchAssertions keeps the verdict %s of %s', async (verdict, trial) => {
  expect((await check(always({ id: 'x', trial: catchAssertions(trial) }), options)).verdict).toBe(verdict);
});
