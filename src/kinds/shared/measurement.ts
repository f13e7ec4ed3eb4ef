import type { Measurement, TestOutcome } from '../../claim/claim-kind.ts';
import { CONFIDENCE, type Evidence } from '../../claim/result.ts';
import { createNumberFormatter, formatCount, formatNumber } from '../../common/format.ts';
import { computeRateInterval } from '../../stats/confidence-sequences.ts';
import type { MeanConstraint } from './mean-constraint.ts';

/** A test's decision narrows the interval if its error rate is at most this. The interval reserves that much for it. */
const DECISION_ERROR_RATE = 1e-3;
export const INTERVAL_ERROR_RATE = 1 - CONFIDENCE - 2 * DECISION_ERROR_RATE;

type Limits = Evidence['allowed'];

/** A measurement before it is put into words. */
export type Estimate = Omit<Measurement, 'summary' | 'certifiedSummary'>;

function formatLimits({ atMost, atLeast }: Limits, format: (value: number) => string): string {
  if (atMost === undefined) return `at least ${format(atLeast as number)}`;
  if (atLeast === undefined) return `at most ${format(atMost)}`;
  return atLeast === atMost ? `exactly ${format(atMost)}` : `${format(atLeast)} to ${format(atMost)}`;
}

/** Adds the sentences. `formatSummary` gets the estimate with its interval, and the claimed limits. */
export function describeEstimate(
  { statistics }: TestOutcome,
  measured: Estimate,
  formatSummary: (estimate: string, limits: string) => string,
): Measurement {
  const { of, count, estimate, interval, allowed, certified, impossibleAtMost } = measured;
  const { trialCount, exactRate } = statistics;
  const format = createNumberFormatter(estimate, allowed.atMost, allowed.atLeast);
  const details = [
    `${count === undefined ? '' : `${formatNumber(count)} of `}${formatCount(trialCount, 'trial')}`,
    `${100 * CONFIDENCE}% interval ${interval.map(format).join(' to ')}`,
    ...(exactRate === undefined ? [] : [`exact ${format(exactRate)}`]),
  ];
  const summary = formatSummary(`${format(estimate)} (${details.join('; ')})`, formatLimits(allowed, format));
  if (!certified) return { ...measured, summary };
  const formatCertified = createNumberFormatter(certified.atMost, certified.atLeast, allowed.atMost, allowed.atLeast);
  const unlisted = impossibleAtMost ? `, and unlisted outcomes at most ${formatNumber(impossibleAtMost)}` : '';
  return { ...measured, summary, certifiedSummary: `${of} ${formatLimits(certified, formatCertified)}${unlisted}` };
}

/** For a pass without any failure: the failure rate that would have passed with probability `miss`. */
export function computeExcludedRate({ statistics, decision, settings }: TestOutcome): number | undefined {
  return decision === 'passed' ? -Math.expm1(Math.log(settings.miss) / statistics.trialCount) : undefined;
}

/** The measurement for a test with no decisive constraint: either one failure refutes, or nothing can. */
export function measureFailures(test: TestOutcome, refutedByOneFailure: boolean): Measurement {
  const { failureCount, trialCount, impossibleOutcome } = test.statistics;
  const excludedRate = refutedByOneFailure ? computeExcludedRate(test) : undefined;
  const [lower, upper] = computeRateInterval(failureCount, trialCount, INTERVAL_ERROR_RATE);
  const narrowedUpper = test.settings.miss <= DECISION_ERROR_RATE ? Math.min(upper, excludedRate ?? 1) : upper;
  const failureBudget = refutedByOneFailure ? 0 : 1;
  const measured: Estimate = {
    of: 'failure rate',
    outcome: impossibleOutcome,
    count: failureCount,
    estimate: failureCount / Math.max(1, trialCount),
    interval: test.isUnreproduced ? [0, 1] : [lower, narrowedUpper],
    allowed: { atMost: failureBudget },
    certified: excludedRate === undefined || trialCount === 1 ? undefined : { atMost: excludedRate },
    failureBudget,
  };
  const isUnanimous = trialCount === 1 || (failureCount > 0 && failureCount === trialCount);
  // An interval would suggest randomness in a trial that may have none.
  if (refutedByOneFailure && impossibleOutcome === undefined && isUnanimous) {
    const trials = trialCount === 1 ? 'the only trial' : `all ${formatCount(trialCount, 'trial')}`;
    return { ...measured, summary: `${trials} ${failureCount > 0 ? 'failed' : 'passed'}` };
  }
  return describeEstimate(test, measured, (estimate) => {
    if (impossibleOutcome !== undefined) {
      return `outcomes of probability 0, such as ${JSON.stringify(impossibleOutcome)}, have frequency ${estimate}`;
    }
    return `failure rate ${estimate}, ${refutedByOneFailure ? 'where none may fail' : 'against δ = 1'}`;
  });
}

export interface MeanEstimateOptions<State> {
  /** All constraints on the same value as the decisive one. */
  constraints: readonly MeanConstraint<State>[];
  /** What [0, 1] stands for. */
  range?: readonly [number, number];
  /** The number of values that this one was selected from. The interval holds for all of them at once. */
  selectionCount?: number;
}

/** The estimate, interval and certified limits of the value that `decisive` constrains. */
export function estimateMean<State>(
  { statistics, decision, settings }: TestOutcome<State>,
  decisive: MeanConstraint<State>,
  { constraints, range: [low, high] = [0, 1], selectionCount = 1 }: MeanEstimateOptions<State>,
): Pick<Estimate, 'estimate' | 'interval' | 'certified'> {
  const moments = decisive.spec.getMoments(statistics);
  const scaleToRange = (value: number): number => low + (high - low) * value;
  const getLimit = (constraint: MeanConstraint<State>, tolerance: number): number => {
    const limit = constraint.getToleratedLimit(tolerance, statistics);
    return scaleToRange(constraint.spec.isLowerLimit ? 1 - limit : limit);
  };
  const errorRate = INTERVAL_ERROR_RATE / selectionCount;
  const interval = decisive.computeInterval(moments, errorRate).map(scaleToRange) as [number, number];
  const estimate = scaleToRange(moments.sum / Math.max(1, moments.trialCount));

  const certified: Limits = {};
  for (const constraint of constraints) {
    certified[constraint.spec.isLowerLimit ? 'atLeast' : 'atMost'] = getLimit(constraint, settings.tolerance);
  }
  if (decision === 'passed' && settings.miss <= DECISION_ERROR_RATE) {
    interval[0] = Math.max(interval[0], Math.min(estimate, certified.atLeast ?? -Infinity));
    interval[1] = Math.min(interval[1], Math.max(estimate, certified.atMost ?? Infinity));
  } else if (decision === 'refuted' && settings.falseAlarm <= DECISION_ERROR_RATE) {
    if (decisive.spec.isLowerLimit) interval[1] = Math.min(interval[1], getLimit(decisive, 0));
    else interval[0] = Math.max(interval[0], getLimit(decisive, 0));
  }
  return { estimate, interval, certified: decision === 'passed' ? certified : undefined };
}
