import { computeLogFactorial } from '../common/math.ts';
import { complementMoments, computeSquaresAbout, createGeometricGrid, type Moments } from './moments.ts';
import { computeVariancePenalty } from './test-martingales.ts';

/** The log wealth of a uniform mixture of failure rates, against the hypothesis that the rate is `rate`. */
export function computeLogEValueAgainstRate(count: number, trialCount: number, rate: number): number {
  const misses = trialCount - count;
  const logMixture = computeLogFactorial(count) + computeLogFactorial(misses) - computeLogFactorial(trialCount + 1);
  return logMixture - ((count && count * Math.log(rate)) + (misses && misses * Math.log1p(-rate)));
}

/** Robbins's (1970) confidence sequence: the rates against which a uniform mixture's wealth is below 1/errorRate. */
export function computeRateInterval(count: number, trialCount: number, errorRate: number): [number, number] {
  const isExcluded = (rate: number): boolean =>
    computeLogEValueAgainstRate(count, trialCount, rate) >= -Math.log(errorRate);
  const findBoundary = (end: number): number => {
    let [inside, outside] = [trialCount > 0 ? count / trialCount : end, end];
    for (let step = 0; step < 100; step++) {
      const middle = (inside + outside) / 2;
      if (isExcluded(middle)) outside = middle;
      else inside = middle;
    }
    return outside;
  };
  return [findBoundary(0), findBoundary(1)];
}

const STAKES = createGeometricGrid(1e-5, 0.95, 2);
const CENTRES = 64;

/**
 * The empirical Bernstein bound of Howard et al. (2021), in a union over fixed stakes and centres.
 * The moments' own centre must have been fixed before the trials.
 */
function computeLowerBound(moments: Moments, errorRate: number): number {
  const mean = moments.sum / moments.trialCount;
  const centres = [
    { at: moments.centre, share: 1 / 2 },
    { at: Math.round(mean * CENTRES) / CENTRES, share: 1 / 2 / (CENTRES + 1) },
  ];
  const widths = centres.flatMap(({ at: centre, share: weight }) => {
    const logPenalty = Math.log(STAKES.length / (weight * errorRate));
    return STAKES.map(
      (stake) =>
        (computeVariancePenalty(stake) * computeSquaresAbout(centre, moments) + logPenalty) /
        (stake * moments.trialCount),
    );
  });
  return Math.max(0, mean - Math.min(...widths));
}

/** A confidence sequence for the mean of values in [0, 1], which narrows with their variance. */
export function computeMeanInterval(moments: Moments, errorRate: number): [number, number] {
  if (moments.trialCount === 0) return [0, 1];
  return [computeLowerBound(moments, errorRate / 2), 1 - computeLowerBound(complementMoments(moments), errorRate / 2)];
}
