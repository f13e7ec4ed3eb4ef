import { expect, it } from 'vitest';
import { computeDotProduct } from '../../src/learners/linear-algebra/vectors.ts';
import { assertAllClose, createUnitVectorAtAngle, REFERENCE_VALUES } from '../../test/support/autoencoder-fixtures.ts';
import { computeMaxGaps, computeMinPcaRisk, computeRisk, enumerateSamples } from './risks.ts';

it.each(REFERENCE_VALUES.pcaReconstruction)(
  'matches the reference error of PCA for k = $k',
  ({ X, k, meanSquaredError }) => {
    assertAllClose(computeMinPcaRisk({ points: X, masses: X.map(() => 1 / X.length) }, k), meanSquaredError);
  },
);

it('matches the maximum gaps of a grid search over lines in the plane', () => {
  const atoms = {
    points: [
      [1, 0],
      [0.3, 0.4],
      [-0.2, 0.9],
    ],
    masses: [0.5, 0.3, 0.2],
  };
  const frequencies = [0.2, 0.2, 0.6];
  const lines = [[0, 0], ...Array.from({ length: 18_000 }, (_, i) => createUnitVectorAtAngle(i / 100))];
  const gaps = lines.map((v) => {
    const error = (x) => computeDotProduct(x, x) - computeDotProduct(x, v) ** 2;
    return computeRisk(atoms, error) - computeRisk({ ...atoms, masses: frequencies }, error);
  });
  const { riskAbove, riskBelow } = computeMaxGaps(atoms, frequencies, 1);
  assertAllClose([riskAbove, riskBelow], [Math.max(...gaps), -Math.min(...gaps)], 1e-8);
});

it('enumerates the samples with their multinomial probabilities', () => {
  const probabilities = {};
  enumerateSamples([0.25, 0, 0.75], 2, (counts, probability) => {
    probabilities[counts.join('')] = probability;
  });
  expect(probabilities).toEqual({
    '002': expect.closeTo(9 / 16, 12),
    101: expect.closeTo(6 / 16, 12),
    200: expect.closeTo(1 / 16, 12),
  });
});
