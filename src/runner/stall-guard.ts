import { setInterval } from 'node:timers';
import { Worker } from 'node:worker_threads';
import { MODULE_EXTENSION } from '../common/package-info.ts';

/*
 * Nothing can safely interrupt a loop that follows an `await` on this thread, and a signal handler never runs during
 * one. So a process that handles signals has a second thread, which kills it once such a loop has timed out.
 */

/** In shared memory. */
export interface StallState {
  heartbeatCount: Int32Array;
  /** The number of batches that wait for an async trial. */
  guardCount: Int32Array;
  /** The largest so far, since the trials of one claim can block those of another. */
  trialTimeLimit: Float64Array;
  heartbeatIntervalMs: number;
}

let state: StallState | undefined;
let watchdog: Worker | undefined;

/** For the command line. A library must not end its caller's process, and installs no signal handler. */
export function enableStallGuard(): void {
  const createBuffer = (): SharedArrayBuffer => new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT);
  state ??= {
    heartbeatCount: new Int32Array(createBuffer()),
    guardCount: new Int32Array(createBuffer()),
    trialTimeLimit: new Float64Array(createBuffer()),
    heartbeatIntervalMs: 250,
  };
}

export function allowStall(trialTimeLimit: number): void {
  if (state) state.trialTimeLimit[0] = Math.max(state.trialTimeLimit[0], trialTimeLimit);
}

/** Until the result is disposed, the process is killed if its event loop stalls for longer than `allowStall` permits. */
export function guardStall(): Disposable | undefined {
  // A breakpoint also stalls the event loop.
  if (!state || (process.features.inspector && process.getBuiltinModule('node:inspector').url())) return undefined;
  const { heartbeatCount, guardCount, heartbeatIntervalMs } = state;
  if (!watchdog) {
    watchdog = new Worker(new URL(`stall-watchdog${MODULE_EXTENSION}`, import.meta.url), { workerData: state });
    watchdog.unref();
    setInterval(() => Atomics.add(heartbeatCount, 0, 1), heartbeatIntervalMs).unref();
  }
  Atomics.add(guardCount, 0, 1);
  return { [Symbol.dispose]: () => void Atomics.sub(guardCount, 0, 1) };
}
