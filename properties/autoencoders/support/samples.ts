import type * as fc from 'fast-check';
import { gen } from '../../../src/index.ts';
import { sumTerms } from './sums.ts';
import {
  createArrayArbitrary,
  createChoiceArbitrary,
  createPointSets,
  isCount,
  isInUnitBall,
  type Points,
  type SizeLimits,
  withFields,
  withRank,
} from './worlds.ts';

/** A sample as distinct points and their multiplicities, with a rank k. */
export type CountedSample = Points & { k: number; counts: number[] };

/** Half of the samples repeat their points, up to 1,000 times each, which reaches large m. */
export function createCountedSamples(
  limits: SizeLimits,
  getMaxRank?: (d: number) => number,
): fc.Arbitrary<CountedSample> {
  return withFields(withRank(createPointSets(limits), getMaxRank), {
    repeated: createChoiceArbitrary([false, true]),
    counts: createArrayArbitrary(gen.logInt(1, 1000), limits.points),
  }).map(({ repeated, counts, ...world }) => ({
    ...world,
    counts: world.points.map((_, i) => (repeated ? counts[i] : 1)),
  }));
}

export function isCountedSample(world: CountedSample): boolean {
  return isInUnitBall(world) && world.points.every((_, i) => isCount(world.counts[i]));
}

export function getSampleSize({ counts }: CountedSample): { m: number } {
  return { m: sumTerms(counts, (count) => count) };
}
