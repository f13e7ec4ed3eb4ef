import { performance } from 'node:perf_hooks';
import type { Claim } from '../claim/claim.ts';
import { createStatistics, type TrialStatistics } from '../claim/trial-statistics.ts';
import { isPromiseLike } from '../common/promises.ts';
import { formatAsSource, NO_WORLD } from '../generators/world.ts';
import { watchHiddenSources } from './hidden-sources.ts';
import { JobRun } from './job-run.ts';
import type { Job } from './runner.ts';
import { serializeError } from './serialize-error.ts';
import { TrialQueue } from './trial-queue.ts';
import { trackCallbacks, type UncaughtError } from './uncaught-errors.ts';
import { requireUnchangedWorld } from './world-guard.ts';

/** The clock is read once per stride of trials. The stride doubles up to this length while it takes under 1 ms. */
const MAX_STRIDE = 4096;

/** Bound here, so that `watchHiddenSources` does not report it. */
const readClock = performance.now.bind(performance);

/**
 * Starts the trials of `jobs` in order, one time slice per call, so that its caller can check deadlines. It records
 * them in the same order, so the statistics and the first error do not depend on `concurrency`.
 */
export class Batch {
  readonly claim: Claim;
  readonly results: TrialStatistics[];
  readonly queue: TrialQueue;
  /** The number of jobs whose trials have all started, and the number whose trials have all been recorded. */
  private startedJobCount = 0;
  private finishedJobCount = 0;
  /** By job index. A finished job's is released, since it holds a prepared world. */
  private readonly runs: (JobRun | undefined)[] = [];
  private readonly jobs: readonly Job[];
  private readonly onJobStart: ((index: number) => void) | undefined;

  constructor(claim: Claim, jobs: readonly Job[], concurrency: number, onJobStart?: (index: number) => void) {
    this.claim = claim;
    this.jobs = jobs;
    this.onJobStart = onJobStart;
    this.queue = new TrialQueue(concurrency);
    this.results = jobs.map(createStatistics);
  }

  get isDone(): boolean {
    return this.finishedJobCount === this.jobs.length;
  }

  /** The job whose trials are starting. It is undefined between jobs. */
  get currentRun(): JobRun | undefined {
    return this.runs[this.startedJobCount];
  }

  get canStartTrial(): boolean {
    const job = this.jobs[this.startedJobCount];
    // A method chooses each trial's draws from the previous outcome.
    return job !== undefined && (job.method ? this.queue.isEmpty : this.queue.acceptsTrials);
  }

  /**
   * Starts trials from the time `startTime` until the time `until`, the end of an async job, or a full queue. Exceptions go to
   * `rejectCurrent`.
   */
  startTrials(startTime: number, until: number): void {
    let watch: Disposable | undefined;
    try {
      for (let stride = 1, before = startTime; ;) {
        const run = this.currentRun ?? this.startJob();
        if (run.driver.onHiddenSource)
          watch ??= watchHiddenSources((source) => this.currentRun?.driver.onHiddenSource?.(source));
        this.runUserCode(() => this.startStride(run, stride, before));
        const { hasUnstartedTrials } = run;
        if (!hasUnstartedTrials) {
          this.queue.addEntry({ jobIndex: this.startedJobCount++, state: 'jobEnd' });
          this.recordSettledTrials();
        }
        if (!this.canStartTrial || (!hasUnstartedTrials && run.isAsync)) return;
        const now = readClock();
        if (now > until) return;
        stride = hasUnstartedTrials && now - before < 1 ? Math.min(2 * stride, MAX_STRIDE) : 1;
        before = now;
      }
    } finally {
      // `using` would allocate a stack for each async trial.
      watch?.[Symbol.dispose]();
    }
  }

  /** Attributes `error` to the job whose trials are starting. */
  rejectCurrent(error: unknown): void {
    this.queue.addEntry({ jobIndex: this.startedJobCount, state: 'rejected', value: error });
  }

  recordSettledTrials(): void {
    const { queue } = this;
    try {
      for (let { head } = queue; head?.state === 'fulfilled' || head?.state === 'jobEnd'; { head } = queue) {
        if (head.state === 'jobEnd') this.finishJob(head.jobIndex);
        else this.runs[head.jobIndex]?.record(head.value);
        queue.removeHead();
      }
    } catch (error) {
      queue.rejectHead(error);
    }
  }

  /** Ends the batch, and attributes `error` to the oldest unfinished job. */
  fail(error: unknown): void {
    const index = this.finishedJobCount++;
    this.runs[index]?.recordFailure();
    this.results[index].error = serializeError(error);
    this.abort('stopped');
  }

  abort(reason: NonNullable<TrialStatistics['abortReason']>): void {
    for (const first = this.finishedJobCount; !this.isDone; this.finishedJobCount++) {
      this.results[this.finishedJobCount].abortReason = this.finishedJobCount === first ? reason : 'stopped';
    }
  }

  /** Adds an error from a callback to the job of its world, or else to the first job. The batch must be done. */
  addUncaughtError({ error, world }: UncaughtError): void {
    const { jobs, results } = this;
    if (results.some((statistics) => statistics.error)) return;
    const { message, stack } = serializeError(error);
    const matches = (job?: Job): boolean => job?.world.key === world.key;
    // The jobs before an error must be complete.
    const index = Math.max(
      0,
      jobs.findIndex((job, i) => matches(job) || results[i].abortReason),
    );
    const isFromOtherWorld = !matches(jobs[index]);
    const location = isFromOtherWorld && world !== NO_WORLD ? ` in the world ${formatAsSource(world.value)}` : '';
    results[index] ??= createStatistics();
    results[index].error = {
      message: `a trial${location} left an uncaught error: ${message}`,
      stack,
      isFromOtherWorld,
    };
  }

  private startJob(): JobRun {
    const index = this.startedJobCount;
    this.onJobStart?.(index);
    const run = new JobRun(this.claim, this.jobs[index], this.results[index]);
    this.runs[index] = run;
    this.runUserCode(() => run.initialize());
    return run;
  }

  private runUserCode(work: () => void): void {
    trackCallbacks(this.claim, this.jobs[this.startedJobCount].world, work);
  }

  /** Ends early after a trial that has to wait in the queue. */
  private startStride(run: JobRun, maxTrialCount: number, startTime: number): void {
    const { queue, startedJobCount: jobIndex } = this;
    if (queue.isEmpty && run.isPlain) {
      const promise = run.runPlainTrials(maxTrialCount);
      if (promise) queue.addPromise(jobIndex, promise, startTime);
      return;
    }
    for (let i = 0; i < maxTrialCount && run.hasUnstartedTrials; i++) {
      const value = run.startTrial();
      if (run.isAsync && isPromiseLike(value)) queue.addPromise(jobIndex, value, startTime);
      else if (queue.isEmpty) run.record(value);
      else queue.addEntry({ jobIndex, state: 'fulfilled', value });
      if (!queue.isEmpty) return;
    }
  }

  private finishJob(index: number): void {
    const { world, trialCount, keepSamples } = this.jobs[index];
    if (keepSamples) this.results[index].sampledTrialCount = trialCount;
    if (this.jobs[index + 1]?.world !== world) requireUnchangedWorld(world);
    this.runs[index] = undefined;
    this.finishedJobCount++;
  }
}
