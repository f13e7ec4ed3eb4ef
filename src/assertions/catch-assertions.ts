import { stripVTControlCharacters } from 'node:util';
import type { Outcome } from '../claim/outcome.ts';
import { getErrorMessage } from '../common/errors.ts';
import { isPromiseLike } from '../common/promises.ts';
import type { Rng } from '../random/rng.ts';

/** node:assert, chai and vitest set `name`. jest sets `matcherResult`, and vitest's custom matchers have a class. */
function isAssertionError(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { name, constructor: errorClass } = error as Error;
  return name === 'AssertionError' || 'matcherResult' in error || errorClass?.name === 'JestExtendError';
}

function convertError(error: unknown): Outcome {
  if (!isAssertionError(error)) throw error;
  return { holds: false, message: stripVTControlCharacters(getErrorMessage(error)).trim() };
}

/** `() => expect(x).toBe(y)` returns a chai object, which throws if an unknown property is read. */
function convertReturnValue(value: unknown): Outcome {
  const isMatcherObject = typeof value === 'object' && value !== null && !('holds' in value);
  return value === undefined || isMatcherObject ? true : (value as Outcome);
}

/**
 * Wraps a trial that uses `expect` or `assert`. A failed assertion is a failed trial, and a return without an outcome
 * is a pass. Any other exception is still the verdict `error`.
 */
export function catchAssertions<World, Prepared>(
  trial: (world: World, rng: Rng, prepared: Prepared) => unknown,
): (world: World, rng: Rng, prepared: Prepared) => Outcome | PromiseLike<Outcome> {
  return (world, rng, prepared) => {
    try {
      const value = trial(world, rng, prepared);
      return isPromiseLike(value) ? value.then(convertReturnValue, convertError) : convertReturnValue(value);
    } catch (error) {
      return convertError(error);
    }
  };
}
