import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findUnusedPort, ROOT, writeFiles } from '../support/project.ts';

const INSTALL_TIMEOUT = 600_000;

const base = mkdtempSync(join(tmpdir(), 'whp-packaging-'));
const source = join(base, 'source');
afterAll(() => rmSync(base, { recursive: true, force: true }));

/** Without what `npm run` and vitest add, a child would still find the checkout's programs and project. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(VITEST|npm_config_local_prefix)/.test(name)),
  ),
  PATH: process.env.PATH.split(':')
    .filter((directory) => !directory.includes('node_modules'))
    .join(':'),
  NO_COLOR: '1',
};

const runCommand = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const CLAIMS = `
import * as fc from 'fast-check';
import { atMost, gen, probably } from 'whp';

const bound = (id: string, scale: number) => probably({
  id,
  worlds: fc.record({ p: gen.real(0, 1), n: gen.int(1, 500) }),
  delta: 0.05,
  trial: ({ p, n }, rng) => atMost(rng.binomial(n, p) / n - p, scale * Math.sqrt(Math.log(20) / (2 * n))),
  options: { numWorlds: 300 },
});
export const sound = bound('sound', 1);
export const halved = bound('halved', 0.3);
`;

const MATCHERS = `
import { expect, test } from 'vitest';
import 'whp/vitest';
import { halved, sound } from './claims.js';

test('holds', () => expect(sound).toHold({ seed: 1 }), 60_000);
test('is refuted', () => expect(halved).toBeRefuted({ seed: 1 }), 60_000);
test.fails('does not hold', () => expect(halved).toHold({ seed: 1 }), 60_000);
`;

const NODE_TEST = `
import assert from 'node:assert';
import { test } from 'node:test';
import { always, assertClaim, catchAssertions, gen } from 'whp';

const createClaim = (id, max) =>
  always({ id, worlds: gen.int(0, max), trial: catchAssertions((n) => assert.ok(n < 7, n + ' is too large')) });
test('a true claim', () => assertClaim(createClaim('true', 6)));
test('a false claim', () => assertClaim(createClaim('false', 20)));
`;

/** Each expected error would be missing if a type had decayed to `any`. */
const TYPES = `
import { expect } from 'vitest';
import { check, type Verdict } from 'whp';
import { alpha } from 'whp/learners';
import 'whp/vitest';
import { sound } from './claims.js';

const result = await check(sound);
export const typed: [Verdict, number | undefined, number] = [result.verdict, result.worst?.world.p, alpha(2, 10, 0.1)];
// @ts-expect-error
result.worst?.world.q;
// @ts-expect-error
alpha('2', 10, 0.1);
// @ts-expect-error
await expect(sound).toHold({ seed: 'one' });
// @ts-expect-error
await expect(42).toHold();
// @ts-expect-error
await expect(sound).toBeProved();
await expect(sound).toHold({ seed: 1 });
`;

/** Prints every module that the program imports. */
const IMPORT_LOGGER = `
import { registerHooks } from 'node:module';
registerHooks({ load: (url, context, nextLoad) => (console.log(url), nextLoad(url, context)) });
`;

// A copy, because packing rebuilds dist/, and because git would otherwise install the last commit and not this tree.
beforeAll(() => {
  const files = runCommand(ROOT, 'git', 'ls-files', '-coz', '--exclude-standard').split('\0').filter(Boolean);
  for (const file of files) if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(source, file));
  runCommand(source, 'git', 'init');
  runCommand(source, 'git', 'add', '.');
  runCommand(
    source,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@localhost',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Copy',
  );
});

function packTarball() {
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
  runCommand(source, 'npm', 'pack', '--pack-destination', base);
  return join(
    base,
    readdirSync(base).find((name) => name.endsWith('.tgz')),
  );
}

