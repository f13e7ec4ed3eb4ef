import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import { BASELINE_DIRECTORY, createTempDirectory, ROOT, type Row } from './harness.ts';

/* Wall-clock times of the whole audit, which take about four minutes on an idle machine with two cores. */

interface AuditRun {
  ms: number;
  firstFindingMs: number;
  lineCount: number;
  reportJson: string;
  junitXml: string;
}

/** `root` is a built checkout. */
async function runAudit(root: string, workerCount: number, ids: string[] = []): Promise<AuditRun> {
  using directory = createTempDirectory();
  const args = ['audit', ...ids, '--seed', '1', '--workers', `${workerCount}`, '--out', directory.path];
  const startTime = performance.now();
  const child = spawn(process.execPath, [join(root, 'dist/src/cli/main.js'), ...args], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let stdout = '';
  let firstFindingMs = NaN;
  child.stdout.on('data', (text) => {
    stdout += text;
    if (Number.isNaN(firstFindingMs) && stdout.includes(' refuted ')) firstFindingMs = performance.now() - startTime;
  });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`whp ${args.join(' ')} exited with ${code}:\n${stdout.slice(-2000)}`);
  return {
    ms: performance.now() - startTime,
    firstFindingMs,
    lineCount: stdout.trimEnd().split('\n').length,
    reportJson: readFileSync(join(directory.path, 'report.json'), 'utf8'),
    junitXml: readFileSync(join(directory.path, 'junit.xml'), 'utf8'),
  };
}

/** Two lists of ids, such as `feature-learning/lemma-10`, that took about equal times in `junitXml`. */
function splitIdsByTime(junitXml: string): string[][] {
  const secondsById = new Map<string, number>();
  const testCases = junitXml.matchAll(/<testcase [^>]* name="([^"/]+\/[^"/]+)[^"]*" time="([\d.]+)">(?!<skipped)/g);
  for (const [, id, seconds] of testCases) secondsById.set(id, (secondsById.get(id) ?? 0) + Number(seconds));
  const halves = [0, 1].map(() => ({ ids: [] as string[], seconds: 0 }));
  for (const [id, seconds] of [...secondsById].sort((a, b) => b[1] - a[1])) {
    const [shorter] = halves.sort((a, b) => a.seconds - b.seconds);
    shorter.ids.push(id);
    shorter.seconds += seconds;
  }
  return halves.map(({ ids }) => ids);
}

export default async function* suite(): AsyncIterable<Row> {
  const single = await runAudit(ROOT, 1);
  const parallel = await runAudit(ROOT, 2);
  const agree = parallel.reportJson === single.reportJson;
  yield { task: 'two workers beside one', ours: parallel.ms, peer: single.ms, unit: 'ms', goal: 1.7, agree };

  const halves = await Promise.all(splitIdsByTime(single.junitXml).map((ids) => runAudit(ROOT, 1, ids)));
  yield {
    task: 'the ceiling: two processes with half of the ids each, beside one worker',
    // The mean is the time of a perfectly even split.
    ours: (halves[0].ms + halves[1].ms) / 2,
    peer: single.ms,
    unit: 'ms',
    note: halves.map(({ ms }) => `${(ms / 1000).toFixed(1)} s`).join(' and '),
  };

  const baseline = BASELINE_DIRECTORY === undefined ? undefined : await runAudit(BASELINE_DIRECTORY, 2);
  const note = baseline ? `${parallel.lineCount} lines against ${baseline.lineCount}` : 'WHP_BASELINE is not set';
  yield {
    task: 'two workers, beside the baseline',
    ours: parallel.ms,
    peer: baseline?.ms,
    unit: 'ms',
    goal: 0.5,
    note,
  };
  yield { task: 'the first finding', ours: parallel.firstFindingMs, peer: baseline?.firstFindingMs, unit: 'ms' };
}
