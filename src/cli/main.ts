#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { isInputError } from '../common/errors.ts';
import { guardExit } from '../runner/exit-guard.ts';
import { redactSecrets } from '../runner/queue/address.ts';
import { describeUncaughtError, trapUncaughtErrors } from '../runner/uncaught-errors.ts';
import { defineAudit } from './commands/audit.ts';
import { defineBound } from './commands/bound.ts';
import { defineCheck } from './commands/check.ts';
import { defineErratum } from './commands/erratum.ts';
import { defineList } from './commands/list.ts';
import { defineMap } from './commands/map.ts';
import { defineProve } from './commands/prove.ts';
import { defineReplay } from './commands/replay.ts';
import { defineSelect } from './commands/select.ts';
import { defineTighten } from './commands/tighten.ts';
import { defineWorker } from './commands/worker.ts';
import { handleOutputErrors } from './output-errors.ts';
import { EXIT_BAD_INPUT, exitProcess, failCommand, interceptExit } from './process-exit.ts';

/* Each command's file only declares its flags. It imports what it needs when it runs, so that --help is quick. */

const flushOutput = handleOutputErrors();
interceptExit();
trapUncaughtErrors((error, claimId) => failCommand(describeUncaughtError(error, claimId)));

const program = new Command('whp')
  .description('Test guarantees that hold with high probability, and audit two learning-theory texts.')
  .addHelpText('after', '\nExit codes: 0 all as expected, 1 some verdict was not, 2 bad usage or input.')
  .showHelpAfterError('(add --help for the usage)')
  .configureOutput({ outputError: (text, write) => write(redactSecrets(text)) })
  .exitOverride();

const commands = [
  defineAudit,
  defineCheck,
  defineProve,
  defineMap,
  defineTighten,
  defineReplay,
  defineList,
  defineErratum,
  defineBound,
  defineSelect,
  defineWorker,
];
for (const defineCommand of commands) defineCommand(program);

try {
  using _exitGuard = guardExit('the command');
  await program.parseAsync();
} catch (error) {
  if (isInputError(error)) console.error(`error: ${redactSecrets(error.message)}`);
  else if (!(error instanceof CommanderError)) console.error(error);
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  else process.exitCode = isInputError(error) ? EXIT_BAD_INPUT : 1;
}
// A user's code may change `process.exitCode` during the flush.
const commandExitCode = Number(process.exitCode ?? 0);
const outputExitCode = await flushOutput();
exitProcess(commandExitCode || outputExitCode);
