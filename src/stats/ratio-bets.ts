import { computeLogSumExp } from './dirichlet-mixture.ts';
import { createGeometricGrid } from './moments.ts';

/*
 * Each trial tosses a fair coin, and draws from P or from Q. For an event S, let X be 1 for a draw from P in S, −ratio
 * for a draw from Q in S, and 0 otherwise. Then 2 E[X] = P(S) − ratio × Q(S), which is called the excess here.
 */

/** The draws from P and from Q that fell in one event, of `trialCount` draws from both. */
export interface EventCounts {
  first: number;
  second: number;
  trialCount: number;
}

/** The claim P(S) ≤ ratio × Q(S) + excess. */
export interface RatioLimit {
  ratio: number;
  excess: number;
}

/** The logarithm of Π (1 + stake × (X − excess / 2)). */
function computeLogWealth({ first, second, trialCount }: EventCounts, limit: RatioLimit, stake: number): number {
  const shift = (stake * limit.excess) / 2;
  return (
    first * Math.log1p(stake - shift) +
    second * Math.log1p(-stake * limit.ratio - shift) +
    (trialCount - first - second) * Math.log1p(-shift)
  );
}

/** The draws from P beyond those that `limit` allows. */
export function computeSurplus({ first, second, trialCount }: EventCounts, { ratio, excess }: RatioLimit): number {
  return first - ratio * second - (trialCount * excess) / 2;
}

const MAX_STAKE = 0.95;
/** As fractions of the stake at which one draw would lose everything. */
const REFUTING_STAKES = createGeometricGrid(2 ** -12, MAX_STAKE, Math.SQRT2);

/** The log wealth of a test martingale against `limit`. */
export function computeRefutingLogWealth(counts: EventCounts, limit: RatioLimit): number {
  const maxLoss = limit.ratio + limit.excess / 2;
  const terms = REFUTING_STAKES.map((stake) => computeLogWealth(counts, limit, stake / maxLoss));
  return computeLogSumExp(terms) - Math.log(terms.length);
}

/** Half the squared z-score of the evidence against `limit`, with the sign of that score. */
export function scoreExcess(counts: EventCounts, limit: RatioLimit): number {
  const allowedCount = (counts.trialCount * limit.excess) / 2;
  const variance = limit.ratio * (counts.first + counts.second - allowedCount) + allowedCount;
  const surplus = computeSurplus(counts, limit);
  return (surplus * Math.abs(surplus)) / (2 * Math.max(1, variance));
}

/** The certifying stakes are `MAX_STAKE` and its successive halves, in a union bound. */
const CERTIFYING_STAKE_COUNT = 24;

/**
 * Whether a confidence sequence with this `errorRate` puts the excess below `limit.excess`. The wealth grows with that
 * limit, so the limit may depend on the trials.
 */
export function isExcessBelow(counts: EventCounts, limit: RatioLimit, errorRate: number): boolean {
  const { first, second, trialCount } = counts;
  const half = limit.excess / 2;
  const gain = -computeSurplus(counts, limit);
  if (!(gain > 0)) return false;
  const squares =
    first * (1 - half) ** 2 + second * (limit.ratio + half) ** 2 + (trialCount - first - second) * half ** 2;
  // The best stake lies between gain / (squares + gain) and about gain / squares.
  const estimate = Math.min(CERTIFYING_STAKE_COUNT - 2, Math.floor(Math.log2((MAX_STAKE * (squares + gain)) / gain)));
  const threshold = Math.log(CERTIFYING_STAKE_COUNT / errorRate);
  const isExcludedAt = (halvings: number): boolean =>
    computeLogWealth(counts, limit, -MAX_STAKE / 2 ** Math.max(0, halvings)) >= threshold;
  return isExcludedAt(estimate) || isExcludedAt(estimate + 1);
}
