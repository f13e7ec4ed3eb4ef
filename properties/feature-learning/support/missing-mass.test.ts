import { expect, test } from 'vitest';
import { computeExactMissingMassTail } from '../../../oracles/missing-mass.ts';
import { createRng } from '../../../src/random/rng.ts';
import { expectDistribution } from '../../../test/support/distribution.ts';
import { createMissingMassSampler } from './missing-mass.ts';

test.each([
  ['few points', [0.5, 0.3, 0.15, 0.05, 0], 5],
  ['rarely empty', [0.4, 0.3, 0.2, 0.1], 18],
  ['a heavy bin', [0.97, 0.01, 0.015, 0.005], 100],
  ['two tiny bins', [1 - 3e-7, 1e-7, 2e-7], 5_000_001],
  ['many points', [0.3, 0.25, 0.22, 0.2, 0.012, 0.01, 0.005, 0.003], 130],
  ['several bins within one code of the guide table', [0.3, 0.001, 0.0007, 0.002, 0.33, 0.0013, 0.005, 0.36], 90],
])('the missing mass follows its exact distribution with %s', (_, masses, m) => {
  const draw = createMissingMassSampler(masses, m);
  expectDistribution(
    (rng) => Number(draw(rng).toFixed(9)),
    (x) => 1 - computeExactMissingMassTail(masses, m, x),
  );
});

test('the missing mass is 1 for m = 0, even with a single bin', () => {
  expect(createMissingMassSampler([1], 0)(createRng(1))).toBe(1);
});
