import type { Vector } from '../../../src/learners/linear-algebra/vectors.ts';

export function sumTerms<Item>(items: readonly Item[], term: (item: Item, index: number) => number): number {
  return items.reduce((sum, item, i) => sum + term(item, i), 0);
}

/** Σ_ij σ_i σ_j kernel(x_i, x_j). */
export function sumSignedPairs(
  points: readonly Vector[],
  signs: Vector,
  kernel: (x: Vector, y: Vector) => number,
): number {
  return sumTerms(points, (x, i) => sumTerms(points, (y, j) => signs[i] * signs[j] * kernel(x, y)));
}
