import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { allOf, always, atLeast, atMost, catchAssertions, check, premiseFailed, probably } from '../index.ts';

describe.each([
  ['always', (trial) => always({ id: 'claim', trial })],
  ['probably', (trial) => probably({ id: 'claim', delta: 0.1, trial })],
])('a failed comparison in a trial of %s', (_, createClaim) => {
  test.each([
    ['&&', () => atMost(2, 1) && atMost(0, 1)],
    ['&& of allOf', () => allOf(atLeast(1, 2), true) && allOf(true)],
    ['every', () => [0, 2].every((value) => atMost(value, 1))],
    ['an async trial', () => setImmediate().then(() => atMost(2, 1) && true)],
    ['catchAssertions', catchAssertions(() => void atMost(2, 1))],
    ['map in catchAssertions', catchAssertions(() => [2].map((value) => atMost(value, 1)))],
  ])('is an error if %s discards it', async (_, trial) => {
    const { verdict, error } = await check(createClaim(trial), { seed: 1 });
    expect(verdict).toBe('error');
    expect(error.message).toContain('allOf');
  });

  test.each([
    ['is returned', () => allOf(atMost(2, 1), atMost(0, 1)), 'refuted'],
    ['precedes a failure', () => atMost(2, 1) && false, 'refuted'],
    ['precedes premiseFailed', (_, rng) => (rng() < 0.5 ? atMost(2, 1) && premiseFailed : true), 'held'],
  ])('is no error if it %s', async (_, trial, expected) => {
    expect((await check(createClaim(trial), { seed: 1 })).verdict).toBe(expected);
  });
});

test('a failed comparison is not attributed to a concurrent trial that passes', async () => {
  const trial = async (_, rng) => {
    await setImmediate();
    const comparison = atMost(rng(), 0.9);
    await setImmediate();
    return comparison;
  };
  const { verdict, worst } = await check(probably({ id: 'claim', delta: 0.2, trial }), { seed: 1, concurrency: 32 });
  expect(verdict).toBe('held');
  expect(worst.count).toBeGreaterThan(0);
});
