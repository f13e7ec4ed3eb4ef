import type { Arbitrary } from 'fast-check';
import { createRng } from '../random/rng.ts';
import { generateFromChoices } from './choices.ts';

/** Applies `compute` to a fixed sample of worlds, and omits those in which user code throws: a check reports that. */
export function mapSampledWorlds<T>(
  worlds: Arbitrary<unknown> | undefined,
  sampleSize: number,
  compute: (world: unknown) => T,
): T[] {
  const rng = createRng(0);
  return Array.from({ length: worlds ? sampleSize : 1 }).flatMap(() => {
    try {
      return [compute(worlds && generateFromChoices(worlds, [], rng).value)];
    } catch {
      return [];
    }
  });
}
