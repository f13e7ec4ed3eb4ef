import type { Claim } from '../claim/claim.ts';
import { createStatistics, type TrialStatistics } from '../claim/trial-statistics.ts';
import type { World } from '../generators/world.ts';
import type { EnumerationRequest } from '../methods/enumeration-job.ts';
import type { SplittingRequest } from '../methods/splitting.ts';

/** Some trials in one world. Its statistics depend on these fields alone, so it does not matter where it runs. */
export interface Job {
  world: World;
  /** From the claim's `getParameters`. */
  parameters: unknown;
  /** The seed of the job's own random stream. */
  stream: string;
  trialCount: number;
  /** Whether to keep the comparisons nearest to failing. */
  keepSamples?: boolean;
  /** Whether to ask the claim's `exactRate` too. */
  includeExactRate?: boolean;
  /** Chooses the draws of the trials, which then run one at a time. It may end before `trialCount`. */
  method?: EnumerationRequest | SplittingRequest;
}

export interface RunLimits {
  /** Milliseconds until unfinished jobs are aborted. */
  remainingMs: number;
  /** Milliseconds more that the trial then in progress may take, before its job is aborted as `stuck`. */
  graceMs: number;
  /** A trial that takes more milliseconds than this is an `error`. */
  trialTimeLimit: number;
  /** The maximum number of trials whose promises are pending at once. */
  concurrency: number;
  /** Aborts unfinished jobs. */
  signal?: AbortSignal;
}

/** Where trials run: inline, on threads or on a queue. */
export interface Runner {
  /**
   * The statistics of each job, in order. An error in the claim's code sets `error` there, and never rejects.
   * Jobs after one that has an `error` or an `abortReason` may be aborted; those before an `error` are complete.
   * An empty `jobs` ends a check: the runner waits for the timers of its trials, and returns statistics only if one fails.
   */
  run(claim: Claim, jobs: readonly Job[], limits: RunLimits): Promise<TrialStatistics[]>;
}

export function createStoppedStatistics(count: number): TrialStatistics[] {
  return Array.from({ length: count }, () => ({ ...createStatistics(), abortReason: 'stopped' }));
}
