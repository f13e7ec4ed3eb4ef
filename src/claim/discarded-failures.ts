import { AsyncLocalStorage } from 'node:async_hooks';
import { InputError } from '../common/errors.ts';
import { isPromiseLike, mapTrialValue } from '../common/promises.ts';
import type { Rng } from '../random/rng.ts';

/** The failed comparisons on this thread. A synchronous trial owns all that occur while it runs. */
let failedCount = 0;
/** Async trials overlap, so each has a context of its own. */
const trialContext = new AsyncLocalStorage<{ hasFailed: boolean }>();

export function recordFailedComparison(): void {
  failedCount++;
  const context = trialContext.getStore();
  if (context) context.hasFailed = true;
}

function rejectPass(outcome: unknown, hasFailed: boolean): unknown {
  if (!hasFailed || !(outcome === true || (outcome as { holds?: boolean } | undefined)?.holds)) return outcome;
  throw new InputError(
    'the trial passed, although a call of atMost or atLeast in it failed. A comparison is a truthy object and does not throw: return it, or allOf(…) of several. For a condition that may be false in a passing trial, use <= or >=',
  );
}

/**
 * Wraps `trial`, so that it throws if it passes after one of its comparisons failed. A comparison is always truthy, so
 * `&&` and `every` would hide that failure.
 */
export function rejectDiscardedFailures<World, Prepared>(
  trial: (world: World, rng: Rng, prepared: Prepared) => unknown,
): typeof trial {
  // A context costs more than a trivial trial, so it is used only for the first call and after any promise.
  let isAsync: boolean | undefined;
  const runInContext: typeof trial = (world, rng, prepared) => {
    const context = { hasFailed: false };
    const value = trialContext.run(context, trial, world, rng, prepared);
    isAsync ||= isPromiseLike(value);
    return mapTrialValue(value, (outcome) => rejectPass(outcome, context.hasFailed));
  };
  return (world, rng, prepared) => {
    if (isAsync !== false) return runInContext(world, rng, prepared);
    const countBefore = failedCount;
    const value = trial(world, rng, prepared);
    if (isPromiseLike(value)) isAsync = true;
    return rejectPass(value, failedCount !== countBefore);
  };
}
