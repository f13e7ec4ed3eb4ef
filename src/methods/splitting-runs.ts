import type { SplittingResult } from './splitting.ts';

/** A larger stake suits estimates of lower variance. */
const STAKES = [0.02, 0.1, 0.3, 0.6, 0.9];
const MIN_RUN_COUNT = 8;
/** With a skewed estimate, the standard error is too small until this many runs carry its mean. */
const MIN_EFFECTIVE_RUN_COUNT = 10;
/** A mean this far below a limit needs no reliable standard error. */
const FAR_BELOW_FRACTION = 0.01;
const STANDARD_ERRORS = 4;

/**
 * Independent runs of splitting with fixed levels. Each gives an unbiased estimate Z ≥ 0 of the failure rate. If that
 * is at most `limit`, the product of 1 − λ + λZ / `limit` is a test supermartingale for each stake λ.
 */
export class SplittingRuns {
  count = 0;
  /** In units of `limit`, so that the squares do not underflow. */
  private sum = 0;
  private squareSum = 0;
  private readonly logWealths = STAKES.map(() => 0);
  private readonly limit: number;
  private readonly usesLastLevel: boolean;

  /** With `usesLastLevel`, `mean` estimates the probability of the last level, and not that of a failure. */
  constructor(limit: number, usesLastLevel: boolean) {
    this.limit = limit;
    this.usesLastLevel = usesLastLevel;
  }

  add({ failureRate, lastLevelRate }: SplittingResult): void {
    const value = (this.usesLastLevel ? lastLevelRate : failureRate) / this.limit;
    this.count++;
    this.sum += value;
    this.squareSum += value * value;
    STAKES.forEach((stake, index) => {
      this.logWealths[index] += Math.log1p(stake * (failureRate / this.limit - 1));
    });
  }

  /** The logarithm of the mean wealth over the stakes. */
  get logEValue(): number {
    const max = Math.max(...this.logWealths);
    return max + Math.log(this.logWealths.reduce((sum, value) => sum + Math.exp(value - max), 0) / STAKES.length);
  }

  get mean(): number {
    return (this.limit * this.sum) / Math.max(1, this.count);
  }

  get standardError(): number {
    const { count, sum, squareSum } = this;
    return count > 1 ? this.limit * Math.sqrt(Math.max(0, squareSum - (sum * sum) / count) / (count * (count - 1))) : 0;
  }

  /** A heuristic: a rare run with a large estimate may still be missing from the mean. */
  isClearlyBelow(rate: number): boolean {
    if (this.count < MIN_RUN_COUNT) return false;
    if (this.mean <= FAR_BELOW_FRACTION * rate) return true;
    const effectiveRunCount = (this.sum * this.sum) / this.squareSum;
    return effectiveRunCount >= MIN_EFFECTIVE_RUN_COUNT && this.mean + STANDARD_ERRORS * this.standardError <= rate;
  }
}
