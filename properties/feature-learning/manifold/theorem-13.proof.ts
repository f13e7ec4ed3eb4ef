import { cite, derivation } from '../../../src/index.ts';
import { lemma14Proof } from './lemma-14.proof.ts';
import { printed as lemma14 } from './lemma-14.ts';
import { lemma16RepairedProof } from './lemma-16.proof.ts';
import { printed as lemma16 } from './lemma-16.ts';
import { lemma17Proof } from './lemma-17.proof.ts';
import { printed as lemma17 } from './lemma-17.ts';
import { printed, repaired } from './theorem-13.ts';

/** The printed proof is valid. Its three lemmas are false. */
export const theorem13Proof = derivation({
  proves: printed,
  expected: 'unsupported',
  steps: [cite(lemma14), cite(lemma16), cite(lemma17)],
});

export const theorem13RepairedProof = derivation({
  proves: repaired,
  steps: [cite(lemma14Proof), cite(lemma16RepairedProof), cite(lemma17Proof)],
});
