import { requireInteger } from '../../common/validation.ts';
import { createRng, type Rng } from '../../random/rng.ts';
import {
  computeDotProduct,
  computeLinearCombination,
  normalizeVector,
  requireVector,
  scaleVector,
  type Vector,
} from '../linear-algebra/vectors.ts';
import { getPoint, readPoints, type Sample, type WeightedPoints } from '../points.ts';
import { type DescentOptions, OnlineDescent } from './descent.ts';
import { computeTracelessLift, getLiftedSize, lift, requireLiftableDimension, vMax } from './lift.ts';
import { type Autoencoder, fitPca } from './pca.ts';

export interface SpectralOptions extends DescentOptions {
  /** The number of gradient steps. By default the size of the sample, and at least 1,000. */
  steps?: number;
  /** The seed of the training order. 0 by default. */
  seed?: number | string;
}

const MIN_DEFAULT_STEPS = 1000;
/** Bounds the memory of the training order, which has one entry per step. */
const MAX_STEPS = 10_000_000;

/** Learns a map D between lifts by online descent, and factors its average as B A through a code of k numbers. */
export function fitSpectralAutoencoder(sample: Sample, options: SpectralOptions): Autoencoder {
  const points = readLiftablePoints(sample, options?.k);
  const { k, loss, seed = 0, steps = Math.min(Math.max(points.size, MIN_DEFAULT_STEPS), MAX_STEPS) } = options;
  requireInteger('steps', steps, 2, MAX_STEPS);
  const descent = new OnlineDescent(points.dimension, { k, loss });
  for (const i of sampleTrainingOrder(points, steps, createRng(seed)))
    descent.step(normalizeVector(getPoint(points, i)));

  // The best approximation of rank k is D V Vᵀ, where V holds the principal directions of D's rows.
  const rows = descent.average().to2DArray();
  const encoder = fitPca(rows, { k }).components;
  const decoder = encoder.map((v) => rows.map((row) => computeDotProduct(row, v)));
  return createQuadraticAutoencoder(points.dimension, lift, encoder, decoder);
}

/** PCA on the traceless lifts, with the same decoder. No code dimension is used for the identity matrix. */
export function fitTracelessAutoencoder(sample: Sample, options: { k: number }): Autoencoder {
  const points = readLiftablePoints(sample, options?.k);
  const lifts = Array.from(points.weights, (_, i) => computeTracelessLift(normalizeVector(getPoint(points, i))));
  const { components } = fitPca({ points: lifts, weights: points.weights }, options);
  return createQuadraticAutoencoder(points.dimension, computeTracelessLift, components, components);
}

function readLiftablePoints(sample: Sample, k: number): WeightedPoints {
  const points = readPoints(sample);
  requireLiftableDimension(points.dimension);
  requireInteger('k', k, 1, getLiftedSize(points.dimension));
  return points;
}

/** Systematic sampling in proportion to `weights`, shuffled because the descent is biased toward recent points. */
function sampleTrainingOrder({ weights, totalWeight }: WeightedPoints, steps: number, rng: Rng): number[] {
  const order: number[] = [];
  let remainder = rng();
  weights.forEach((weight, i) => {
    for (remainder += (weight / totalWeight) * steps; remainder >= 1; remainder--) order.push(i);
  });
  return rng.shuffle(order);
}

/** The lift loses the sign of x and `vMax` loses its norm, so the last entry of the code stores a signed scale. */
function createQuadraticAutoencoder(
  d: number,
  liftPoint: (x: Vector) => number[],
  encoder: number[][],
  decoder: number[][],
): Autoencoder {
  const k = encoder.length;
  const decodeDirection = (code: Vector): number[] => vMax(normalizeVector(computeLinearCombination(decoder, code)));
  return {
    codeLength: k + 1,
    encode(x) {
      requireVector('x', x, d);
      const z = liftPoint(normalizeVector(x));
      const code = encoder.map((row) => computeDotProduct(row, z));
      return [...code, computeDotProduct(x, decodeDirection(code))];
    },
    decode(code) {
      requireVector('code', code, k + 1);
      return scaleVector(decodeDirection(code), code[k]);
    },
  };
}
