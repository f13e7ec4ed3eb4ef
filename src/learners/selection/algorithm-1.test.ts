import { describe, expect, it } from 'vitest';
import { clusterBound, evaluateBound, identityBound, manifoldBound, selectFeatureLearner } from './index.ts';

const createPassingBound = (featureLearner, risk, hypothesisLearner = 'linear') => ({
  featureLearner,
  hypothesisLearner,
  test: () => ({ outcome: 'passed', risk, features: (point) => point }),
});
const failingBound = { ...createPassingBound('failing'), test: () => ({ outcome: 'failed', reason: 'never' }) };
const runSelection = (dictionary, options = {}) =>
  selectFeatureLearner([[0.5]], { dictionary, labels: 10, ...options });

describe('selectFeatureLearner', () => {
  it('returns the first of the smallest bounds, capped at 1', () => {
    const { best, attempts } = runSelection([
      createPassingBound('a', () => 7),
      createPassingBound('b', () => 0.2),
      createPassingBound('c', () => 0.2),
    ]);
    expect(best.bound.featureLearner).toBe('b');
    expect(attempts.map(({ riskAtMost }) => riskAtMost)).toEqual([1, 0.2, 0.2]);
  });

  it('divides delta among exactly the selected bounds, including those whose test fails', () => {
    const dictionary = [
      createPassingBound('a', ({ delta }) => delta),
      failingBound,
      createPassingBound('b', () => 1, 'tree'),
    ];
    expect(runSelection(dictionary, { delta: 0.3 }).best.riskAtMost).toBeCloseTo(0.1);
    expect(runSelection(dictionary, { delta: 0.3, hypothesisLearner: 'linear' }).best.riskAtMost).toBe(0.15);
    expect(runSelection(dictionary, { delta: 0.3, featureLearners: ['a'] }).best.riskAtMost).toBe(0.3);
  });

  it('leaves best undefined if no test passes', () => {
    expect(runSelection([failingBound])).toMatchObject({
      best: undefined,
      attempts: [{ outcome: 'failed', reason: 'never' }],
    });
  });

  it('runs the built-in bounds on weighted points', () => {
    const dictionary = [identityBound(), clusterBound({ s: 0.1 }), manifoldBound({ s: 0.1, gamma: 20 })];
    const sample = { points: [[0.05], [0.95]], weights: [4e5, 6e5] };
    const { best, attempts } = selectFeatureLearner(sample, { dictionary, labels: 100 });
    expect(attempts.map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'failed']);
    const values = { s: 0.1, n: 1, k: 2, m_u: 1e6, m_l: 100, delta: 0.05 / 3 };
    expect(best.riskAtMost).toBe(evaluateBound('cluster-risk', values));
    expect([[0.01], [0.99], [0.5]].map(best.features)).toEqual([
      [1, 0],
      [0, 1],
      [0, 0],
    ]);
  });

  it.each([
    [[], {}, /the dictionary must be/],
    [[{ featureLearner: 'a' }], {}, /the dictionary must be/],
    [[failingBound], { labels: 0 }, /labeled points.* 0/],
    [[failingBound], { hypothesisLearner: 'tree' }, /has failing with linear/],
    [[createPassingBound('a', () => NaN)], {}, /risk bound of "a".* NaN/],
    [[{ ...failingBound, test: () => true }], {}, /test of "failing".* true/],
  ])('names the cause of bad input (%#)', (dictionary, options, message) => {
    expect(() => runSelection(dictionary, options)).toThrow(message);
  });
});
