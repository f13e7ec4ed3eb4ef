import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  formatPeakMemory,
  measureNodeProcess,
  type ProcessRun,
  selectFastestRuns,
  WHP,
  withUserProject,
} from './commands.ts';
import { FEATURES, type Feature } from './features.ts';
import { ROOT, type Row } from './harness.ts';

/* Wall-clock times of whole processes, one run each. Set WHP_BENCH_FEATURE to a part of a name to run only some rows. */

const SCALES = [1, 10];
const IMPORTS = "import * as whp from 'whp'; import * as claims from './user-claims.ts';";

/** For each interface: the arguments of `node`, and the source of the file that they name. */
const INTERFACES: Record<string, (feature: Feature) => { args: string[]; source?: string } | undefined> = {
  Library: ({ library }) => {
    if (library) return { args: ['run.test.ts'], source: `console.log(JSON.stringify(await ${library}));` };
  },
  vitest: ({ vitest }) => {
    const args = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--pool', 'threads'];
    const header = "import { expect, test } from 'vitest'; import 'whp/vitest';";
    if (vitest) return { args, source: `${header} test('run', async () => ${vitest}, 0);` };
  },
  'node:test': ({ nodeTest }) => {
    const args = ['--test', '--test-isolation=none', 'run.test.ts'];
    if (nodeTest) return { args, source: `import { test } from 'node:test'; test('run', () => ${nodeTest});` };
  },
  'Command line': ({ command }) => ({ args: [WHP, ...command] }),
};

function measureStartup(): Row {
  const baselineArgs = ['--input-type=module', '-e', "import { program } from 'commander'; program.outputHelp();"];
  const [ours, peer] = selectFastestRuns(15, [
    () => measureNodeProcess([WHP, '--help']),
    () => measureNodeProcess(baselineArgs),
  ]);
  const task = 'whp --help, beside bare node with commander';
  return { task, ours: ours.ms, peer: peer.ms, unit: 'ms', goal: 0.5, note: formatPeakMemory(ours, peer) };
}

/** One run of each interface that has `feature`. A test or a command that gets an unexpected verdict throws. */
function measureInterfaces(directory: string, feature: Feature, scale: number): Map<string, ProcessRun> {
  process.env.WHP_BENCH_SCALE = `${scale}`;
  rmSync(join(directory, 'reports'), { recursive: true, force: true });
  if (feature.setup) measureNodeProcess([WHP, ...feature.setup], directory);
  const runs = new Map<string, ProcessRun>();
  for (const [name, describeProcess] of Object.entries(INTERFACES)) {
    const { args, source = '' } = describeProcess(feature) ?? {};
    if (!args) continue;
    writeFileSync(join(directory, 'run.test.ts'), `${IMPORTS} ${source}`);
    runs.set(name, measureNodeProcess(args, directory));
  }
  return runs;
}

/** The trials of a check, a map or a bisection, or else the verdicts of the proofs. */
function readAnswer({ stdout }: ProcessRun): string {
  const { results, trials = results[0].trials } = JSON.parse(stdout);
  if (trials !== undefined) return `${trials.toLocaleString('en-US')} trials`;
  return `${results.filter(({ verdict }: { verdict: string }) => verdict === 'proved').length} proved`;
}

/** The slowest interface, beside the library. */
function createRow(task: string, runs: Map<string, ProcessRun>): Row {
  const [[name, slowest]] = [...runs].sort(([, a], [, b]) => b.ms - a.ms);
  const [library, command] = [runs.get('Library'), runs.get('Command line') as ProcessRun];
  const note = `peak ${Math.round(Math.max(...runs.values().map(({ peakMB }) => peakMB)))} MB`;
  const row: Row = { task: `${task}: ${name}`, ours: slowest.ms, unit: 'ms', note };
  if (!library) return row;
  const answer = readAnswer(library);
  return { ...row, peer: library.ms, agree: answer === readAnswer(command), note: `${note}, ${answer}` };
}

function formatSeconds(run: ProcessRun | undefined): string[] {
  return run ? [(run.ms / 1000).toFixed(run.ms < 9950 ? 1 : 0)] : [];
}

export default function* suite(): Iterable<Row> {
  yield measureStartup();
  const names = Object.keys(INTERFACES);
  const table = [['Feature', 'Usual size', ...names], Array(2 + names.length).fill('---')];
  yield* withUserProject(function* (directory) {
    for (const feature of FEATURES.filter(({ name }) => name.includes(process.env.WHP_BENCH_FEATURE ?? ''))) {
      const runsByScale = SCALES.map((scale) => measureInterfaces(directory, feature, scale));
      yield* runsByScale.map((runs, i) => createRow(`${feature.name}, ${SCALES[i]} × ${feature.size}`, runs));
      const cells = names.map((name) => runsByScale.flatMap((runs) => formatSeconds(runs.get(name))).join(', '));
      table.push([feature.name, feature.size, ...cells]);
    }
  });
  console.log(`\nSeconds at the usual size and at ten times it:\n`);
  for (const cells of table) console.log(`| ${cells.join(' | ')} |`);
}
