import { expect, test } from 'vitest';
import { check, compareDistributions } from '../../index.ts';

const drawDigits = (rng) => Array.from({ length: 64 }, () => rng.int(0, 9));

test.each([
  ['a string', (digits) => digits.join('')],
  ['an array', (digits) => digits],
])('a difference late in %s of 64 elements is refuted', async (_name, toOutput) => {
  const claim = compareDistributions({
    id: 'late',
    baseline: (_, rng) => toOutput(drawDigits(rng)),
    candidate: (_, rng) => toOutput(drawDigits(rng).with(62, rng.int(4, 5))),
  });
  const { verdict, worst } = await check(claim, { seed: 1, maxTrials: 20_000 });
  expect(verdict).toBe('refuted');
  expect(worst.outcome).toContain('output[62]');
});
