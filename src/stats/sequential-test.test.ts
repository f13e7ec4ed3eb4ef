import { describe, expect, test } from 'vitest';
import { computeOperatingCharacteristic } from '../../oracles/operating-characteristic.ts';
import { createRng } from '../random/rng.ts';
import { createBinaryMoments } from './moments.ts';
import { createMeanStoppingRule, createRateStoppingRule } from './sequential-test.ts';
import { createMeanMartingale } from './test-martingales.ts';

function createDecider(valueType, delta, tolerance, risks) {
  const tolerated = delta * (1 + tolerance);
  const rule = (valueType === 'binary' ? createRateStoppingRule : createMeanStoppingRule)(delta, tolerated, risks);
  return (failures, trials) => rule(createBinaryMoments(failures, trials), delta, tolerated);
}

test('the dynamic programme agrees with a walk over every count after every trial', () => {
  const decide = createDecider('binary', 0.3, 0.9, { falseAlarm: 0.05, miss: 0.1 });
  const totals = { refuted: 0, passed: 0 };
  let alive = [1];
  for (let trials = 1; trials <= 1500; trials++) {
    alive = [...alive, 0].map((chance, failures) => {
      const now = chance * 0.6 + (alive[failures - 1] ?? 0) * 0.4;
      const decision = now > 0 ? decide(failures, trials) : 'open';
      if (decision === 'open') return now;
      totals[decision] += now;
      return 0;
    });
  }
  expect(computeOperatingCharacteristic(decide, 0.4).refuted).toBeCloseTo(totals.refuted, 10);
  expect(computeOperatingCharacteristic(decide, 0.4).passed).toBeCloseTo(totals.passed, 10);
});

describe.each([0.5, 0.2, 0.05, 0.01, 1e-3, 1e-4])('by exact dynamic programming at δ = %s', (delta) => {
  test.each([
    ['binary', 0.1, 1e-9, 1e-3],
    ['binary', 0.5, 1e-9, 1e-9],
    ['bounded', 0.5, 0.01, 1e-9],
  ])(
    'the %s rule keeps its risks at tolerance %s, falseAlarm %s and miss %s',
    (values, tolerance, falseAlarm, miss) => {
      const decide = createDecider(values, delta, tolerance, { falseAlarm, miss });
      const onBound = computeOperatingCharacteristic(decide, delta, falseAlarm / 100);
      const beyond = computeOperatingCharacteristic(decide, delta * (1 + tolerance));
      expect(onBound.refuted + onBound.passed + onBound.unaccounted).toBeCloseTo(1, 8);
      expect(onBound.refuted + onBound.unaccounted).toBeLessThanOrEqual(falseAlarm);
      expect(beyond.passed + beyond.unaccounted).toBeLessThanOrEqual(miss);
      // A rule that wasted its budget would pass the lines above too.
      expect(onBound.refuted).toBeGreaterThan(falseAlarm / 10);
      expect(beyond.passed).toBeGreaterThan(miss / 10);
    },
  );
});

test('a bet against the true mean of any two-point distribution loses on average', () => {
  const rng = createRng(1);
  for (let law = 0; law < 500; law++) {
    const [low, high, p] = [rng() ** 4 / 2, 1 - rng() ** 4 / 2, rng() ** 3];
    const mean = low + p * (high - low);
    const wealth = createMeanMartingale(rng.real(0.001, 0.9));
    const after = (x) => Math.exp(wealth({ trialCount: 1, sum: x, squares: x * x, centre: 0 }, mean));
    expect(p * after(high) + (1 - p) * after(low)).toBeLessThanOrEqual(1 + 1e-9);
  }
});

test('a bet stays fair where rounding swamps the variance, far from the centre of the sums', () => {
  const [limit, centre] = [1e-10, 0.5];
  const wealth = createMeanMartingale(limit);
  const after = (x) => Math.exp(wealth({ trialCount: 1, sum: x, squares: (x - centre) ** 2, centre }, limit));
  expect(0.1 * after(10 * limit) + 0.9 * after(0)).toBeLessThanOrEqual(1 + 1e-9);
});
