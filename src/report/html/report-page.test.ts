import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { parseHTML } from 'linkedom';
import { expect, onTestFinished, test } from 'vitest';
import {
  claimWithMarkup,
  createReport,
  lemma,
  repaired,
  theorem,
  toyText,
} from '../../../test/support/report-fixtures.ts';
import { groupClaims } from '../../catalogue/families.ts';
import { check, checkProofs, cite, derivation, figure } from '../../index.ts';
import { addCounterexample, FORMAT, VERSION } from '../../store/counterexample-store.ts';
import { MAX_PICTURES } from './context.ts';
import { splitAtOperators } from './formula.ts';
import { renderHtmlReport } from './report-page.ts';
import { getAnchorId } from './template/status.ts';

const renderDocument = (report) => parseHTML(renderHtmlReport(report)).document;
const queryTexts = (root, selector) =>
  [...root.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());

const proof = derivation({ proves: theorem, steps: [cite(lemma)], expected: 'unsupported' });
const proofs = await checkProofs([proof], (claim) => check(claim, { seed: 1, numWorlds: 30 }));
const audit = await createReport([theorem, lemma, repaired], { command: 'audit', texts: [toyText], proofs });
const page = renderDocument(audit);

test("the table has a row for each statement, in the text's order, with both verdicts", () => {
  const rows = [...page.querySelectorAll('.overview tbody tr')].map((row) => queryTexts(row, 'th > a, td'));
  expect(rows).toEqual([
    ['Lemma 1', '✗ refuted', '✓ held', ''],
    ['Theorem 2', '✗ refuted', '', ''],
  ]);
});

test('a reading with a repair of its own is the head of a group, and other variants are grouped under the statement', () => {
  const roles = { a: 'printed', 'a/b': 'reading', 'a/b/c': 'repaired', 'a/d/e': 'support', ab: 'support' };
  const groups = groupClaims(Object.entries(roles).map(([id, role]) => ({ claim: { id, entry: { role } } })));
  const ids = groups.map(({ head, variants }) => [head, ...variants].map(({ claim }) => claim.id));
  expect(ids).toEqual([['a', 'a/d/e'], ['a/b', 'a/b/c'], ['ab']]);
});

test('a repair shows only the formulas that changed, with its slack, premise and faults', () => {
  const card = page.getElementById(getAnchorId('claim', repaired.id));
  expect(queryTexts(card, 'del .formula')).toEqual([expect.stringContaining(String.raw`= \sqrt{\delta}`)]);
  expect(queryTexts(card, 'ins .formula')).toEqual([expect.stringContaining(String.raw`= \frac{\delta}{2}`)]);
  expect(queryTexts(card, 'dt')).toEqual(expect.arrayContaining(['The repair', 'Slack', 'Planted faults', 'Replay']));
  expect(card.textContent).toContain('The premise held in 100% of trials');
  expect(card.textContent).toContain('twice δ');
});

test('the chart puts a refuted rate above its δ and a held one below', () => {
  const chart = page.querySelector('.rates .wide');
  const deltas = [...chart.querySelector('[aria-label="rule"]').children].map((line) =>
    Number(line.getAttribute('y1')),
  );
  const positions = [...chart.querySelectorAll('a')].map((link, i) => {
    const y = Number(/,(.*)\)/.exec(link.firstChild.getAttribute('transform'))[1]);
    return `${link.getAttribute('href')} ${y < deltas[i] ? 'above' : 'below'}`;
  });
  expect(positions.sort()).toEqual([
    '#claim:toy/lemma above',
    '#claim:toy/lemma/repaired below',
    '#claim:toy/theorem above',
  ]);
});

test('each mark of the chart has a tooltip with its claim and verdict', () => {
  expect(queryTexts(page, '.rates .wide title')).toContainEqual(
    expect.stringMatching(/^Lemma 1: refuted\nfailure rate/),
  );
});

test('a finding shows its formula beside the repaired one, and defines its symbols', () => {
  const card = page.getElementById(getAnchorId('claim', lemma.id));
  expect(queryTexts(card, '.versions > *')).toEqual([
    expect.stringMatching(/^As printed.*sqrt/),
    expect.stringMatching(/^Repaired.*frac/),
  ]);
  expect(queryTexts(card, '.symbols li').map((text) => text.split(': ')[1])).toEqual([
    'the failure probability',
    'a uniform number',
  ]);
});

