import type { Claim } from '../claim/claim.ts';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { isPromiseLike } from '../common/promises.ts';
import { requireProbability } from '../common/validation.ts';
import type { World } from '../generators/world.ts';
import { createRng, type Rng } from '../random/rng.ts';
import type { Job } from './runner.ts';
import { createTrialDriver, type TrialDriver } from './trial-driver.ts';
import { WorldGuard } from './world-guard.ts';

const lastPrepared = new WeakMap<Claim, { key: string; prepared: unknown }>();

function prepareWorld(claim: Claim, world: World): unknown {
  const last = lastPrepared.get(claim);
  if (last?.key === world.key) return last.prepared;
  const prepared = claim.prepare?.(world.value);
  lastPrepared.set(claim, { key: world.key, prepared });
  return prepared;
}

/** The trials of one job. Their values must be recorded in the order in which they started. */
export class JobRun {
  readonly driver: TrialDriver;
  /** The stream of the trial that started last. */
  rng: Rng;
  /** Whether a trial has returned a promise. */
  isAsync = false;
  private startedCount = 0;
  private prepared: unknown;
  private readonly guard: WorldGuard;
  private readonly claim: Claim;
  private readonly job: Job;
  private readonly statistics: TrialStatistics;

  constructor(claim: Claim, job: Job, statistics: TrialStatistics) {
    this.claim = claim;
    this.job = job;
    this.statistics = statistics;
    this.driver = createTrialDriver(claim, job, statistics);
    this.rng = this.driver.rng;
    this.guard = new WorldGuard(job.world, job.trialCount, statistics, this.driver.record);
  }

  get hasUnstartedTrials(): boolean {
    return this.startedCount < this.job.trialCount && !this.driver.isDone;
  }

  /** Calls the claim's `exactRate` and `prepare`. */
  initialize(): void {
    const { claim, job, statistics } = this;
    if (job.includeExactRate) statistics.exactRate = claim.exactRate?.(job.world.value);
    // An oracle's sum may pass 1 by a rounding error.
    if (statistics.exactRate !== undefined)
      requireProbability('exactRate', Number(statistics.exactRate.toFixed?.(12) ?? statistics.exactRate));
    this.prepared = prepareWorld(claim, job.world);
  }

  /** Returns the trial's value, or a promise of it. */
  startTrial(): unknown {
    // A pending trial may draw later. With a stream for each later trial, the draws do not depend on any overlap.
    if (this.isAsync && !this.job.method) this.rng = createRng(`${this.job.stream}:${this.startedCount}`);
    this.startedCount++;
    const value = this.claim.trial(this.guard.takeValue(), this.rng, this.prepared);
    if (isPromiseLike(value)) this.markAsync();
    return value;
  }

  /** Whether no trial has anything to do before or after it, so that `runPlainTrials` applies. */
  get isPlain(): boolean {
    return !this.isAsync && !this.job.method && this.guard.isIdle;
  }

  /** `startTrial` and `record` in a tight loop. It ends at a promise, which it returns unrecorded. */
  runPlainTrials(maxTrialCount: number): PromiseLike<unknown> | undefined {
    const { claim, rng, prepared, statistics } = this;
    const { record } = this.driver;
    const { value: world } = this.job.world;
    for (const end = Math.min(this.job.trialCount, this.startedCount + maxTrialCount); this.startedCount < end;) {
      this.startedCount++;
      const value = claim.trial(world, rng, prepared);
      if (isPromiseLike(value)) {
        this.markAsync();
        return value;
      }
      record(value);
      statistics.trialCount++;
    }
    return undefined;
  }

  private markAsync(): void {
    this.isAsync = true;
    // What a trial awaits cannot be watched.
    this.driver.onHiddenSource?.('a promise');
  }

  record(value: unknown): void {
    this.guard.record(value);
    this.statistics.trialCount++;
  }

  /** Counts the oldest unrecorded trial, which threw or timed out. */
  recordFailure(): void {
    if (this.statistics.trialCount < this.startedCount) this.statistics.trialCount++;
    this.guard.recordUsedWorld(true);
  }
}
