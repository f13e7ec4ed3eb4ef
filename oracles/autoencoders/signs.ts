import { InputError } from '../../src/common/errors.ts';
import type { Vector } from '../../src/learners/linear-algebra/vectors.ts';
import type { Rng } from '../../src/random/rng.ts';

/** Contains the true value. `low` equals `high` when the value is exact. */
export interface Interval {
  low: number;
  high: number;
  /** The sample mean. Absent if the interval is exact. */
  estimate?: number;
}

/** Accumulates a weighted sum of suprema. Only the total is read, so an implementation may batch its inputs. */
export interface SupremumAccumulator {
  add(sum: Float64Array, weight: number): void;
  /** Returns the total and resets it to 0. */
  flushTotal(): number;
}

export function createSequentialAccumulator(supremum: (sum: Float64Array) => number): SupremumAccumulator {
  let total = 0;
  return {
    add(sum, weight) {
      total += weight * supremum(sum);
    },
    flushTotal() {
      const result = total;
      total = 0;
      return result;
    },
  };
}

/** A class whose supremum of Σ σ_i f(x_i) depends on the signs only through Σ σ_i features[i]. */
export interface SignedSum {
  features: readonly Vector[];
  suprema: SupremumAccumulator;
  /** For each point, the largest |f(x_i)| in the class. */
  maxMagnitudes: readonly number[];
  /** Whether the supremum is an even function, which halves the enumeration. */
  isEven: boolean;
}

export interface SamplingBudget {
  /**
   * The maximum number of sign patterns to enumerate. The default, 2²⁰, covers m ≤ 20, and larger m if points repeat.
   */
  maxPatterns?: number;
  /** Required above `maxPatterns`, where signs are sampled. */
  rng?: Rng;
  drawCount?: number;
}

export const DEFAULT_MAX_PATTERNS = 2 ** 20;
const DEFAULT_DRAW_COUNT = 2000;
/**
 * The probability that a sampled interval excludes the true value. A union bound over 10⁹ intervals stays within the
 * default `falseAlarm`.
 */
const INTERVAL_ERROR = 1e-18;

/** Definition (2), where point i occurs `counts[i]` times. */
export function computeRademacher(
  problem: SignedSum,
  counts: readonly number[],
  budget: SamplingBudget = {},
): Interval {
  const m = counts.reduce((sum, count) => sum + count, 0);
  if (counts.reduce((product, count) => product * (count + 1), 1) <= (budget.maxPatterns ?? DEFAULT_MAX_PATTERNS)) {
    const value = enumerateSignPatterns(problem, counts) / m;
    return { low: value, high: value };
  }
  const squaredMagnitudeSum = counts.reduce((sum, count, i) => sum + count * problem.maxMagnitudes[i] ** 2, 0);
  return estimateRademacher(problem, m, squaredMagnitudeSum, () => counts, budget);
}

/**
 * Monte Carlo estimate over counts and signs. Point i changes the supremum by at most 2 · maxMagnitudes[i], so
 * McDiarmid's inequality bounds the error in terms of `squaredMagnitudeSum`, the sum of their m squares.
 */
export function estimateRademacher(
  { features, suprema }: SignedSum,
  m: number,
  squaredMagnitudeSum: number,
  samplePointCounts: (rng: Rng) => readonly number[],
  { rng, drawCount = DEFAULT_DRAW_COUNT }: SamplingBudget,
): Interval {
  if (!rng)
    throw new InputError(`${m} points have too many sign patterns to enumerate; pass the rng option to sample them`);
  const sum = new Float64Array(features[0].length);
  for (let draw = 0; draw < drawCount; draw++) {
    sum.fill(0);
    samplePointCounts(rng).forEach((count, i) => {
      addScaledFeature(sum, features[i], count === 1 ? rng.sign() : 2 * rng.binomial(count, 0.5) - count);
    });
    suprema.add(sum, 1 / drawCount);
  }
  const mean = suprema.flushTotal();
  const radius = Math.sqrt((2 * squaredMagnitudeSum * Math.log(2 / INTERVAL_ERROR)) / drawCount);
  return { low: Math.max(0, mean - radius) / m, high: (mean + radius) / m, estimate: mean / m };
}

/**
 * Iterates in Gray code order over the number of minus signs at each point, so each step updates `sum` by one feature.
 */
function enumerateSignPatterns(
  { features: allFeatures, suprema, isEven }: SignedSum,
  allCounts: readonly number[],
): number {
  const features = allFeatures.filter((_, i) => allCounts[i] > 0).map((feature) => Float64Array.from(feature));
  const counts = allCounts.filter((count) => count > 0);
  const probabilities = counts.map(computeSymmetricBinomialPmf);
  const last = counts.length - 1;
  if (isEven) {
    const half = probabilities[last].slice(0, Math.floor(counts[last] / 2) + 1);
    probabilities[last] = half.map((probability, minusCount) =>
      2 * minusCount === counts[last] ? probability : 2 * probability,
    );
  }
  const sum = new Float64Array(features[0].length);
  for (let i = 0; i <= last; i++) addScaledFeature(sum, features[i], counts[i]);
  const minusCounts = new Int32Array(last + 1);
  const directions = new Int32Array(last + 1).fill(1);
  // Element i is the joint probability of the signs at indices i and above.
  const suffixProbabilities = new Float64Array(last + 2).fill(1);

  for (let changedIndex = last; ;) {
    for (let i = changedIndex; i >= 0; i--)
      suffixProbabilities[i] = suffixProbabilities[i + 1] * probabilities[i][minusCounts[i]];
    suprema.add(sum, suffixProbabilities[0]);
    for (
      changedIndex = 0;
      minusCounts[changedIndex] === (directions[changedIndex] > 0 ? probabilities[changedIndex].length - 1 : 0);
      changedIndex++
    ) {
      if (changedIndex === last) return suprema.flushTotal();
      directions[changedIndex] = -directions[changedIndex];
    }
    minusCounts[changedIndex] += directions[changedIndex];
    addScaledFeature(sum, features[changedIndex], -2 * directions[changedIndex]);
  }
}

function addScaledFeature(sum: Float64Array, feature: Vector, factor: number): void {
  for (let j = 0; j < sum.length; j++) sum[j] += factor * feature[j];
}

/** The probability mass function of Binomial(n, 1/2), computed outwards from the mode because 2⁻ⁿ may underflow. */
function computeSymmetricBinomialPmf(n: number): number[] {
  const probabilities = new Array<number>(n + 1).fill(1);
  for (let j = Math.floor(n / 2); j > 0; j--)
    probabilities[j - 1] = probabilities[n - j + 1] = (probabilities[j] * j) / (n - j + 1);
  const total = probabilities.reduce((sum, probability) => sum + probability, 0);
  return probabilities.map((probability) => probability / total);
}

/** The mean of `supremum` over all 2^m sign vectors, by brute force and without the factor 1/m. */
export function computeRademacherByDefinition(m: number, supremum: (signs: number[]) => number): number {
  let total = 0;
  for (let bits = 0; bits < 2 ** (m - 1); bits++) {
    const signs = Array.from({ length: m }, (_, i) => ((bits >> i) & 1 ? -1 : 1));
    // Opposite sign vectors are added first, so that their terms cancel without rounding error.
    total += supremum(signs) + supremum(signs.map((sign) => -sign));
  }
  return total / 2 ** m;
}
