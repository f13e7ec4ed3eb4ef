import { cite, derivation } from '../../../src/index.ts';
import { repaired as regret } from './theorem-3.3.ts';
import { printed } from './theorem-3.4.ts';
import { comparator, conversion } from './theorem-3.4-parts.ts';

export const theorem34Proof = derivation({
  proves: printed,
  steps: [cite(regret), cite(comparator), cite(conversion)],
});
