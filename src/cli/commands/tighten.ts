import type { Command } from 'commander';
import { createValueError } from '../../common/errors.ts';
import { parseNumber } from '../flags.ts';
import { EXIT_UNEXPECTED_VERDICT, getInterruptExitCode } from '../process-exit.ts';
import { type AnalysisFlags, addAnalysisFlags, loadAnalysisTarget } from './analysis-target.ts';

interface TightenFlags extends AnalysisFlags {
  term?: string;
  min: number;
  max: number;
  precision?: number;
}

/** The default range is symmetric about 1, so that bisection tests the claim as it is written. */
const MAX_FACTOR = 1e6;

async function runTighten(targets: string[], flags: TightenFlags): Promise<void> {
  const [{ TerminalOutput }, { scaleClaim }, { findBestConstant }, { formatBestFactor }, { serializeResult }] =
    await Promise.all([
      import('../terminal-output.ts'),
      import('../../catalogue/scale-claim.ts'),
      import('../../engine/analysis/best-constant.ts'),
      import('../../report/text/best-factor.ts'),
      import('../../report/formats/json.ts'),
    ]);
  const { term, min, max, precision, where } = flags;
  if (!(min > 0)) throw createValueError('--min', 'a positive factor', min);
  const output = new TerminalOutput(flags.json);
  const { claim, options } = await loadAnalysisTarget(targets, flags, output);
  const createClaim = (factor: number) => scaleClaim(claim, factor, term);
  const best = await findBestConstant(createClaim, { ...options, min, max, precision });
  output.writeText(formatBestFactor(best, { id: claim.id, term, where, createClaim }, output.colour));
  const { refuted, held, counterexample: _counterexample, ...summary } = best;
  output.writeJson({
    id: claim.id,
    term,
    ...summary,
    refuted: refuted && serializeResult(refuted),
    held: held && serializeResult(held),
  });
  if (options.signal?.aborted) process.exitCode = getInterruptExitCode(options.signal);
  else if (!refuted || !held) process.exitCode = EXIT_UNEXPECTED_VERDICT;
}

export function defineTighten(program: Command): void {
  const command = program
    .command('tighten')
    .summary('find the least factor on a bound that search cannot refute')
    .description(
      'Find the least factor on the bounds of a claim that search cannot refute. A factor above 1 weakens each bound. Exits with 0 if it finds a refuted factor and a factor that holds.',
    )
    .option('--term <name>', 'multiply this definition of the statement instead')
    .option('--min <factor>', 'the smallest factor to try', parseNumber, 1 / MAX_FACTOR)
    .option('--max <factor>', 'the largest factor to try', parseNumber, MAX_FACTOR)
    .option('--precision <fraction>', 'the relative width of the final bracket (default: 0.01)', parseNumber);
  addAnalysisFlags(command)
    .addHelpText(
      'after',
      '\nExamples:\n  whp tighten feature-learning/lemma-10\n  whp tighten claims.ts my-bound --term radius',
    )
    .action(runTighten);
}
