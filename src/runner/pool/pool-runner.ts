import { performance } from 'node:perf_hooks';
import type { Claim } from '../../claim/claim.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { inlineRunner } from '../inline-runner.ts';
import { createStoppedStatistics, type Job, type RunLimits, type Runner } from '../runner.ts';
import { isSerializable, type PoolWorker, serializeJobs } from './task.ts';

/** More than one task per worker balances jobs of unequal cost. */
const TASKS_PER_WORKER = 4;
/** A multiple of `minTaskMs`. A longer task delays others, and is costly to repeat if its worker is lost. */
const MAX_TASK_DURATION_FACTOR = 100;

/** Runs one claim on its assigned workers, so that they reuse its JIT-compiled code and its prepared world. */
export class PoolRunner implements Runner {
  workers: PoolWorker[] = [];
  /** Measured in the previous `run`. It affects only how jobs are grouped into tasks, never their results. */
  private msPerTrial = Infinity;
  private readonly loadedClaims: ReadonlyMap<string, Claim>;
  private readonly minTaskMs: number;

  /** `loadedClaims` are the claims that the workers have loaded. Any other claim runs inline. */
  constructor(loadedClaims: ReadonlyMap<string, Claim>, minTaskMs: number) {
    this.loadedClaims = loadedClaims;
    this.minTaskMs = minTaskMs;
  }

  async run(claim: Claim, jobs: readonly Job[], { signal, ...limits }: RunLimits): Promise<TrialStatistics[]> {
    const canSerialize = this.loadedClaims.get(claim.id) === claim && jobs.every(({ world }) => isSerializable(world));
    if (this.workers.length === 0 || !canSerialize) return inlineRunner.run(claim, jobs, { ...limits, signal });
    if (jobs.length === 0) {
      const task = serializeJobs(claim, jobs, limits);
      const results = await Promise.all(this.workers.map((worker) => worker.run(task, signal)));
      // A world that cannot be serialized has run inline.
      const inlineStatistics = await inlineRunner.run(claim, jobs, { ...limits, signal });
      return [...results.flatMap(({ statistics }) => statistics), ...inlineStatistics];
    }

    const deadline = performance.now() + limits.remainingMs;
    const trialCount = jobs.reduce((sum, job) => sum + Math.max(1, job.trialCount), 0);
    // A task with fewer than `concurrency` trials would leave some of it unused.
    const maxChunkCount = Math.min(jobs.length, Math.max(1, Math.floor(trialCount / limits.concurrency)));
    const chunks = splitEvenly(jobs, this.chooseTaskCount(trialCount * this.msPerTrial, maxChunkCount));
    const statisticsByChunk: TrialStatistics[][] = [];
    let nextIndex = 0;
    let hasFailed = false;
    let totalMs = 0;
    // Chunks start in order, so every chunk before a failed one runs to completion.
    const runChunks = async (worker: PoolWorker): Promise<void> => {
      while (nextIndex < chunks.length && !hasFailed) {
        const i = nextIndex++;
        const task = serializeJobs(claim, chunks[i], { ...limits, remainingMs: deadline - performance.now() });
        const { statistics, elapsedMs } = await worker.run(task, signal);
        statisticsByChunk[i] = statistics;
        totalMs += elapsedMs;
        hasFailed ||= statistics.some(({ error, abortReason }) => error || abortReason);
      }
    };
    await Promise.all(this.workers.map(runChunks));
    this.msPerTrial = totalMs / trialCount;
    return chunks.flatMap((chunk, i) => statisticsByChunk[i] ?? createStoppedStatistics(chunk.length));
  }

  private chooseTaskCount(estimatedMs: number, maxChunkCount: number): number {
    const { length } = this.workers;
    const maxTaskCount = Math.floor(estimatedMs / this.minTaskMs);
    const parallelTaskCount = length > 1 ? Math.min(maxTaskCount, maxChunkCount, length * TASKS_PER_WORKER) : 1;
    // With a multiple of the worker count, no worker is idle in the last round.
    const balancedTaskCount =
      parallelTaskCount > length ? parallelTaskCount - (parallelTaskCount % length) : parallelTaskCount;
    return Math.min(maxChunkCount, Math.max(1, balancedTaskCount, Math.floor(maxTaskCount / MAX_TASK_DURATION_FACTOR)));
  }
}

function splitEvenly<T>(items: readonly T[], count: number): T[][] {
  const getBoundary = (i: number): number => Math.floor((i * items.length) / count);
  return Array.from({ length: count }, (_, i) => items.slice(getBoundary(i), getBoundary(i + 1)));
}
