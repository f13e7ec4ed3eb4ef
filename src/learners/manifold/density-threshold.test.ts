import betainc from '@stdlib/math-base-special-betainc';
import { expect, it } from 'vitest';
import { invertBinomial } from '../../../oracles/manifold/binomial-inversion.ts';
import { densityThreshold } from './index.ts';

const LEVELS = [1e-30, 1e-9, 1e-4, 0.025, 1 / 3, 0.5, 0.9, 0.999];

it('inverts the binomial tail that is summed term by term', () => {
  for (const size of [1, 2, 3, 10, 57, 450]) {
    for (const count of new Set([1, 2, size >> 1, size - 1, size].filter((k) => k >= 1 && k <= size))) {
      for (const level of LEVELS) {
        expect(densityThreshold(count, size, level) / invertBinomial(count, size, level)).toBeCloseTo(1, 8);
      }
    }
  }
});

it('meets the level by the incomplete beta function at large sizes', () => {
  for (const size of [1e4, 1e6]) {
    for (const count of [2, 30, 250, size / 10, size / 2, size - 30]) {
      for (const level of LEVELS) {
        expect(betainc(densityThreshold(count, size, level), count, size - count + 1) / level).toBeCloseTo(1, 5);
      }
    }
  }
});

// From scipy.stats.beta.ppf(level, count, size - count + 1).
it.each([
  [5, 100, 0.025, 0.016431879182052155],
  [2, 1000000000, 0.0001, 1.4209237628781172e-11],
  [40, 1000000000, 0.3, 3.6457671203281785e-8],
  [100000000, 1000000000, 1e-6, 0.09995491071634403],
  [999999997, 1000000000, 0.01, 0.9999999899548826],
])('matches SciPy for %d of %d at level %d', (count, size, level, expected) => {
  expect(densityThreshold(count, size, level) / expected).toBeCloseTo(1, 7);
});

it('handles count = 0, level = 0 and level = 1', () => {
  expect([densityThreshold(0, 10, 0.1), densityThreshold(3, 10, 0), densityThreshold(3, 10, 1)]).toEqual([0, 0, 1]);
});

it('rejects a count or a level that is out of range', () => {
  expect(() => densityThreshold(11, 10, 0.1)).toThrow('the count must be an integer from 0 to 10; got 11');
  expect(() => densityThreshold(1, 10, 1.5)).toThrow('the level must be a number in [0, 1]; got 1.5');
});
