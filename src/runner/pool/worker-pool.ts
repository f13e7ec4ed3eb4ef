import type { PoolWorker } from './task.ts';

/** The workers of one run: local threads, or the workers on a queue. */
export interface WorkerPool extends AsyncDisposable {
  /** The workers that accept tasks. The list may grow. While it is empty, trials run inline. */
  readonly workers: readonly PoolWorker[];
  /** The duration below which sending a task costs more than running it. */
  readonly minTaskMs: number;
}

export const EMPTY_POOL: WorkerPool = { workers: [], minTaskMs: 0, async [Symbol.asyncDispose]() {} };
