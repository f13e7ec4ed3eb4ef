import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLinkedProject, spawnProcess, writeFiles } from '../support/project.ts';

const IMPORTS =
  "import * as fc from 'fast-check';\nimport { always, atLeast, catalogued, gen, probably } from 'whp';\n";
const createRampSource = (id, maxRate) =>
  `probably({ id: ${JSON.stringify(id)}, says: 'It seldom fails.', worlds: fc.record({ p: gen.real(0, ${maxRate}) }), delta: 0.05,
    trial: ({ p }: { p: number }, rng) => atLeast(rng(), p), options: { numWorlds: 1000 } })`;
const CLAIMS = {
  'claims.ts': `${IMPORTS}export const good = ${createRampSource('good', 0.02)};\nexport const bad = [${createRampSource('bad', 0.9)}];`,
};

test('a refutation shows the claim, the world, the rate beside δ and how to run it again', async () => {
  const { code, output } = await createLinkedProject(CLAIMS).runWhp('check claims.ts --seed 1').ended;
  expect(code).toBe(1);
  expect(output).toMatch(
    /refuted bad.*It seldom fails\..*\{ p: 0\.\d \}.*99% interval.*δ = 0\.05.*--only bad --seed 1/s,
  );
  expect(output).toContain('bad: expected held, but the verdict is refuted');
  expect(output).not.toMatch(/\r|searching,/);
});

test('the printed command repeats the result, even if the id contains shell syntax', async () => {
  const project = createLinkedProject({
    'claims.ts': `${IMPORTS}export default ${createRampSource("it's $(touch made) `touch made`", 0.9)};`,
  });
  const [first] = await project.getResults('check claims.ts');
  const line = `${first.rerun.replace('npx whp', 'node node_modules/whp/dist/src/cli/main.js')} --json`;
  const { stdout } = await spawnProcess('sh', ['-c', line], { cwd: project.directory }).ended;
  expect(JSON.parse(stdout).results).toEqual([first]);
  expect(existsSync(join(project.directory, 'made'))).toBe(false);
});

test('replay confirms a stored counterexample, until the claim is fixed', async () => {
  const { directory, runWhp, getResults } = createLinkedProject(CLAIMS);
  const [{ smallest }] = await getResults('check claims.ts --only bad');
  expect(await runWhp(`replay ${smallest.file}`).ended).toMatchObject({
    code: 0,
    output: expect.stringMatching(/one trial measured/),
  });
  writeFiles(directory, { 'claims.ts': `${IMPORTS}export const bad = ${createRampSource('bad', 0.02)};` });
  expect((await runWhp(`replay ${smallest.file}`).ended).code).toBe(1);
});

test('--json gives one object, even if trials print or a world is a bigint', async () => {
  const claim = "always({ id: 'big', worlds: fc.bigInt(0n, 99n), trial: (n) => (console.log('noise'), n < 7n) })";
  const [{ smallest }] = await createLinkedProject({
    'claims.js': `${IMPORTS}console.log('noise');\nexport const big = ${claim};`,
  }).getResults('check claims.js');
  expect(smallest.code).toBe('7n');
  expect(smallest).not.toHaveProperty('world');
});

test('an entry fails the gate when it holds and was expected to be refuted', async () => {
  const entry = `catalogued(${createRampSource('known', 0.02)}, { expected: 'refuted', title: 'Known', role: 'printed', limits: '' })`;
  const { code, output } = await createLinkedProject({ 'claims.ts': `${IMPORTS}export default ${entry};` }).runWhp(
    'check claims.ts',
  ).ended;
  expect([code, output]).toEqual([1, expect.stringContaining('known: expected refuted, but the verdict is held')]);
});

test('audit finds a counterexample to Lemma 10 by itself, and stores nothing without --update', async () => {
  const { directory, getResults } = createLinkedProject({});
  const listStoredFiles = () =>
    readdirSync(join(directory, 'node_modules/whp/reports/counterexamples/feature-learning/lemma-10'));
  const before = listStoredFiles();
  const [printed] = await getResults('audit feature-learning/lemma-10 --fresh --seed 1');
  expect(printed).toMatchObject({
    id: 'feature-learning/lemma-10',
    verdict: 'refuted',
    expected: 'refuted',
    smallest: { origin: 'search' },
  });
  expect(printed.smallest.exact).toBeGreaterThan(printed.smallest.world.delta);
  expect(listStoredFiles()).toEqual(before);
});

test('list shows an id and its descendants, and no other id with the same prefix', async () => {
  const ids = (await createLinkedProject({}).getResults('list feature-learning/theorem-1')).map(({ id }) => id);
  expect(ids).toContain('feature-learning/theorem-1/conditional');
  expect(ids).not.toContain('feature-learning/theorem-13');
});

test.each([
  ['check none.ts', /none\.ts exports no claim/],
  ['check *.missing.ts', /no file matches the pattern \*\.missing\.ts/],
  ['check missing.ts', /missing\.ts: there is no such file/],
  [
    'check default-import.ts',
    /default-import\.ts failed to load: fast-check 5 .* with "import \* as fc from 'fast-check'"/,
  ],
  ['check indirect.js', /indirect\.js failed to load: fast-check 5 has no default export.*files that it imports/],
  ['check default-import.cts', /reading 'record'.*fast-check 5 has no default export/],
  ['check unrelated.ts', /failed to load: Cannot read properties of undefined \(reading 'missing'\)\n$/],
  ['check twice.ts', /the id "good" is used twice/],
  ['check delta.ts', /delta must be a number in \[0, 1\]; got 1\.5/],
  ['check claims.ts --only god', /unknown id "god" \(nearest: good/],
  ['check claims.ts --only good --store damaged', /damaged.good.x\.json/],
  ['check claims.ts --miss 2', /miss must be above 0 and below 1; got 2/],
  ['check claims.ts --time-limit soon', /--time-limit.*soon/],
  ['audit lemma-10', /unknown id "lemma-10" \(nearest: feature-learning\/lemma-10/],
  ['audit --sede 1', /unknown option '--sede'/],
  ['replay claims.ts', /invalid counterexample file claims\.ts/],
])('whp %s exits with 2 and names the cause', async (line, message) => {
  const { runWhp } = createLinkedProject({
    ...CLAIMS,
    'none.ts': 'export const x = 1;',
    'default-import.ts': CLAIMS['claims.ts'].replace('* as fc', 'fc'),
    'default-import.cts': CLAIMS['claims.ts'].replace('* as fc', 'fc'),
    'unrelated.ts': 'export const x = undefined.missing;',
    'indirect.js': "export * from './default-import.ts';",
    'twice.ts': `${IMPORTS}export default [${createRampSource('good', 0.01)}, ${createRampSource('good', 0.02)}];`,
    'delta.ts': `${IMPORTS}export default probably({ id: 'x', delta: 1.5, trial: () => true });`,
    'damaged/good/x.json': '{',
  });
  expect(await runWhp(line).ended).toMatchObject({ code: 2, stdout: '', output: expect.stringMatching(message) });
});
