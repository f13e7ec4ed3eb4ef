import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createLinkedProject, ROOT, spawnProcess } from '../support/project.ts';

const pages = ['README.md', ...globSync('docs/*.md', { cwd: ROOT })];
const readProjectFile = (path) => readFileSync(join(ROOT, path), 'utf8');
const examples = pages.flatMap((page) =>
  [...readProjectFile(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => ({
    name: `${page.replace(/\W/g, '-')}-${index + 1}`,
    code,
  })),
);

/**
 * Replaces each line `console.log(ARGS); // OUTPUT` with an assertion that ARGS print as OUTPUT.
 * In OUTPUT, `…` matches any text and a space matches any whitespace.
 */
function insertOutputAssertions(code) {
  const rewritten = code.replace(/^console\.log\((.*)\); \/\/ (.*)$/gm, (_, args, output) => {
    const pattern = output
      .replace(/[^… ]+/g, RegExp.escape)
      .replaceAll(' ', '\\s+')
      .replaceAll('…', '.*');
    return `expect(formatOutput(${args})).toMatch(/^${pattern}$/s);`;
  });
  if (rewritten.includes('console.log')) throw new Error(`Expected "console.log(…); // OUTPUT" on one line:\n${code}`);
  return `import { format as formatOutput } from 'node:util';\n${rewritten}`;
}

/** Runs each example as one vitest file, in a project that is linked to the built package. */
function runExamples(selectedExamples) {
  const files = selectedExamples.flatMap(({ name, code }) =>
    code.includes("from 'vitest'")
      ? [[`${name}.test.ts`, insertOutputAssertions(code)]]
      : [
          [`${name}.ts`, insertOutputAssertions(code)],
          [`${name}.test.ts`, `test('runs', () => import('./${name}.ts'));`],
        ],
  );
  const { directory } = createLinkedProject(Object.fromEntries(files));
  const vitestPath = join(ROOT, 'node_modules/vitest/vitest.mjs');
  const args = [vitestPath, 'run', '--globals', '--no-isolate', '--testTimeout=100000'];
  return spawnProcess(process.execPath, args, { cwd: directory, env: { NO_COLOR: '1' } }).ended;
}

test("the manual's examples run, and print the outputs in their comments", async () => {
  const { code, output } = await runExamples(examples);
  expect(code, output).toBe(0);
  expect(output).toMatch(new RegExp(`Test Files +${examples.length} passed`));
}, 600_000);

test('an example fails if its comment differs from its output', async () => {
  const comments = {
    correct: '0.333… [ 1, 2 ]',
    'wrong-digit': '0.334… [ 1, 2 ]',
    'missing-start': '[ 1, 2 ]',
    'missing-end': '0.333… [ 1,',
    'missing-ellipsis': '0.333 [ 1, 2 ]',
  };
  const { output } = await runExamples(
    Object.entries(comments).map(([name, comment]) => ({ name, code: `console.log(1 / 3, [1, 2]); // ${comment}` })),
  );
  const failedNames = [...output.matchAll(/FAIL +(\S+)\.test\.ts/g)].map(([, name]) => name);
  expect(failedNames.toSorted()).toEqual(['missing-ellipsis', 'missing-end', 'missing-start', 'wrong-digit']);
  expect(output).toMatch(/Test Files +4 failed \| 1 passed/);
});

test('a console.log without an output comment is rejected', () => {
  expect(() => insertOutputAssertions('console.log(1);')).toThrow('// OUTPUT');
});

test('docs/examples.md links to each example', () => {
  const paths = globSync('examples/{,proofs/}*.ts', { cwd: ROOT, exclude: ['**/*.test.ts'] });
  expect(paths).not.toEqual([]);
  for (const path of paths) expect(readProjectFile('docs/examples.md')).toContain(`(../${path})`);
});

/** The fragments that GitHub gives the headings of a Markdown file. */
function listAnchors(path) {
  const headings = [...readProjectFile(path).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));
}

describe.each([...pages, 'CHANGELOG.md', 'reports/findings.md'])('%s', (page) => {
  test('links only to files that exist', () => {
    const links = readProjectFile(page).matchAll(/\]\((?!https?:|#)([^)#\s]+)/g);
    const targets = [...links].map(([, target]) => decodeURI(target));
    expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  });

  test('links only to headings that exist', () => {
    for (const [link, file, anchor] of readProjectFile(page).matchAll(/\]\(([\w./-]*)#([^)]+)\)/g))
      expect(listAnchors(file ? join(dirname(page), file) : page), link).toContain(anchor);
  });
});
