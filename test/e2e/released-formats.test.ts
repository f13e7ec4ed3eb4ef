import { cpSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLinkedProject, ROOT } from '../support/project.ts';

const FIXTURE_DIRECTORY = join(ROOT, 'test/fixtures/0.1.0');
const CHECK_COMMAND = 'check claims.ts --seed 2 --store counterexamples --out .';

const readReport = (directory) => JSON.parse(readFileSync(join(directory, 'report.json'), 'utf8'));
const releasedReport = readReport(FIXTURE_DIRECTORY);

const listStoredFiles = (id) => globSync(`counterexamples/${id}/*.json`, { cwd: FIXTURE_DIRECTORY });

function createFixtureProject() {
  const project = createLinkedProject({});
  cpSync(FIXTURE_DIRECTORY, project.directory, { recursive: true });
  return project;
}

/** Lists `path: type` for each field. The fields of a `world` are the user's, and no part of the format. */
function listFieldTypes(value, path = '') {
  if (typeof value !== 'object' || value === null || path.endsWith('.world')) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, field]) =>
    listFieldTypes(field, Array.isArray(value) ? `${path}[]` : `${path}.${name}`),
  );
}

// The choices of `json-value/without-domain` give another value under fast-check 5 than under version 4.
test('the counterexample files of 0.1.0 refute their claims without a search, and are not modified', async () => {
  const { directory, getResults } = createFixtureProject();
  const results = await getResults(CHECK_COMMAND);
  expect(results).toHaveLength(16);
  for (const released of releasedReport.results) {
    const result = results.find(({ id }) => id === released.id);
    const files = listStoredFiles(released.id);
    // A search would explore more worlds than there are files.
    expect(result, released.id).toMatchObject({
      verdict: 'refuted',
      notes: [],
      worlds: { explored: files.length },
      smallest: { file: released.smallest.file, code: released.smallest.code },
      worst: { file: released.worst.file, code: released.worst.code },
    });
    for (const file of files) {
      expect(readFileSync(join(directory, file))).toEqual(readFileSync(join(FIXTURE_DIRECTORY, file)));
    }
  }
});

test('a run replaces the report.json of 0.1.0, and keeps the name and type of each field', async () => {
  const { directory, getResults } = createFixtureProject();
  await getResults(CHECK_COMMAND);
  const report = readReport(directory);
  expect(report).toMatchObject({ format: 'whp-report', version: 1, seed: 2, counts: releasedReport.counts });
  const releasedFields = new Set(listFieldTypes(releasedReport));
  expect(releasedFields.size).toBeGreaterThan(60);
  expect([...releasedFields.difference(new Set(listFieldTypes(report)))]).toEqual([]);
});
