import type { ConstraintSettings, ConstraintTest } from '../../claim/claim-kind.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { computeRateInterval } from '../../stats/confidence-sequences.ts';
import { computeSquaresAbout, createBinaryMoments, type Moments } from '../../stats/moments.ts';
import {
  computeRelativeViolation,
  createRateStoppingRule,
  extrapolateMoments,
  offsetLimit,
} from '../../stats/sequential-test.ts';
import { createBernoulliMartingale } from '../../stats/test-martingales.ts';
import { MeanConstraint } from './mean-constraint.ts';

/** "E[X] ≤ limit" for X that is 0 or 1, with `tolerance` in units of min(limit, 1 − limit). */
export class RateConstraint<State> extends MeanConstraint<State> {
  getToleratedLimit(tolerance: number): number {
    return offsetLimit(this.spec.limit, tolerance);
  }

  createTest({ tolerance, limitOffset = 0, ...errorRates }: ConstraintSettings): ConstraintTest<State> {
    const [limit, toleratedLimit] = [this.getToleratedLimit(limitOffset), this.getToleratedLimit(tolerance)];
    const rule = createRateStoppingRule(limit, toleratedLimit, errorRates);
    return {
      decide: (statistics, factor) => rule(extrapolateMoments(this.getOrientedMoments(statistics), factor)),
      canPassWithin: (trialCount) => rule(createBinaryMoments(0, trialCount)) === 'passed',
    };
  }

  computeViolation(statistics: TrialStatistics<State>): number {
    const { sum, trialCount } = this.getOrientedMoments(statistics);
    return trialCount > 0 ? computeRelativeViolation(this.spec.limit, sum / trialCount) : -Infinity;
  }

  scoreViolation(statistics: TrialStatistics<State>, standardErrors: number): number {
    const { limit } = this.spec;
    const moments = this.getOrientedMoments(statistics);
    const mean = moments.sum / moments.trialCount;
    // Near 1, a run of equal values is weak evidence, and its sample variance of 0 would hide that.
    const minVariance = limit > 0.5 ? limit * (1 - limit) : 0;
    const variance = Math.max(minVariance, computeSquaresAbout(mean, moments) / moments.trialCount);
    const lowerBound = mean - standardErrors * Math.sqrt(variance / moments.trialCount);
    return mean > 0 ? computeRelativeViolation(limit, lowerBound) : -Infinity;
  }

  computeInterval({ sum, trialCount }: Moments, errorRate: number): [number, number] {
    return computeRateInterval(sum, trialCount, errorRate);
  }

  protected computeLogWealth(moments: Moments, toleratedLimit: number): number {
    return createBernoulliMartingale(this.spec.limit, toleratedLimit)(moments);
  }
}
