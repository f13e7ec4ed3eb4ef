import type { Label, WeightedSample } from '../../../oracles/cluster/shapes.ts';
import type { Rng } from '../../../src/index.ts';
import { clampToUnit } from '../../../src/learners/selection/normalize.ts';

export type PointSampler = () => number[];

export const createUniformSampler =
  (n: number, rng: Rng): PointSampler =>
  () =>
    Array.from({ length: n }, () => rng());

/** Exact coordinates, which give duplicates, ties, collinear points and points on the faces of cubes. */
function createLatticeSampler(n: number, rng: Rng): PointSampler {
  const stepCount = 2 ** rng.int(0, 4);
  return () => Array.from({ length: n }, () => rng.int(0, stepCount) / stepCount);
}

function createBlobSampler(n: number, rng: Rng): PointSampler {
  const centres = Array.from({ length: rng.int(1, 5) }, createUniformSampler(n, rng));
  const deviation = 10 ** rng.real(-2.5, -1);
  return () => rng.pick(centres).map((x) => clampToUnit(rng.normal(x, deviation)));
}

/** A distribution on [0, 1]^n: uniform, on a lattice, or in blobs. */
export function createPointSampler(n: number, rng: Rng): PointSampler {
  return rng.pick([createUniformSampler, createLatticeSampler, createBlobSampler])(n, rng);
}

/** Adds coin-flip labels, and positive weights that are exact in binary. A third of the samples have unit weights. */
export function drawWeightedSample(size: number, drawPoint: PointSampler, rng: Rng): WeightedSample {
  const unit = rng.pick([0, 1, 0.25]);
  return {
    points: Array.from({ length: size }, drawPoint),
    weights: Array.from({ length: size }, () => unit * rng.int(1, 8) || 1),
    labels: Array.from({ length: size }, () => rng.int(0, 1) as Label),
  };
}

export function sumWeights({ weights }: Pick<WeightedSample, 'weights'>, isCounted = (_index: number) => true): number {
  return weights.reduce((sum, weight, i) => (isCounted(i) ? sum + weight : sum), 0);
}

export function sumErrorWeights(sample: WeightedSample, classify: (point: number[]) => number): number {
  return sumWeights(sample, (i) => classify(sample.points[i]) !== sample.labels[i]);
}

export function createOneHotCode(length: number, index: number): number[] {
  return Array.from({ length }, (_, i) => Number(i === index));
}

/** For planted faults. `sample` must have the form `{ points, weights }`. */
export function removeWeights(sample: unknown): number[][] {
  return (sample as WeightedSample).points;
}
