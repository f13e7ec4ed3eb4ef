import { check, compareDistributions } from 'whp';
import type { Row } from './harness.ts';
import { EPSILON, listNeighbours, MECHANISMS, type Mechanism } from './privacy-mechanisms.ts';

const SEED_COUNT = 7;
const MAX_MEDIAN_CALLS = 1e6;

/** A trial is one call of the mechanism. The check is aborted once it has a verdict, so shrinking does not run. */
async function countCalls(mechanism: Mechanism, seed: number): Promise<{ callCount: number; isCorrect: boolean }> {
  const claim = compareDistributions({
    id: mechanism.name,
    cases: listNeighbours(mechanism),
    epsilon: EPSILON,
    baseline: ({ first }, rng) => mechanism.run(first, rng),
    candidate: ({ second }, rng) => mechanism.run(second, rng),
  });
  const controller = new AbortController();
  const { verdict, trials, trialsToRefute } = await check(claim, {
    seed,
    signal: controller.signal,
    onProgress: ({ stage }) => stage === 'shrinking' && controller.abort(),
  });
  return { callCount: trialsToRefute ?? trials, isCorrect: verdict === (mechanism.isPrivate ? 'held' : 'refuted') };
}

export default async function* privacy(): AsyncIterable<Row> {
  for (const mechanism of MECHANISMS) {
    const { name, isPrivate } = mechanism;
    const runs = [];
    for (let seed = 0; seed < (isPrivate ? 1 : SEED_COUNT); seed++) runs.push(await countCalls(mechanism, seed));
    const counts = runs.map(({ callCount }) => callCount).sort((a, b) => a - b);
    const ours = counts[Math.floor(counts.length / 2)];
    const goal = `goal ${MAX_MEDIAN_CALLS}: ${ours <= MAX_MEDIAN_CALLS ? 'met' : 'MISSED'}`;
    const note = isPrivate ? 'held' : `median of ${SEED_COUNT} seeds, at most ${counts.at(-1)}; ${goal}`;
    const task = `${name}, ${listNeighbours(mechanism).length} input pairs`;
    yield { task, ours, unit: 'trials', agree: runs.every(({ isCorrect }) => isCorrect), note };
  }
}
