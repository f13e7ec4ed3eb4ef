import { availableParallelism } from 'node:os';
import { indexClaimsById } from '../../catalogue/catalogue-files.ts';
import type { AuditedClaim } from '../../catalogue/entry.ts';
import { requireInteger } from '../../common/validation.ts';
import { type Exported, listFiles } from '../../runner/module-loader.ts';
import { scheduleItems } from '../../runner/pool/scheduler.ts';
import { EMPTY_POOL, type WorkerPool } from '../../runner/pool/worker-pool.ts';
import type { Runner } from '../../runner/runner.ts';
import { createThreadPool } from '../../runner/threads/thread-pool.ts';
import { ThreadWorker } from '../../runner/threads/thread-worker.ts';
import { openLateErrorChannel } from '../../runner/uncaught-errors.ts';
import type { SuiteFlags } from '../flags.ts';
import { failCommand } from '../process-exit.ts';
import { expandFilePatterns } from './file-patterns.ts';

/** Limits memory use, since each thread loads its own copy of the claims. */
const MAX_WORKER_COUNT = 1024;

export function resolveWorkerCount(requestedCount: number = availableParallelism()): number {
  requireInteger('--workers', requestedCount, 1, MAX_WORKER_COUNT);
  return requestedCount;
}

/** Lets the first thread load a user's files while the main thread does. */
export function preloadWorker(patterns: readonly string[], { queue, inline }: SuiteFlags): ThreadWorker | undefined {
  if (queue !== undefined || inline) return undefined;
  const thread = new ThreadWorker(expandFilePatterns(patterns));
  // The main thread reports a file that fails to load, and the run reports any other failure.
  thread.waitUntilReady().catch(() => {});
  return thread;
}

export interface Workload {
  claims: readonly Exported<AuditedClaim>[];
  /** Whether the claims are the catalogue's. A user's trial may exit or hang, so it never runs on the main thread. */
  isCatalogue: boolean;
  /** Every thread imports a user's files in this order, so that all draw the same numbers from `Math.random`. */
  files: readonly string[];
  thread?: ThreadWorker;
  signal: AbortSignal;
}

async function createPool(
  { claims, isCatalogue, files, thread }: Workload,
  { workers, queue, inline }: SuiteFlags,
): Promise<WorkerPool> {
  if (queue !== undefined) return (await import('../../runner/queue/queue-pool.ts')).createQueuePool(queue, claims);
  const count = resolveWorkerCount(workers);
  if (inline || (isCatalogue && count === 1)) return EMPTY_POOL;
  if (isCatalogue) return createThreadPool(listFiles(claims), count);
  return createThreadPool(files, count, thread ?? new ThreadWorker(files));
}

/**
 * Calls `checkClaim` for each claim, concurrently, with a runner on the pool that `flags` select. With `thread`, the
 * whole check should run there. A user's claim never gets one: after a crash, its trials would all run a second time.
 */
export async function checkClaims(
  workload: Workload,
  flags: SuiteFlags,
  checkClaim: (claim: Exported<AuditedClaim>, runner: Runner, thread?: ThreadWorker) => Promise<void>,
): Promise<void> {
  const { claims, isCatalogue, signal } = workload;
  openLateErrorChannel().onmessage = ({ data }) => failCommand(data);
  await using pool = await createPool(workload, flags);
  // A claim that shares a worker waits for the other claim, which may hang or consume its time limit.
  const claimsPerWorker = isCatalogue && flags.queue !== undefined && flags.timeLimit === undefined ? 2 : 1;
  const dedicatesWorkers = isCatalogue && flags.queue === undefined;
  const options = { pool, loadedClaims: indexClaimsById(claims), claimsPerWorker, dedicatesWorkers, signal };
  await scheduleItems(claims, options, (claim, runner, worker) => checkClaim(claim, runner, worker as ThreadWorker));
}
