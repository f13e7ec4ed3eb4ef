import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export function writeFiles(directory, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
}

/** Creates a directory outside the checkout, and removes it when the test ends. */
export function createTempDirectory(files = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'whp-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  writeFiles(directory, files);
  return directory;
}

/** Starts a program, and kills it when the test ends. `output` grows as it prints. */
export function spawnProcess(command, args, { cwd, env } = {}) {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const running = { child, stdout: '', output: '' };
  child.stdout.on('data', (text) => (running.stdout += text));
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (running.output += text));
  running.ended = once(child, 'close').then(([code]) => ({ code, stdout: running.stdout, output: running.output }));
  onTestFinished(() => void child.kill('SIGKILL'));
  return running;
}

/** A loopback port that was free a moment ago. */
export async function findUnusedPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A user's project that is linked to the built checkout. */
export function createLinkedProject(files) {
  const directory = createTempDirectory({ 'package.json': '{ "type": "module" }', ...files });
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(ROOT, join(directory, 'node_modules/whp'));
  symlinkSync(join(ROOT, 'node_modules/fast-check'), join(directory, 'node_modules/fast-check'));
  const runWhp = (commandLine, env) =>
    spawnProcess(process.execPath, [join(ROOT, 'dist/src/cli/main.js'), ...commandLine.split(' ')], {
      cwd: directory,
      env,
    });
  /** The results of a run under `--json`. */
  async function getResults(commandLine, env) {
    const { stdout, output } = await runWhp(`${commandLine} --json`, env).ended;
    if (stdout === '') throw new Error(output);
    return JSON.parse(stdout).results;
  }
  return { directory, runWhp, getResults };
}
