import { describe, expect, it } from 'vitest';
import {
  assertAllClose,
  createUnitVectorAtAngle,
  sampleNormalMatrix,
  sampleUnitVectors,
} from '../../../test/support/autoencoder-fixtures.ts';
import { createRng } from '../../random/rng.ts';
import { computeSecondMoment } from '../linear-algebra/eigen.ts';
import { computeDotProduct, scaleVector } from '../linear-algebra/vectors.ts';
import { lift, reshape, vMax } from './lift.ts';
import { fitSpectralAutoencoder, fitTracelessAutoencoder } from './spectral.ts';

const createReconstructor = (model) => (x) => model.decode(model.encode(x));

describe('the lift', () => {
  it('is x xᵀ in an orthonormal basis, whose top eigenvector is ±x', () => {
    const [x, y] = sampleUnitVectors(createRng('lift'), 2, 5);
    assertAllClose(reshape(lift(x)), computeSecondMoment([x]));
    assertAllClose(computeDotProduct(lift(x), lift(y)), computeDotProduct(x, y) ** 2);
    assertAllClose(Math.abs(computeDotProduct(vMax(lift(x)), x)), 1);
  });

  it('decodes with the largest eigenvalue, not the largest in absolute value', () => {
    assertAllClose(vMax([-5, 0, 1]), [0, 1]);
  });

  it('rejects non-finite entries and invalid lengths', () => {
    expect(() => vMax([NaN, 0, 1])).toThrow('z must be a list of 3 finite numbers');
    expect(() => vMax([1, 2])).toThrow('d(d + 1)/2');
  });
});

describe.each([
  ['the Frobenius loss', fitSpectralAutoencoder],
  ['the spectral loss', (sample, options) => fitSpectralAutoencoder(sample, { ...options, loss: 'spectral' })],
  ['the traceless variant', fitTracelessAutoencoder],
])('an autoencoder with %s', (_, fitModel) => {
  const rng = createRng('lines');
  const lines = sampleUnitVectors(rng, 3, 4);
  const onLines = Array.from({ length: 60 }, (_, i) => scaleVector(lines[i % 3], rng.real(-50, 50)));

  it('restores points on k lines, with their sign and length', () => {
    const model = fitModel(onLines, { k: 3, steps: 20_000 });
    expect(model.codeLength).toBe(4);
    expect(model.encode(onLines[0])).toHaveLength(4);
    assertAllClose(onLines.map(createReconstructor(model)), onLines, 0.5);
    assertAllClose(createReconstructor(model)([0, 0, 0, 0]), [0, 0, 0, 0], 0);
  });

  it('decodes a code that was stored in single precision', () => {
    const model = fitModel(onLines, { k: 3 });
    const points = sampleNormalMatrix(rng, 200, 4);
    assertAllClose(
      points.map((x) => model.decode(Float32Array.from(model.encode(x)))),
      points.map(createReconstructor(model)),
      1e-3,
    );
  });

  it('reconstructs the point of largest weight', () => {
    const points = [createUnitVectorAtAngle(0), createUnitVectorAtAngle(50)];
    for (const heavyIndex of [0, 1]) {
      const model = fitModel({ points, weights: points.map((_, i) => (i === heavyIndex ? 1e4 : 1)) }, { k: 1 });
      assertAllClose(createReconstructor(model)(points[heavyIndex]), points[heavyIndex], 0.01);
    }
  });

  it('rejects invalid input with a specific error', () => {
    expect(() => fitModel([[1, Infinity]], { k: 1 })).toThrow('coordinate 1 of point 0');
    expect(() => fitModel([[1, 0]], { k: 4 })).toThrow('k must be an integer from 1 to 3; got 4');
    expect(() => fitModel([new Float64Array(500)], { k: 1 })).toThrow('dimension must be an integer from 1 to 64');
    expect(() => fitModel([[1, 0]], { k: 1 }).decode([1, NaN])).toThrow('code must be a list of 2 finite numbers');
  });
});

it('the traceless variant decodes every direction in the plane from two numbers', () => {
  const model = fitTracelessAutoencoder([0, 90, 150].map(createUnitVectorAtAngle), { k: 2 });
  const points = sampleNormalMatrix(createRng('plane'), 50, 2);
  assertAllClose(points.map(createReconstructor(model)), points);
});

it('the descent gives the same model for equal seeds, and different models for different seeds', () => {
  const points = sampleNormalMatrix(createRng('seed'), 50, 3);
  const encodeWithSeed = (seed) => fitSpectralAutoencoder(points, { k: 2, seed }).encode(points[0]);
  expect(encodeWithSeed(1)).toEqual(encodeWithSeed(1));
  expect(encodeWithSeed(1)).not.toEqual(encodeWithSeed(2));
});
