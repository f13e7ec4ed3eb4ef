import * as fc from 'fast-check';
import { gen } from '../../../src/index.ts';

/** δ from 10⁻⁹ to `max`. Over half of the draws are above 0.01, where a small sample already gives an informative bound. */
export function createDeltaArbitrary(max: number): fc.Arbitrary<number> {
  return fc.oneof(gen.logReal(0.01, max), gen.logReal(1e-9, max));
}
