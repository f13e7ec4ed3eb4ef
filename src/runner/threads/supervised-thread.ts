import { performance } from 'node:perf_hooks';
import type { MessagePort } from 'node:worker_threads';
import { Tinypool } from 'tinypool';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { getErrorMessage, InputError, isInputError } from '../../common/errors.ts';
import { MODULE_EXTENSION } from '../../common/package-info.ts';
import { createTrialTimeoutError } from '../inline-runner.ts';
import { serializeError } from '../serialize-error.ts';

export interface ThreadSetup {
  files: readonly string[];
  /** `jobIndex` and `heartbeatCount` are in shared memory, so they can be read after the thread hangs or crashes. */
  jobIndex: Int32Array;
  heartbeatCount: Int32Array;
  heartbeatIntervalMs: number;
}

/** A call of a function in the thread, on behalf of one claim. */
export interface ThreadCall {
  claimId: string;
  argument: unknown;
  /** The module and the name of its export. The default is `runTask` of thread-entry.ts. */
  target?: { filename: string; name: string; transferList?: MessagePort[] };
  trialTimeLimit: number;
  /** The value of `performance.now()` after which the call is aborted as `stuck`. */
  deadline: number;
  signal?: AbortSignal;
}

/** A call that ended without a result. */
export interface TaskFailure {
  /** The index of the job that was in progress. */
  jobIndex: number;
  failure: Pick<TrialStatistics, 'error' | 'abortReason'>;
  /** Whether another claim may have caused the failure, through a timer or a memory leak that it left in the thread. */
  shouldRetry: boolean;
}

const HEARTBEAT_INTERVAL_MS = 100;
/** A thread times out a pending promise itself, which keeps its statistics. It gets this long before termination. */
const TERMINATION_GRACE_MS = 500;

const ENTRY_URL = new URL(`thread-entry${MODULE_EXTENSION}`, import.meta.url).href;

function createSharedInteger(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

function describeWorkerError(error: unknown): TrialStatistics['error'] {
  const { message, stack } = serializeError(error);
  if (isInputError(error)) return { message };
  const { code } = (error ?? {}) as NodeJS.ErrnoException;
  if (code === 'ERR_WORKER_OUT_OF_MEMORY') return { message: 'a trial ran out of memory' };
  return { message: `an uncaught error ended the trial's thread: ${message}`, stack };
}

/**
 * One worker thread and its watchdog. It has its own Tinypool, because Tinypool cannot route a task to a given thread.
 */
export class SupervisedThread {
  readonly loaded: Promise<void>;
  isTerminated = false;
  private onFatalError: (error: unknown) => void = () => {};
  private readonly executedClaimIds = new Set<string>();
  private readonly setup: ThreadSetup;
  private readonly pool = new Tinypool({
    filename: ENTRY_URL,
    name: 'runTask',
    minThreads: 1,
    maxThreads: 1,
  });

  constructor(files: readonly string[]) {
    this.setup = {
      files,
      jobIndex: createSharedInteger(),
      heartbeatCount: createSharedInteger(),
      heartbeatIntervalMs: HEARTBEAT_INTERVAL_MS,
    };
    const handleFatalError = (error: unknown): void => {
      this.onFatalError(error);
      this.terminate();
    };
    const [thread] = this.pool.threads;
    this.pool.on('error', handleFatalError);
    thread.once('error', handleFatalError);
    thread.once('exit', (code) => handleFatalError(new InputError(`a trial called process.exit(${code})`)));
    this.loaded = new Promise<void>((resolve, reject) => {
      this.onFatalError = reject;
      this.pool.run(this.setup, { name: 'loadFiles' }).then(resolve, reject);
    }).catch((error) => {
      throw new InputError(`a worker thread could not load the claims (--inline uses none): ${getErrorMessage(error)}`);
    });
  }

  /** Terminates the thread if it returns a `TaskFailure`. */
  async call<T>(call: ThreadCall): Promise<{ value: T } | TaskFailure> {
    const { jobIndex, heartbeatCount } = this.setup;
    const { claimId, argument, target, trialTimeLimit, deadline, signal } = call;
    this.executedClaimIds.add(claimId);
    Atomics.store(jobIndex, 0, 0);
    const { promise, resolve } = Promise.withResolvers<{ value: T } | TaskFailure>();
    const failTask = (failure: TaskFailure['failure'], shouldRetry = false): void =>
      resolve({ jobIndex: Atomics.load(jobIndex, 0), failure, shouldRetry });
    // Time is counted in timer ticks, because a result may be pending while the main thread is busy or suspended.
    let [lastHeartbeat, silentMs, overdueMs] = [-1, 0, 0];
    using _watchdog = setInterval(() => {
      const heartbeat = Atomics.load(heartbeatCount, 0);
      silentMs = heartbeat === lastHeartbeat ? silentMs + HEARTBEAT_INTERVAL_MS : 0;
      lastHeartbeat = heartbeat;
      if (performance.now() > deadline) overdueMs += HEARTBEAT_INTERVAL_MS;
      if (signal?.aborted) failTask({ abortReason: 'stopped' });
      else if (silentMs > trialTimeLimit + TERMINATION_GRACE_MS)
        failTask({ error: describeWorkerError(createTrialTimeoutError(trialTimeLimit)) });
      else if (overdueMs > TERMINATION_GRACE_MS) failTask({ abortReason: 'stuck' });
    }, HEARTBEAT_INTERVAL_MS);
    this.onFatalError = (error) => failTask({ error: describeWorkerError(error) }, this.executedClaimIds.size > 1);
    // Tinypool's type of `transferList` is wrong: it passes the array to `postMessage`.
    this.pool.run(argument, target as object).then((value) => resolve({ value }), this.onFatalError);
    const outcome = await promise;
    if ('failure' in outcome) this.terminate();
    return outcome;
  }

  terminate(): void {
    if (this.isTerminated) return;
    this.isTerminated = true;
    // Not awaited, as it never settles for a thread that has exited already.
    this.pool.destroy().catch(() => {});
  }
}
