import { createValueError } from '../common/errors.ts';
import { sampleBinomial, type UniformSource } from './binomial.ts';

interface ContinuousSource {
  readonly uniform: UniformSource;
  drawNormal(): number;
}

export function sampleIndexByRejection(uniform: UniformSource, count: number): number {
  for (;;) {
    const bits = uniform() * 2 ** 53;
    // The floor of the quotient is exact below 2^53, and several times as fast as `%` on doubles.
    const multiple = Math.floor(bits / count) * count;
    if (multiple <= 2 ** 53 - count) return bits - multiple;
  }
}

/** Marsaglia's polar method. The second variate is dropped, so that a sampler keeps no state. */
export function sampleStandardNormal(uniform: UniformSource): number {
  for (;;) {
    const x = 2 * uniform() - 1;
    const y = 2 * uniform() - 1;
    const squaredRadius = x * x + y * y;
    if (squaredRadius < 1 && squaredRadius > 0) return x * Math.sqrt((-2 * Math.log(squaredRadius)) / squaredRadius);
  }
}

/** Marsaglia and Tsang (2000), with unit scale. */
export function sampleGamma(source: ContinuousSource, shape: number): number {
  if (shape < 1) return sampleGamma(source, shape + 1) * source.uniform() ** (1 / shape);
  const d = shape - 1 / 3;
  for (;;) {
    const x = source.drawNormal();
    const v = (1 + x / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(source.uniform()) < 0.5 * x * x + d * (1 - v + Math.log(v))) return d * v;
  }
}

/** Skips blocks of arrivals with gamma variates (Knuth, TAOCP 3.4.1), so the cost is logarithmic in the mean. */
export function samplePoisson(source: ContinuousSource, mean: number): number {
  const { uniform } = source;
  if (mean > 16) {
    const arrivalCount = Math.floor(0.875 * mean);
    const time = sampleGamma(source, arrivalCount);
    return time < mean
      ? arrivalCount + samplePoisson(source, mean - time)
      : sampleBinomial(uniform, arrivalCount - 1, mean / time);
  }
  const threshold = Math.exp(-mean);
  let count = 0;
  for (let product = uniform(); product > threshold; product *= uniform()) count++;
  return count;
}

export function sumWeights(weights: ArrayLike<number>): number {
  let total = 0;
  let i = 0;
  for (; i < weights.length && weights[i] >= 0; i++) total += weights[i];
  if (!(i === weights.length && total > 0 && total < Infinity))
    throw createValueError('weights', 'finite, non-negative and not all zero', weights);
  return total;
}

export function sampleCategorical(uniform: UniformSource, weights: ArrayLike<number>): number {
  const total = sumWeights(weights);
  for (;;) {
    let remainder = uniform() * total;
    for (let i = 0; i < weights.length; i++) {
      remainder -= weights[i];
      if (remainder < 0) return i;
    }
  }
}

export function sampleMultinomial(
  source: { drawBinomial(n: number, p: number): number },
  n: number,
  weights: ArrayLike<number>,
): number[] {
  sumWeights(weights);
  // `counts` first holds the prefix sums of `weights`. Unlike differences, they preserve a weight of 1e-15 next to 1.
  const counts: number[] = [];
  for (let i = 0, sum = 0; i < weights.length; i++) {
    sum += weights[i];
    counts.push(sum);
  }
  for (let i = weights.length - 1, remainingCount = n; i >= 0; i--) {
    if (remainingCount === 0 || weights[i] === 0) counts[i] = 0;
    else if (2 * weights[i] <= counts[i]) counts[i] = source.drawBinomial(remainingCount, weights[i] / counts[i]);
    else
      counts[i] =
        i === 0 ? remainingCount : remainingCount - source.drawBinomial(remainingCount, counts[i - 1] / counts[i]);
    remainingCount -= counts[i];
  }
  return counts;
}
