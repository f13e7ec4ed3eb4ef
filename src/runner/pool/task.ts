import { hash } from 'node:crypto';
import type { Claim } from '../../claim/claim.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { InputError } from '../../common/errors.ts';
import { generateFromChoices } from '../../generators/choices.ts';
import { createWorld, encodeWorld, NO_WORLD, type World } from '../../generators/world.ts';
import type { Job, RunLimits } from '../runner.ts';

/** Jobs of one claim as plain data, for a thread or a machine that has loaded the same files. */
export interface Task {
  claim: string;
  /** From `encodeWorld`. */
  worlds: string[];
  /** From `hashParameters`, for the first world, if there are jobs. */
  parameterHash?: string;
  jobs: (Omit<Job, 'world'> & { world: number })[];
  limits: Omit<RunLimits, 'signal'>;
}

export interface TaskResult {
  statistics: TrialStatistics[];
  /** The time spent in trials, excluding time in a queue. */
  elapsedMs: number;
}

/** Runs tasks: a local thread, or one worker slot on a queue. */
export interface PoolWorker {
  /** Resolves when a task would start without delay. */
  waitUntilReady(): Promise<void>;
  run(task: Task, signal?: AbortSignal): Promise<TaskResult>;
}

/** False only for a literal world that does not survive a JSON round trip, such as one that contains −0. */
export function isSerializable(world: World): boolean {
  return world.jsonSafe || world.choices !== undefined || world === NO_WORLD;
}

/** Ignores the last digits of each number, which may differ between two machines' versions of `Math`. */
function hashParameters(claim: Claim, world: World): string {
  const roundNumber = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? value.toPrecision(10) : value;
  return hash('sha256', JSON.stringify([claim.getParameters(world.value)], roundNumber));
}

export function serializeJobs(claim: Claim, jobs: readonly Job[], limits: Task['limits']): Task {
  const indexByKey = new Map<string, number>();
  const serializedJobs = jobs.map((job) => ({ ...job, world: indexByKey.getOrInsert(job.world.key, indexByKey.size) }));
  return {
    claim: claim.id,
    worlds: [...new Map(jobs.map(({ world }) => [world.key, world])).values()].map(encodeWorld),
    parameterHash: jobs[0] && hashParameters(claim, jobs[0].world),
    jobs: serializedJobs,
    limits,
  };
}

function decodeWorld({ worlds }: Claim, text: string): World {
  if (!worlds) return NO_WORLD;
  if (!text.startsWith('#')) return createWorld({ value: JSON.parse(text) });
  return createWorld(generateFromChoices(worlds, text.slice(1).split(',').filter(Boolean).map(BigInt)));
}

export function deserializeJobs(claim: Claim, task: Task): Job[] {
  const worlds = task.worlds.map((text) => decodeWorld(claim, text));
  // Data from an unseeded source gives each thread another claim. Testing one's trials against another's limits would
  // refute a true claim.
  if (worlds.length > 0 && hashParameters(claim, worlds[0]) !== task.parameterHash) {
    throw new InputError(
      "the claim's limits differ between threads, because each imports the module again; draw its data from createRng(seed), or use --inline",
    );
  }
  return task.jobs.map((job) => ({ ...job, world: worlds[job.world] }));
}
