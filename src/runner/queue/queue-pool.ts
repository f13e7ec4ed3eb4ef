import { performance } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import type { Claim } from '../../claim/claim.ts';
import { getErrorMessage, InputError } from '../../common/errors.ts';
import type { Exported } from '../module-loader.ts';
import type { PoolWorker, Task, TaskResult } from '../pool/task.ts';
import type { WorkerPool } from '../pool/worker-pool.ts';
import { createStoppedStatistics } from '../runner.ts';
import { openConnection } from './connection.ts';
import { computeFingerprints, VERSION } from './fingerprint.ts';
import { JobClient } from './job-client.ts';
import { decodeMessage, encodeMessage, type JobPayload } from './protocol.ts';

const MIN_TASK_MS = 10;
const HEALTH_CHECK_INTERVAL_MS = 100;
/** How long a run waits with no worker or no server response. It waits longer once it has results to lose. */
const WORKER_WAIT_TIMEOUT_MS = { atStart: 5000, duringRun: 20_000 };
const WORKER_POLL_INTERVAL_MS = 500;
/** How long after a task's time limit the worker's result is still awaited. */
const RESULT_GRACE_MS = 2000;

/** One pool worker for each thread of each `whp worker` on the queue. Workers may join and leave during the run. */
export async function createQueuePool(url: string, exported: readonly Exported<Claim>[]): Promise<WorkerPool> {
  const fingerprintById = await computeFingerprints(exported);
  const connection = await openConnection(url);
  const { bullmq, redis, queueName, displayUrl } = connection;
  const queue = new bullmq.Queue<JobPayload, string>(queueName, { connection: redis });
  const events = new bullmq.QueueEvents(queueName, { connection: redis });
  // Both reconnect automatically, and `checkQueueHealth` reports a lasting failure.
  queue.on('error', () => {});
  events.on('error', () => {});
  const jobClient = new JobClient(queue, events, redis);

  const workers: PoolWorker[] = [];
  let workersSeenAt = performance.now();
  let lastResponseAt = workersSeenAt;
  let isClosed = false;
  let permissionError: InputError | undefined;

  function handleCountError(error: unknown): undefined {
    const message = getErrorMessage(error);
    if (!/^(NOPERM|ERR)\b/.test(message)) return;
    permissionError = new InputError(
      `the server at ${displayUrl} denied CLIENT LIST, which whp needs to count the workers; allow it with the ACL rule +client|list (${message})`,
    );
  }

  async function pollWorkerCount(): Promise<void> {
    while (!isClosed) {
      const count = await queue.getWorkersCount().catch(handleCountError);
      if (count !== undefined) lastResponseAt = performance.now();
      if (count) workersSeenAt = lastResponseAt;
      while (workers.length < (count ?? 0)) workers.push({ waitUntilReady: async () => {}, run: runTask });
      await setTimeout(WORKER_POLL_INTERVAL_MS, undefined, { ref: false });
    }
  }

  function checkQueueHealth(timeoutMs: number): InputError | undefined {
    if (permissionError) return permissionError;
    const now = performance.now();
    if (now - workersSeenAt < timeoutMs) return undefined;
    if (now - lastResponseAt > timeoutMs / 2)
      return new InputError(`lost the connection to the queue at ${displayUrl}`);
    return new InputError(
      `the queue at ${displayUrl} has had no workers for ${timeoutMs / 1000} s; start one with: whp worker [FILE…] --queue URL`,
    );
  }

  async function runTask(task: Task, signal?: AbortSignal): Promise<TaskResult> {
    const deadline = performance.now() + Math.max(0, task.limits.remainingMs) + task.limits.graceMs + RESULT_GRACE_MS;
    const { promise, resolve, reject } = Promise.withResolvers<TaskResult>();
    using _watchdog = setInterval(() => {
      const healthError = checkQueueHealth(WORKER_WAIT_TIMEOUT_MS.duringRun);
      if (healthError || isClosed) reject(healthError ?? new InputError('the run has ended'));
      if (signal?.aborted || performance.now() > deadline)
        resolve({ statistics: createStoppedStatistics(task.jobs.length), elapsedMs: 0 });
    }, HEALTH_CHECK_INTERVAL_MS);
    const fingerprint = fingerprintById.get(task.claim) as string;
    using job = jobClient.submit({ version: VERSION, fingerprint, task: encodeMessage(task) });
    job.result
      .then((text) => resolve(decodeMessage<TaskResult>(text)))
      .catch((error) => reject(new InputError(`queue ${displayUrl}: ${getErrorMessage(error)}`)));
    return await promise;
  }

  async function closePool(): Promise<void> {
    isClosed = true;
    await connection.close([events, queue]);
  }

  pollWorkerCount();
  while (workers.length === 0) {
    const healthError = checkQueueHealth(WORKER_WAIT_TIMEOUT_MS.atStart);
    if (healthError) throw await closePool().then(() => healthError);
    await setTimeout(HEALTH_CHECK_INTERVAL_MS / 10);
  }
  return { workers, minTaskMs: MIN_TASK_MS, [Symbol.asyncDispose]: closePool };
}
