import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createCatalogue, lemma, repaired, theorem, toyText } from '../../../test/support/report-fixtures.ts';
import { always, amend, gen } from '../../index.ts';
import { renderFindings } from './findings.ts';
import { FINDINGS_FILE, loadCatalogue, renderFindingsFile } from './findings-file.ts';
import { getOrdinaryCondition } from './ordinary-range.ts';
import { listFindingWarnings } from './warnings.ts';

test('reports/findings.md is current (whp audit ID --update rewrites it)', async () => {
  const committed = readFileSync(FINDINGS_FILE, 'utf8');
  expect(committed).toBe(renderFindingsFile(await loadCatalogue()));
  expect(committed).toContain('not compared with the original');
});

const createStored = (delta, origin, fields = {}) => ({
  origin,
  world: { delta },
  evidence: { trials: 1000, count: 316 },
  ...fields,
});

test('findings are ordered by severity, each with its formulas, symbols and counterexample', () => {
  const evidence = {
    trials: 1000,
    count: 316,
    summary: 'failure rate 0.316 (316 of 1,000 trials; exact 0.3162), against δ = 0.1',
    failingTrial: { relation: 'atLeast', measured: 0.2, bound: 0.316 },
  };
  const stored = { [lemma.id]: [createStored(0.1, 'constructed', { note: 'Take δ = 0.1.', evidence })] };
  const proofs = [
    { id: 'toy/theorem', expected: 'unsupported' },
    { id: repaired.id, expected: 'derived' },
  ];
  const mapped = { ...lemma, entry: { ...lemma.entry, map: { x: 'delta', y: 'u' } } };
  const findings = renderFindings(createCatalogue([theorem, mapped, repaired], stored, { proofs }));
  const expectedOrder = [
    '$`\\delta \\le 0.1`$, $`m \\ge 10`$',
    '## False at ordinary parameters',
    'The root is too large.',
    '**Lemma 1, repaired.** Half of δ is safe. It held under search. A solver checks its derivation, which is conditional',
    '| Then | $`u \\ge \\varepsilon_{\\text{min}}`$ | *the same* |',
    '= \\sqrt{\\delta}`$ | $`\\varepsilon_{\\text{min}} = \\frac{\\delta}{2}`$ |',
    '**Symbols.** $`\\delta`$: the failure probability; $`u`$: a uniform number.\n',
    '(counterexamples/toy/lemma/0.json), constructed.** Take δ = 0.1. Its parameters are in the ordinary range.',
    '{ delta: 0.1 }',
    'exact 0.3162), where the statement allows 0.1. One trial measured 0.2, where at least 0.316 was claimed.',
    '`audit toy/lemma delta <= 0.1 true`',
    '`map toy/lemma delta u`',
    '## False only in corners',
    'It inherits the root.',
    '## Gaps in proofs',
    '**Theorem 2.** The argument rests on a statement that is refuted',
    '## Likely slips',
    'A bracket is missing.',
    '| Lemma 1 | refuted | held | At ordinary parameters |',
    '**Equation 3.** It is a definition.',
  ];
  expect(expectedOrder.filter((text) => !findings.includes(text))).toEqual([]);
  const indices = expectedOrder.map((text) => findings.indexOf(text));
  expect(indices).toEqual(indices.toSorted((a, b) => a - b));
});

test.each([
  ['an ordinary world over a constructed one', [createStored(0.3, 'constructed'), createStored(0.075, 'search')]],
  ['a constructed world over a shorter one', [createStored(0.1, 'search'), createStored(0.075, 'constructed')]],
  ['a confirmed world', [createStored(0.1, 'constructed', { evidence: undefined }), createStored(0.075, 'search')]],
])('a finding prefers %s', (_, stored) => {
  const findings = renderFindings(createCatalogue([lemma], { [lemma.id]: stored }));
  expect(findings.match(/{ delta: .* }/g)).toEqual(['{ delta: 0.075 }']);
  expect(findings).toContain('Failed in 316 of 1,000 trials.');
});

test('a finding states what its quantities are declared to be', () => {
  const quantities = { u: { samples: ['sample'], satisfies: 'u <= 1' } };
  const claim = { ...lemma, statement: amend(lemma.statement, { id: lemma.id, quantities }) };
  expect(renderFindings(createCatalogue([claim]))).toContain('**Given.** u satisfies u \\<= 1.');
});

test('the ordinary range keeps its precedence, and omits δ for a claim that must always hold', () => {
  const text = { ordinaryRange: ['delta >= 0.01', 'n < 2 || n > 5', 'n > 0', 'm > 0'] };
  const claim = always({ id: 'a', worlds: gen.int(0, 9).map((n) => ({ n })), trial: () => true });
  expect(getOrdinaryCondition(claim, text)).toBe('(n < 2 || n > 5) && n > 0');
  expect(getOrdinaryCondition(lemma, text)).toBe('delta >= 0.01');
});

test('the erratum warns of undefined symbols, a missing counterexample, and an unsupported severity', () => {
  const stored = { [lemma.id]: [createStored(0.3, 'search')] };
  const texts = [{ ...toyText, symbols: { delta: 'a probability' } }];
  expect(listFindingWarnings(createCatalogue([lemma, theorem], stored, { texts }))).toEqual([
    'toy/lemma: symbols has no definition of u',
    expect.stringMatching(/^toy\/lemma: .* no stored counterexample is in the ordinary range/),
    'toy/theorem: symbols has no definition of u',
    expect.stringMatching(/^toy\/theorem: no confirmed counterexample/),
  ]);
});

test.each([
  ['search', true],
  ['constructed', false],
])('a corner with an ordinary counterexample of the origin %s is in doubt: %s', (origin, isInDoubt) => {
  const catalogue = createCatalogue([theorem], { [theorem.id]: [createStored(0.075, origin)] });
  expect(renderFindings(catalogue).includes('The rank of this finding is in doubt')).toBe(isInDoubt);
  expect(listFindingWarnings(catalogue).join().includes('"corner", but search found')).toBe(isInDoubt);
});

test.each([
  ['whp.claim', 'No run has confirmed it. A solver'],
  ['whp.derivation', 'It held under search.\n'],
])('a repair is described only as far as a run has confirmed its %s', (unconfirmedTag, expected) => {
  const proofs = [{ tag: 'whp.derivation', id: repaired.id, expected: 'derived' }];
  const catalogue = createCatalogue(
    [lemma, repaired],
    {},
    { proofs, isConfirmed: ({ tag }) => tag !== unconfirmedTag },
  );
  expect(renderFindings(catalogue)).toContain(expected);
  expect(listFindingWarnings(catalogue)).toContainEqual(expect.stringContaining('no run has confirmed it'));
});
