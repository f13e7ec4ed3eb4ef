import type { AuditedClaim } from '../../src/catalogue/entry.ts';
import { always, amend, auditedText, check, entry, gen, statement } from '../../src/index.ts';
import type { Catalogue } from '../../src/report/findings/catalogue.ts';
import type { ClaimReport, Report } from '../../src/report/report.ts';
import type { StoredFile } from '../../src/store/counterexample-store.ts';

/** Runs `check` on each claim with a small budget, and builds a report from the results. */
export async function createReport(claims: AuditedClaim[], fields: Partial<Report> = {}): Promise<Report> {
  const checked: ClaimReport[] = [];
  for (const claim of claims) {
    const result = await check(claim, { seed: 1, numWorlds: 30, repeats: 20 });
    const expected = claim.entry?.expected ?? 'held';
    checked.push({ claim, result, expected, rerun: `npx whp check --only ${claim.id}`, seconds: 0.25 });
  }
  const defaults = { skipped: [], proofs: [], texts: [], figures: [], interrupted: false };
  return { command: 'check', seed: 1, options: { numWorlds: 30 }, checked, ...defaults, ...fields };
}

/** The input of the findings. `stored` has the contents of each entry's counterexample files, by id. */
export function createCatalogue(claims: AuditedClaim[], stored: Record<string, object[]> = {}, fields = {}): Catalogue {
  const listFiles = (id: string): StoredFile[] =>
    (stored[id] ?? []).map(
      (content, i) => ({ path: `reports/counterexamples/${id}/${i}.json`, content }) as StoredFile,
    );
  return {
    entries: claims.map((claim) => ({ claim, stored: listFiles(claim.id) })),
    texts: [toyText],
    proofs: [],
    isConfirmed: () => true,
    path: 'reports/findings.md',
    formatCommand: (subcommand, id, flags) => [subcommand, id, ...Object.values(flags)].join(' '),
    ...fields,
  };
}

/** Contains special characters of HTML, SVG, XML and Markdown. */
export const MARKUP = '</title></svg><script>window.ran = 1</script><img src="x"> ]]> &amp; | *a* `b` [c](d) @e';

export const claimWithMarkup = always({
  id: `id ${MARKUP}`,
  says: `says ${MARKUP}`,
  worlds: gen.int(1, 3).map((n) => ({ n, text: MARKUP })),
  trial: () => false,
  picture: () => ({
    title: MARKUP,
    x: { label: MARKUP },
    layers: [
      { mark: 'bars', data: [{ x: MARKUP, y: 1, series: MARKUP }] },
      { mark: 'rule', y: 0.5, label: MARKUP },
    ],
  }),
}) as AuditedClaim;

/* A small audited text about a uniform number u. Its lemma has the bound sqrt(δ) where δ is correct. */

const lemmaStatement = statement({
  id: 'toy/lemma',
  says: 'A uniform number is seldom tiny.',
  parameters: ['delta'],
  quantities: { u: ['sample'] },
  premises: ['delta > 0', 'delta < 1'],
  where: { eps_min: 'sqrt(delta)' },
  conclusions: ['u >= eps_min'],
  failure: 'delta',
});

const experiment = {
  worlds: gen.real(0.05, 0.3).map((delta) => ({ delta })),
  measure: (_: unknown, rng: () => number) => ({ u: rng() }),
};
const limits = 'δ from 0.05 to 0.3.';

export const lemma = entry(lemmaStatement, experiment, {
  expected: 'refuted',
  title: 'Lemma 1',
  role: 'printed',
  covers: ['Lemma 1'],
  limits,
  finding: { bites: 'ordinary', text: 'The root is too large.' },
}) as AuditedClaim;

export const repaired = entry(
  amend(lemmaStatement, { id: 'toy/lemma/repaired', where: { eps_min: 'delta / 2' } }),
  experiment,
  {
    expected: 'held',
    title: 'Lemma 1, repaired',
    role: 'repaired',
    limits,
    note: 'Half of δ is safe.',
    faults: { 'twice δ': { where: { eps_min: '2 * delta' } } },
  },
) as AuditedClaim;

export const theorem = entry(
  amend(lemmaStatement, { id: 'toy/theorem', conclusions: ['2 * u >= 2 * eps_min'] }),
  experiment,
  {
    expected: 'refuted',
    title: 'Theorem 2',
    role: 'printed',
    covers: ['Theorem 2'],
    limits,
    finding: { bites: 'corner', text: 'It inherits the root.' },
  },
) as AuditedClaim;

export const toyText = auditedText({
  id: 'toy',
  title: 'A toy text',
  credit: 'Written for the tests',
  reading: 'It was read in a copy.',
  items: ['Lemma 1', 'Theorem 2', 'Equation 3'],
  ordinaryRange: ['delta <= 0.1', 'm >= 10'],
  symbols: { delta: 'the failure probability', u: 'a uniform number', m: 'a sample size' },
  uncovered: { 'Equation 3': 'It is a definition.' },
  remarks: [{ about: 'Section 1', bites: 'transcription', text: 'A bracket is missing.' }],
});
