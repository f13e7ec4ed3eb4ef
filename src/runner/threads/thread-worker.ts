import { performance } from 'node:perf_hooks';
import { createStatistics } from '../../claim/trial-statistics.ts';
import type { PoolWorker, Task, TaskResult } from '../pool/task.ts';
import { createStoppedStatistics } from '../runner.ts';
import { SupervisedThread, type ThreadCall } from './supervised-thread.ts';

/** Runs one task at a time on a thread, which it replaces after a trial crashes it or hangs. */
export class ThreadWorker implements PoolWorker {
  private thread: SupervisedThread | undefined;
  private isClosed = false;
  private lastTask: Promise<unknown> = Promise.resolve();
  private readonly files: readonly string[];

  constructor(files: readonly string[]) {
    this.files = files;
  }

  async waitUntilReady(): Promise<void> {
    await this.getOrStartThread().loaded;
  }

  run(task: Task, signal?: AbortSignal): Promise<TaskResult> {
    const deadline = performance.now() + task.limits.remainingMs;
    const result = this.lastTask.then(() => this.executeTask(task, deadline, signal));
    this.lastTask = result.catch(() => {});
    return result;
  }

  /** Resolves to undefined if the call fails. No task may be in progress. */
  async tryCall<T>(call: ThreadCall): Promise<T | undefined> {
    if (call.signal?.aborted) return undefined;
    await this.waitUntilReady();
    const outcome = await this.getOrStartThread().call<T>(call);
    return 'value' in outcome ? outcome.value : undefined;
  }

  close(): void {
    this.isClosed = true;
    this.thread?.terminate();
  }

  private getOrStartThread(): SupervisedThread {
    if (this.isClosed) throw new Error('the thread has been closed');
    if (!this.thread || this.thread.isTerminated) this.thread = new SupervisedThread(this.files);
    return this.thread;
  }

  private async executeTask(task: Task, deadline: number, signal?: AbortSignal): Promise<TaskResult> {
    if (signal?.aborted) return { statistics: createStoppedStatistics(task.jobs.length), elapsedMs: 0 };
    const thread = this.getOrStartThread();
    await thread.loaded;
    const { graceMs, trialTimeLimit } = task.limits;
    const outcome = await thread.call<TaskResult>({
      claimId: task.claim,
      argument: { ...task, limits: { ...task.limits, remainingMs: deadline - performance.now() } },
      trialTimeLimit,
      deadline: deadline + graceMs,
      signal,
    });
    if ('value' in outcome) return outcome.value;
    // Retry on a new thread if the crashed thread had also run other claims: one of them may have caused the crash.
    // A task without jobs waits for the timers of that thread, so its retry would always succeed.
    if ((outcome.shouldRetry && task.jobs.length > 0) || this.isClosed) return this.executeTask(task, deadline, signal);

    const statistics = createStoppedStatistics(task.jobs.length);
    statistics[outcome.jobIndex] = { ...createStatistics(), ...outcome.failure };
    // The crash lost the statistics of the earlier jobs. Rerunning them makes the result independent of the grouping
    // into tasks, and rerunning them one at a time identifies the world that caused an asynchronous error.
    for (let i = 0; outcome.failure.error && i < outcome.jobIndex && !statistics[i - 1]?.error; i++) {
      [statistics[i]] = (await this.executeTask({ ...task, jobs: [task.jobs[i]] }, deadline, signal)).statistics;
    }
    return { statistics, elapsedMs: 0 };
  }
}
