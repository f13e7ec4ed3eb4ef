import { expect, test } from 'vitest';
import { computeLogFactorial } from '../common/math.ts';
import { listRanges, poolCells } from './cell-ranges.ts';
import { computeDirichletLogWealth, computeLogRisingRatio } from './dirichlet-mixture.ts';
import { computeFiniteVarianceLogWealth } from './finite-variance.ts';
import { CellDistribution } from './goodness-of-fit.ts';
import { computePrefixSums } from './histogram.ts';
import { computeRefutingLogWealth, isExcessBelow } from './ratio-bets.ts';

/** The exact mean of `getValue` over the counts of `trialCount` draws from three outcomes. */
function computeExpectation(probabilities, trialCount, getValue) {
  let sum = 0;
  for (let first = 0; first <= trialCount; first++) {
    for (let second = 0; first + second <= trialCount; second++) {
      const counts = [first, second, trialCount - first - second];
      const logTerms = counts.map((count, i) => count * Math.log(probabilities[i]) - computeLogFactorial(count));
      sum += Math.exp(logTerms.reduce((a, b) => a + b, computeLogFactorial(trialCount))) * getValue(counts);
    }
  }
  return sum;
}

test.each([1e-14, 0.3, 7.9, 8, 1e3, 1e13])('the rising ratio at %s equals its product', (x) => {
  for (const count of [0, 1, 2, 9, 5000]) {
    let sum = 0;
    for (let j = 0; j < count; j++) sum += Math.log1p(j / x);
    expect(computeLogRisingRatio(x, count)).toBeCloseTo(sum, 7);
  }
});

test('five of 48 Dirichlet priors have an expected wealth of 5/48', () => {
  const probabilities = [0.01, 0.3, 0.69];
  const getWealth = (counts) => Math.exp(computeDirichletLogWealth(counts, probabilities, 2));
  expect(computeExpectation(probabilities, 40, getWealth)).toBeCloseTo(5 / 48, 8);
});

test('the evidence against a true distribution has an expectation of at most 1', () => {
  const probabilities = [0.01, 0.3, 0.69];
  const distribution = new CellDistribution(computePrefixSums(probabilities), probabilities);
  const getEValue = (counts) =>
    Math.exp(
      distribution.computeEvidence({ ordered: counts, fine: { cellCount: 3, cells: [0, 1, 2], counts } }).logEValue,
    );
  expect(computeExpectation(probabilities, 60, getEValue)).toSatisfy((mean) => mean > 0.01 && mean <= 1);
});

test('the weights of the ranges sum to 1', () => {
  for (const cellCount of [2, 3, 4, 176]) {
    expect(listRanges(cellCount).reduce((sum, { logWeight }) => sum + Math.exp(logWeight), 0)).toBeCloseTo(1, 12);
  }
});

test('pooling leaves a common cell alone', () => {
  const groups = poolCells(computePrefixSums([0.05, 0.3, 0.1, 0.1, 0.1, 0.3, 0.05]), 0.2);
  expect(groups.map(({ end }) => end)).toEqual([1, 2, 4, 5, 6, 7]);
});

// On its limit: P(S) = 0.5 = 2 × 0.2 + 0.1.
const LIMIT = { ratio: 2, excess: 0.1 };
const DRAW_PROBABILITIES = [0.25, 0.1, 0.65];

test('the bet against a ratio is fair on its limit', () => {
  const getWealth = ([first, second]) => Math.exp(computeRefutingLogWealth({ first, second, trialCount: 50 }, LIMIT));
  expect(computeExpectation(DRAW_PROBABILITIES, 50, getWealth)).toBeCloseTo(1, 8);
});

test('an excess on its limit is rarely certified, and one below it is', () => {
  const isCertified = ([first, second]) => Number(isExcessBelow({ first, second, trialCount: 200 }, LIMIT, 0.2));
  expect(computeExpectation(DRAW_PROBABILITIES, 200, isCertified)).toBeLessThan(0.2);
  expect(computeExpectation([0.15, 0.25, 0.6], 200, isCertified)).toBeGreaterThan(0.9);
});

test.each([0, 0.3, 5, 1000])(
  'the bet on a finite variance is at most fair if the mean is %s below its limit',
  (gap) => {
    // The values have the mean 0 and the variance 1.
    const [values, probabilities] = [
      [-Math.sqrt(0.05 / 0.95), Math.sqrt(0.95 / 0.05), 0],
      [0.95, 0.05, 1e-300],
    ];
    const getWealth = (counts) => {
      const mean = counts.reduce((sum, count, i) => sum + count * values[i], 0) / 30;
      const variance = counts.reduce((sum, count, i) => sum + count * (values[i] - mean) ** 2, 0) / 29;
      return Math.exp(computeFiniteVarianceLogWealth({ count: 30, mean, variance }, mean - gap));
    };
    expect(computeExpectation(probabilities, 30, getWealth)).toBeLessThanOrEqual(1);
  },
);
