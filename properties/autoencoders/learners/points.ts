import type { Rng } from '../../../src/index.ts';
import { normalizeVector } from '../../../src/learners/linear-algebra/vectors.ts';

export function drawNormalVector(d: number, rng: Rng): number[] {
  return Array.from({ length: d }, () => rng.normal());
}

export function drawUnitVector(d: number, rng: Rng): number[] {
  return normalizeVector(drawNormalVector(d, rng));
}
