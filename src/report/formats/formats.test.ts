import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { DOMParser } from 'linkedom';
import { describe, expect, test } from 'vitest';
import {
  claimWithMarkup,
  createReport,
  lemma,
  repaired,
  theorem,
  toyText,
} from '../../../test/support/report-fixtures.ts';
import { always, calculation, check, checkProofs, cite, derivation, distributedAs, gen } from '../../index.ts';
import { renderJsonReport } from './json-report.ts';
import { renderJunitReport } from './junit.ts';
import { MAX_MARKDOWN_LENGTH, renderMarkdownReport } from './markdown.ts';
import { escapeMarkdown, formatCodeBlock, formatInlineCode } from './markdown-text.ts';

const throwing = always({
  id: 'throws',
  worlds: fc.constant(5n),
  trial: () => {
    throw new Error('bell \u0007 half \ud800');
  },
});
const coin = distributedAs({ id: 'coin', probabilities: { a: 0.5, b: 0.5 }, trial: () => 'a' });
const falseStep = calculation({
  id: 'false-step',
  worlds: gen.int(1, 9),
  lines: [
    ['n', (n) => n],
    ['<=', 'n - 1', (n) => n - 1],
  ],
});

const proofs = await checkProofs(
  [derivation({ proves: theorem, steps: [cite(lemma)], expected: 'unsupported' }), falseStep],
  (claim) => check(claim, { seed: 1, numWorlds: 30 }),
);
const audit = await createReport([lemma, repaired, theorem], {
  command: 'audit',
  texts: [toyText],
  proofs: [proofs[0]],
});
const mixed = await createReport([repaired, lemma, claimWithMarkup, throwing, coin], { proofs, skipped: [theorem] });
mixed.checked[0].faults = { 'twice δ': mixed.checked[0].result };

describe('report.json', () => {
  test('names its format, the run and each verdict', () => {
    const json = JSON.parse(renderJsonReport(audit));
    expect(json).toMatchObject({
      format: 'whp-report',
      version: 1,
      whpVersion: JSON.parse(readFileSync('package.json', 'utf8')).version,
      seed: 1,
      options: { numWorlds: 30 },
      success: true,
      counts: { held: 1, refuted: 2, error: 0 },
      proofs: [{ id: 'toy/theorem', verdict: 'unsupported' }],
    });
    expect(json.results[1]).toMatchObject({ verdict: 'held', expected: 'held', statement: { amends: 'toy/lemma' } });
  });

  test('keeps only the code of a world that JSON cannot represent', () => {
    const { error } = JSON.parse(renderJsonReport(mixed)).results.find(({ id }) => id === 'throws');
    expect(error.code).toBe('5n');
    expect(error).not.toHaveProperty('world');
  });

  test('a missed fault, an unexpected proof and an interruption each set success to false', () => {
    const getSuccess = (changes) => JSON.parse(renderJsonReport({ ...audit, ...changes })).success;
    const changes = [{ checked: [mixed.checked[0]] }, { proofs: mixed.proofs }, { interrupted: true }];
    expect(changes.map(getSuccess)).toEqual([false, false, false]);
  });

  test('has only fields that docs/reports.md documents', () => {
    const docs = readFileSync('docs/reports.md', 'utf8');
    const freeFormFields = ['world', 'where', 'options', 'counterModel'];
    const listFieldNames = (value) =>
      typeof value !== 'object'
        ? []
        : Object.entries(value).flatMap(([name, child]) => [
            ...(Array.isArray(value) ? [] : [name]),
            ...(freeFormFields.includes(name) ? [] : listFieldNames(child)),
          ]);
    const fields = new Set(listFieldNames(JSON.parse(renderJsonReport(mixed))));
    expect(fields.size).toBeGreaterThan(70);
    expect([...fields].filter((name) => !docs.includes(`\`${name}\``))).toEqual([]);
  });
});

describe('junit.xml', () => {
  const parseJunit = (report) => new DOMParser().parseFromString(renderJunitReport(report), 'text/xml');
  const readTotals = (report) =>
    ['tests', 'failures', 'errors', 'skipped'].map((name) =>
      Number(parseJunit(report).documentElement.getAttribute(name)),
    );

  test('an expected refutation passes', () => {
    expect(readTotals(audit)).toEqual([4, 0, 0, 0]);
  });

  test('counts failures, errors and skipped entries separately', () => {
    expect(readTotals(mixed)).toEqual([8, 4, 1, 1]);
    expect(parseJunit(mixed).querySelector('error').parentNode.getAttribute('name')).toBe('throws');
  });

  test('an interrupted run does not pass', () => {
    expect(readTotals({ ...audit, interrupted: true })).toEqual([5, 0, 1, 0]);
  });

  test('contains no character that XML forbids', () => {
    expect(renderJunitReport(mixed)).toContain('bell \\x07 half \uFFFD');
  });
});

describe('report.md', () => {
  test('shows a statement with its printed and its repaired verdict', () => {
    const markdown = renderMarkdownReport(audit);
    expect(markdown).toContain('**Every verdict is as expected.**');
    expect(markdown).toContain('| Lemma 1 | ✗ refuted | ✓ held |');
  });

  test('the formula of --where stays text', () => {
    const markdown = renderMarkdownReport({ ...audit, checked: [], proofs: [], options: { where: 'a*b*c<d' } });
    expect(markdown.split(String.raw`a\*b\*c\<d`)).toHaveLength(3);
  });

  test("lists a user's claims by id, verdict and evidence", () => {
    expect(renderMarkdownReport({ ...mixed, checked: mixed.checked.slice(2) })).toContain(
      '| Claim | Verdict | Evidence |',
    );
  });

  test('fits the comment size limit, and keeps a failure that was checked last', async () => {
    const { checked } = await createReport([always({ id: 'fine', trial: () => true }), coin]);
    const passingReports = Array.from({ length: 2000 }, (_, i) => ({ ...checked[0], claim: { id: `fine-${i}` } }));
    const markdown = renderMarkdownReport({ ...audit, checked: [...passingReports, checked[1]] });
    expect(markdown.length).toBeLessThan(MAX_MARKDOWN_LENGTH + 200);
    expect(markdown).toContain('| `coin` | **✗ refuted** |');
    expect(markdown).toMatch(/Left out for length: 1,\d+ more rows/);
  });

  test.each([
    ['<b>|*a*\n# b', String.raw`\<b\>\|\*a\* \# b`],
    ['m_u and _this_', String.raw`m_u and \_this\_`],
    ['![a](https://b.c)', String.raw`!\[a\](https\://b.c)`],
    ['1. one', String.raw`1\. one`],
    ['@someone', '@&#8203;someone'],
  ])('%j stays text', (text, expected) => {
    expect(escapeMarkdown(text)).toBe(expected);
  });

  test('no run of backticks ends code early', () => {
    expect(formatInlineCode('a`` b')).toBe('``` a`` b ```');
    expect(formatCodeBlock('```\nb')).toBe('````text\n```\nb\n````');
  });
});
