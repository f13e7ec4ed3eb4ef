import type { Constraint, ConstraintSettings, ConstraintTest } from '../../claim/claim-kind.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';

/** From this probability up, `tolerance` is a relative deviation. Below it, the margin follows the standard deviation. */
const MIN_COMMON_PROBABILITY = 0.1;
/** Without a minimum scale, the cost of a pass would grow as an event gets rarer. */
export const MIN_SCALE = 0.002;

/** The deviation of an event's probability that counts as a violation of 1. */
export function getEventScale(probability: number): number {
  return Math.max(probability, Math.sqrt(MIN_COMMON_PROBABILITY * probability), MIN_SCALE);
}

/** In `DETECTION_FACTOR / tolerance²` trials, a violation of several times the tolerance usually shows. */
const DETECTION_FACTOR = 0.8;

export function estimateInitialTrialCount(tolerance: number): number {
  return Math.ceil(DETECTION_FACTOR / tolerance ** 2);
}

/** A test does not pass while the evidence against the claim exceeds this. */
const MAX_PASSING_LOG_E_VALUE = Math.log(10);

/** What the trials of one world show. */
export interface DistributionAnalysis {
  /** At most the log wealth of a test martingale against the claim. It may be −Infinity where that is negative. */
  logEValue: number;
  /** A cheap approximation of `logEValue` for search. It is at most about 0 for a true claim. */
  score: number;
  /** The largest observed deviation of an event that a pass certifies, in units of `getEventScale`. */
  violation: number;
}

/**
 * A whole distribution as one constraint. Refutation and certification are separate tests: any of many bets can refute,
 * and a pass needs every event of a list to be within the tolerance.
 */
export abstract class DistributionConstraint<State, Analysis extends DistributionAnalysis>
  implements Constraint<State>
{
  /** Where trials are costly, screening passes a world without any evidence after this ÷ tolerance² trials. */
  private readonly maxScreeningCost: number;
  private readonly analyses = new WeakMap<object, Analysis>();

  constructor(maxScreeningCost: number) {
    this.maxScreeningCost = maxScreeningCost;
  }

  protected abstract analyzeState(state: State): Analysis;
  /** With `factor` above 1: the projection for `factor` times as many trials. */
  protected abstract isCertified(analysis: Analysis, settings: ConstraintSettings, factor: number): boolean;
  protected abstract canCertifyWithin(trialCount: number, settings: ConstraintSettings): boolean;

  /** Undefined before the first trial. A merged state is never modified, so it is analyzed once. */
  getAnalysis({ state, trialCount }: TrialStatistics<State>): Analysis | undefined {
    if (!state || trialCount === 0) return undefined;
    return this.analyses.getOrInsertComputed(state, () => this.analyzeState(state));
  }

  createTest(settings: ConstraintSettings): ConstraintTest<State> {
    const { falseAlarm, tolerance, limitOffset, isScreening } = settings;
    return {
      decide: (statistics, factor) => {
        const analysis = this.getAnalysis(statistics);
        if (!analysis) return 'open';
        const { logEValue, score, violation } = analysis;
        // The evidence of many small deviations grows with the square of the trial count.
        const isRefuted = logEValue * factor ** 2 >= -Math.log(falseAlarm);
        if (isRefuted && (!limitOffset || violation >= limitOffset)) return 'refuted';
        if (logEValue > MAX_PASSING_LOG_E_VALUE && !limitOffset) return 'open';
        if (!isScreening) return this.isCertified(analysis, settings, factor) ? 'passed' : 'open';
        const isUnpromising = score < 0 && statistics.trialCount * tolerance ** 2 >= this.maxScreeningCost;
        return violation < tolerance || isUnpromising ? 'passed' : 'open';
      },
      canPassWithin: (trialCount) => isScreening || this.canCertifyWithin(trialCount, settings),
    };
  }

  computeViolation(statistics: TrialStatistics<State>): number {
    return Math.max(-1, this.getAnalysis(statistics)?.violation ?? -1);
  }

  /** The largest deviation grows with the number of events, so worlds are ranked by a z-score that corrects for it. */
  scoreViolation(statistics: TrialStatistics<State>, standardErrors: number): number {
    const score = this.getAnalysis(statistics)?.score ?? -Infinity;
    const zScore = Math.sign(score) * Math.sqrt(2 * Math.abs(score));
    return (zScore - standardErrors) / Math.sqrt(MIN_COMMON_PROBABILITY * statistics.trialCount);
  }

  computeLogEValue(statistics: TrialStatistics<State>): number {
    return this.getAnalysis(statistics)?.logEValue ?? -Infinity;
  }
}
