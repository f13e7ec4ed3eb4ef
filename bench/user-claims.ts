import assert from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import {
  always,
  atMost,
  type Claim,
  catchAssertions,
  compareDistributions,
  distributedAs,
  gen,
  onAverage,
  probably,
} from 'whp';

/* A user's claims, of shapes that the catalogue does not have. All are true, except `union`. */

/** The factor on each claim's size. It is an environment variable, so that every interface and thread reads the same. */
export const SCALE = Number(process.env.WHP_BENCH_SCALE ?? 1);

const options = { numWorlds: 6000 * SCALE };
const distributionOptions = { numWorlds: 3000 * SCALE };
const listIndices = (length: number): number[] => Array.from({ length }, (_, index) => index);

export function createHoeffdingClaim(id: string, factor = 1, numWorlds = 600 * SCALE): Claim<{ p: number; n: number }> {
  return probably({
    id,
    worlds: fc.record({ p: gen.real(0, 1), n: gen.int(1, 500) }),
    delta: 0.05,
    trial: ({ p, n }, rng) => atMost(rng.binomial(n, p) / n - p, factor * Math.sqrt(Math.log(20) / (2 * n))),
    options: { numWorlds },
  });
}

export const scalar = createHoeffdingClaim('scalar', 1, options.numWorlds);

export const loose = createHoeffdingClaim('loose');

/** Large worlds and one cheap trial in each: the worst case for sending worlds to a thread. */
export const wide = always({
  id: 'wide',
  worlds: fc.array(gen.real(-1, 1), { minLength: 200, maxLength: 200 }),
  trial: (vector) => atMost(Math.max(...vector), Math.hypot(...vector)),
  options,
});

/** The failure rate equals δ in every case. */
export const cases = probably({
  id: 'cases',
  cases: listIndices(20 * SCALE),
  delta: 0.05,
  trial: (_, rng) => rng() > 0.05,
});

export const variance = onAverage({
  id: 'variance',
  worlds: gen.real(-10, 10),
  mean: (mean) => mean,
  varianceAtMost: 1,
  trial: (mean, rng) => rng.normal(mean, 0.9),
  options,
});

export const enumeration = probably({
  id: 'enumeration',
  cases: listIndices(10 * SCALE).map((index) => 400 + index),
  delta: 1e-12,
  trial: (n, rng) => atMost(rng.binomial(n, 0.5) / n - 0.5, Math.sqrt(Math.log(1e12) / (2 * n))),
});

/** The sum is seven standard deviations above its mean with probability 1.3e-12. */
export const splitting = probably({
  id: 'splitting',
  delta: 1e-10,
  trial(_, rng) {
    let sum = 0;
    for (let draw = 0; draw < 10 * SCALE; draw++) sum += rng.normal();
    return atMost(sum, 7 * Math.sqrt(10 * SCALE));
  },
  options: { acceptEstimate: true },
});

export const cdf = distributedAs({
  id: 'cdf',
  worlds: gen.logReal(0.1, 10),
  cdf: (value, rate) => -Math.expm1(-rate * value),
  trial: (rate, rng) => -Math.log(rng()) / rate,
  options: distributionOptions,
});

export const comparison = compareDistributions({
  id: 'comparison',
  worlds: gen.logReal(0.1, 10),
  baseline: (rate, rng) => rng.exponential(rate),
  candidate: (rate, rng) => -Math.log(rng()) / rate,
  options: distributionOptions,
});

/** One trial in a hundred throws an `AssertionError`. */
export const assertions = probably({
  id: 'assertions',
  worlds: gen.real(0, 1),
  delta: 0.05,
  trial: catchAssertions((_, rng) => assert.ok(rng() > 0.01, 'the draw is too small')),
  options,
});

export const concurrency = probably({
  id: 'concurrency',
  worlds: gen.real(0, 1),
  delta: 0.1,
  trial: (_, rng) => setTimeout(2).then(() => rng() > 0.001),
  options: { numWorlds: 600 * SCALE, concurrency: 32 },
});

export const union = probably({
  id: 'union',
  worlds: fc.record({ k: gen.int(1, 20), p: gen.real(0, 0.05) }),
  delta: 0.1,
  trial: ({ k, p }, rng) => listIndices(k).every(() => rng() > p),
  options,
});

/** The failure rate equals a small δ, so the single world needs many trials. */
export const long = probably({
  id: 'long',
  delta: 1e-3,
  trial(_, rng) {
    let minimum = 1;
    for (let draw = 0; draw < 2000; draw++) minimum = Math.min(minimum, rng());
    return minimum > 1 - (1 - 1e-3) ** (1 / 2000);
  },
});
