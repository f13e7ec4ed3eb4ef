import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';

const resolvePath = (path) => fileURLToPath(new URL(path, import.meta.url));
const directory = mkdtempSync(join(tmpdir(), 'whp-prove-'));
afterAll(() => rmSync(directory, { recursive: true }));

function runNode(...args) {
  return spawnSync(process.execPath, args, { encoding: 'utf8' });
}

function proveFile(name, body, ...flags) {
  const file = join(directory, `${name}.mts`);
  writeFileSync(
    file,
    `import { assume, cite, claimFrom, derivation, statement } from ${JSON.stringify(resolvePath('../../src/index.ts'))};
    const claim = (id, bound, X) =>
      claimFrom(statement({ id, says: id, quantities: { X: ['s'] }, conclusions: ['X <= ' + bound] }), { measure: () => ({ X }) });
    ${body}`,
  );
  return runNode(resolvePath('../../src/cli/main.ts'), 'prove', file, '--store', join(directory, 'store'), ...flags);
}

test('a valid proof is drawn as a tree, reported, and exits with 0', () => {
  const out = join(directory, 'out');
  const body = `export const lemma = claim('lemma', 1, 1);
    export const proof = derivation({ proves: claim('goal', 2, 1), steps: [cite(lemma)] });`;
  const { status, stdout } = proveFile('valid', body, '--out', out);
  expect(stdout).toMatch(/✓ conditional +goal {2}\(valid, given 1 tested leaf\)[\s\S]*├─ ✓ 1\. cite lemma/);
  expect(status).toBe(0);
  expect(JSON.parse(readFileSync(join(out, 'report.json'), 'utf8')).proofs).toMatchObject([{ verdict: 'conditional' }]);
});

test('a statement that is proved while its exported claim is refuted exits with 1', () => {
  const body = `export const goal = claim('goal', 2, 3);
    export const proof = derivation({ proves: goal.statement, steps: [cite(claim('lemma', 1, 1))] });`;
  const { status, stdout } = proveFile('contradicted', body, '--json');
  expect(JSON.parse(stdout).results).toMatchObject([
    { verdict: 'conditional', monteCarlo: 'refuted', contradicted: true },
  ]);
  expect(status).toBe(1);
});

test('a file without a proof is bad input', () => {
  expect(proveFile('empty', '')).toMatchObject({ status: 2, stderr: expect.stringContaining('exports no proof') });
});

test('importing the library does not load the solver', () => {
  const script = `await import(${JSON.stringify(resolvePath('../../src/index.ts'))});
    const { cache } = (await import('node:module')).createRequire(import.meta.url);
    console.log(Object.keys(cache).filter((path) => path.includes('z3-solver')).length);`;
  expect(runNode('--input-type=module', '--eval', script).stdout.trim()).toBe('0');
});

test.each([
  ['assumed', 'assume(lemma.statement)'],
  ['derived', "cite(derivation({ proves: lemma.statement, steps: [cite(claim('other', 1, 1))] }))"],
  ['retested', 'cite(claimFrom(lemma.statement, { measure: () => ({ X: 0 }) }))'],
])('a statement that an exported claim refutes supports nothing, though it is %s', (name, step) => {
  const body = `export const lemma = claim('lemma', 1, 3);
    export const proof = derivation({ proves: claim('goal', 2, 1).statement, steps: [${step}] });`;
  const { status, stdout } = proveFile(name, body, '--json', '--workers', '1');
  expect(JSON.parse(stdout).results).toMatchObject([{ verdict: 'unsupported' }]);
  expect(status).toBe(1);
});
