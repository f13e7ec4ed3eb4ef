import { expect, it } from 'vitest';
import { check } from '../../src/index.ts';
import { theorem3Repaired } from './cluster/theorem-3.ts';
import { repaired as theorem13Repaired } from './manifold/theorem-13.ts';
import { lemma10Repaired } from './support/lemma-10.ts';

/**
 * The fraction of the worlds that the engine tries, including mutated ones, in which most outcomes satisfy `predicate`.
 */
async function measureWorldFraction(claim, predicate) {
  const votes = new Map();
  function trial(world, rng, prepared) {
    const outcome = claim.trial(world, rng, prepared);
    votes.set(world, (votes.get(world) ?? 0) + (predicate(outcome) ? 1 : -1));
    return outcome;
  }
  const { verdict } = await check({ ...claim, trial }, { seed: 1 });
  expect(verdict).toBe('held');
  const { numWorlds } = claim.options;
  expect(votes.size).toBeGreaterThanOrEqual(numWorlds);
  // The later worlds belong to the search for the least slack, which also tries trivial bounds.
  return [...votes.values()].slice(0, numWorlds).filter((vote) => vote > 0).length / numWorlds;
}

it.each([
  ['the repaired Theorem 3 promises a positive gap', theorem3Repaired, ({ bound }) => bound > 0],
  ['the repaired Theorem 13 has a bound below 1/2', theorem13Repaired, ({ bound }) => bound < 1 / 2],
])(
  '%s in over a third of the worlds tried',
  async (_, claim, predicate) => {
    expect(await measureWorldFraction(claim, predicate)).toBeGreaterThan(1 / 3);
  },
  60_000,
);

it('search goes on past a world that is barely false at a tiny δ, and finds a clear violation', async () => {
  const fault = lemma10Repaired.entry.faults['a bound that ignores the number of bins'];
  expect((await check(fault, { seed: 1, numWorlds: 400, maxTrials: 2e6 })).verdict).toBe('refuted');
});
