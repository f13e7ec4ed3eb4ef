import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import type { StallState } from './stall-guard.ts';

/* The entry point of the thread that stall-guard.ts starts. */

/** A trial that returns within this time after its limit gives the verdict `error`, and the run continues. */
const GRACE_MS = 5000;

const { heartbeatCount, guardCount, trialTimeLimit, heartbeatIntervalMs } = workerData as StallState;
// Time is counted in timer ticks, so that a suspended process does not time out.
let [lastHeartbeat, stalledMs] = [-1, 0];

setInterval(() => {
  const heartbeat = Atomics.load(heartbeatCount, 0);
  stalledMs = heartbeat === lastHeartbeat && Atomics.load(guardCount, 0) > 0 ? stalledMs + heartbeatIntervalMs : 0;
  lastHeartbeat = heartbeat;
  if (stalledMs <= trialTimeLimit[0] + GRACE_MS) return;
  try {
    writeSync(
      2,
      `\nerror: an async trial blocked the main thread for over ${trialTimeLimit[0]} ms (the option trialTimeLimit), ` +
        'so the process is killed; `whp check` without --inline names its world\n',
    );
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}, heartbeatIntervalMs);
