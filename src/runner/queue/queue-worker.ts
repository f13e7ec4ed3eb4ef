import { once } from 'node:events';
import { hostname } from 'node:os';
import type { Claim } from '../../claim/claim.ts';
import { getErrorMessage, InputError } from '../../common/errors.ts';
import { type Exported, listFiles } from '../module-loader.ts';
import type { Task } from '../pool/task.ts';
import { ThreadWorker } from '../threads/thread-worker.ts';
import { openConnection } from './connection.ts';
import { computeFingerprints, VERSION } from './fingerprint.ts';
import { decodeMessage, encodeMessage, type JobPayload } from './protocol.ts';

/** Trials never block the main thread, so a worker that does not renew a job's lock in this time has crashed. */
const LOCK_DURATION_MS = 5000;
const STALL_CHECK_INTERVAL_MS = 1000;
/** A job that stalls on this many workers is assumed to crash them, and fails. */
const MAX_STALLED_COUNT = 5;

export interface QueueWorkerOptions {
  url: string;
  exported: readonly Exported<Claim>[];
  threadCount: number;
  /** Stops the worker. Tasks in progress are reassigned to other workers. */
  signal: AbortSignal;
  log(line: string): void;
}

function findIncompatibility(
  { version, fingerprint }: JobPayload,
  id: string,
  localFingerprint: string | undefined,
): string | undefined {
  if (version !== VERSION) return `version mismatch (worker: ${VERSION}; client: ${version})`;
  if (localFingerprint === undefined) return `claim "${id}" is not loaded`;
  return localFingerprint === fingerprint
    ? undefined
    : `source hash mismatch for claim "${id}" (worker ${localFingerprint.slice(0, 8)}, client ${fingerprint.slice(0, 8)})`;
}

/** Runs the queue's tasks until `signal` is aborted. */
export async function serveQueue({ url, exported, threadCount, signal, log }: QueueWorkerOptions): Promise<void> {
  const { bullmq, redis, queueName, displayUrl, close } = await openConnection(url);
  const files = listFiles(exported);
  const threads = Array.from({ length: threadCount }, () => new ThreadWorker(files));
  const workers: InstanceType<typeof bullmq.Worker<JobPayload, string>>[] = [];
  let lastLine = '';
  function logOnce(line: string): void {
    if (line !== lastLine && !signal.aborted) log(line);
    lastLine = line;
  }

  try {
    const [fingerprintById] = await Promise.all([
      computeFingerprints(exported),
      ...threads.map((thread) => thread.waitUntilReady()),
    ]);

    async function runJob(thread: ThreadWorker, payload: JobPayload): Promise<string> {
      const task = decodeMessage<Task>(payload.task);
      const reason = findIncompatibility(payload, task.claim, fingerprintById.get(task.claim));
      if (reason)
        throw new InputError(
          `the worker on ${hostname()} rejected a job: ${reason}. Restart it with the client's version and files.`,
        );
      const result = await thread.run(task);
      if (result.statistics.some(({ error, abortReason }) => error || abortReason))
        await invalidateEditedClaims(thread);
      return encodeMessage(result);
    }

    /** A replacement thread loads the files again, and they may have been edited since startup. */
    async function invalidateEditedClaims(thread: ThreadWorker): Promise<void> {
      await thread.waitUntilReady();
      for (const [id, currentFingerprint] of await computeFingerprints(exported))
        if (currentFingerprint !== fingerprintById.get(id)) fingerprintById.set(id, 'edited');
    }

    // One BullMQ worker per thread, so that the queue's worker count tells a client how many tasks to submit.
    for (const thread of threads) {
      const worker = new bullmq.Worker<JobPayload, string>(queueName, ({ data }) => runJob(thread, data), {
        connection: redis,
        lockDuration: LOCK_DURATION_MS,
        stalledInterval: STALL_CHECK_INTERVAL_MS,
        maxStalledCount: MAX_STALLED_COUNT,
      });
      worker.on('failed', (_, error) => logOnce(getErrorMessage(error)));
      worker.on('error', (error) => logOnce(`Error from the queue at ${displayUrl}: ${getErrorMessage(error)}`));
      workers.push(worker);
    }
    await Promise.all(workers.map((worker) => worker.waitUntilReady()));
    log(`Serving ${displayUrl} (claims: ${exported.length}, threads: ${threadCount}). Ctrl-C stops it.`);
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await close(workers.map((worker) => ({ close: () => worker.close(true) })));
    for (const thread of threads) thread.close();
  }
}
