import { derivation, statement, theorems, unionOver } from '../../../src/index.ts';
import { lemma11, lemma11Statement } from './lemma-11.ts';

/** The solver could derive this within the budget's check, but a query of its own is several times faster. */
const oneHypothesis = statement({
  id: 'feature-learning/lemma-11/one-hypothesis',
  says: 'A hypothesis whose risk p exceeds the bound makes no error with probability at most δ/H.',
  parameters: ['p', ...lemma11Statement.parameters],
  where: lemma11Statement.where,
  premises: [...lemma11Statement.premises, 'p <= 1', 'p > bound'],
  conclusions: ['(1 - p) ** m <= delta / H'],
});

const hypotheses = { index: 'h', from: '1', to: 'H' };
const when = 'risk(h) > bound';

export const lemma11Proof = derivation({
  proves: lemma11,
  expected: 'proved',
  steps: [
    unionOver(hypotheses, oneHypothesis, { with: { p: 'risk(h)' }, when }),
    unionOver({ ...hypotheses, tail: '(H + 1 - h) * (delta / H)' }, theorems.missedEvent, { about: 'errors(h)', when }),
  ],
});
