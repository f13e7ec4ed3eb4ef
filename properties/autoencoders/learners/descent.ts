import {
  createDenseDescent,
  type Descent,
  type DescentOverrides,
} from '../../../oracles/autoencoders/dense-descent.ts';
import { computeRelaxedLoss, computeTraceNorm } from '../../../oracles/autoencoders/matrices.ts';
import { OnlineDescent, type RelaxedLoss } from '../../../src/learners/autoencoder/index.ts';
import { scaleVector } from '../../../src/learners/linear-algebra/vectors.ts';
import { createLearnerEntry } from '../../learner-entry.ts';
import { drawUnitVector } from './points.ts';

type DescentFactory = (d: number, options: { k: number; loss: RelaxedLoss }) => Descent;

const createOnlineDescent: DescentFactory = (d, options) => new OnlineDescent(d, options);
const createFaultyDescent =
  (overrides: DescentOverrides): DescentFactory =>
  (d, options) =>
    createDenseDescent(d, options, overrides);

export const descent = createLearnerEntry({
  id: 'autoencoders/learners/descent',
  title: 'OnlineDescent, against a full decomposition at each step',
  says: 'The losses, the last iterate and the average are those of gradient steps of 1/√t, each followed by the projection on the trace-norm ball.',
  limits:
    'Up to 30 steps in up to 4 dimensions, under both losses, on the sphere, on a few lines, or from short points to long ones.',
  ranges: { d: [1, 4], k: [1, 4], T: [1, 30] },
  numWorlds: 60,
  // The incremental decomposition squares the singular values, so small ones have half the precision.
  tolerance: 1e-6,
  learner: createOnlineDescent,
  outputs: ['losses', 'iterate', 'average'],
  compare(createDescent, { d, k, T }, rng) {
    const loss = rng.pick<RelaxedLoss>(['frobenius', 'frobenius', 'spectral']);
    const lines = Array.from({ length: rng.int(1, 4) }, () => drawUnitVector(d, rng));
    const drawPoint = rng.pick([
      () => drawUnitVector(d, rng),
      (t: number) => scaleVector(drawUnitVector(d, rng), t < T / 2 ? 0.4 : 1),
      // On a repeated point the residual's extreme eigenvalues can tie, and the spectral subgradient is then not unique.
      () => (loss === 'spectral' ? drawUnitVector(d, rng) : rng.pick(lines)),
    ]);
    const points = Array.from({ length: T }, (_, t) => drawPoint(t));
    const [actual, expected] = [createDescent, createDenseDescent].map((create) => create(d, { k, loss }));
    const expectedLosses = points.map((x) => {
      const value = computeRelaxedLoss(expected.iterate(), x, loss);
      expected.step(x);
      return value;
    });
    return {
      losses: [points.map((x) => actual.step(x)), expectedLosses],
      iterate: [actual.iterate().to2DArray(), expected.iterate().to2DArray()],
      average: [actual.average().to2DArray(), expected.average().to2DArray()],
    };
  },
  faults: {
    'rescaling in place of the projection': createFaultyDescent({
      project: (D, radius) => D.mul(Math.min(1, radius / computeTraceNorm(D))),
    }),
  },
});
