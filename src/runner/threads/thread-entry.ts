import { performance } from 'node:perf_hooks';
import { setInterval } from 'node:timers';
import { indexClaimsById } from '../../catalogue/catalogue-files.ts';
import type { Claim } from '../../claim/claim.ts';
import { InputError } from '../../common/errors.ts';
import { runJobs } from '../inline-runner.ts';
import { loadClaims } from '../module-loader.ts';
import { deserializeJobs, type Task, type TaskResult } from '../pool/task.ts';
import { describeUncaughtError, openLateErrorChannel, trapUncaughtErrors } from '../uncaught-errors.ts';
import type { ThreadSetup } from './supervised-thread.ts';

/* The entry point of a worker thread. Tinypool calls `loadFiles` and `runTask` by name. */

let claims: Map<string, Claim>;
let setup: ThreadSetup;

export async function loadFiles(threadSetup: ThreadSetup): Promise<void> {
  setup = threadSetup;
  trapUncaughtErrors((error, claimId) => {
    // This ends the thread, and its supervisor reports the error.
    if (claimId === undefined) throw error;
    openLateErrorChannel().postMessage(describeUncaughtError(error, claimId));
  });
  claims = indexClaimsById(await loadClaims(setup.files));
}

export function getLoadedClaim(id: string): Claim {
  const claim = claims.get(id);
  if (claim) return claim;
  throw new InputError(
    `claim "${id}" was not found in the worker thread; its id must be the same each time the file is loaded`,
  );
}

/** Tells the supervisor that the event loop is running, until the result is disposed. */
export function startHeartbeat(): Disposable {
  return setInterval(() => Atomics.add(setup.heartbeatCount, 0, 1), setup.heartbeatIntervalMs);
}

export async function runTask(task: Task): Promise<TaskResult> {
  const claim = getLoadedClaim(task.claim);
  const startTime = performance.now();
  const jobs = deserializeJobs(claim, task);
  using _heartbeat = startHeartbeat();
  const statistics = await runJobs(claim, jobs, task.limits, (index) => Atomics.store(setup.jobIndex, 0, index));
  return { statistics, elapsedMs: performance.now() - startTime };
}
