import { check, createRng, probably } from 'whp';
import type { Row } from './harness.ts';
import { DELTA, DESIGNS, type Design } from './planted.ts';

const SEED_COUNT = 40;
const BASELINE_WORLDS = 3000;

/** Random search applies the same sequential test to each world, and needs 1 / `volume` worlds on average. */
async function estimateRandomSearchCost({ plant, volume }: Design, firstSeed: number): Promise<number> {
  const { claim, rate } = plant(firstSeed);
  const rng = createRng(firstSeed);
  const dimension = (await check(claim, { numWorlds: 1, seed: 0 })).worst?.world.length ?? 0;
  let trials = 0;
  for (let seed = 0; seed < BASELINE_WORLDS; seed++) {
    const failureRate = rate(Array.from({ length: dimension }, rng));
    trials += (
      await check(probably({ id: 'one world', delta: DELTA, trial: (_, draw) => draw() >= failureRate }), { seed })
    ).trials;
  }
  return trials / BASELINE_WORLDS / volume;
}

export default async function* search(): AsyncIterable<Row> {
  // Each run uses new seeds, so that the search cannot be tuned to them.
  const firstSeed = Date.now() % 1e9;
  for (const design of DESIGNS) {
    let [refutedCount, falseRefutationCount, totalTrialsToRefute, totalTrials] = [0, 0, 0, 0];
    for (let seed = firstSeed; seed < firstSeed + SEED_COUNT; seed++) {
      const { claim, rate } = design.plant(seed);
      const { smallest, worst, trials, trialsToRefute = trials } = await check(claim, { seed });
      totalTrialsToRefute += trialsToRefute;
      totalTrials += trials;
      if (!smallest || !worst) continue;
      refutedCount++;
      falseRefutationCount += [smallest, worst].filter(({ world }) => rate(world) <= DELTA).length;
    }
    yield {
      task: `${design.name} (${design.volume.toExponential()} of the space)`,
      // The trials of unsuccessful runs are included in the cost per refutation.
      ours: totalTrialsToRefute / refutedCount,
      peer: await estimateRandomSearchCost(design, firstSeed),
      unit: 'trials',
      goal: 10,
      agree: falseRefutationCount === 0,
      note: `found ${refutedCount} of ${SEED_COUNT}; ${falseRefutationCount} untrue; ${Math.round(totalTrials / SEED_COUNT)} trials a check with shrinking`,
    };
  }
}
