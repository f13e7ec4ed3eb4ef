import { MessageChannel, type MessagePort } from 'node:worker_threads';
import type { Claim } from '../../claim/claim.ts';
import { DEFAULT_OPTIONS } from '../../claim/options.ts';
import { type MapOptions, mapFailureRegion } from '../../engine/analysis/failure-map.ts';
import { type CheckOptions, check } from '../../engine/check.ts';
import { omitUnserializableWorlds } from '../../report/formats/json.ts';
import { runJobs } from '../../runner/inline-runner.ts';
import type { Runner } from '../../runner/runner.ts';
import { getLoadedClaim, startHeartbeat } from '../../runner/threads/thread-entry.ts';
import type { ThreadWorker } from '../../runner/threads/thread-worker.ts';

/* A whole check or map on one thread. Search then runs in parallel too, and no world is serialized. */

type Operation<Options, Output> = (claim: Claim, options: Options) => Promise<Output>;

interface Request<Options> {
  claimId: string;
  options: Options;
  progressPort?: MessagePort;
}

const supervisedRunner: Runner = { run: (claim, jobs, limits) => runJobs(claim, jobs, limits, () => {}) };

async function serveRequest<Options, Output>(
  operation: Operation<Options, Output>,
  { claimId, options, progressPort }: Request<Options>,
): Promise<Output> {
  using _heartbeat = startHeartbeat();
  const onProgress = progressPort?.postMessage.bind(progressPort);
  return await operation(getLoadedClaim(claimId), { ...options, runner: supervisedRunner, onProgress });
}

export async function serveCheck(request: Request<CheckOptions>): ReturnType<typeof check> {
  return omitUnserializableWorlds(await serveRequest(check, request));
}

export function serveMap(request: Request<MapOptions>): ReturnType<typeof mapFailureRegion> {
  return serveRequest(mapFailureRegion, request);
}

/**
 * Makes `operation` run on a thread, through `serve`. If the thread is absent, crashes, hangs or is interrupted,
 * `operation` runs with `options.runner`, which attributes a failure to its world.
 */
function offloadOperation<Options extends CheckOptions, Output>(
  operation: Operation<Options, Output>,
  serve: (request: Request<Options>) => Promise<Output>,
): (thread: ThreadWorker | undefined, claim: Claim, options: Options) => Promise<Output> {
  return async (thread, claim, given) => {
    const { runner: _runner, signal, onProgress, ...options } = given;
    const channel = thread && onProgress && new MessageChannel();
    if (onProgress) channel?.port1.on('message', onProgress);
    const output = await thread?.tryCall<Output>({
      claimId: claim.id,
      argument: { claimId: claim.id, options, progressPort: channel?.port2 },
      target: { filename: import.meta.url, name: serve.name, transferList: channel && [channel.port2] },
      trialTimeLimit: options.trialTimeLimit ?? claim.options?.trialTimeLimit ?? DEFAULT_OPTIONS.trialTimeLimit,
      deadline: Infinity,
      signal,
    });
    channel?.port1.close();
    return output ?? operation(claim, given);
  };
}

export const checkOnThread = offloadOperation(check, serveCheck);
export const mapOnThread = offloadOperation(mapFailureRegion, serveMap);