describe.each([
  ['tarball', packTarball],
  ['git URL', () => `git+${pathToFileURL(source)}`],
])('installed from a %s', (name, getSpecifier) => {
  // The space in the directory's name is on purpose.
  const project = join(base, `my ${name}`);
  const install = (...packages) => runCommand(project, 'npm', 'install', '--no-audit', ...packages);
  const npx = (line) => spawnSync('npx', ['--no', ...line.split(' ')], { cwd: project, env, encoding: 'utf8' });
  const setType = (type) => runCommand(project, 'npm', 'pkg', ...(type ? ['set', `type=${type}`] : ['delete', 'type']));

  function getVerdicts(line, status) {
    const child = npx(`-- whp ${line} --seed 1 --json`);
    expect(child.status, child.stderr).toBe(status);
    return Object.fromEntries(JSON.parse(child.stdout).results.map(({ id, verdict }) => [id, verdict]));
  }

  beforeAll(() => {
    mkdirSync(project);
    writeFiles(project, { 'package.json': '{}', 'claims.ts': CLAIMS, 'log-imports.mjs': IMPORT_LOGGER });
    install(getSpecifier(), 'fast-check@latest');
  }, INSTALL_TIMEOUT);

  it('audits with the shipped counterexamples, and writes its report in the project', () => {
    expect(getVerdicts('audit feature-learning/lemma-10 --workers 2', 0)).toMatchObject({
      'feature-learning/lemma-10': 'refuted',
      'feature-learning/lemma-10/repaired': 'held',
    });
    expect(readFileSync(join(project, 'reports/latest/report.md'), 'utf8')).toContain('Lemma 10');
    expect(readdirSync(join(project, 'node_modules/whp/reports/counterexamples'))).toContain('feature-learning');
  });

  it.each([undefined, 'module'])('checks a TypeScript file where "type" is %s', (type) => {
    setType(type);
    expect(getVerdicts('check claims.ts --fresh', 1)).toEqual({ sound: 'held', halved: 'refuted' });
  });

  it('passes a true claim and fails a false one under node:test', () => {
    writeFiles(project, { 'node-test.mjs': NODE_TEST });
    const args = ['--test', '--test-reporter=tap', 'node-test.mjs'];
    const { status, stdout } = spawnSync(process.execPath, args, { cwd: project, env, encoding: 'utf8' });
    expect(stdout).toMatch(/^ok 1 - a true claim.*^not ok 2 - a false claim.*7 is too large/ms);
    expect(status).toBe(1);
  });

  it('imports no solver, plotting, thread or queue code with the library, and only commander with --help', () => {
    const listImportedPackages = (...args) => {
      const urls = runCommand(project, process.execPath, '--import', './log-imports.mjs', ...args);
      return [...new Set([...urls.matchAll(/^file:.*node_modules\/([^/]+)/gm)].map(([, found]) => found))].sort();
    };
    const library = listImportedPackages('--input-type=module', '-e', "import 'whp'");
    expect(library).toEqual(['acorn', 'fast-check', 'pure-rand', 'whp']);
    expect(listImportedPackages('node_modules/whp/dist/src/cli/main.js', '--help')).toEqual(['commander', 'whp']);
  });

  it('names the optional packages that a queue needs', async () => {
    const { status, stderr } = npx(`-- whp check claims.ts --queue redis://127.0.0.1:${await findUnusedPort()}`);
    expect(stderr).toContain('npm install bullmq ioredis');
    expect(status).toBe(2);
  });

  describe('with the latest vitest and TypeScript', () => {
    beforeAll(() => {
      writeFiles(project, { 'claims.test.ts': MATCHERS, 'types.ts': TYPES });
      setType('module');
      install('vitest@latest', 'typescript@latest', '@types/node@latest');
    }, INSTALL_TIMEOUT);

    it('has working matchers', () => {
      const { status, stdout, stderr } = npx('vitest run');
      expect(status, stdout + stderr).toBe(0);
      expect(stdout).toContain('2 passed');
    });

    it.each(['--module nodenext', '--module esnext --moduleResolution bundler'])('type-checks with %s', (flags) => {
      const { status, stdout } = npx(`-- tsc types.ts --noEmit --strict --skipLibCheck false --target esnext ${flags}`);
      expect(status, stdout).toBe(0);
    });
  });
});
