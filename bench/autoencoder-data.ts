import { computeLinearCombination, normalizeVector } from '../src/learners/linear-algebra/vectors.ts';
import type { Rng } from '../src/random/rng.ts';

/** Creates a sampler for a distribution of unit vectors in `d` dimensions. */
export type Shape = (d: number, rng: Rng) => () => number[];

const drawNormals = (d: number, rng: Rng): number[] => Array.from({ length: d }, () => rng.normal());

function drawCirclePoint(rng: Rng): number[] {
  return normalizeVector(drawNormals(2, rng));
}

export const sphere: Shape = (d, rng) => () => normalizeVector(drawNormals(d, rng));

export const axes: Shape = (d, rng) => () => {
  const axis = rng.int(0, d - 1);
  return Array.from({ length: d }, (_, i) => (i === axis ? 1 : 0));
};

export function createLineShape(lineCount: number): Shape {
  return (d, rng) => {
    const directions = Array.from({ length: lineCount }, sphere(d, rng));
    return () => rng.pick(directions);
  };
}

export const cone: Shape = (_, rng) => () => normalizeVector([1, ...drawCirclePoint(rng)]);

export const torus: Shape = (_, rng) => () => normalizeVector([...drawCirclePoint(rng), ...drawCirclePoint(rng)]);

/** The rational normal curve of degree d − 1. For d = 4 it is the twisted cubic. */
export const curve: Shape = (d, rng) => () => {
  const [cos, sin] = drawCirclePoint(rng);
  const point: number[] = [];
  for (let i = 0, binomialCoefficient = 1; i < d; binomialCoefficient *= (d - 1 - i) / (i + 1), i++) {
    point.push(Math.sqrt(binomialCoefficient) * cos ** (d - 1 - i) * sin ** i);
  }
  return point;
};

export function addNoise(shape: Shape, deviation: number): Shape {
  return (d, rng) => {
    const draw = shape(d, rng);
    return () => normalizeVector(computeLinearCombination([draw(), drawNormals(d, rng)], [1, deviation]));
  };
}
