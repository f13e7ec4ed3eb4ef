import { cite, derivation, weaken } from '../../../src/index.ts';
import { alphaIsDefined } from '../support/facts.ts';
import { lemma4Proof } from './lemma-4.proof.ts';
import { lemma4 } from './lemma-4.ts';
import { lemma6, lemma6Repaired } from './lemma-6.ts';
import { lemma7Proof, twoClusters } from './lemma-7.proof.ts';
import { lemma9Proof } from './lemma-9.proof.ts';
import { lemma9 } from './lemma-9.ts';
import { theorem3, theorem3Repaired } from './theorem-3.ts';
import { clusterRisk } from './theorem-3-readings.ts';

/** Supplement E.2. Lemma 7 gives α at m_l, and the theorem's ε_max asks for it at m_u. */
export const theorem3Proof = derivation({
  proves: theorem3,
  expected: 'rejected',
  steps: [
    cite(lemma4),
    cite(lemma6),
    cite(twoClusters),
    cite(alphaIsDefined, { with: { k: 'k + 1', m: 'm_l', delta: 'delta / 3' } }),
    cite(lemma7Proof),
    weaken('R_hZ <= eps_max'),
    cite(lemma9),
  ],
});

export const clusterRiskProof = derivation({
  proves: clusterRisk,
  steps: [cite(lemma4Proof), cite(lemma6Repaired), cite(lemma7Proof)],
});

export const theorem3RepairedProof = derivation({
  proves: theorem3Repaired,
  steps: [cite(clusterRiskProof), cite(lemma9Proof)],
});
