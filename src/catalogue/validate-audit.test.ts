import { expect, test } from 'vitest';
import { always, auditedText, catalogued } from '../index.ts';
import { validateAudit } from './validate-audit.ts';

const textFields = { id: 'paper', title: 'T', credit: 'C', reading: 'R', items: ['Lemma 1'] };
const finding = { bites: 'corner', text: 'It fails.' };
const entryFields = { expected: 'refuted', title: 'L', role: 'printed', limits: 'None.', covers: ['Lemma 1'], finding };

function validateChangedAudit({ id = 'paper/lemma-1', entry = {}, text = {} }) {
  const claim = catalogued(always({ id, trial: () => false }), { ...entryFields, ...entry });
  validateAudit([claim], [auditedText({ ...textFields, ...text })]);
}

test('an item is accepted if an entry covers it, or if uncovered gives a reason', () => {
  const text = { items: ['Lemma 1', 'Lemma 2'], uncovered: { 'Lemma 2': 'It is a definition.' } };
  expect(() => validateChangedAudit({ text })).not.toThrow();
});

test.each([
  [{ entry: { covers: [] } }, 'no entry covers "Lemma 1"'],
  [{ entry: { covers: ['Lemma 1', 'Lemma 2'] } }, 'covers of "paper/lemma-1" names "Lemma 2"'],
  [{ text: { uncovered: { 'Lemma 2': 'A reason.' } } }, 'uncovered of "paper" names "Lemma 2"'],
  [{ text: { uncovered: { 'Lemma 1': '' } } }, 'uncovered["Lemma 1"] must be a non-empty string'],
  [{ id: 'papers/lemma-1' }, 'no auditedText has the id "papers"'],
  [{ entry: { covers: 'Lemma 1' } }, 'covers must be an array'],
  [{ entry: { expected: 'false' } }, 'expected must be one of held, refuted'],
  [{ entry: { finding: undefined } }, 'finding.bites must be one of'],
  [{ text: { credit: undefined } }, 'credit must be a non-empty string'],
])('%j is rejected', (changes, message) => {
  expect(() => validateChangedAudit(changes)).toThrow(message);
});

test('an audit without a text is rejected', () => {
  expect(() => validateAudit([], [])).toThrow('no auditedText');
});
