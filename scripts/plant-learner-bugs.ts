import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempDisposableSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Bug, FRESH_BUGS, KNOWN_BUGS } from './learner-bugs.ts';

/*
 * Usage: node scripts/plant-learner-bugs.ts [TEXT]
 * Plants each bug whose description or file contains TEXT in a temporary copy of the project, and runs `whp audit` there.
 */

const ROOT = join(import.meta.dirname, '..');
const SEED = '1';

interface AuditResult {
  id: string;
  verdict: string;
  expected: string;
}

using copy = mkdtempDisposableSync(join(tmpdir(), 'whp-bugs-'));
for (const path of ['package.json', 'tsconfig.json', 'src', 'properties', 'oracles', 'reports/counterexamples'])
  cpSync(join(ROOT, path), join(copy.path, path), { recursive: true });
symlinkSync(join(ROOT, 'node_modules'), join(copy.path, 'node_modules'), 'junction');

/** The results of `ids` that differ from their expected verdicts. */
function listUnexpectedResults(ids: readonly string[]): AuditResult[] {
  const args = ['src/cli/main.ts', 'audit', ...ids, '--json', '--seed', SEED, '--workers', '1'];
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: copy.path,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (!stdout) throw new Error(`whp audit printed no report:\n${stderr}`);
  return (JSON.parse(stdout).results as AuditResult[]).filter(({ verdict, expected }) => verdict !== expected);
}

function applyBug([description, file, original, replacement]: Bug): Disposable {
  const path = join(copy.path, 'src/learners', file);
  const source = readFileSync(path, 'utf8');
  const parts = source.split(original);
  if (parts.length !== 2) throw new Error(`"${description}" matches ${file} ${parts.length - 1} times; expected once`);
  writeFileSync(path, parts.join(replacement));
  return { [Symbol.dispose]: () => writeFileSync(path, source) };
}

function isCaught(bug: Bug): boolean {
  using _ = applyBug(bug);
  const [description, file] = bug;
  const results = listUnexpectedResults([
    /^(autoencoder|linear-algebra)/.test(file) ? 'autoencoders/learners' : 'feature-learning/learners',
  ]);
  const verdicts = results.map(({ id, verdict }) => `${id.split('/').at(-1)} ${verdict}`);
  console.log(`${results.length > 0 ? 'caught' : 'MISSED'}  ${file}: ${description} (${verdicts.join(', ')})`);
  return results.length > 0;
}

const [filterText = ''] = process.argv.slice(2);
if (listUnexpectedResults(['autoencoders/learners', 'feature-learning/learners']).length > 0)
  throw new Error('the audit has an unexpected verdict with no bug planted');
for (const [name, allBugs] of Object.entries({ known: KNOWN_BUGS, fresh: FRESH_BUGS })) {
  const bugs = allBugs.filter(([description, file]) => `${file}: ${description}`.includes(filterText));
  console.log(`Caught ${bugs.filter(isCaught).length} of ${bugs.length} ${name} bugs.\n`);
}
