import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Job, Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { JobPayload } from './protocol.ts';

/** The server deletes the jobs and the events of a run this many seconds after their last use. */
const RETENTION_SECONDS = 600;
const JOB_POLL_INTERVAL_MS = 1000;

/** Submits jobs and awaits their results. A job has one result, however many workers began it. */
export class JobClient {
  private readonly resultsByJobId = new Map<string, PromiseWithResolvers<string>>();
  private readonly queue: Queue<JobPayload, string>;
  private readonly redis: Redis;

  constructor(queue: Queue<JobPayload, string>, events: QueueEvents, redis: Redis) {
    this.queue = queue;
    this.redis = redis;
    events.on('completed', ({ jobId, returnvalue }) => this.resultsByJobId.get(jobId)?.resolve(returnvalue));
    events.on('failed', ({ jobId, failedReason }) => this.resultsByJobId.get(jobId)?.reject(new Error(failedReason)));
  }

  /** Disposing the returned object withdraws the job. */
  submit(payload: JobPayload): Disposable & { result: Promise<string> } {
    const jobId = randomUUID();
    const result = Promise.withResolvers<string>();
    this.resultsByJobId.set(jobId, result);
    this.keepSubmitted(jobId, payload, result).catch(result.reject);
    const withdrawJob = (): void => {
      this.resultsByJobId.delete(jobId);
      this.queue.remove(jobId).catch(() => {});
    };
    return { result: result.promise, [Symbol.dispose]: withdrawJob };
  }

  /** A restart of the server can lose the job, or the event that reports its end. */
  private async keepSubmitted(jobId: string, payload: JobPayload, result: PromiseWithResolvers<string>): Promise<void> {
    const { queue, redis } = this;
    const retention = { age: RETENTION_SECONDS };
    let job: Job<JobPayload, string> | undefined;
    while (this.resultsByJobId.has(jobId)) {
      if (!job) await queue.add('trials', payload, { jobId, removeOnComplete: retention, removeOnFail: retention });
      await redis.expire(queue.keys.events, RETENTION_SECONDS);
      await setTimeout(JOB_POLL_INTERVAL_MS, undefined, { ref: false });
      if (!this.resultsByJobId.has(jobId)) return;
      job = await queue.getJob(jobId);
      if (job?.returnvalue) return result.resolve(job.returnvalue);
      if (job?.finishedOn) throw new Error(job.failedReason);
    }
  }
}
