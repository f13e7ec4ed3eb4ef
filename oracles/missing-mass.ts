import { isAtMostWithinTolerance } from '../src/formula/compare.ts';

/** The inclusion-exclusion sum over k bins has 2^k alternating terms. It is fast and accurate up to this k. */
export const MAX_EXACT_BINS = 10;

/** The probability that the total mass of the bins that are empty after m draws exceeds `bound`. */
export function computeExactMissingMassTail(masses: readonly number[], m: number, bound: number): number {
  const subsetCount = 2 ** masses.length;
  const subsetMasses = new Float64Array(subsetCount);
  for (let subset = 1; subset < subsetCount; subset++)
    subsetMasses[subset] = subsetMasses[subset & (subset - 1)] + masses[31 - Math.clz32(subset & -subset)];
  // From P(these bins are empty) to P(exactly these bins are empty), by inclusion and exclusion.
  const emptyProbabilities = subsetMasses.map((mass) => Math.max(0, 1 - mass) ** m);
  for (let bin = 1; bin < subsetCount; bin *= 2) {
    for (let subset = 0; subset < subsetCount; subset++)
      if (!(subset & bin)) emptyProbabilities[subset] -= emptyProbabilities[subset | bin];
  }
  const tail = emptyProbabilities.reduce(
    (sum, probability, subset) => (isAtMostWithinTolerance(subsetMasses[subset], bound) ? sum : sum + probability),
    0,
  );
  return tail < 1e-12 ? 0 : Math.min(1, tail);
}
