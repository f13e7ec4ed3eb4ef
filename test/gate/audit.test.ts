import { expect, test } from 'vitest';
import { listCatalogueFiles } from '../../src/catalogue/catalogue-files.ts';
import { isAuditedText } from '../../src/catalogue/entry.ts';
import { getSeverity, getTextId } from '../../src/catalogue/families.ts';
import { check } from '../../src/index.ts';
import { isProof } from '../../src/proof/check-proofs.ts';
import { matchesExpected } from '../../src/proof/model/result.ts';
import { getOrdinaryCondition } from '../../src/report/findings/ordinary-range.ts';
import { loadClaims, loadExports } from '../../src/runner/module-loader.ts';
import { createLinkedProject } from '../support/project.ts';

const claims = (await loadClaims(listCatalogueFiles())).map(({ value }) => value);
const entries = claims.map(({ id, entry }) => ({ id, ...entry })).filter(({ deepOnly }) => !deepOnly);
const proofIds = (await loadExports(listCatalogueFiles(), isProof)).map(({ value }) => value.id);

const indexById = (items, getValue) => Object.fromEntries(items.map((item) => [item.id, getValue(item)]));

/** The standard error of `whp audit` names each unexpected verdict, so it is the failure message. */
async function runAudit(flags) {
  const { code, stdout, output } = await createLinkedProject({}).runWhp(`audit --json ${flags}`.trim()).ended;
  const report = JSON.parse(stdout);
  expect(code, `seed ${report.seed}\n${output.replace(stdout, '').slice(-3000)}`).toBe(0);
  return report;
}

test('every entry and every proof has its expected verdict, on a fresh seed', async () => {
  expect(entries.length).toBeGreaterThan(100);
  expect(proofIds.length).toBeGreaterThan(10);
  const { results, proofs } = await runAudit('');
  expect(indexById(results, ({ verdict }) => verdict)).toEqual(indexById(entries, ({ expected }) => expected));
  expect(proofs.map(({ id }) => id).sort()).toEqual(proofIds.toSorted());
  expect(proofs.filter(({ verdict, expected }) => !matchesExpected(verdict, expected))).toEqual([]);
  expect(results.filter(({ verdict, slack }) => verdict === 'held' && !slack).map(({ id }) => id)).toEqual([]);
});

const texts = (await loadExports(listCatalogueFiles(), isAuditedText)).map(({ value }) => value);
const corners = claims.filter((claim) => getSeverity(claim) === 'corner');

test.each(corners)('$id is ranked as a corner, and search cannot refute it in the ordinary range', async (claim) => {
  const where = getOrdinaryCondition(
    claim,
    texts.find(({ id }) => id === getTextId(claim)),
  );
  expect(where).toBeDefined();
  expect((await check(claim, { where, seed: 1, numWorlds: 500 })).verdict).toBe('held');
});

// The search can miss a planted fault, so this run is seeded.
test('every entry that holds refutes its planted faults', async () => {
  const heldEntries = entries.filter(({ expected }) => expected === 'held');
  expect(heldEntries.length).toBeGreaterThan(50);
  const heldResults = (await runAudit('--faults --seed 1')).results.filter(({ verdict }) => verdict === 'held');
  expect(indexById(heldResults, ({ faults }) => faults.map(({ verdict }) => verdict))).toEqual(
    indexById(heldEntries, ({ faults }) => Object.keys(faults).map(() => 'refuted')),
  );
});
