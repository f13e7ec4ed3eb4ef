import type { Vector } from '../../src/learners/linear-algebra/vectors.ts';

/** The notes let A be any k × d matrix, so their projectors A⁺A have rank at most k. */
export type RankConstraint = 'at-most' | 'exactly';

/** The largest Tr((I − P) sign·M) over orthogonal projectors P, from M's eigenvalues in increasing order (Ky Fan). */
export function computeMaxResidualTrace(spectrum: Vector, k: number, rank: RankConstraint, sign: 1 | -1 = 1): number {
  const d = spectrum.length;
  let sum = 0;
  for (let i = 0; i < d; i++) {
    const value = sign > 0 ? spectrum[i] : -spectrum[d - 1 - i];
    if (i >= k || (rank === 'at-most' && value > 0)) sum += value;
  }
  return sum;
}
