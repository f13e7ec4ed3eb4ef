import { computeMaxSquaresAbout, createGeometricGrid, createMixture, type LogWealth, type Moments } from './moments.ts';

/** The likelihood ratio of two Bernoulli distributions. By convexity it is a fair bet on any values in [0, 1] (Hoeffding, 1963). */
function createLikelihoodRatio(limit: number, alternative: number): LogWealth {
  const perHit = Math.log(alternative / limit);
  const perMiss = Math.log1p(-alternative) - Math.log1p(-limit);
  return ({ trialCount, sum }) => (sum > 0 ? sum * perHit : 0) + (sum < trialCount ? (trialCount - sum) * perMiss : 0);
}

/** On this scale the Fisher information of a Bernoulli trial is constant, so one spacing suits every rate. */
function toArcsineScale(rate: number): number {
  return Math.asin(Math.sqrt(rate));
}

/** A true rate midway between two alternatives costs about 10% more trials. A finer grid costs more in weight. */
const SPACING = 2;
/** The nearest alternative takes by far the most trials, so extra weight saves the most there. */
const NEAREST_WEIGHT = 1.8;
/** Ends the test sooner for a rate inside the tolerance, where either verdict is allowed. */
const HALFWAY_WEIGHT = 0.15;
/**
 * A test does not pass while its interval excludes the limit, so it must be able to refute violations far inside the
 * tolerance. These fractions of the nearest alternative do that, at a weight that costs the other bets almost nothing.
 */
const SMALL_VIOLATIONS = { fractions: [1 / 4, 1 / 16, 1 / 64], weight: 0.01 };

/** Bets against "the rate is `limit`, or beyond it on the far side from `nearest`". */
export function createBernoulliMartingale(limit: number, nearest: number): LogWealth {
  const end = nearest > limit ? 1 : 0;
  const direction = Math.sign(nearest - limit);
  const distanceTo = (rate: number): number => Math.abs(toArcsineScale(rate) - toArcsineScale(limit));
  const distances = createGeometricGrid(distanceTo(nearest), distanceTo(end), SPACING).slice(0, -1);
  const rates = [...distances.map((distance) => Math.sin(toArcsineScale(limit) + direction * distance) ** 2), end];
  return createMixture([
    ...rates.map((rate, i) => ({
      weight: i === 0 ? NEAREST_WEIGHT : 1,
      logWealth: createLikelihoodRatio(limit, rate),
    })),
    { weight: HALFWAY_WEIGHT, logWealth: createLikelihoodRatio(limit, (limit + nearest) / 2) },
    ...SMALL_VIOLATIONS.fractions.map((fraction) => ({
      weight: SMALL_VIOLATIONS.weight,
      logWealth: createLikelihoodRatio(limit, limit + fraction * (nearest - limit)),
    })),
  ]);
}

/** For x ≥ −1 and a stake λ in [0, 1): log(1 + λx) ≥ λx − ψ(λ)x² (Fan, Grama and Liu, 2015). */
export function computeVariancePenalty(stake: number): number {
  return -Math.log1p(-stake) - stake;
}

/** Stakes are spaced by this factor in their odds λ/(1 − λ), up to `MAX_STAKE_ODDS`, and then comes λ = 1. */
const STAKE_ODDS_RATIO = 2.5;
const MAX_STAKE_ODDS = 8;

/** Gains per unit staked, as two values whose mean logarithmic wealth is the lowest that the moments allow. */
interface WorstCaseGains {
  lowGain: number;
  lowCount: number;
  highGain: number;
  highCount: number;
}

/**
 * log(1 + λg) has a positive third derivative in g. So among all samples with a given mean, variance and minimum, its
 * sum is lowest for two values, of which one is that minimum (Bennett, 1962). The bound needs only sums, so batches add
 * up, and it is exact for values that are 0 or 1.
 */
function computeWorstCaseGains(moments: Moments, limit: number, maxLoss: number): WorstCaseGains {
  const { trialCount, min = 0 } = moments;
  const mean = moments.sum / trialCount;
  const variance = computeMaxSquaresAbout(mean, moments) / trialCount;
  const spread = mean - min;
  const lowFraction = spread > 0 ? variance / (variance + spread * spread) : 1;
  return {
    lowGain: Math.max(-1, (Math.min(min, mean) - limit) / maxLoss),
    lowCount: trialCount * lowFraction,
    highGain: Math.max(-1, (mean + variance / spread - limit) / maxLoss),
    highCount: trialCount * (1 - lowFraction),
  };
}

/** The log wealth of bets against "the mean is at most `limit`". A value can lose at most `maxLoss` against `limit`. */
export type MeanMartingale = (moments: Moments, limit: number, maxLoss?: number) => number;

/**
 * Multiplies the wealth by 1 + λ(x − limit)/limit for each value x, with stakes λ from `minStake` to 1, which suit
 * every variance (Waudby-Smith and Ramdas, 2024). The wealth decreases in `limit`, and the stakes do not depend on it.
 * So one martingale excludes all lower means at once, and `limit` may be chosen after seeing the values.
 */
export function createMeanMartingale(minStake: number): MeanMartingale {
  const odds = createGeometricGrid(minStake, MAX_STAKE_ODDS, STAKE_ODDS_RATIO);
  const stakes = [
    ...[...odds.map((value) => value / (1 + value)), 1].map((stake) => ({ stake, weight: 1 })),
    ...SMALL_VIOLATIONS.fractions.map((fraction) => ({
      stake: fraction * Math.min(1, minStake),
      weight: SMALL_VIOLATIONS.weight,
    })),
  ];
  const mixture = createMixture(
    stakes.map(({ stake, weight }) => ({
      weight,
      logWealth: ({ lowGain, lowCount, highGain, highCount }: WorstCaseGains) =>
        (lowCount && lowCount * Math.log1p(stake * lowGain)) + (highCount && highCount * Math.log1p(stake * highGain)),
    })),
  );
  return (moments, limit, maxLoss = limit) => mixture(computeWorstCaseGains(moments, limit, maxLoss));
}
