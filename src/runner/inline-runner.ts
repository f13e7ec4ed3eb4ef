import { performance } from 'node:perf_hooks';
import { setInterval } from 'node:timers';
import { setImmediate } from 'node:timers/promises';
import { type Context, createContext, Script } from 'node:vm';
import type { Claim } from '../claim/claim.ts';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { InputError } from '../common/errors.ts';
import { Batch } from './batch.ts';
import { guardExit } from './exit-guard.ts';
import { createStoppedStatistics, type Job, type RunLimits, type Runner } from './runner.ts';
import { MathRandomRedirect, unseededRandom } from './seeded-random.ts';
import { allowStall, guardStall } from './stall-guard.ts';
import { hasUncaughtError, takeUncaughtError } from './uncaught-errors.ts';

/** The maximum time that trials block the event loop. */
const SLICE_MS = 50;
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

const TIMED_OUT = Symbol('timed out');

const callWork = new Script('work()');
let context: Context | undefined;

/** Node can interrupt a synchronous loop only inside a script that it runs with a timeout. */
function runWithTimeout<T>(work: () => T, ms: number): T {
  context ??= createContext({});
  context.work = work;
  try {
    return callWork.runInContext(context, { timeout: Math.ceil(Math.min(ms, MAX_TIMEOUT_MS)), displayErrors: false });
  } catch (error) {
    throw (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? TIMED_OUT : error;
  } finally {
    context.work = undefined;
  }
}

/** The claims whose trial has returned a promise on this thread. */
const asyncClaims = new WeakSet<Claim>();

let lastYieldTime = performance.now();

async function runBatch(batch: Batch, limits: RunLimits, isSupervised: boolean): Promise<void> {
  const { remainingMs, graceMs, trialTimeLimit, signal } = limits;
  const { claim, queue } = batch;
  const deadline = performance.now() + remainingMs;
  const getTrialDeadline = (startTime: number): number => startTime + SLICE_MS + trialTimeLimit;
  const drawSeededRandom = (): number => (batch.currentRun?.rng ?? unseededRandom)();

  function startTrials(now: number): void {
    const work = (): void => batch.startTrials(now, Math.min(now + SLICE_MS, deadline));
    const trialDeadline = getTrialDeadline(now);
    // `using` costs more than the rest of a trivial async trial.
    const redirect = new MathRandomRedirect(drawSeededRandom);
    try {
      // A timeout starts a thread, which costs too much to do for every async trial.
      if (isSupervised || batch.currentRun?.isAsync) work();
      else runWithTimeout(work, Math.min(trialDeadline, deadline + graceMs) - now);
    } catch (error) {
      if (error !== TIMED_OUT) batch.rejectCurrent(error);
      else if (trialDeadline > deadline + graceMs) batch.abort('stuck');
      else batch.rejectCurrent(createTrialTimeoutError(trialTimeLimit));
    } finally {
      redirect[Symbol.dispose]();
    }
  }

  // A pending trial may never settle, so a timer also ends the wait below.
  using _watchdog = setInterval(() => queue.onSettled(), SLICE_MS);
  using asyncResources = new DisposableStack();
  let isAsync = false;
  allowStall(trialTimeLimit);
  while (!batch.isDone) {
    batch.recordSettledTrials();
    if (batch.isDone) return;
    const now = performance.now();
    if (now - lastYieldTime > SLICE_MS) {
      await setImmediate();
      lastYieldTime = performance.now();
      continue;
    }
    const isIdle = queue.pendingCount === 0;
    const hasTimedOut = now > getTrialDeadline(queue.getOldestStartTime());
    // The other pending trials finish first, so that none overlaps the next batch.
    if (queue.head?.state === 'rejected' && (isIdle || hasTimedOut)) return batch.fail(queue.head.value);
    if (signal?.aborted || hasUncaughtError(claim) || (isIdle && now > deadline)) return batch.abort('stopped');
    if (hasTimedOut) return batch.fail(createTrialTimeoutError(trialTimeLimit));
    if (now > deadline + graceMs) return batch.abort('stuck');
    if (now <= deadline && batch.canStartTrial) startTrials(now);
    if (queue.pendingCount > 0 && !isAsync) {
      isAsync = true;
      asyncClaims.add(claim);
      asyncResources.use(guardStall());
    }
    if (queue.pendingCount > 0 && (now > deadline || !batch.canStartTrial)) {
      await new Promise<void>((resolve) => {
        queue.onSettled = resolve;
      });
    }
  }
}

export function createTrialTimeoutError(trialTimeLimit: number): InputError {
  return new InputError(`a trial did not return within ${trialTimeLimit} ms (the option trialTimeLimit)`);
}

/** A job with a `method` has one trial pending at a time, so up to `concurrency` of them run as separate batches. */
async function runJobsConcurrently(
  claim: Claim,
  jobs: readonly Job[],
  limits: RunLimits,
  onJobStart?: (index: number) => void,
): Promise<TrialStatistics[]> {
  const deadline = performance.now() + limits.remainingMs;
  const results = createStoppedStatistics(jobs.length);
  let nextIndex = 0;
  async function runNextJobs(): Promise<void> {
    while (nextIndex < jobs.length) {
      const index = nextIndex++;
      const jobLimits = { ...limits, remainingMs: deadline - performance.now(), concurrency: 1 };
      [results[index]] = await runJobs(claim, [jobs[index]], jobLimits, onJobStart?.bind(undefined, index));
      if (results[index].error || results[index].abortReason) nextIndex = jobs.length;
    }
  }
  await Promise.all(Array.from({ length: Math.min(limits.concurrency, jobs.length) }, runNextJobs));
  return results;
}

/** `onJobStart` is given by a worker thread, which its supervisor terminates if a trial hangs. */
export async function runJobs(
  claim: Claim,
  jobs: readonly Job[],
  limits: RunLimits,
  onJobStart?: (index: number) => void,
): Promise<TrialStatistics[]> {
  if (limits.concurrency > 1 && asyncClaims.has(claim) && jobs.length > 0 && jobs.every(({ method }) => method))
    return runJobsConcurrently(claim, jobs, limits, onJobStart);
  const batch = new Batch(claim, jobs, limits.concurrency, onJobStart);
  await runBatch(batch, limits, onJobStart !== undefined);
  const uncaught = await takeUncaughtError(claim, jobs.length === 0, limits.signal);
  if (uncaught) batch.addUncaughtError(uncaught);
  return batch.results;
}

/** Runs trials on the calling thread. */
export const inlineRunner: Runner = {
  async run(claim, jobs, limits) {
    using _exitGuard = guardExit(`a trial of the claim "${claim.id}"`);
    return await runJobs(claim, jobs, limits);
  },
};
