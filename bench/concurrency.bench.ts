import { performance } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { type Claim, check, gen, probably, type Rng } from '../src/index.ts';
import type { Row } from './harness.ts';

/* Wall-clock times of trials that wait for a timer. The peer is the same check with one trial at a time. */

const TRIAL_MS = 20;
const CONCURRENCY = 32;

const trial = (_: unknown, rng: Rng): Promise<boolean> => setTimeout(TRIAL_MS).then(() => rng() > 0.001);

const CLAIMS = [
  probably({ id: 'δ = 0.05', delta: 0.05, trial }),
  probably({ id: 'δ = 0.01', delta: 0.01, trial }),
  probably({ id: '50 worlds', worlds: gen.real(0, 1), delta: 0.1, trial, options: { numWorlds: 50 } }),
] as Claim[];

async function measureCheck(claim: Claim, concurrency: number) {
  const startTime = performance.now();
  const { options: _options, ...result } = await check(claim, { seed: 1, concurrency });
  return { ms: performance.now() - startTime, result };
}

export default async function* suite(): AsyncIterable<Row> {
  for (const claim of CLAIMS) {
    const ours = await measureCheck(claim, CONCURRENCY);
    const peer = await measureCheck(claim, 1);
    yield {
      task: `${CONCURRENCY} trials of ${TRIAL_MS} ms at once: ${claim.id}`,
      ours: ours.ms,
      peer: peer.ms,
      unit: 'ms',
      goal: 12,
      agree: JSON.stringify(ours.result) === JSON.stringify(peer.result),
      note: `${ours.result.verdict} in ${ours.result.trials} trials`,
    };
  }
}
