import { Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { computeErrorUpToSign, computeRelaxedLoss, computeRowProjector } from '../../oracles/autoencoders/matrices.ts';
import { computeOfflineOptimum } from '../../oracles/autoencoders/offline-optimum.ts';
import { createRng } from '../../src/index.ts';
import { lift } from '../../src/learners/autoencoder/lift.ts';
import { createUnitVectorAtAngle } from '../../test/support/autoencoder-fixtures.ts';
import { fitExponent, measureDescentCurves, measurePcaCurves, pcaFigure } from './support/learning-curves.ts';
import { createOnlineDescent, runOnlineLearner } from './support/sequences.ts';
import { computeMeanDistance, computeWitnessDistance, trainLearner } from './support/training.ts';

describe('the figures that the findings quote, against values computed with NumPy', () => {
  it.each([
    [10, 2.80765, 5],
    [1000, 17.985, 3],
  ])('the regret on alternating axes after %d steps is %d', (T, regret, digits) => {
    for (const loss of ['frobenius', 'spectral']) {
      const task = { d: 2, k: 1, T, loss, points: Matrix.eye(2).to2DArray() };
      const { online, counts } = runOnlineLearner(task, createOnlineDescent(task), (t) => t % 2);
      expect(online - computeOfflineOptimum({ ...task, masses: counts }, 1, loss).high).toBeCloseTo(regret, digits);
    }
  });

  it('the constants 8 and 4 in equation (10) are approached', () => {
    const D = computeRowProjector(new Matrix([[1, 0, 1.0001]]));
    expect(computeErrorUpToSign(D, [1, 0]) / computeRelaxedLoss(D, [1, 0], 'spectral')).toBeCloseTo(7.9984, 4);
    expect(computeErrorUpToSign(D, [1, 0]) / computeRelaxedLoss(D, [1, 0], 'frobenius')).toBeCloseTo(4, 2);
  });

  it('no matrix in the ball has a spectral risk below 4/9 on three axes', () => {
    const { low } = computeOfflineOptimum(
      { points: Matrix.eye(3).to2DArray(), masses: [1 / 3, 1 / 3, 1 / 3] },
      1,
      'spectral',
    );
    expect(low).toBeCloseTo(4 / 9, 8);
  });

  it('the descent has mean error 0.115 on three lines that a projector decodes exactly', () => {
    const world = {
      d: 2,
      k: 2,
      T: 100_000,
      loss: 'frobenius',
      points: [0, 90, 150].map(createUnitVectorAtAngle),
      masses: [0.4, 0.3, 0.3],
    };
    expect(computeWitnessDistance(world)).toBeCloseTo(0, 12);
    expect(computeMeanDistance(world, computeOfflineOptimum(world, 2, 'frobenius').D)).toBeCloseTo(0.114747, 6);
    expect(computeMeanDistance(world, trainLearner(world, createRng(1)).average)).toBeCloseTo(0.115, 2);
  });
});

describe('learning curves', () => {
  it.each([
    ['points', undefined],
    ['lifts', lift],
  ])('of PCA on %s decay as 1/√m near a tie and as 1/m away from one', (_, features) => {
    const [nearTie, fixed] = measurePcaCurves(createRng(1), features).map(fitExponent);
    expect(nearTie).toBeCloseTo(-0.5, 1);
    expect(fixed).toBeCloseTo(-1, 1);
  });

  it('of the descent decay for the relaxed loss and not for the reconstruction error', () => {
    const [relaxed, reconstruction] = measureDescentCurves(createRng(1)).map(fitExponent);
    expect(relaxed).toBeLessThan(-0.4);
    expect(reconstruction).toBeGreaterThan(0);
  });

  it('show the fitted exponents beside the claimed one', () => {
    const [{ layers }] = pcaFigure.draw(createRng(1));
    const series = new Set(layers.flatMap(({ data }) => data.map((point) => point.series)));
    expect([...series]).toEqual([
      expect.stringMatching(/fitted −0\.\d\d/),
      expect.stringMatching(/fitted/),
      'claimed −0.50',
    ]);
  });
});
