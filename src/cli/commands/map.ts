import { join } from 'node:path';
import type { Command } from 'commander';
import { parseNumber } from '../flags.ts';
import { EXIT_UNEXPECTED_VERDICT, getInterruptExitCode } from '../process-exit.ts';
import { type AnalysisFlags, addAnalysisFlags, loadAnalysisTarget } from './analysis-target.ts';

interface MapFlags extends AnalysisFlags {
  x: string;
  y: string;
  columns?: number;
  rows?: number;
  out: string;
}

const PAGE_NAME = 'map.html';

async function runMap(targets: string[], flags: MapFlags): Promise<void> {
  const [{ TerminalOutput }, { mapFailureRegion }, { formatFailureMap }, { renderFailureMapPage }, files, json] =
    await Promise.all([
      import('../terminal-output.ts'),
      import('../../engine/analysis/failure-map.ts'),
      import('../../report/text/failure-map.ts'),
      import('../../report/html/charts/failure-map.ts'),
      import('../../report/output-directory.ts'),
      import('../../report/formats/json.ts'),
    ]);
  const { x, y, columns, rows, out } = flags;
  const output = new TerminalOutput(flags.json);
  const { claim, options } = await loadAnalysisTarget(targets, flags, output);
  files.requireWritable(out, [PAGE_NAME]);
  const map = await mapFailureRegion(claim, { ...options, x, y, columns, rows });
  output.writeText(formatFailureMap(map, output.colour));
  output.writeJson(json.serializeFailureMap(map));
  files.writeOutputFiles(out, { [PAGE_NAME]: renderFailureMapPage(map) });
  output.writeText(`Heat map: ${join(out, PAGE_NAME)}`);
  if (options.signal?.aborted) process.exitCode = getInterruptExitCode(options.signal);
  else if (map.stoppedBy) process.exitCode = EXIT_UNEXPECTED_VERDICT;
}

export function defineMap(program: Command): void {
  const command = program
    .command('map')
    .summary('show where a claim fails, on a grid over two variables')
    .description(
      'Show the worst failure rate, divided by the allowed rate, in each cell of a grid over two variables of the worlds.',
    )
    .requiredOption('--x <variable>', 'the variable of the columns, or a formula')
    .requiredOption('--y <variable>', 'the variable of the rows, or a formula')
    .option('--columns <count>', 'the maximum number of columns (default: 8)', parseNumber)
    .option('--rows <count>', 'the maximum number of rows (default: 6)', parseNumber)
    .option('--out <directory>', `where to write ${PAGE_NAME}`, 'reports/latest');
  addAnalysisFlags(command)
    .addHelpText('after', '\nExample:\n  whp map feature-learning/lemma-10 --x m --y delta')
    .action(runMap);
}
