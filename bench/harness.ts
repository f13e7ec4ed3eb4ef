import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The repository root, relative to dist/bench/. */
export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A built checkout of an earlier release, which some suites take as their peer. */
export const BASELINE_DIRECTORY = process.env.WHP_BASELINE;

/** One line of the table. A suite is a file `NAME.bench.ts` whose default export yields these. */
export interface Row {
  task: string;
  /** Our cost and the peer's, in `unit`. Lower is better for both. */
  ours: number;
  peer?: number;
  unit: 'ms' | 'trials' | 'MB' | 'runs';
  /** The least acceptable value of peer / ours. */
  goal?: number;
  /** Whether both sides gave the same answer. */
  agree?: boolean;
  note?: string;
}

export type Suite = () => AsyncIterable<Row> | Iterable<Row>;

export interface Timed<T> {
  ms: number;
  result: T;
}

function getCpuTimeMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * The minimum CPU time of one call, over at least three calls and 500 ms, as in the peers. A returned promise is
 * awaited inside the timed interval.
 */
export async function measureCpuTime<T>(operation: () => T | Promise<T>): Promise<Timed<T>> {
  let minMs = Infinity;
  for (let callCount = 1, totalMs = 0; ; callCount++) {
    const start = getCpuTimeMs();
    const result = await operation();
    const ms = getCpuTimeMs() - start;
    totalMs += ms;
    minMs = Math.min(minMs, ms);
    if (callCount >= 3 && totalMs >= 500) return { ms: minMs, result };
  }
}

export function computeGeometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function createTempDirectory(): Disposable & { path: string } {
  return mkdtempDisposableSync(join(tmpdir(), 'whp-bench-'));
}

export function runPython(script: string, ...args: string[]): string {
  return execFileSync('python3', [join(ROOT, 'bench/peers', script), ...args], { encoding: 'utf8' });
}

/** Runs one task of peers/peers.py, which needs NumPy and SciPy. */
export function measurePeer(task: string, input: object): Timed<number> {
  using directory = createTempDirectory();
  writeFileSync(join(directory.path, 'input.json'), JSON.stringify(input));
  const { seconds, result } = JSON.parse(runPython('peers.py', task, join(directory.path, 'input.json')));
  return { ms: seconds * 1000, result };
}
