import type { Features, Scalar } from './features.ts';

/** 0 for a draw from the baseline, and 1 for one from the candidate. */
export type Side = 0 | 1;

export interface Sample {
  side: Side;
  features: Features;
}

/**
 * Samples in parallel arrays, with a sole feature in place of its array. Search keeps thousands of samples for each
 * world, and as objects they would cost a quarter of a check in garbage collection.
 */
export interface PackedSamples {
  sides: Side[];
  outputs: (Features | Scalar | null)[];
}

export function appendSample({ sides, outputs }: PackedSamples, { side, features }: Sample): void {
  sides.push(side);
  outputs.push(features.length === 1 ? features[0] : features);
}

export function concatSamples(first: PackedSamples, second: PackedSamples, maxCount: number): PackedSamples {
  const addedCount = maxCount - first.sides.length;
  if (addedCount === 0) return first;
  return {
    sides: first.sides.concat(second.sides.slice(0, addedCount)),
    outputs: first.outputs.concat(second.outputs.slice(0, addedCount)),
  };
}

export function unpackSamples({ sides, outputs }: PackedSamples): Sample[] {
  return outputs.map((output, index) => ({ side: sides[index], features: Array.isArray(output) ? output : [output] }));
}
