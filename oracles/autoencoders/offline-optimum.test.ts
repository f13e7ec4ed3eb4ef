import { Matrix } from 'ml-matrix';
import { expect, it } from 'vitest';
import { lift } from '../../src/learners/autoencoder/lift.ts';
import { subtractVectors } from '../../src/learners/linear-algebra/vectors.ts';
import { createRng } from '../../src/random/rng.ts';
import {
  assertAllClose,
  expandToFullMatrixMap,
  REFERENCE_VALUES,
  sampleUnitVectors,
} from '../../test/support/autoencoder-fixtures.ts';
import {
  applyMatrix,
  computeOuterProduct,
  computeSingularValues,
  computeTraceNorm,
  projectOnBall,
} from './matrices.ts';
import { computeOfflineOptimum } from './offline-optimum.ts';

const withUnitMasses = (points) => ({ points, masses: points.map(() => 1) });
const getReferenceRuns = (loss) => REFERENCE_VALUES.ogd.filter((run) => run.loss === loss);

it.each(REFERENCE_VALUES.traceNormProjection)(
  'matches the reference projection onto the trace-norm ball (%#)',
  (expected) => {
    assertAllClose(computeSingularValues(new Matrix(expected.matrix)), expected.singularValues);
    assertAllClose(projectOnBall(new Matrix(expected.matrix), expected.radius), expected.projection);
  },
);

it.each(getReferenceRuns('fro'))('matches the reference optimum of the Frobenius loss for k = $k', (expected) => {
  const { low, high, D } = computeOfflineOptimum(withUnitMasses(expected.X), expected.k, 'frobenius');
  assertAllClose([low, high], [expected.offlineOptimum, expected.offlineOptimum]);
  assertAllClose(expandToFullMatrixMap(D), expected.offlineD);
});

it.each(getReferenceRuns('spec'))('brackets the reference optimum of the spectral loss for k = $k', (expected) => {
  const { low, high, D } = computeOfflineOptimum(withUnitMasses(expected.X), expected.k, 'spectral', { gap: 1e-13 });
  assertAllClose([low, high], [expected.offlineLower, expected.offlineUpper]);
  expect(computeTraceNorm(D)).toBeLessThan(expected.k + 1e-12);
  const truncated = computeOfflineOptimum(withUnitMasses(expected.X), expected.k, 'spectral', { iterations: 5 });
  expect(truncated.low).toBeLessThan(expected.offlineLower);
  expect(truncated.high).toBeGreaterThan(expected.offlineUpper);
});

it('has no duality gap in the closed form', () => {
  const rng = createRng('gap');
  for (let run = 0; run < 100; run++) {
    const points = sampleUnitVectors(rng, rng.int(1, 8), rng.int(1, 4));
    const k = rng.int(1, 5);
    const { D } = computeOfflineOptimum(withUnitMasses(points), k, 'frobenius');
    const gradient = points
      .map(lift)
      .map((z) => computeOuterProduct(subtractVectors(applyMatrix(D, z), z), z).mul(2))
      .reduce((total, term) => total.add(term));
    expect(computeTraceNorm(D)).toBeLessThan(k + 1e-12);
    expect(gradient.dot(D) + k * computeSingularValues(gradient)[0]).toBeLessThan(1e-10);
  }
});
