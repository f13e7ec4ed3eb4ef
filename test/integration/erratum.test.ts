import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLinkedProject, ROOT } from '../support/project.ts';

/** Runs `whp erratum` and pdflatex. Returns the text of the PDF without whitespace, and the log. */
async function compileErratum({ directory, runWhp }, args) {
  const { code, stdout, output } = await runWhp(`erratum ${args}`.trim()).ended;
  expect(code, output).toBe(0);
  writeFileSync(join(directory, 'erratum.tex'), stdout);
  const runProgram = (name, ...flags) => execFileSync(name, flags, { cwd: directory, encoding: 'utf8' });
  runProgram('pdflatex', '-interaction=batchmode', '-halt-on-error', '-no-shell-escape', 'erratum.tex');
  return {
    text: runProgram('pdftotext', '-raw', 'erratum.pdf', '-').replace(/\s/g, ''),
    log: readFileSync(join(directory, 'erratum.log'), 'utf8'),
    source: stdout,
    warnings: output.replace(stdout, ''),
  };
}

test("the catalogue's erratum compiles, with every character and within the margins", async () => {
  const { text, log, source, warnings } = await compileErratum(createLinkedProject({}), '');
  expect(warnings).toBe('');
  expect(log).not.toMatch(/Overfull|Missing character/);
  expect(source).not.toContain('[U+');
  expect(text).toMatch(/Theorem3.*Lemma10.*m:4,delta:0\.11.*exactly0\.125.*Equation10/);
  // Readings are not statements of the authors.
  expect(text).not.toMatch(/giventhatthetestpassed|Algorithm1returns/);
});

test('an id selects its entries, without the remarks on the rest of the text', async () => {
  const { stdout } = await createLinkedProject({}).runWhp('erratum feature-learning/lemma-12').ended;
  expect(stdout.match(/(?<=section\*{)[^}]*/g)).toEqual(['False only in corners', 'Lemma 12']);
});

const SPECIAL_TEXT = String.raw`\end{document} 50% #1 $x$ & {a} ^^41 <b> -- [c] \\ \par`;

test("a user's text stays text", async () => {
  const literal = JSON.stringify(`${SPECIAL_TEXT}\n\nErdős ~ "q" 中 \u0007 _`);
  const paper = readFileSync(join(ROOT, 'examples/audit/binomial-intervals.ts'), 'utf8')
    .replace(/\b(title|credit|reading|says|text|note|p): '.*',$/gm, (_, field) => `${field}: ${literal},`)
    .replace(/\bradius\b/g, () => 'rayón_中')
    .replace('fc.record({ n:', () => `fc.record({ label: fc.constant(${literal}), n:`);
  const project = createLinkedProject({ 'paper.ts': paper });
  expect((await project.runWhp('erratum paper.ts').ended).output).toContain('no confirmed counterexample is stored');
  await project.runWhp('audit paper.ts binomial-intervals/wald --seed 1 --inline --num-worlds 300 --update').ended;

  const { text, log } = await compileErratum(project, 'paper.ts');
  expect(log).not.toContain('Missing character');
  // The title, credit, reading, heading, finding, repair's title and note, statement, and one symbol.
  expect(text.split(SPECIAL_TEXT.replace(/\s/g, ''))).toHaveLength(1 + 9);
  expect(text).toContain(`label:${JSON.stringify(SPECIAL_TEXT).replace(/\s/g, '').slice(0, -1)}`);
  expect(text).toContain('[U+4E2D]');
  expect(text.normalize()).toContain(String.raw`\n\nErdős~`);
  expect(text).toContain('Toreproduceit:npxwhpauditpaper.ts');
});