test('a finding shows the ordinary counterexample, although it is neither the smallest nor the worst', async () => {
  const store = mkdtempSync(join(tmpdir(), 'whp-'));
  onTestFinished(() => rmSync(store, { recursive: true }));
  for (const [delta, origin] of [
    [0.2, 'constructed'],
    [0.00101, 'search'],
    [0.0999, 'constructed'],
  ])
    addCounterexample(store, 'a', { format: FORMAT, version: VERSION, claim: lemma.id, origin, world: { delta } });
  const result = await check({ ...lemma, domain: () => true }, { store, seed: 1 });
  expect([result.smallest, result.worst, ...result.others].map(({ world }) => world.delta)).toEqual([
    0.2, 0.00101, 0.0999,
  ]);
  const document = renderDocument({ ...audit, checked: [{ ...audit.checked[1], result }] });
  expect(queryTexts(document, '.case')).toEqual([expect.stringMatching(/in the ordinary range\.{ delta: 0\.0999 }/)]);
});

test('the header lists a statement that was expected to hold above the declared findings', () => {
  const checked = audit.checked.map((claimReport) =>
    claimReport.claim === theorem ? { ...claimReport, expected: 'held' } : claimReport,
  );
  const document = renderDocument({ ...audit, checked });
  expect(queryTexts(document, '#false-statements tbody :is(th, td)')).toEqual([
    '✗ refuted',
    'Theorem 2',
    'At ordinary parameters',
    'Lemma 1',
  ]);
});

test.each([
  ['a - b \\le -c', ['a ', '{}- b ', '{}\\le -c']],
  ['\\frac{a + b}{c} + \\left( d - e \\right)', ['\\frac{a + b}{c} ', '{}+ \\left( d - e \\right)']],
  ['\\begin{cases} a & b < c \\end{cases} = d', ['\\begin{cases} a & b < c \\end{cases} ', '{}= d']],
])('%s breaks only at its outer infix operators', (tex, parts) => {
  expect(splitAtOperators(tex)).toEqual(parts);
});

test('the graph marks the refuted lemma under its theorem', () => {
  expect(queryTexts(page, '.tree > li > .node')).toEqual(['Theorem 2△ unsupported ✗ refuted']);
  expect(queryTexts(page, '.tree li li.undermines > .node')).toEqual(['Lemma 1 ✗ refuted']);
});

test("a counterexample's note comes from the evidence, without reading its file", () => {
  const [claimReport] = audit.checked;
  const smallest = { ...claimReport.result.smallest, file: 'missing.json', note: 'Take δ = 0.1.' };
  const checked = [{ ...claimReport, result: { ...claimReport.result, smallest, worst: smallest } }];
  expect(renderDocument({ ...audit, checked }).querySelector('.case').textContent).toContain('Take δ = 0.1.');
});

test('the inlined script is JavaScript without type annotations', () => {
  const { textContent } = page.querySelector('script');
  expect(textContent).toContain('function applyFilters()');
  expect(() => new Script(textContent)).not.toThrow();
});

test('different ids get different anchors', () => {
  const ids = ['a b', 'a-b', 'a~0020b', 'a_b', 'A b', 'a\ud800'];
  expect(new Set(ids.map((id) => getAnchorId('claim', id))).size).toBe(ids.length);
});

test('a figure that throws does not affect the rest of the page', () => {
  const draw = () => {
    throw new Error('draw failed');
  };
  const broken = renderDocument({
    ...audit,
    figures: [figure({ id: 'toy/figure', title: 'Figure 1', caption: '', draw })],
  });
  expect(broken.getElementById('figures').textContent).toContain('could not be drawn: draw failed');
  expect(broken.querySelectorAll('.overview tbody tr')).toHaveLength(2);
});

test('after MAX_PICTURES, a card reports that its picture is omitted', async () => {
  const report = await createReport([claimWithMarkup]);
  const [claimReport] = report.checked;
  const result = { ...claimReport.result, worst: claimReport.result.smallest };
  const checked = Array.from({ length: MAX_PICTURES + 2 }, (_, i) => ({
    ...claimReport,
    result,
    claim: { id: `c${i}` },
  }));
  const source = renderHtmlReport({ ...report, checked });
  expect(source.match(/<figure class="picture">/g)).toHaveLength(MAX_PICTURES);
  expect(source.match(/no room for more pictures/g)).toHaveLength(2);
});
