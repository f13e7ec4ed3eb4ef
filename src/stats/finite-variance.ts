/** The sample mean and the sample variance of `count` values whose true variance is at most 1. */
export interface SampleMoments {
  count: number;
  mean: number;
  variance: number;
}

const MAX_STAKE = 1.5;

/**
 * A lower bound on the log wealth of a test martingale against a mean that is `distance` or more to one side of the
 * sample mean. For x = λ(X − limit), exp(x − x²/6) has an expectation of at most 1 + λ²/3 (Delyon, 2009). The stake
 * λ = `MAX_STAKE` / 2^k has the weight 1/((k + 1)(k + 2)).
 */
export function computeFiniteVarianceLogWealth({ count, variance }: SampleMoments, distance: number): number {
  if (!(distance > 0)) return -Infinity;
  const curvature = (variance + distance * distance) / 6 + 1 / 3;
  const halvings = Math.max(0, Math.round(Math.log2((MAX_STAKE * 2 * curvature) / distance)));
  const stake = MAX_STAKE / 2 ** halvings;
  return count * stake * (distance - stake * curvature) - Math.log((halvings + 1) * (halvings + 2));
}

const RADIUS_GROWTH = 1.02;

/** The distance from the sample mean at which a confidence sequence ends. Infinity if there are too few values. */
export function computeConfidenceRadius(moments: SampleMoments, errorRate: number): number {
  for (let radius = 1 / Math.sqrt(moments.count); radius < 1e100; radius *= RADIUS_GROWTH) {
    if (computeFiniteVarianceLogWealth(moments, radius) >= Math.log(2 / errorRate)) return radius;
  }
  return Infinity;
}
