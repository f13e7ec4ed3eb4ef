import { fileURLToPath } from 'node:url';
import { PreconditionFailure } from 'fast-check';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { getErrorMessage, isInputError } from '../common/errors.ts';

/** The directories whose code calls a claim's code, as URLs and as paths: a stack frame may use either. */
const LIBRARY_DIRECTORIES = ['runner', 'engine', 'claim', 'kinds', 'catalogue']
  .map((directory) => new URL(`../${directory}/`, import.meta.url))
  .flatMap((url) => [url.href, fileURLToPath(url)]);

function isLibraryFrame(line: string): boolean {
  return (
    /^\s+at /.test(line) &&
    !line.includes('.test.') &&
    LIBRARY_DIRECTORIES.some((directory) => line.includes(directory))
  );
}

/**
 * Converts an error from a claim's code to plain data. The library's stack frames vary by runner, so they are dropped.
 */
export function serializeError(error: unknown): NonNullable<TrialStatistics['error']> {
  if (PreconditionFailure.isFailure(error)) {
    return { message: 'fc.pre is not supported: return premiseFailed, or exclude the world with domain' };
  }
  const message = getErrorMessage(error);
  const stack = (error as Error | undefined)?.stack;
  if (isInputError(error) || typeof stack !== 'string') return { message };
  const lines = stack.split('\n');
  const end = lines.findIndex(isLibraryFrame);
  const userFrames = lines.slice(0, end < 0 ? undefined : end);
  // The library may call a trial through AsyncLocalStorage.
  if (userFrames.at(-1)?.includes('(node:internal/async_local_storage/')) userFrames.pop();
  return { message, stack: userFrames.join('\n') };
}
