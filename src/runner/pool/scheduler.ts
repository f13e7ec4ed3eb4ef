import type { Claim } from '../../claim/claim.ts';
import type { Runner } from '../runner.ts';
import { PoolRunner } from './pool-runner.ts';
import type { PoolWorker } from './task.ts';
import type { WorkerPool } from './worker-pool.ts';

/** How often to look for workers that have joined the pool. */
const WORKER_POLL_INTERVAL_MS = 25;

export interface ScheduleOptions {
  pool: WorkerPool;
  /** The claims that the pool's workers have loaded, by id. */
  loadedClaims: ReadonlyMap<string, Claim>;
  /**
   * With 2, a worker stays busy while the engine handles the other claim's results. With 1, no claim spends its time
   * limit waiting for another.
   */
  claimsPerWorker: number;
  /** Gives an item a `dedicatedWorker`, and no others, while enough items remain to keep every worker busy. */
  dedicatesWorkers?: boolean;
  /** No item starts after this signal is aborted. */
  signal?: AbortSignal;
}

/**
 * Starts `items` in order, as many at once as `pool` can serve. Once all have started, idle workers join the running
 * items.
 */
export async function scheduleItems<T>(
  items: readonly T[],
  { pool, loadedClaims, claimsPerWorker, dedicatesWorkers, signal }: ScheduleOptions,
  processItem: (item: T, runner: Runner, dedicatedWorker?: PoolWorker) => Promise<void>,
): Promise<void> {
  const completion = Promise.withResolvers<void>();
  const runners = new Set<PoolRunner>();
  const dedicatedRunners = new Set<PoolRunner>();
  const countRunners = (worker: PoolWorker): number =>
    [...runners].filter(({ workers }) => workers.includes(worker)).length;
  let nextIndex = 0;
  const hasPendingItems = (): boolean => nextIndex < items.length && !signal?.aborted;

  async function startNextItem(workers: PoolWorker[]): Promise<void> {
    const item = items[nextIndex++];
    const runner = new PoolRunner(loadedClaims, pool.minTaskMs);
    const isDedicated = dedicatesWorkers && workers.length > 0 && items.length - nextIndex >= pool.workers.length;
    runner.workers = workers;
    runners.add(runner);
    if (isDedicated) dedicatedRunners.add(runner);
    try {
      // Restarting a thread that the previous claim crashed must not count against this claim's time limit.
      await workers[0]?.waitUntilReady();
      await processItem(item, runner, isDedicated ? workers[0] : undefined);
      runners.delete(runner);
      assignWorkers();
    } catch (error) {
      nextIndex = items.length;
      completion.reject(error);
    }
  }

  function assignWorkers(): void {
    for (const worker of pool.workers.filter((each) => countRunners(each) === 0)) {
      const [runnerWithFewestWorkers] = [...runners.difference(dedicatedRunners)].sort(
        (a, b) => a.workers.length - b.workers.length,
      );
      if (hasPendingItems() && runnerWithFewestWorkers?.workers.length !== 0) startNextItem([worker]);
      else if (runnerWithFewestWorkers)
        runnerWithFewestWorkers.workers = [
          ...runnerWithFewestWorkers.workers.filter((assigned) => countRunners(assigned) === 1),
          worker,
        ];
    }
    for (const worker of pool.workers)
      while (hasPendingItems() && countRunners(worker) < claimsPerWorker) startNextItem([worker]);
    if (runners.size > 0) return;
    if (hasPendingItems()) startNextItem([]);
    else completion.resolve();
  }

  using _pollTimer = setInterval(assignWorkers, WORKER_POLL_INTERVAL_MS);
  assignWorkers();
  await completion.promise;
}
