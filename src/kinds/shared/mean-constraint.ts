import type { Constraint, ConstraintSettings, ConstraintTest } from '../../claim/claim-kind.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { complementMoments, type Moments } from '../../stats/moments.ts';

export interface MeanConstraintSpec<State> {
  /** In the open interval (0, 1). */
  limit: number;
  /** For a lower limit on X: the constraint is then on 1 − X, and `limit` is 1 minus the lower limit. */
  isLowerLimit?: boolean;
  /** The moments of X. */
  getMoments(statistics: TrialStatistics<State>): Moments;
}

/** "E[X] ≤ limit" for X in [0, 1]. */
export abstract class MeanConstraint<State> implements Constraint<State> {
  readonly spec: MeanConstraintSpec<State>;

  constructor(spec: MeanConstraintSpec<State>) {
    this.spec = spec;
  }

  /** The mean that a pass at `tolerance` excludes. */
  abstract getToleratedLimit(tolerance: number, statistics?: TrialStatistics<State>): number;
  abstract createTest(settings: ConstraintSettings): ConstraintTest<State>;
  abstract computeViolation(statistics: TrialStatistics<State>): number;
  abstract scoreViolation(statistics: TrialStatistics<State>, standardErrors: number): number;
  /** The confidence sequence for E[X]. */
  abstract computeInterval(moments: Moments, errorRate: number): [number, number];
  /** The log wealth of bets against the constraint, sized for a mean of `toleratedLimit` or more. */
  protected abstract computeLogWealth(moments: Moments, toleratedLimit: number): number;

  computeLogEValue(statistics: TrialStatistics<State>, tolerance: number): number {
    const moments = this.getOrientedMoments(statistics);
    if (moments.sum <= this.spec.limit * moments.trialCount) return -Infinity;
    return this.computeLogWealth(moments, this.getToleratedLimit(tolerance));
  }

  protected getOrientedMoments(statistics: TrialStatistics<State>): Moments {
    const moments = this.spec.getMoments(statistics);
    return this.spec.isLowerLimit ? complementMoments(moments) : moments;
  }
}
