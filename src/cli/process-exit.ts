import { syncBuiltinESMExports } from 'node:module';
import { constants } from 'node:os';
import { enableStallGuard } from '../runner/stall-guard.ts';

export const EXIT_UNEXPECTED_VERDICT = 1;
export const EXIT_BAD_INPUT = 2;

const INTERRUPT_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm forwards a signal that the process group has already received, so a repeat within this time is ignored. */
const DUPLICATE_SIGNAL_MS = 1000;
/** An uncaught error may leave the command waiting for ever, so it gets this long to report its results. */
const FAILURE_GRACE_MS = 5000;

/** The reason of an abort is the exit code. */
const interruption = new AbortController();
const exitImmediately = process.exit.bind(process);
let isExiting = false;
let hasFailed = false;

/** Aborts on SIGINT, SIGTERM or SIGHUP, so that a run can report its partial results. A later one ends the process. */
export function createInterruptSignal(): AbortSignal {
  function handleSignal(name: NodeJS.Signals): void {
    // The shell's convention.
    interruption.abort(128 + constants.signals[name]);
    setTimeout(() => process.removeAllListeners(name), DUPLICATE_SIGNAL_MS).unref();
  }
  // A user's listener may call `process.exit`, so it must run after the abort.
  for (const name of INTERRUPT_SIGNALS) process.prependListener(name, handleSignal);
  enableStallGuard();
  return interruption.signal;
}

export function getInterruptExitCode(signal: AbortSignal): number {
  return signal.reason;
}

/** Ends the command as a signal does, but with exit code 1. Only the first `message` is printed. */
export function failCommand(message: string): void {
  if (hasFailed) return;
  hasFailed = true;
  console.error(`error: ${message}`);
  interruption.abort(EXIT_UNEXPECTED_VERDICT);
  setTimeout(() => exitProcess(interruption.signal.reason), FAILURE_GRACE_MS);
}

/** Exits with `code`, even if a user's module holds a timer or sets another code in a listener. */
export function exitProcess(code: number, codeForListeners = code): never {
  isExiting = true;
  process.on('exit', () => {
    process.exitCode = code || (hasFailed ? EXIT_UNEXPECTED_VERDICT : 0);
  });
  return exitImmediately(codeForListeners);
}

/** `process.exit` in a user's code never gives code 0, and has no effect once the command has begun to end. */
export function interceptExit(): void {
  process.exit = ((code = process.exitCode) => {
    if (!isExiting && !interruption.signal.aborted) exitProcess(Number(code) || 1, Number(code) || 0);
  }) as typeof process.exit;
  syncBuiltinESMExports();
}
