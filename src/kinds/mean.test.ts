import { expect, test } from 'vitest';
import { computeOperatingCharacteristic } from '../../oracles/operating-characteristic.ts';
import { createStatistics } from '../claim/trial-statistics.ts';
import { check, onAverage } from '../index.ts';

const SETTINGS = { falseAlarm: 0.01, miss: 0.01, tolerance: 0.4 };

/** The decision after `count` values of 1 among `trialCount` values that are 0 or 1. */
function createDecider(range, limit) {
  const claim = onAverage({ id: 'mean', range, meanAtMost: limit, trial: () => 0 });
  const [constraint] = claim.kind.createHypothesis(claim.getParameters(), SETTINGS).constraints;
  const sequentialTest = constraint.createTest(SETTINGS);
  const [low, high] = [0, 1].map((value) => (value - limit) / (range[1] - range[0]));
  return (count, trialCount) => {
    const state = {
      sum: count * high + (trialCount - count) * low,
      squares: count * high ** 2 + (trialCount - count) * low ** 2,
      min: count < trialCount ? low : high,
      max: count > 0 ? high : low,
    };
    return sequentialTest.decide({ ...createStatistics(), trialCount, state }, 1);
  };
}

test.each([
  [[0, 1], 0.3],
  [[-2, 3], 0.3],
  [[-10, 10], 0.5],
])(
  'the margin that follows the spread keeps both error rates exactly, in the range %j at the limit %s',
  (range, limit) => {
    const decide = createDecider(range, limit);
    const onLimit = computeOperatingCharacteristic(decide, limit, 1e-5);
    // No sample of these values has a deviation above 1/2, so a pass at this mean certifies something false.
    const scale = Math.min(0.5, limit - range[0]);
    const beyond = computeOperatingCharacteristic(decide, limit + SETTINGS.tolerance * scale, 1e-7);
    expect(onLimit.refuted + onLimit.unaccounted).toBeLessThanOrEqual(SETTINGS.falseAlarm);
    expect(beyond.passed + beyond.unaccounted).toBeLessThanOrEqual(SETTINGS.miss);
    expect(onLimit.passed).toBeGreaterThan(0.98);
    expect(beyond.refuted).toBeGreaterThan(0.98);
  },
);

const drawSkewed = (scale) => (_, rng) => (rng() < 0.9 ? scale : -9 * scale);
const drawNormal = (mean, deviation) => (_, rng) => rng.normal(mean, deviation);
const MAX_INTEGER = Number.MAX_SAFE_INTEGER;

test.each([
  ['held', { range: [-0.1, 0.1], rounding: { absolute: 0.01 }, trial: drawSkewed(0.009) }],
  ['held', { varianceAtMost: 1e-3, rounding: { absolute: 0.01 }, trial: drawSkewed(0.009) }],
  ['held', { range: [-1e-12, 1e-12], trial: drawSkewed(5e-14) }],
  ['held', { range: [-1, 1], trial: () => 0.1 + 0.2 - 0.3 }],
  ['held', { varianceAtMost: 1, rounding: { absolute: 1e-6 }, trial: () => 9e-7 }],
  ['held', { range: [-1e300, 1e300], trial: drawNormal(0, 1) }],
  ['refuted', { range: [-0.1, 0.1], rounding: { absolute: 0.01 }, trial: () => 0.02 }],
  ['refuted', { varianceAtMost: 1e-30, trial: drawNormal(1e-14, 1e-15) }],
  ['refuted', { range: [-1e-13, 1e-13], trial: drawNormal(2e-14, 1e-15) }],
  ['inconclusive', { range: [-MAX_INTEGER, MAX_INTEGER], trial: drawNormal(5, 1) }],
  ['inconclusive', { range: [-1e300, 1e300], trial: drawNormal(-0.2, 1) }],
])('rounding neither biases nor hides a mean of 0: %s for %j', async (verdict, spec) => {
  const result = await check(onAverage({ id: 'mean', mean: 0, ...spec }), { seed: 1, maxTrials: 1e5 });
  expect(result.verdict).toBe(verdict);
});
