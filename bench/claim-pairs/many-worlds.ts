import type * as FastCheck from 'fast-check';
import { createUniform, type Factories, id, isInBand, type Library } from './common.ts';

export function defineWithManyWorlds(whp: Library, fc: typeof FastCheck): Factories {
  const { always, atMost, distributedAs, gen, onAverage, probably } = whp;
  const unit = gen.real(0, 1);
  const coins = fc.record({ p: gen.real(0, 1), n: gen.int(1, 500) });
  const defineBand = (delta: number, background: number) => (bug: boolean) =>
    probably({ id, worlds: unit, delta, trial: (x, rng) => rng() > delta * (bug && isInBand(x) ? 1.2 : background) });
  return {
    'a band of inputs': (bug) => always({ id, worlds: unit, trial: (x) => !bug || !isInBand(x) }),
    'a race in a band of inputs': (bug) =>
      always({ id, worlds: unit, trial: (x, rng) => !bug || !isInBand(x) || rng() > 0.1 }),
    'a rare failure everywhere': (bug) => always({ id, worlds: coins, trial: (_, rng) => !bug || rng() > 0.002 }),
    'a sorted copy': (bug) =>
      always({
        id,
        worlds: fc.array(fc.nat(200)),
        trial: (values) =>
          values.toSorted(bug ? undefined : (a, b) => a - b).every((value, index, all) => !(all[index - 1] > value)),
      }),
    'a tiny tail bound': (bug) =>
      always({ id, worlds: gen.real(60, 500), trial: (n) => atMost(Math.exp(-n / (bug ? 2 : 0.5)), Math.exp(-n)) }),
    'a band above no failures': defineBand(0.05, 0),
    'a band above δ/2': defineBand(0.05, 0.5),
    'a band above δ': defineBand(0.05, 1),
    'a band above δ/2, at δ = 0.3': defineBand(0.3, 0.5),
    'a band above δ/5, at δ = 0.005': defineBand(0.005, 0.2),
    'multiples of 97': (bug) =>
      probably({
        id,
        worlds: gen.int(1, 1e6),
        delta: 0.1,
        trial: (n, rng) => rng() > (bug && n % 97 === 5 ? 0.12 : 0.03),
      }),
    "Hoeffding's constant": (bug) =>
      probably({
        id,
        worlds: coins,
        delta: 0.05,
        trial: ({ p, n }, rng) => atMost(rng.binomial(n, p) / n - p, Math.sqrt(Math.log(20) / ((bug ? 5 : 2) * n))),
      }),
    'a margin with a step': (bug) =>
      probably({
        id,
        worlds: unit,
        delta: 0.05,
        trial: (x, rng) => atMost(rng.normal(), bug && isInBand(x) ? 1.55 : 1.9),
      }),
    'a tail that is wrong at small δ': (bug) =>
      probably({
        id,
        worlds: gen.logReal(0.002, 0.9),
        delta: (delta) => delta,
        trial: (delta, rng) =>
          atMost(rng.exponential(), bug ? 2.2 * Math.sqrt(-Math.log(delta)) : 0.3 - Math.log(delta)),
      }),
    'a band under a premise': (bug) =>
      probably({
        id,
        worlds: unit,
        delta: 0.05,
        trial: (x, rng) => (rng() < 0.5 ? whp.premiseFailed : rng() > (bug && isInBand(x) ? 0.12 : 0.04)),
      }),
    'a bias in a band': (bug) =>
      onAverage({
        id,
        worlds: unit,
        range: [-50, 50],
        meanAtLeast: 0,
        meanAtMost: 0,
        trial: (x, rng) => rng.normal(bug && isInBand(x) ? 0.2 : 0, 1),
      }),
    'stochastic rounding': (bug) =>
      onAverage({
        id,
        worlds: gen.real(0.1, 0.9),
        range: [0, 1],
        meanAtLeast: (x) => x,
        meanAtMost: (x) => x,
        trial: (x, rng) => Number(rng() < (bug ? Math.floor(8 * x) / 8 + 0.01 : x)),
      }),
    'the expected number of retries': (bug) =>
      onAverage({
        id,
        worlds: gen.real(0.2, 0.9),
        range: [0, 200],
        meanAtMost: (p) => 1 / p,
        trial: (p, rng) => Math.min(200, Math.floor(rng.exponential(-Math.log1p(-p))) + (bug && p > 0.89 ? 1.1 : 0.9)),
      }),
    'a load in a band': (bug) =>
      onAverage({
        id,
        worlds: unit,
        range: [0, 1],
        meanAtMost: 0.5,
        trial: (x, rng) => rng() ** (bug && isInBand(x) ? 0.78 : 1.3),
      }),
    'a die for some salts': (bug) =>
      distributedAs({
        id,
        worlds: gen.int(1, 1e6),
        probabilities: createUniform(4),
        trial: (salt, rng) => rng.int(0, bug && salt % 97 === 5 ? 4 : 3) % 4,
      }),
    'a coin for some biases': (bug) =>
      distributedAs({
        id,
        worlds: gen.real(0.2, 0.8),
        probabilities: (p) => ({ heads: p, tails: 1 - p }),
        trial: (p, rng) => (rng() < (bug && isInBand(p) ? p - 0.08 : p) ? 'heads' : 'tails'),
      }),
  };
}
