import { AsyncLocalStorage, createHook } from 'node:async_hooks';
import { performance } from 'node:perf_hooks';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { BroadcastChannel } from 'node:worker_threads';
import type { Claim } from '../claim/claim.ts';
import { getErrorMessage } from '../common/errors.ts';
import type { World } from '../generators/world.ts';

/*
 * A trial can fail outside its promise, in a timer or in a promise that it does not await. The async context tells which
 * claim and world scheduled the callback. Only the command line enables this: a library leaves such errors to its caller.
 */

/** A check waits for the timers of its trials that have at most this delay, and for at most this long. */
export const MAX_TIMER_WAIT_MS = 1000;
const TIMER_POLL_INTERVAL_MS = 5;
const LATE_ERROR_CHANNEL = 'whp.lateError';

export interface UncaughtError {
  error: unknown;
  world: World;
}

/** The callbacks that the trials of one check have scheduled on this thread. */
interface Scope {
  claimId: string;
  timerCount: number;
  firstError?: UncaughtError;
  hasEnded?: boolean;
}

/** The undocumented fields of a `Timeout`. */
interface Timer {
  _idleTimeout: number;
  _repeat: number | null;
}

const scopeByClaim = new WeakMap<Claim, Scope>();
let origins: AsyncLocalStorage<{ scope: Scope; world: World }> | undefined;

function countTimers(): void {
  const scopeByTimerId = new Map<number, Scope>();
  createHook({
    trackPromises: false,
    init(id, type, _triggerId, resource) {
      const scope = type === 'Timeout' && origins?.getStore()?.scope;
      if (!scope || (resource as Timer)._repeat || (resource as Timer)._idleTimeout > MAX_TIMER_WAIT_MS) return;
      scope.timerCount++;
      scopeByTimerId.set(id, scope);
    },
    destroy(id) {
      const scope = scopeByTimerId.get(id);
      if (scope) scope.timerCount--;
      scopeByTimerId.delete(id);
    },
  }).enable();
}

/**
 * Records this thread's uncaught errors for the checks that caused them, even if a user's listener handles them too.
 * `onOtherError` gets the rest, with `claimId` if the error comes from a check that has ended.
 */
export function trapUncaughtErrors(onOtherError: (error: unknown, claimId?: string) => void): void {
  origins = new AsyncLocalStorage();
  countTimers();
  function handleError(error: unknown): void {
    const origin = origins?.getStore();
    const isReported = origin?.scope.firstError !== undefined;
    if (origin) origin.scope.firstError ??= { error, world: origin.world };
    if (!origin || (origin.scope.hasEnded && !isReported)) onOtherError(error, origin?.scope.claimId);
  }
  process.prependListener('uncaughtException', handleError);
  process.prependListener('unhandledRejection', handleError);
}

/** Calls `work`, and attributes the callbacks that it schedules to `claim` and `world`. */
export function trackCallbacks<T>(claim: Claim, world: World, work: () => T): T {
  if (!origins) return work();
  const scope = scopeByClaim.getOrInsertComputed(claim, ({ id }) => ({ claimId: id, timerCount: 0 }));
  return origins.run({ scope, world }, work);
}

export function hasUncaughtError(claim: Claim): boolean {
  return scopeByClaim.get(claim)?.firstError !== undefined;
}

/** Returns an error once. With `isCheckEnd`, it first waits for timers, and later errors go to `onOtherError`. */
export async function takeUncaughtError(
  claim: Claim,
  isCheckEnd: boolean,
  signal?: AbortSignal,
): Promise<UncaughtError | undefined> {
  const scope = scopeByClaim.get(claim);
  if (!scope) return undefined;
  // Node reports an unhandled rejection only when the microtask queue is empty.
  await setImmediate();
  const deadline = performance.now() + MAX_TIMER_WAIT_MS;
  while (isCheckEnd && scope.timerCount > 0 && !scope.firstError && !signal?.aborted && performance.now() < deadline)
    await setTimeout(TIMER_POLL_INTERVAL_MS);
  if (!isCheckEnd && !scope.firstError) return undefined;
  scope.hasEnded = true;
  scopeByClaim.delete(claim);
  return scope.firstError;
}

/** Lets a worker thread tell the main thread of an error that no task can return. */
export function openLateErrorChannel(): BroadcastChannel {
  return new BroadcastChannel(LATE_ERROR_CHANNEL).unref();
}

/** For an error that no verdict includes. */
export function describeUncaughtError(error: unknown, claimId: string | undefined): string {
  const stack = String((error as Error | undefined)?.stack);
  const location = /^\s+at (?!.*\bnode:)(?:.* \()?(.*:\d+:\d+)\)?$/m.exec(stack)?.[1];
  const origin = claimId === undefined ? 'outside any trial' : `from a trial of "${claimId}", after its check ended`;
  return `an uncaught error ${origin}: ${getErrorMessage(error)}${location ? ` (at ${location})` : ''}`;
}
