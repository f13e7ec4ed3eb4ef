import { Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { computeEigenpairs, computeSecondMoment } from '../../src/learners/linear-algebra/eigen.ts';
import { computeDotProduct, computeLinearCombination, computeNorm } from '../../src/learners/linear-algebra/vectors.ts';
import { createRng } from '../../src/random/rng.ts';
import {
  assertAllClose,
  REFERENCE_VALUES,
  sampleNormalMatrix,
  sampleUnitVectors,
} from '../../test/support/autoencoder-fixtures.ts';
import {
  computeExpectedPcaRademacher,
  computeFiniteRademacher,
  computeLinearRademacher,
  computePcaRademacher,
} from './rademacher.ts';
import { computeRademacherByDefinition } from './signs.ts';

const expectExactly = ({ low, high }, value) => assertAllClose([low, high], [value, value]);
const sum = (values) => values.reduce((a, b) => a + b, 0);

describe('exact values', () => {
  it.each(REFERENCE_VALUES.linearRademacher)('match the reference for the linear class (%#)', ({ X, B, value }) => {
    expectExactly(computeLinearRademacher(X, B), value);
  });

  it.each(REFERENCE_VALUES.pcaRademacher)('match the reference for the PCA class (%#)', (expected) => {
    expectExactly(computePcaRademacher(expected.X, expected.k, 'exactly'), expected.rankExactlyK);
    expectExactly(computePcaRademacher(expected.X, expected.k, 'at-most'), expected.rankAtMostK);
  });

  it('match the definition when points repeat, or are fewer than the dimensions', () => {
    const rng = createRng('repeats');
    for (let run = 0; run < 100; run++) {
      const d = rng.int(1, 6);
      const k = rng.int(1, d);
      const points = sampleUnitVectors(rng, rng.int(1, 3), d);
      const counts = points.map((_, i) => rng.int(i === 0 ? 1 : 0, 3));
      const repeatItems = (items) => items.flatMap((item, i) => new Array(counts[i]).fill(item));
      const sample = repeatItems(points);
      const averageOverSigns = (supremum) => computeRademacherByDefinition(sample.length, supremum) / sample.length;
      const computeSpectrum = (signs) => computeEigenpairs(computeSecondMoment(sample, signs)).values;
      const sumResidualEigenvalues = (values, rank) => sum(values.slice(0, d - rank));

      expectExactly(
        computePcaRademacher(sample, k, 'exactly'),
        averageOverSigns((signs) => sumResidualEigenvalues(computeSpectrum(signs), k)),
      );
      expectExactly(
        computePcaRademacher(points, k, 'at-most', { counts }),
        averageOverSigns((signs) =>
          Math.max(...Array.from({ length: k + 1 }, (_, rank) => sumResidualEigenvalues(computeSpectrum(signs), rank))),
        ),
      );
      expectExactly(
        computeLinearRademacher(points, 2, { counts }),
        averageOverSigns((signs) => 2 * computeNorm(computeLinearCombination(sample, signs))),
      );
      const members = sampleNormalMatrix(rng, rng.int(1, 4), points.length);
      expectExactly(
        computeFiniteRademacher(members, { counts }),
        averageOverSigns((signs) => Math.max(...members.map((a) => computeDotProduct(repeatItems(a), signs)))),
      );
    }
  });

  it('match R_m for two equally likely axes', () => {
    // With sums a and b on the axes, the supremum is max(a, b, a + b).
    const bySigns = computeRademacherByDefinition(8, (bits) => {
      const sumSignsOnAxis = (axis) => sum(bits.slice(0, 4).filter((_, i) => bits[4 + i] === axis));
      return Math.max(sumSignsOnAxis(1), sumSignsOnAxis(-1), sumSignsOnAxis(1) + sumSignsOnAxis(-1));
    });
    expectExactly(
      computeExpectedPcaRademacher({ points: Matrix.eye(2).to2DArray(), masses: [0.5, 0.5] }, 4, 1),
      bySigns / 4,
    );
  });
});

describe('sampled intervals', () => {
  const rng = createRng('intervals');
  const points = sampleUnitVectors(rng, 3, 3);
  const counts = [20, 1, 30];

  it.each([
    ['finite', (budget) => computeFiniteRademacher(points, { counts, ...budget })],
    ['linear', (budget) => computeLinearRademacher(points, 3, { counts, ...budget })],
    ['PCA', (budget) => computePcaRademacher(points, 1, 'at-most', { counts, ...budget })],
    ['expected PCA', (budget) => computeExpectedPcaRademacher({ points, masses: [0.2, 0.3, 0.5] }, 12, 1, budget)],
  ])('are narrow and contain the exact %s value', (_, compute) => {
    const exact = compute({}).low;
    const { low, high } = compute({ maxPatterns: 1, drawCount: 20_000, rng });
    expect(low).toBeLessThan(exact);
    expect(high).toBeGreaterThan(exact);
    expect(high - low).toBeLessThan(exact / 2);
  });

  it('are required for m > 20', () => {
    expect(() => computePcaRademacher(sampleUnitVectors(rng, 21, 3), 1, 'exactly')).toThrow(
      '21 points have too many sign patterns',
    );
  });
});
