import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import type { EnumerationRequest, EnumerationResult } from '../../methods/enumeration-job.ts';
import { offsetLimit } from '../../stats/sequential-test.ts';
import type { CheckContext, ConstrainedWorld } from './check-context.ts';
import type { MethodAttempt, TestSettings, WorldTestResult } from './test-world.ts';

export const MAX_PATHS = 100_000;
const MIN_PATHS = 256;
/** A test may visit this many times 1 / δ paths. Sampling certifies in 7 / δ to 1,400 / δ trials. */
const PATHS_PER_INVERSE_DELTA = 20;
const TEST_PRECISION = 1e-3;
/** Where no trial may fail, the search for a failing path ends at `TEST_PRECISION` times this, near 2^-50. */
const MIN_RATE_AT_ZERO_BUDGET = 1e-12;
/** A smaller δ is not resolved, because the masses of paths lose precision near 1e-308. */
const MIN_FAILURE_BUDGET = 1e-300;
/** Up to this many trials, a pass rests on sampled trials, and so it holds for any trial. */
export const MAX_VERIFYING_SAMPLES = 1e7;
/** The sampled trials that look for hidden randomness before a pass that assumes that there is none. */
const FALLBACK_SAMPLES = { withoutWorlds: 1e6, withWorlds: 1e5, fractionOfLimit: 0.05 };

export interface EnumerationRun {
  enumeration: EnumerationResult;
  /** The independent trials, with the first failing trial of any type. */
  statistics: TrialStatistics;
  trialCount: number;
}

/** One job for each target. A job that a budget cut short gives undefined. */
export async function runEnumerations(
  context: CheckContext,
  jobs: readonly [ConstrainedWorld, Omit<EnumerationRequest, 'name'>][],
  budgetFraction?: number,
): Promise<(EnumerationRun | undefined)[]> {
  const requests = jobs.map(([{ world, parameters }, request]) => {
    const { maxPaths, checks, test } = request;
    const testTrials = test ? Math.max(test.maxReplays, maxPaths + 2 * (test.fallbackSamples ?? 0)) : 0;
    const trialCount = maxPaths + checks.replayCount + checks.sampleCount + testTrials;
    return { world, parameters, trialCount, method: { ...request, name: 'enumeration' as const } };
  });
  const runs = (await context.run(requests, budgetFraction)).map(
    ({ method, trialCount, failingTrial, usedWorld }) =>
      method && {
        enumeration: method.result as EnumerationResult,
        statistics: { ...method.sampled, failingTrial, usedWorld },
        trialCount,
      },
  );
  context.hasEnumeratedDraws ||= runs.some((run) => run && run.enumeration.pathCount > 1);
  return runs;
}

function getMaxPaths(failureBudget: number, { knownMethod, repeats, maxTrials = Infinity }: TestSettings): number {
  const samplingCost = failureBudget > 0 ? PATHS_PER_INVERSE_DELTA / failureBudget : repeats;
  const pathCount = knownMethod === 'enumeration' ? MAX_PATHS : Math.max(MIN_PATHS, samplingCost);
  return Math.ceil(Math.min(pathCount, MAX_PATHS, maxTrials / 2));
}

function getFallbackSamples({ claim }: CheckContext, { maxTrials }: TestSettings): number {
  if (maxTrials !== undefined) return Math.ceil(FALLBACK_SAMPLES.fractionOfLimit * maxTrials);
  return claim.worlds ? FALLBACK_SAMPLES.withWorlds : FALLBACK_SAMPLES.withoutWorlds;
}

/** Bounds the failure rate by enumeration, and confirms the decision on replays. */
export async function testByEnumeration(
  context: CheckContext,
  target: ConstrainedWorld,
  settings: TestSettings,
): Promise<MethodAttempt & { hasTriedToPass?: boolean }> {
  const { world, parameters, hypothesis } = target;
  const { falseAlarm, miss, tolerance, limitOffset = 0, maxTrials = Infinity, budgetFraction } = settings;
  const delta = hypothesis.failureBudget as number;
  const failureBudget = offsetLimit(delta, limitOffset);
  const remainingTrials = context.getRemainingTrials(budgetFraction);
  const maxPaths = Math.min(getMaxPaths(delta, settings), Math.floor(remainingTrials / 2));
  if (maxPaths < 1 || context.isExhausted(budgetFraction)) return {};
  const maxReplays = Math.min(MAX_VERIFYING_SAMPLES, maxTrials, remainingTrials - maxPaths);
  const canPass = !settings.isRefutationOnly && delta >= MIN_FAILURE_BUDGET;
  const toleratedRate = offsetLimit(delta, tolerance);
  const test = {
    failureBudget,
    toleratedRate,
    falseAlarm,
    miss,
    maxReplays,
    canOmitDraws: context.hasEnumeratedDraws,
    maxSamples: canPass ? maxReplays : 0,
    fallbackSamples: canPass ? Math.min(Math.floor(maxReplays / 4), getFallbackSamples(context, settings)) : undefined,
  };
  const limits = {
    maxPaths,
    precision: Math.min(TEST_PRECISION, tolerance / 4),
    minRate: delta || MIN_RATE_AT_ZERO_BUDGET,
    canAbandon: true,
  };
  const checks = { replayCount: 0, sampleCount: 0 };
  const [run] = await runEnumerations(context, [[target, { ...limits, checks, test }]], budgetFraction);
  if (!run) return {};
  const { enumeration, statistics, trialCount } = run;
  const { decision, lower, upper, replays, isConsistent, hiddenRandomnessSign } = enumeration;
  // Until sampled trials have agreed with it, a tree stands in for them only where it has refuted a similar world.
  const isSettled = settings.knownMethod === 'enumeration' && isConsistent && upper <= toleratedRate;
  if (decision === 'open' && !(settings.isRefutationOnly && isSettled)) {
    const reason =
      hiddenRandomnessSign &&
      `enumeration cannot certify a trial that ${hiddenRandomnessSign}: take all of its randomness from rng`;
    return { reason, hasTriedToPass: statistics.trialCount > 0 };
  }
  const result: WorldTestResult = {
    world,
    parameters,
    hypothesis,
    settings,
    statistics,
    decision,
    method: 'enumeration',
    measured: { rate: replays ? (lower * replays.failureCount) / replays.count : lower, trialCount },
    enumeration,
    violatedConstraint: decision === 'refuted' ? hypothesis.constraints[0] : undefined,
  };
  return { test: result };
}
