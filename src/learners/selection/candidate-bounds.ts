import type { Bound } from './algorithm-1.ts';
import type { Structure } from './dictionary.ts';

/** One learner's bounds to add to the dictionary. `emptyReason` explains an empty list. */
export interface CandidateBounds {
  bounds: Bound<Structure>[];
  emptyReason?: string;
}

/**
 * Returns `bound` with a test that also fails if `checkStructure` returns a reason. A test that passes less often
 * cannot increase the bound's failure probability.
 */
export function addPrecondition(
  bound: Bound<Structure>,
  checkStructure: (structure: Structure) => string | undefined,
): Bound<Structure> {
  return {
    ...bound,
    test(sample) {
      const result = bound.test(sample);
      const reason = result.outcome === 'passed' && result.structure && checkStructure(result.structure);
      return reason ? { outcome: 'failed', reason } : result;
    },
  };
}
