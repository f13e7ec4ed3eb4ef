import type * as FastCheck from 'fast-check';
import type { Rng } from 'whp';
import { createUniform, type Factories, id, type Library } from './common.ts';

/** The reservoir's item after a stream of `length` items. `offset` is an off-by-one error. */
function sampleReservoir(rng: Rng, length: number, offset: number): number {
  let kept = 0;
  for (let index = 1; index < length; index++) if (rng.int(0, index - offset) === 0) kept = index;
  return kept;
}

export function defineWithFewWorlds(whp: Library, fc: typeof FastCheck): Factories {
  const { always, atMost, distributedAs, gen, onAverage, probably } = whp;
  const policies = fc.constantFrom('fifo', 'lru', 'random');
  const matrix = fc.record({
    size: fc.constantFrom(8, 64, 512, 4096),
    isStrict: fc.boolean(),
    hashCount: gen.int(1, 12),
  });
  const rows = Array.from({ length: 60 }, (_, index) => ({ index, scale: 1 + (index % 7) }));
  return {
    'one of ten shards': (bug) =>
      always({ id, worlds: gen.int(0, 9), trial: (shard, rng) => !bug || shard !== 3 || rng() > 0.2 }),
    'a rare failure under one policy': (bug) =>
      always({ id, worlds: policies, trial: (policy, rng) => !bug || policy !== 'random' || rng() > 0.002 }),
    'a remainder': (bug) =>
      always({
        id,
        worlds: fc.nat().map((value) => value % 40),
        trial: (value, rng) => !bug || value !== 17 || rng() > 0.01,
      }),
    'a rarely generated option': (bug) =>
      always({
        id,
        worlds: fc.oneof({ arbitrary: gen.int(1, 5), weight: 100_000 }, { arbitrary: fc.constant(0), weight: 1 }),
        trial: (value) => !bug || value > 0,
      }),
    'one of 100 buckets': (bug) =>
      probably({
        id,
        worlds: gen.int(0, 99),
        delta: 0.1,
        trial: (bucket, rng) => rng() > (bug && bucket === 71 ? 0.12 : 0.05),
      }),
    'one cell of a configuration matrix': (bug) =>
      probably({
        id,
        worlds: matrix,
        delta: 0.05,
        trial: ({ size, isStrict, hashCount }, rng) =>
          rng() > (bug && size === 64 && isStrict && hashCount === 7 ? 0.06 : 0.03),
      }),
    'one policy on a tight bound': (bug) =>
      probably({
        id,
        worlds: policies,
        delta: 0.05,
        trial: (policy, rng) => rng() > (bug && policy === 'lru' ? 0.06 : 0.05),
      }),
    'one row of a data set': (bug) =>
      probably({
        id,
        worlds: fc.constantFrom(...rows),
        delta: 0.05,
        trial: ({ index, scale }, rng) => atMost(rng.normal(0, scale), scale * (bug && index === 41 ? 1.55 : 1.9)),
      }),
    'a bias in one row': (bug) =>
      onAverage({
        id,
        worlds: fc.constantFrom(...rows),
        range: [-100, 100],
        meanAtMost: 0,
        meanAtLeast: 0,
        trial: ({ index, scale }, rng) => scale * rng.normal(bug && index === 9 ? 0.2 : 0, 1),
      }),
    'the latency of one policy': (bug) =>
      onAverage({
        id,
        worlds: policies,
        range: [0, 1000],
        meanAtMost: 10,
        trial: (policy, rng) => Math.min(1000, rng.exponential() * (bug && policy === 'fifo' ? 12.5 : 9)),
      }),
    'a reservoir of one length': (bug) =>
      distributedAs({
        id,
        worlds: gen.int(2, 6),
        probabilities: createUniform,
        trial: (length, rng) => sampleReservoir(rng, length, Number(bug && length === 5)),
      }),
    'a coin of one bias': (bug) =>
      distributedAs({
        id,
        worlds: gen.int(3, 7),
        probabilities: (tenths) => ({ heads: tenths / 10, tails: 1 - tenths / 10 }),
        trial: (tenths, rng) => (rng() < (tenths / 10) * (bug && tenths === 3 ? 1.2 : 1) ? 'heads' : 'tails'),
      }),
  };
}
