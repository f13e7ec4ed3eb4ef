import { cite, derivation, theorems } from '../../../src/index.ts';
import { lemma12Repaired } from './lemma-12.ts';

export const lemma12Proof = derivation({
  proves: lemma12Repaired,
  expected: 'proved',
  steps: [cite(theorems.vcBound)],
});
