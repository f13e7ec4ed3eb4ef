import { derivation, weaken } from '../../../src/index.ts';
import { conditionsAreMet } from './theorem-1.proof.ts';
import { theorem2 } from './theorem-2.ts';

/** Citing Theorem 1 would count its δ twice: both bounds follow from the same event. */
export const theorem2Proof = derivation({
  proves: theorem2,
  expected: 'proved',
  steps: [conditionsAreMet, weaken('R_hZ <= eps_max'), weaken('R_h >= eps_min')],
});
