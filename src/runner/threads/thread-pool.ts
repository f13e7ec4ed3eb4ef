import type { WorkerPool } from '../pool/worker-pool.ts';
import { ThreadWorker } from './thread-worker.ts';

/** Thread startup takes a large fraction of this time, so a shorter run gains nothing from more threads. */
const THREAD_START_DELAY_MS = 500;
const MIN_TASK_MS = 1;

/**
 * Grows to `threadCount` threads after `THREAD_START_DELAY_MS`. Until then trials run on `firstThread`, or inline if
 * it is absent, which is safe only for code that never exits or hangs.
 */
export async function createThreadPool(
  files: readonly string[],
  threadCount: number,
  firstThread?: ThreadWorker,
): Promise<WorkerPool> {
  await firstThread?.waitUntilReady();
  const threads = firstThread ? [firstThread] : [];
  const workers = [...threads];
  const startTimer = setTimeout(() => {
    while (threads.length < threadCount) {
      const thread = new ThreadWorker(files);
      threads.push(thread);
      // If a thread fails to start, for example out of memory, the run is slower and its results are the same.
      thread.waitUntilReady().then(
        () => workers.push(thread),
        () => {},
      );
    }
  }, THREAD_START_DELAY_MS);

  async function closePool(): Promise<void> {
    clearTimeout(startTimer);
    for (const thread of threads) thread.close();
  }
  return { workers, minTaskMs: MIN_TASK_MS, [Symbol.asyncDispose]: closePool };
}
