import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLinkedProject, ROOT, writeFiles } from '../support/project.ts';

const paper = readFileSync(join(ROOT, 'examples/audit/binomial-intervals.ts'), 'utf8');
const FLAGS = '--seed 1 --inline --num-worlds 1000';

test("a user's audit gets verdicts, faults, a page, stored counterexamples and findings", async () => {
  const { directory, runWhp, getResults } = createLinkedProject({ 'paper.ts': paper });
  const readProjectFile = (path) => readFileSync(join(directory, path), 'utf8');
  const results = await getResults(`audit paper.ts ${FLAGS} --faults`);
  expect(results.map(({ verdict, faults }) => [verdict, ...faults.map((fault) => fault.verdict)].join())).toEqual([
    'held,refuted',
    'refuted',
    'held,refuted',
  ]);
  expect(results[1].map.cells.map(({ status }) => status)).toContain('refuted');
  expect(readProjectFile('reports/latest/index.html')).toContain('Textbook confidence intervals');
  expect(globSync('reports/*', { cwd: directory })).toEqual([join('reports', 'latest')]);

  const { code, output } = await runWhp(`audit paper.ts binomial-intervals/wald ${FLAGS} --update`).ended;
  expect([code, output]).toEqual([0, expect.stringContaining('npx whp audit paper.ts binomial-intervals/wald --seed')]);
  const findings = readProjectFile('reports/findings.md');
  expect(findings).toContain('npx whp audit paper.ts binomial-intervals/wald');
  expect(findings).toContain('Rule of three');
  expect(findings).toContain('Its parameters are in the ordinary range.');
  const [storedPath] = /counterexamples\/binomial-intervals\/wald\/[\w-]+\.json/.exec(findings);
  expect((await runWhp(`replay reports/${storedPath}`).ended).code).toBe(0);
  expect(await getResults('list paper.ts binomial-intervals/wald/repaired')).toMatchObject([{ role: 'repaired' }]);
});

test.each([
  ['an uncovered item', ["items: ['Wald", "items: ['Lemma 9', 'Wald"], 'no entry covers "Lemma 9"'],
  ['a misspelled item', ["covers: ['Wald interval'", "covers: ['Wald intervals'"], 'names "Wald intervals"'],
  ['a misspelled variable of the range', ["'n >= 30'", "'N >= 30'"], 'the variables of "N >= 30"'],
])('%s fails the audit before any claim runs', async (_, [original, replacement], message) => {
  const { directory, runWhp } = createLinkedProject({ 'paper.ts': paper.replace(original, replacement) });
  expect(await runWhp('audit paper.ts').ended).toMatchObject({ code: 2, output: expect.stringContaining(message) });
  expect(existsSync(join(directory, 'reports'))).toBe(false);
});

test.each([
  ['My own notes.\n', 'whp did not write it'],
  ['# Findings\n\n<!-- whp-findings other-paper -->\n', 'findings on "other-paper"'],
])('--update does not replace the findings file %j', async (content, message) => {
  const { directory, runWhp } = createLinkedProject({ 'paper.ts': paper, 'reports/findings.md': content });
  const { code, output } = await runWhp('audit paper.ts --update').ended;
  expect([code, output]).toEqual([2, expect.stringContaining(message)]);
  expect(readFileSync(join(directory, 'reports/findings.md'), 'utf8')).toBe(content);
});

test('a finding that is ranked ordinary gets a warning if it holds in the ordinary range', async () => {
  const { runWhp } = createLinkedProject({ 'paper.ts': paper.replace("'n >= 30'", "'n == 17', 'p == 0.5'") });
  const { output } = await runWhp(`audit paper.ts binomial-intervals/wald ${FLAGS}`).ended;
  expect(output).toContain('the finding is "ordinary", but the verdict is held where n == 17 && p == 0.5');
});

test('--where reports a false entry that holds in the region, and rejects an unknown variable', async () => {
  const { runWhp } = createLinkedProject({ 'paper.ts': paper });
  const runWhere = (formula) => runWhp(`audit paper.ts binomial-intervals/wald ${FLAGS} --where ${formula}`).ended;
  expect(await runWhere('n==17&&p==0.5')).toMatchObject({
    code: 0,
    output: expect.stringContaining('all held'),
  });
  expect(await runWhere('m>1')).toMatchObject({ code: 2, output: expect.stringContaining('no variable "m"') });
});

test('neither the findings nor the erratum say that a refuted repair held', async () => {
  const { directory, runWhp } = createLinkedProject({ 'paper.ts': paper.replace('(2 * n))', '(20 * n))') });
  const update = `audit paper.ts binomial-intervals/wald/repaired ${FLAGS} --update`;
  expect(await runWhp(update).ended).toMatchObject({ code: 1, output: expect.stringContaining('not rewritten') });
  expect(existsSync(join(directory, 'reports/findings.md'))).toBe(false);
  const isSaidToHold = async () => (await runWhp('erratum paper.ts').ended).stdout.includes('It held under search');
  expect(await isSaidToHold()).toBe(false);
  writeFiles(directory, { 'paper.ts': paper });
  expect([(await runWhp(update).ended).code, await isSaidToHold()]).toEqual([0, true]);
  writeFiles(directory, { 'paper.ts': paper.replace('(2 * n))', '(7 * n))') });
  expect(await isSaidToHold()).toBe(false);
});

test('the erratum drops the evidence against an entry that held after its measurement was corrected', async () => {
  const { directory, runWhp } = createLinkedProject({ 'paper.ts': paper });
  const update = `audit paper.ts binomial-intervals/wald ${FLAGS} --update`;
  await runWhp(update).ended;
  writeFiles(directory, { 'paper.ts': paper.replace('rng.binomial(n, p) / n', 'p') });
  await runWhp(update).ended;
  const { output } = await runWhp('erratum paper.ts').ended;
  expect([output.includes('statement allows'), output.includes('no confirmed counterexample')]).toEqual([false, true]);
});

test('evidence about other formulas is not shown, and --update measures it again', async () => {
  const { directory, runWhp } = createLinkedProject({ 'paper.ts': paper });
  const update = `audit paper.ts binomial-intervals/wald ${FLAGS} --update`;
  await runWhp(update).ended;
  writeFiles(directory, { 'paper.ts': paper.replace("failure: '0.05'", "failure: '0.04'") });
  const { output } = await runWhp('erratum paper.ts').ended;
  expect([output.includes('statement allows'), output.includes('no confirmed counterexample')]).toEqual([false, true]);
  await runWhp(update).ended;
  expect(readFileSync(join(directory, 'reports/findings.md'), 'utf8')).toContain('the statement allows 0.04');
});

test('the finding of an entry without worlds has its measured rate', async () => {
  const { directory, runWhp } = createLinkedProject({
    'paper.ts': `
import { auditedText, catalogued, probably } from 'whp';
export const text = auditedText({ id: 'coins', title: 'Coins', credit: 'Folklore', reading: 'Literal.', items: [] });
export const coin = catalogued(probably({ id: 'coins/heads', delta: 0.1, trial: (_, rng) => rng.bernoulli(0.5) }), {
  expected: 'refuted', title: 'Heads', role: 'printed', limits: 'None.', finding: { bites: 'ordinary', text: 'It is fair.' },
});`,
  });
  await runWhp(`audit paper.ts ${FLAGS} --update`).ended;
  expect(readFileSync(join(directory, 'reports/findings.md'), 'utf8')).toContain('Failure rate exactly 0.5');
});
