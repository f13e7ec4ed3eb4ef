import { computeLogFactorial } from '../../common/math.ts';
import { requireInteger, requireProbability } from '../../common/validation.ts';

/** Near the median the cost grows as the square root of the size. */
const MAX_SIZE = 1e12;
const MAX_NEWTON_STEPS = 100;

/**
 * The paper's r: the minimum p with P[Bin(size, p) ≥ count] ≥ level, which is the Clopper-Pearson lower limit. It
 * increases with `count`, so the occupied cube with the minimum weight determines it.
 */
export function densityThreshold(count: number, size: number, level: number): number {
  requireInteger('the size of the sample', size, 1, MAX_SIZE);
  requireInteger('the count', count, 0, size);
  requireProbability('the level', level);
  if (count === 0 || level === 0) return 0;
  if (count === size || level === 1) return level ** (1 / size);
  if (count === 1) return -Math.expm1(Math.log1p(-level) / size);

  // The log of the tail is concave in log p, so after one step Newton's method converges to the root from below.
  const spread = Math.sqrt((1 - count / size) / count);
  let p = (count / size) * Math.exp(-2 * spread);
  for (let iteration = 0; iteration < MAX_NEWTON_STEPS; iteration++) {
    const logMass = computeLogBinomialMass(count, size, p);
    const tailOverMass =
      p * size < count
        ? (1 - p) * evaluateBetaFraction(count, size - count + 1, p)
        : Math.exp(-logMass) - computeLowerTailOverMass(count, size, p);
    const step = ((Math.log(level / tailOverMass) - logMass) * tailOverMass) / count;
    p *= Math.exp(step);
    if (Math.abs(step) < 1e-7 * spread + Number.EPSILON) break;
  }
  return p;
}

/** Loader's (2000) form for 0 < count < size, which avoids cancellation between terms of order log(size!). */
function computeLogBinomialMass(count: number, size: number, p: number): number {
  const failureCount = size - count;
  const mean = size * p;
  return (
    computeStirlingError(size) -
    computeStirlingError(count) -
    computeStirlingError(failureCount) +
    0.5 * Math.log(size / (2 * Math.PI * count * failureCount)) +
    count * Math.log(mean / count) +
    failureCount * Math.log1p((count - mean) / failureCount)
  );
}

function computeStirlingError(k: number): number {
  return k > 200
    ? (1 - 1 / (30 * k * k)) / (12 * k)
    : computeLogFactorial(k) - k * Math.log(k / Math.E) - 0.5 * Math.log(2 * Math.PI * k);
}

/** The continued fraction of the incomplete beta function, by Lentz's method. */
function evaluateBetaFraction(a: number, b: number, x: number): number {
  let numerators = Infinity;
  let denominators = 1;
  let value = 1;
  for (let i = 1; ; i++) {
    const half = i >> 1;
    const coefficient = i % 2 === 1 ? -(a + half) * (a + b + half) : half * (b - half);
    const term = (coefficient * x) / ((a + i - 1) * (a + i));
    denominators = 1 / (1 + term * denominators);
    numerators = 1 + term / numerators;
    const factor = numerators * denominators;
    value *= factor;
    if (i % 2 === 1 && !(Math.abs(factor - 1) > 1e-14)) return value;
  }
}

/** P[Bin < count] / P[Bin = count], for a mean above the count, where the continued fraction is unstable. */
function computeLowerTailOverMass(count: number, size: number, p: number): number {
  let sum = 0;
  for (let k = count, term = 1; term > 1e-17 * sum; k--) {
    term *= (k * (1 - p)) / ((size - k + 1) * p);
    sum += term;
  }
  return sum;
}
