import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_OPTIONS, type Options } from '../claim/options.ts';

export interface OptionFlags extends Partial<Options> {
  json?: boolean;
}

export interface SuiteFlags extends OptionFlags {
  fresh?: boolean;
  prune?: boolean;
  deep?: boolean;
  faults?: boolean;
  verbose?: boolean;
  where?: string;
  out: string;
  workers?: number;
  inline?: boolean;
  queue?: string;
}

export function parseNumber(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (Number.isNaN(value)) throw new InvalidArgumentError('It must be a number.');
  return value;
}

const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

function parseDuration(text: string): number {
  const [, amount, unit = 'ms'] = /^(.*?)(ms|s|m|h)?$/s.exec(text) ?? [];
  if (Number.isNaN(Number(amount))) throw new InvalidArgumentError('It must be a time such as 500ms, 30s, 5m or 2h.');
  return parseNumber(amount) * MS_PER_UNIT[unit];
}

export function addOptionFlags(command: Command): Command {
  const { falseAlarm, miss, tolerance, numWorlds, maxTrials, timeLimit, trialTimeLimit } = DEFAULT_OPTIONS;
  return command
    .option('--json', 'print one JSON object, and nothing else, on standard output')
    .option('--seed <integer>', 'repeat an earlier run (default: a fresh seed, which is printed)', parseNumber)
    .option('--false-alarm <p>', `probability of refuting a true claim (default: ${falseAlarm})`, parseNumber)
    .option('--miss <p>', `probability of certifying a world beyond the tolerance (default: ${miss})`, parseNumber)
    .option(
      '--tolerance <fraction>',
      `0.1 certifies δ = 0.05 up to 0.055 (default: the claim's own, or ${tolerance})`,
      parseNumber,
    )
    .option('--num-worlds <count>', `worlds to search (default: the claim's own, or ${numWorlds})`, parseNumber)
    .option('--repeats <count>', 'trials per world when a single failure refutes the claim', parseNumber)
    .option('--max-trials <count>', `trial budget of each claim (default: ${maxTrials.toExponential()})`, parseNumber)
    .option(
      '--time-limit <time>',
      `for each claim, as 500ms, 30s or 5m (default: ${timeLimit / 60_000}m)`,
      parseDuration,
    )
    .option(
      '--trial-time-limit <time>',
      `a slower trial is an error (default: ${trialTimeLimit / 1000}s)`,
      parseDuration,
    )
    .option('--accept-estimate', 'let an estimate by splitting pass where δ is too small to certify')
    .option('--concurrency <count>', 'async trials to run at once on each thread (default: 1)', parseNumber);
}

export function createWhereOption(): Option {
  return new Option('--where <formula>', "use only the worlds that meet it, as in 'delta <= 0.1 && m >= 10'").argParser(
    (formula, previous?: string) => (previous === undefined ? formula : `(${previous}) && (${formula})`),
  );
}

/** `--deep` searches this many times as many worlds. */
export const DEEP_FACTOR = 10;

export const QUEUE_URL_HELP = 'as redis://host:port (a password may be in WHP_QUEUE_PASSWORD)';

export function addSuiteFlags(command: Command): Command {
  return addOptionFlags(command)
    .option('--fresh', 'ignore stored counterexamples')
    .option('--deep', `search ${DEEP_FACTOR} times as many worlds, and run the costly entries too`)
    .option('--faults', 'also check that each planted fault is refuted')
    .addOption(createWhereOption().conflicts(['faults', 'update']))
    .option('--verbose', 'show the details of the results that are as expected too')
    .option('--out <directory>', 'where to write the reports', 'reports/latest')
    .option('--workers <count>', 'threads to run trials on (default: one for each core)', parseNumber)
    .addOption(new Option('--inline', 'run trials on the main thread, as a debugger needs').conflicts('workers'))
    .addOption(
      new Option('--queue <url>', `send trials to whp worker, ${QUEUE_URL_HELP}`).conflicts(['workers', 'inline']),
    );
}

const OPTION_NAMES = ['seed', 'repeats', ...Object.keys(DEFAULT_OPTIONS)];

export function extractOptions(flags: OptionFlags): Partial<Options> {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => OPTION_NAMES.includes(name)));
}
