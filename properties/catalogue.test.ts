import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeExactMissingMassTail } from '../oracles/missing-mass.ts';
import { CATALOGUE_STORE, listCatalogueFiles } from '../src/catalogue/catalogue-files.ts';
import { validateAudit } from '../src/catalogue/validate-audit.ts';
import { check, probably } from '../src/index.ts';
import { alpha } from '../src/learners/bounds/alpha.ts';
import { loadCatalogue } from '../src/report/findings/findings-file.ts';
import { createOrdinaryPredicate, requireApplicableRanges } from '../src/report/findings/ordinary-range.ts';
import { listFindingWarnings } from '../src/report/findings/warnings.ts';
import { loadClaims, loadExports } from '../src/runner/module-loader.ts';
import { getClaimDirectory, loadCounterexamples, readCounterexample } from '../src/store/counterexample-store.ts';
import { lemma10 } from './feature-learning/support/lemma-10.ts';

const claims = (await loadClaims(listCatalogueFiles())).map(({ value }) => value);
const texts = (await loadExports(listCatalogueFiles(), (value) => value.tag === 'whp.text')).map(({ value }) => value);
const byId = new Map(claims.map((claim) => [claim.id, claim]));

test('each text is in the catalogue, and every claim is an entry of one', () => {
  expect(texts.map(({ id }) => id).sort()).toEqual(['autoencoders', 'feature-learning', 'theorems']);
  const uncatalogued = claims.filter(({ id, entry }) => !entry || !texts.some((text) => id.startsWith(`${text.id}/`)));
  expect(uncatalogued.map(({ id }) => id)).toEqual([]);
});

test('each numbered item is covered by an entry, or listed with a reason', () => {
  expect(() => validateAudit(claims, texts)).not.toThrow();
});

test('each condition of an ordinary range applies to some entry', () => {
  expect(() => requireApplicableRanges(claims, texts)).not.toThrow();
});

test('no two entries have one formal statement and opposite verdicts', () => {
  const getFormalKey = ({ statement: { premises, conclusions, failure, where, declarations } }) =>
    JSON.stringify([
      premises.toSorted(),
      conclusions.toSorted(),
      failure,
      Object.entries(where).toSorted(),
      declarations,
    ]);
  const groups = Map.groupBy(
    claims.filter(({ statement }) => statement),
    getFormalKey,
  );
  const conflicts = [...groups.values()].filter((group) => new Set(group.map(({ entry }) => entry.expected)).size > 1);
  expect(conflicts.map((group) => group.map(({ id }) => id))).toEqual([]);
});

const refuted = claims.filter(({ entry }) => entry.expected === 'refuted');

test.each(claims)('$id generates only worlds in its declared domain', async ({ worlds, domain }) => {
  const sample = await fc.sample(worlds, { seed: 1, numRuns: 100, unbiased: true });
  expect(sample.filter((world) => !domain(world))).toEqual([]);
});

test.each(refuted)(
  '$id has a confirmed stored counterexample, so the audit does not depend on search',
  ({ id, domain }) => {
    const stored = loadCounterexamples(CATALOGUE_STORE, id).map(({ content }) => content);
    expect(stored.length).toBeGreaterThan(0);
    for (const { world, evidence } of stored) expect([domain(world), evidence?.severity > 0]).toEqual([true, true]);
  },
);

test.each(refuted.filter(({ entry }) => entry.role === 'printed'))(
  '$id has a finding and a repair that run by default',
  (claim) => {
    const { id, entry } = claim;
    const repairs = claims.filter((other) => other.id.startsWith(`${id}/`) && other.entry.role === 'repaired');
    expect(entry.finding?.text).toBeTruthy();
    expect([claim, repairs[0]].map((each) => each.entry.deepOnly ?? false)).toEqual([false, false]);
  },
);

const findText = ({ id }) => texts.find((text) => id.startsWith(`${text.id}/`));

test.each(refuted.filter(({ entry }) => entry.finding?.bites === 'ordinary'))(
  '$id is ranked ordinary, and has a stored counterexample in the ordinary range',
  (claim) => {
    const isOrdinary = createOrdinaryPredicate(claim, findText(claim));
    expect(loadCounterexamples(CATALOGUE_STORE, claim.id).map(({ content }) => isOrdinary(content))).toContain(true);
  },
);

test('every finding defines its symbols', async () => {
  expect(listFindingWarnings(await loadCatalogue())).toEqual([]);
});

test('every stored counterexample belongs to an entry that is expected to be refuted', () => {
  const paths = readdirSync(CATALOGUE_STORE, { recursive: true }).filter((path) => path.endsWith('.json'));
  for (const { path, content } of paths.map((path) => readCounterexample(join(CATALOGUE_STORE, path)))) {
    expect([byId.get(content.claim)?.entry.expected, dirname(path)], path).toEqual([
      'refuted',
      getClaimDirectory(CATALOGUE_STORE, content.claim),
    ]);
  }
});

test.each([
  { masses: [0.5, 0.5], m: 4, delta: 0.11 },
  { masses: [1 / 3, 1 / 3, 1 / 3], m: 4, delta: 0.56 },
  { masses: [0.3, 0.3, 0.25, 0.15], m: 9, delta: 0.5 },
])("Lemma 10's measured failure rate agrees with the exact one in %j", async (world) => {
  const exact = computeExactMissingMassTail(world.masses, world.m, alpha(world.masses.length, world.m, world.delta));
  // With the exact rate as δ the interval is narrow. Enumeration can close it, up to rounding.
  const { id, prepare, trial } = lemma10;
  const fixedWorldClaim = probably({ id, worlds: fc.constant(world), delta: exact, prepare, trial });
  const { verdict, worst } = await check(fixedWorldClaim, { seed: 1, tolerance: 0.02 });
  expect(verdict).toBe('held');
  expect(worst.interval).toSatisfy(
    ([low, high]) => low < exact + 1e-12 && exact < high + 1e-12 && high - low < 0.1 * exact,
  );
});
