import { Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { createDenseDescent } from '../../../oracles/autoencoders/dense-descent.ts';
import { computeTraceNorm } from '../../../oracles/autoencoders/matrices.ts';
import {
  assertAllClose,
  expandToFullMatrixMap,
  REFERENCE_VALUES,
  sampleUnitVectors,
} from '../../../test/support/autoencoder-fixtures.ts';
import { createRng } from '../../random/rng.ts';
import { computeLinearCombination, normalizeVector, scaleVector } from '../linear-algebra/vectors.ts';
import { OnlineDescent } from './descent.ts';
import { getLiftedSize } from './lift.ts';

describe('OnlineDescent', () => {
  it.each(REFERENCE_VALUES.ogd)('follows the reference trajectory for the $loss loss with k = $k', (referenceCase) => {
    const descent = new OnlineDescent(referenceCase.X[0].length, {
      k: referenceCase.k,
      loss: referenceCase.loss === 'fro' ? 'frobenius' : 'spectral',
    });
    referenceCase.X.forEach((x, t) => {
      assertAllClose(computeTraceNorm(descent.iterate()), referenceCase.traceNorms[t]);
      assertAllClose(descent.step(x), referenceCase.losses[t]);
    });
    assertAllClose(expandToFullMatrixMap(descent.average()), referenceCase.Dbar);
    assertAllClose(expandToFullMatrixMap(descent.iterate()), referenceCase.Dnext);
  });

  const POINT_STREAMS = {
    'the sphere': (rng, d) => () => sampleUnitVectors(rng, 1, d)[0],
    'the axes': (rng, d) => () => Matrix.eye(d).getRow(rng.int(0, d - 1)),
    'points of every length': (rng, d) => () =>
      scaleVector(sampleUnitVectors(rng, 1, d)[0], rng.pick([0, 1e-120, 1e-30, 1e-4, 0.3, 1])),
    'a few lines with small noise': (rng, d) => {
      const lines = sampleUnitVectors(rng, rng.int(1, 4), d);
      const noise = 10 ** rng.real(-14, -1);
      return () =>
        normalizeVector(computeLinearCombination([rng.pick(lines), sampleUnitVectors(rng, 1, d)[0]], [1, noise]));
    },
    'short points, and then long ones': (rng, d) => {
      let t = 0;
      return () => scaleVector(sampleUnitVectors(rng, 1, d)[0], t++ < 30 ? 0.2 : 1);
    },
  };

  it.each(Object.keys(POINT_STREAMS))('agrees with a full decomposition at each step, on %s', (name) => {
    const rng = createRng(name);
    for (let run = 0; run < 25; run++) {
      const d = rng.int(1, 5);
      const options = { k: rng.int(1, Math.min(5, getLiftedSize(d) + 1)), loss: 'frobenius' };
      const [fast, dense, drawPoint] = [
        new OnlineDescent(d, options),
        createDenseDescent(d, options),
        POINT_STREAMS[name](rng, d),
      ];
      const points = Array.from({ length: rng.int(1, 70) }, drawPoint);
      assertAllClose(
        points.map((x) => fast.step(x)),
        points.map((x) => dense.step(x)),
        1e-10,
      );
      assertAllClose(fast.iterate(), dense.iterate(), 1e-7);
      assertAllClose(fast.average(), dense.average(), 1e-7);
      expect(computeTraceNorm(fast.iterate())).toBeLessThanOrEqual(options.k + 1e-12);
    }
  });

  it('does not drift over thousands of steps', () => {
    const options = { k: 2, loss: 'frobenius' };
    const [fast, dense] = [new OnlineDescent(3, options), createDenseDescent(3, options)];
    for (const x of sampleUnitVectors(createRng('long'), 5000, 3)) for (const descent of [fast, dense]) descent.step(x);
    assertAllClose(fast.iterate(), dense.iterate(), 1e-11);
    assertAllClose(fast.average(), dense.average(), 1e-11);
  });

  it('rejects invalid input with a specific error, and keeps its state', () => {
    const descent = new OnlineDescent(2, { k: 1 });
    expect(() => descent.step([NaN, 0])).toThrow('x must be a list of 2 finite numbers');
    expect(() => descent.step([1, 1])).toThrow(/norm of x must be at most 1.*got 1.414/);
    expect(() => descent.average()).toThrow('at least one step');
    expect(() => new OnlineDescent(1000, { k: 1 })).toThrow(/dimension must be an integer from 1 to 64.*got 1000/);
    expect(() => new OnlineDescent(2, { k: 0 })).toThrow('k must be an integer of at least 1');
    expect(() => new OnlineDescent(2, { k: 1, loss: 'fro' })).toThrow("loss must be 'frobenius' or 'spectral'");
  });
});
