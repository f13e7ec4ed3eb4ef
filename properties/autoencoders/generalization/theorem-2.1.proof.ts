import { cite, derivation } from '../../../src/index.ts';
import { printed, rankK } from './theorem-2.1.ts';
import { concentration, sampleMinimiser, supremum } from './theorem-2.1-parts.ts';
import { expected as rademacher } from './theorem-2.7.ts';

export const rankKProof = derivation({
  proves: rankK,
  steps: [cite(supremum), cite(sampleMinimiser), cite(concentration), cite(rademacher)],
});

export const theorem21Proof = derivation({ proves: printed, steps: [cite(rankKProof)] });
