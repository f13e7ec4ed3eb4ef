import { createValueError } from '../common/errors.ts';
import { requireInteger, requireProbability } from '../common/validation.ts';
import type { DrawSource } from './draw-source.ts';
import { sampleMultinomial } from './samplers.ts';
import { SeededSource } from './seeded-source.ts';

/** A seeded stream. Calling it gives a uniform double in (0, 1), so it can replace `Math.random`. */
export interface Rng {
  (): number;
  /** Uniform on the integers from `min` to `max`, both included. */
  int(min: number, max: number): number;
  real(min: number, max: number): number;
  /** True with probability `p`. */
  bernoulli(p: number): boolean;
  /** 1 or -1, with equal probability. */
  sign(): number;
  normal(mean?: number, deviation?: number): number;
  exponential(rate?: number): number;
  gamma(shape: number, scale?: number): number;
  poisson(mean: number): number;
  binomial(n: number, p: number): number;
  /** An index, with probability in proportion to its weight. */
  categorical(weights: ArrayLike<number>): number;
  /** The count for each index in `n` categorical draws. The cost does not grow with `n`. */
  multinomial(n: number, weights: ArrayLike<number>): number[];
  pick<T>(items: ArrayLike<T>): T;
  /** A shuffled copy. */
  shuffle<T>(items: Iterable<T>): T[];
}

function requirePositive(name: string, value: number): number {
  if (!(value > 0 && value < Infinity)) throw createValueError(name, 'positive and finite', value);
  return value;
}

function requireNonNegative(name: string, value: number): number {
  return value === 0 ? 0 : requirePositive(name, value);
}

/** Adds the methods to the function `source.uniform`, and returns it. */
export function createRngFromSource(source: DrawSource): Rng {
  const rng = source.uniform as Rng;
  rng.int = (min, max) => {
    if (!(Number.isInteger(min) && Number.isSafeInteger(max - min) && max >= min)) {
      throw createValueError('the range of rng.int', 'two integers in order, less than 2^53 apart', [min, max]);
    }
    return min + source.drawIndex(max - min + 1);
  };
  rng.real = (min, max) => min + (max - min) * rng();
  rng.bernoulli = (p) => {
    requireProbability('p of rng.bernoulli', p);
    return source.drawBernoulli(p);
  };
  rng.sign = () => (source.drawBernoulli(0.5) ? -1 : 1);
  rng.normal = (mean = 0, deviation = 1) =>
    mean + requireNonNegative('the deviation of rng.normal', deviation) * source.drawNormal();
  rng.exponential = (rate = 1) => -Math.log(rng()) / requirePositive('the rate of rng.exponential', rate);
  rng.gamma = (shape, scale = 1) =>
    source.drawGamma(requirePositive('the shape of rng.gamma', shape)) *
    requirePositive('the scale of rng.gamma', scale);
  rng.poisson = (mean) => source.drawPoisson(requireNonNegative('the mean of rng.poisson', mean));
  rng.binomial = (n, p) => {
    requireInteger('n of rng.binomial', n, 0);
    requireProbability('p of rng.binomial', p);
    return source.drawBinomial(n, p);
  };
  rng.categorical = (weights) => source.drawCategorical(weights);
  rng.multinomial = (n, weights) => {
    requireInteger('n of rng.multinomial', n, 0);
    return sampleMultinomial(source, n, weights);
  };
  rng.pick = (items) => {
    if (!(items.length > 0)) throw createValueError('the items of rng.pick', 'a non-empty array', items);
    return items[source.drawIndex(items.length)];
  };
  rng.shuffle = (items) => {
    const copy = [...items];
    for (let i = copy.length - 1; i > 0; i--) {
      const j = source.drawIndex(i + 1);
      [copy[i], copy[j]] = [copy[j], copy[i]];
    }
    return copy;
  };
  return rng;
}

export function createRng(seed: string | number): Rng {
  return createRngFromSource(new SeededSource(String(seed)));
}
