import { Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { computeMinPcaRisk, computeRisk } from '../../../oracles/autoencoders/risks.ts';
import { assertAllClose, REFERENCE_VALUES, sampleNormalMatrix } from '../../../test/support/autoencoder-fixtures.ts';
import { createRng } from '../../random/rng.ts';
import { computeSecondMoment } from '../linear-algebra/eigen.ts';
import { computeSquaredDistance, scaleVector } from '../linear-algebra/vectors.ts';
import { fitPca } from './pca.ts';

const createErrorFunction = (model) => (x) => computeSquaredDistance(x, model.decode(model.encode(x)));

describe('fitPca', () => {
  it.each(REFERENCE_VALUES.pcaReconstruction)(
    'matches the reference projector and error for k = $k',
    (referenceCase) => {
      const model = fitPca(referenceCase.X, { k: referenceCase.k });
      assertAllClose(computeSecondMoment(model.components), referenceCase.projector);
      const masses = referenceCase.X.map(() => 1 / referenceCase.X.length);
      assertAllClose(
        computeRisk({ points: referenceCase.X, masses }, createErrorFunction(model)),
        referenceCase.meanSquaredError,
      );
    },
  );

  it('is optimal and orthonormal on weighted samples of any shape and rank', () => {
    const rng = createRng('pca');
    for (let run = 0; run < 300; run++) {
      const [m, d, rank] = [rng.int(1, 8), rng.int(1, 8), rng.int(1, 8)];
      const points = new Matrix(sampleNormalMatrix(rng, m, rank))
        .mmul(new Matrix(sampleNormalMatrix(rng, rank, d)))
        .to2DArray();
      const masses = points.map((_, i) => (i === 0 ? 1 : rng.int(0, 3)));
      const k = rng.int(1, d);
      const model = fitPca({ points, weights: masses }, { k });
      const components = new Matrix(model.components);
      assertAllClose(components.mmul(components.transpose()), Matrix.eye(k));
      assertAllClose(
        computeRisk({ points, masses }, createErrorFunction(model)),
        computeMinPcaRisk({ points, masses }, k),
        1e-10,
      );
    }
  });

  it.each([1e-200, 1e200])('finds the same directions at scale %d', (scale) => {
    const [{ X, k, projector }] = REFERENCE_VALUES.pcaReconstruction;
    const points = X.map((x) => scaleVector(x, scale));
    assertAllClose(computeSecondMoment(fitPca(points, { k }).components), projector);
  });

  it('gives orthonormal components for a sample of zeros', () => {
    const components = new Matrix(fitPca([[0, 0, 0]], { k: 2 }).components);
    assertAllClose(components.mmul(components.transpose()), Matrix.eye(2));
  });

  it('handles a few points in many dimensions', () => {
    const points = sampleNormalMatrix(createRng('wide'), 3, 20_000);
    expect(createErrorFunction(fitPca(points, { k: 3 }))(points[0])).toBeLessThan(1e-18);
  });

  it('rejects invalid input with a specific error', () => {
    const model = fitPca([[1, 2]], { k: 1 });
    expect(() => fitPca([[1, NaN]], { k: 1 })).toThrow(/coordinate 1 of point 0.*NaN/);
    expect(() => fitPca([[1, 2]], { k: 3 })).toThrow('k must be an integer from 1 to 2; got 3');
    expect(() => fitPca([[1, 2]])).toThrow('k must be an integer from 1 to 2; got undefined');
    expect(() => model.encode([1])).toThrow('x must be a list of 2 finite numbers');
    expect(() => model.decode([NaN])).toThrow('code must be a list of 1 finite numbers');
    expect(() => fitPca([new Float64Array(5000)], { k: 4000 })).toThrow('PCA takes at most 2080');
  });
});
