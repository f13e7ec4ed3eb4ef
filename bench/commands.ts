import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import { createTempDirectory, ROOT, type Row } from './harness.ts';

export const WHP = join(ROOT, 'dist/src/cli/main.js');

export interface ProcessRun {
  ms: number;
  stdout: string;
  peakMB: number;
}

/** Makes a process write its peak memory, including threads, to file descriptor 3 on exit. */
const MEMORY_PROBE = `
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS / 1024)));`;

/** Measures the wall-clock time of a Node process from start to exit. The machine should be idle. */
export function measureNodeProcess(args: string[], cwd = ROOT): ProcessRun {
  const probeArgs = ['--import', `data:text/javascript,${encodeURIComponent(MEMORY_PROBE)}`];
  const startTime = performance.now();
  const { status, stdout, stderr, output } = spawnSync(process.execPath, [...probeArgs, ...args], {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`node ${args.join(' ')} exited with ${status}:\n${stderr}`);
  return { ms: performance.now() - startTime, stdout, peakMB: Number(output[3]) };
}

/** The fastest of `roundCount` runs of each command. Runs are interleaved, so that machine load affects all equally. */
export function selectFastestRuns(roundCount: number, commands: (() => ProcessRun)[]): ProcessRun[] {
  const runs = Array.from({ length: roundCount }, () => commands.map((command) => command()));
  return commands.map((_, i) => runs.map((round) => round[i]).sort((a, b) => a.ms - b.ms)[0]);
}

export function formatPeakMemory(ours: ProcessRun, peer: ProcessRun): string {
  return `peak ${Math.round(ours.peakMB)} MB against ${Math.round(peer.peakMB)} MB`;
}

/** Runs `measureRows` in a temporary project that links to the build and has user-claims.ts and user-audit.ts. */
export function* withUserProject(measureRows: (directory: string) => Iterable<Row>): Iterable<Row> {
  using directory = createTempDirectory();
  mkdirSync(join(directory.path, 'node_modules'));
  symlinkSync(ROOT, join(directory.path, 'node_modules/whp'));
  for (const name of ['fast-check', 'vitest']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(directory.path, 'node_modules', name));
  }
  writeFileSync(join(directory.path, 'package.json'), '{ "type": "module" }');
  // vitest would transform a linked package, which then runs slower than an installed one.
  const vitestConfig = 'export default { test: { server: { deps: { external: [/dist.src/] } } } };';
  writeFileSync(join(directory.path, 'vitest.config.ts'), vitestConfig);
  for (const name of ['user-claims.ts', 'user-audit.ts'])
    copyFileSync(join(ROOT, 'bench', name), join(directory.path, name));
  yield* measureRows(directory.path);
}
