import { inspect } from 'node:util';

/** A mistake in what the user supplied, as opposed to a bug in whp. The command line exits with 2 on it. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Goes by name, because a user's file may hold a second copy of this class. */
export function isInputError(error: unknown): error is InputError {
  return (error as Error | undefined)?.name === 'InputError';
}

export function createValueError(name: string, expected: string, got: unknown): InputError {
  const shown = inspect(got, { breakLength: Infinity, depth: 2, maxArrayLength: 12, maxStringLength: 200 });
  return new InputError(`${name} must be ${expected}; got ${shown}`);
}

export function getErrorMessage(error: unknown): string {
  return typeof (error as Error | undefined)?.message === 'string' ? (error as Error).message : inspect(error);
}
