import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { BASELINE_DIRECTORY, ROOT, type Row } from './harness.ts';

const MEMORY_LIMIT_MB = 300;
/** The claims of large-worlds.ts. */
const SHAPES = ['gen.real', 'records', 'nested arrays', 'fc.integer', 'fc.double'];

interface Cost {
  runs: { verdict: string; ms: number }[];
  megabytes: number;
}

/** Each measurement has a process of its own, since the peak memory of a process never falls. */
function measureChecks(root: string, shape: string, numberCount: number, runCount: number): Cost {
  const args = [join(ROOT, 'dist/bench/large-worlds.js'), root, shape, String(numberCount), String(runCount)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

function* compareWithBaseline(shape: string): Iterable<Row> {
  const ours = measureChecks(ROOT, shape, 200, 3).runs;
  const peer = BASELINE_DIRECTORY === undefined ? undefined : measureChecks(BASELINE_DIRECTORY, shape, 200, 3).runs;
  for (const [index, label] of [
    [0, 'first'],
    [2, 'third'],
  ] as const) {
    yield {
      task: `6,000 worlds of 200 numbers (${shape}), ${label} check of a process, beside WHP_BASELINE`,
      ours: ours[index].ms,
      peer: peer?.[index].ms,
      unit: 'ms',
      goal: 3,
      agree: peer && peer[index].verdict === ours[index].verdict,
    };
  }
}

export default function* worlds(): Iterable<Row> {
  for (const shape of SHAPES) yield* compareWithBaseline(shape);
  const {
    runs: [{ verdict, ms }],
    megabytes,
  } = measureChecks(ROOT, SHAPES[0], 10_000, 1);
  yield {
    task: `peak memory of 6,000 worlds of 10,000 numbers, beside a limit of ${MEMORY_LIMIT_MB} MB`,
    ours: megabytes,
    peer: MEMORY_LIMIT_MB,
    unit: 'MB',
    goal: 1,
    note: `${verdict} in ${Math.round(ms / 1000)} s`,
  };
}
