/*
 * Every test here is a bet against a hypothesis about the mean of values in [0, 1]. If the hypothesis is true, the
 * wealth is a supermartingale that starts at 1, so by Ville's inequality it ever reaches 1/ε with probability at
 * most ε. That is why the tests may look at the counts as often as they like.
 */

export interface Moments {
  trialCount: number;
  sum: number;
  /** The sum of squared distances from `centre`. */
  squares: number;
  centre: number;
  /** Bounds on the values observed, if they are tighter than 0 and 1. */
  min?: number;
  max?: number;
}

export type LogWealth = (moments: Moments) => number;

export function computeSquaresAbout(point: number, { trialCount, sum, squares, centre }: Moments): number {
  const shift = point - centre;
  return Math.max(0, squares - 2 * shift * (sum - trialCount * centre) + trialCount * shift * shift);
}

/**
 * Far from the centre, `computeSquaresAbout` is a small difference of large sums, and rounding may leave nothing of it.
 * This adds the most that summing can have lost, for bets that are fair only if the variance is not understated.
 */
export function computeMaxSquaresAbout(point: number, moments: Moments): number {
  const { trialCount, centre } = moments;
  return (
    computeSquaresAbout(point, moments) + 2 * (trialCount + 2) * Number.EPSILON * trialCount * (point - centre) ** 2
  );
}

export function computeStandardError(moments: Moments): number {
  return Math.sqrt(computeSquaresAbout(moments.sum / moments.trialCount, moments)) / moments.trialCount;
}

/** The moments of 1 − X. */
export function complementMoments({ trialCount, sum, squares, centre, min = 0, max = 1 }: Moments): Moments {
  return { trialCount, sum: trialCount - sum, squares, centre: 1 - centre, min: 1 - max, max: 1 - min };
}

/** The moments of `trialCount` values that are 0 or 1. */
export function createBinaryMoments(count: number, trialCount: number): Moments {
  return { trialCount, sum: count, squares: count, centre: 0 };
}

export interface Bet<Data = Moments> {
  weight: number;
  logWealth(data: Data): number;
}

/** Splits the starting wealth over the bets, in proportion to their weights. */
export function createMixture<Data = Moments>(bets: readonly Bet<Data>[]): (data: Data) => number {
  const total = bets.reduce((sum, bet) => sum + bet.weight, 0);
  const logWeights = bets.map((bet) => Math.log(bet.weight / total));
  const terms = new Float64Array(bets.length);
  return (data) => {
    let maxTerm = -Infinity;
    for (let i = 0; i < terms.length; i++) {
      terms[i] = logWeights[i] + bets[i].logWealth(data);
      maxTerm = Math.max(maxTerm, terms[i]);
    }
    if (!Number.isFinite(maxTerm)) return maxTerm;
    let sum = 0;
    for (const term of terms) sum += Math.exp(term - maxTerm);
    return maxTerm + Math.log(sum);
  };
}

/** From `first` to `last`, evenly on a log scale, with neighbours at most `ratio` apart. */
export function createGeometricGrid(first: number, last: number, ratio: number): number[] {
  const steps = Math.ceil(Math.log(last / first) / Math.log(ratio));
  return steps > 0 && steps < Infinity
    ? Array.from({ length: steps + 1 }, (_, i) => first * (last / first) ** (i / steps))
    : [last];
}
