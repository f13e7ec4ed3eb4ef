import { createStatistics, type TrialStatistics } from '../../claim/trial-statistics.ts';
import { formatNumber } from '../../common/format.ts';
import { countSplittingTrials, type SplittingRequest, type SplittingResult } from '../../methods/splitting.ts';
import { SplittingRuns } from '../../methods/splitting-runs.ts';
import { offsetLimit } from '../../stats/sequential-test.ts';
import type { CheckContext, ConstrainedWorld } from './check-context.ts';
import type { MethodAttempt, TestSettings } from './test-world.ts';

/** From this δ up, sampling refutes a rate of 10δ in about as few trials as splitting. */
const MAX_FAILURE_BUDGET = 1e-5;
const PARTICLE_COUNT = 100;
/** The pilot run ends at this fraction of δ. */
const MIN_RATE_FRACTION = 1e-3;
/** A pilot estimate below this fraction of δ ends a test whose estimate is not reported. */
const NEGLIGIBLE_RATE_FRACTION = 0.03;
/** Above this pilot estimate, sampling is cheaper. */
const MAX_RATE = 1e-3;
const RUNS_PER_STEP = 4;
/** A test continues beyond this many trials only while its estimate is beyond the tolerance. */
const MAX_UNDECIDED_TRIALS = 1e6;

export interface SplittingEstimate {
  rate: number;
  standardError: number;
  runCount: number;
  levelCount: number;
  /** Whether `rate` is that of an event that contains every failure, because the levels ended far below δ. */
  isUpperEstimate: boolean;
  /** Whether the estimate is within the tolerance by several standard errors. This is no confidence bound. */
  isBelowLimit: boolean;
}

export function needsSplitting({ hypothesis: { failureBudget } }: ConstrainedWorld): boolean {
  return failureBudget !== undefined && failureBudget > 0 && failureBudget < MAX_FAILURE_BUDGET;
}

/** `runCount` independent runs of at most `trialCount` trials each. */
export function runSplitting(
  context: CheckContext,
  { world, parameters }: ConstrainedWorld,
  request: Omit<SplittingRequest, 'name'>,
  { runCount = 1, trialCount, budgetFraction }: { runCount?: number; trialCount: number; budgetFraction?: number },
): Promise<TrialStatistics[]> {
  const job = { world, parameters, trialCount, method: { ...request, name: 'splitting' as const } };
  return context.run(Array(runCount).fill(job), budgetFraction);
}

export function getSplittingResult({ method }: TrialStatistics): SplittingResult | undefined {
  return method?.result as SplittingResult | undefined;
}

const PILOT_FAILURE_REASONS = {
  noMargin: 'the trial gives no margin: return atMost(…) or atLeast(…), which would let splitting run',
  plateau: 'splitting found no trial with a smaller margin, and so it has no estimate',
};

function describeEstimate({ rate, isUpperEstimate, isBelowLimit }: SplittingEstimate): string {
  const estimate = `splitting estimates a failure rate ${isUpperEstimate ? 'below' : 'of'} ${formatNumber(rate, 2)}`;
  if (!isBelowLimit) return `${estimate}, which is too near δ to decide`;
  return `${estimate}, but gives no sound upper bound: the option acceptEstimate (--accept-estimate) lets it pass`;
}

/** A pilot run fixes the levels. Independent runs then refute, or leave the test open with an estimate. */
export async function testBySplitting(
  context: CheckContext,
  target: ConstrainedWorld,
  settings: TestSettings,
): Promise<MethodAttempt> {
  const { world, parameters, hypothesis } = target;
  const { falseAlarm, tolerance, limitOffset = 0, maxTrials = Infinity, budgetFraction } = settings;
  const delta = hypothesis.failureBudget as number;
  const toleratedRate = offsetLimit(delta, tolerance);
  const firstTrialCount = context.trialCount;
  const getTrialCount = (): number => context.trialCount - firstTrialCount;
  const request = { particleCount: PARTICLE_COUNT, minRate: MIN_RATE_FRACTION * delta };
  const pilotLimits = { trialCount: Math.min(maxTrials, MAX_UNDECIDED_TRIALS), budgetFraction };
  const [pilotStatistics] = await runSplitting(context, target, request, pilotLimits);
  const pilot = getSplittingResult(pilotStatistics);
  if (!pilot || pilot.failureRate > MAX_RATE) return {};
  const { ending, levels } = pilot;
  if (ending === 'noMargin' || ending === 'plateau') return { reason: PILOT_FAILURE_REASONS[ending] };

  const isUpperEstimate = ending === 'minRate';
  const pilotRate = isUpperEstimate ? pilot.lastLevelRate : pilot.failureRate;
  const runs = new SplittingRuns(offsetLimit(delta, limitOffset), isUpperEstimate);
  const isEstimateReported = !settings.isRefutationOnly && (maxTrials === Infinity || context.options.acceptEstimate);
  const isRefuted = (): boolean => runs.logEValue >= -Math.log(falseAlarm);
  const needsMoreRuns = (): boolean => {
    if (isRefuted() || getTrialCount() >= maxTrials || context.isExhausted(budgetFraction)) return false;
    if (runs.count === 0) return isEstimateReported || pilotRate > NEGLIGIBLE_RATE_FRACTION * delta;
    if (runs.mean > toleratedRate) return true;
    return isEstimateReported && !runs.isClearlyBelow(toleratedRate) && getTrialCount() < MAX_UNDECIDED_TRIALS;
  };
  const limits = { runCount: RUNS_PER_STEP, trialCount: countSplittingTrials(PARTICLE_COUNT, levels), budgetFraction };
  while (needsMoreRuns()) {
    for (const statistics of await runSplitting(context, target, { ...request, levels }, limits)) {
      const result = getSplittingResult(statistics);
      // Whether a run was cut short may depend on its estimate, so no later run is evidence.
      if (!result || isRefuted()) break;
      runs.add(result);
    }
  }

  const splitting: SplittingEstimate = {
    rate: runs.mean || pilotRate,
    standardError: runs.standardError,
    runCount: runs.count,
    levelCount: levels.length,
    isUpperEstimate: isUpperEstimate && !isRefuted(),
    isBelowLimit: runs.isClearlyBelow(toleratedRate),
  };
  const { failingTrial, usedWorld } = pilotStatistics;
  return {
    reason: describeEstimate(splitting),
    test: {
      world,
      parameters,
      hypothesis,
      settings,
      statistics: { ...createStatistics(), failingTrial, usedWorld },
      decision: isRefuted() ? 'refuted' : 'open',
      method: 'splitting',
      measured: { rate: splitting.rate, trialCount: getTrialCount() },
      splitting,
      violatedConstraint: isRefuted() ? hypothesis.constraints[0] : undefined,
    },
  };
}
