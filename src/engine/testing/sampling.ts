import {
  createStatistics,
  MAX_KEPT_SAMPLES,
  mergeStatistics,
  type TrialStatistics,
} from '../../claim/trial-statistics.ts';
import { type Decision, estimateTrialsToDecision, planNextStep } from '../../stats/sequential-test.ts';
import type { CheckContext, ConstrainedWorld } from './check-context.ts';
import type { TestSettings, WorldTestResult } from './test-world.ts';

/** A step is split into jobs by its size alone, so that its result is the same on any number of workers. */
const JOBS_PER_STEP = 16;
const MIN_JOB_TRIALS = 32;
const MAX_JOB_TRIALS = 2 ** 21;
/** Limits the length of a step's list of jobs. */
const MAX_STEP_TRIALS = 1024 * MAX_JOB_TRIALS;

function splitTrials(trialCount: number): number[] {
  const preferredJobCount = Math.min(JOBS_PER_STEP, Math.ceil(trialCount / MIN_JOB_TRIALS));
  const jobCount = Math.max(preferredJobCount, Math.ceil(trialCount / MAX_JOB_TRIALS));
  return Array.from({ length: jobCount }, (_, index) => Math.floor((trialCount + index) / jobCount));
}

/** Adds `trialCount` trials to `statistics`. Returns false, and adds none, if a job was aborted. */
export async function runMoreTrials(
  context: CheckContext,
  { world, parameters, hypothesis }: ConstrainedWorld,
  statistics: TrialStatistics,
  trialCount: number,
  budgetFraction = 1,
): Promise<boolean> {
  const { failureBudget = 0 } = hypothesis;
  const refinedParameters = hypothesis.refineParameters?.(statistics) ?? parameters;
  let { sampledTrialCount } = statistics;
  const jobs = splitTrials(trialCount).map((jobTrialCount) => {
    // With more trials, the kept samples could all be failures, which say nothing about the slack.
    const keepSamples = failureBudget * (sampledTrialCount + jobTrialCount) < 0.75 * MAX_KEPT_SAMPLES;
    if (keepSamples) sampledTrialCount += jobTrialCount;
    return { world, parameters: refinedParameters, trialCount: jobTrialCount, keepSamples };
  });
  const results = await context.run(jobs, budgetFraction);
  // Which jobs were aborted may depend on their outcomes, so an incomplete step is not evidence.
  if (results.some(({ abortReason }) => abortReason)) return false;
  for (const result of results) mergeStatistics(context.claim.kind, statistics, result);
  return true;
}

/** Whether `trialCount` of the most favorable trials would pass. */
export function canSamplingPass({ hypothesis }: ConstrainedWorld, settings: TestSettings, trialCount: number): boolean {
  return hypothesis.constraints.every((constraint) => constraint.createTest(settings).canPassWithin(trialCount));
}

/**
 * Runs independent trials in one world until it is refuted or passed, or a budget is exhausted. It also ends, with an
 * open decision, if none of the first `giveUpCount` trials fails.
 */
export async function testBySampling(
  context: CheckContext,
  target: ConstrainedWorld,
  settings: TestSettings,
  giveUpCount = Infinity,
): Promise<WorldTestResult> {
  const { world, parameters, hypothesis } = target;
  const { constraints, refutedByOneFailure } = hypothesis;
  const { budgetFraction } = settings;
  const statistics = createStatistics();
  const result = { world, parameters, hypothesis, settings, statistics, method: 'sampling' as const };
  // Require `repeats` trials only if there is no constraint, or if `awaitsFailure` is set. Otherwise the trials of
  // the sequential tests also check for impossible outcomes.
  const minTrials = refutedByOneFailure && (constraints.length === 0 || settings.awaitsFailure) ? settings.repeats : 1;
  // Any constraint can raise a false alarm, so they split that rate. A miss needs the violated one to pass, so they
  // do not split `miss`.
  const constraintSettings = { ...settings, falseAlarm: settings.falseAlarm / constraints.length };
  let openTests = constraints.map((constraint) => ({ constraint, test: constraint.createTest(constraintSettings) }));

  const decideAll = (factor: number): Decision[] => openTests.map(({ test }) => test.decide(statistics, factor));
  const isDecidedAt = (factor: number): boolean => {
    const decisions = decideAll(factor);
    return (
      decisions.includes('refuted') || (!decisions.includes('open') && statistics.trialCount * factor >= minTrials)
    );
  };
  const isRefutedAt = (factor: number): boolean => decideAll(factor).includes('refuted');
  const canPassWithin = (trialCount: number): boolean => openTests.every(({ test }) => test.canPassWithin(trialCount));

  const estimateTotalTrials = (): number =>
    statistics.trialCount > 0
      ? estimateTrialsToDecision(statistics.trialCount, isDecidedAt)
      : estimateTrialsToDecision(1, (trialCount) => trialCount >= minTrials && canPassWithin(trialCount));

  const { maxTrials = Infinity } = settings;
  // A test with a budget of its own may stay open without blocking a pass.
  if (Math.min(maxTrials, giveUpCount) === Infinity && (budgetFraction ?? 1) === 1) {
    const { projection } = context;
    projection.plan = {
      estimateRemainingTrials: () => (1 + projection.pendingWorldCount) * estimateTotalTrials() - statistics.trialCount,
      sizeOption: constraints.length === 0 ? 'repeats' : undefined,
    };
  }
  const getTrialLimit = (): number => (statistics.failureCount > 0 ? maxTrials : Math.min(maxTrials, giveUpCount));
  while (statistics.trialCount < getTrialLimit() && !context.isExhausted(budgetFraction)) {
    const { trialCount } = statistics;
    const plannedStep =
      openTests.length > 0
        ? planNextStep(trialCount, { isDecidedAt, isRefutedAt, canPassWithin })
        : Math.min(1 + 3 * trialCount, minTrials - trialCount);
    const remainingTrials = Math.min(getTrialLimit() - trialCount, context.getRemainingTrials(budgetFraction));
    const step = Math.min(plannedStep, MAX_STEP_TRIALS, remainingTrials);
    if (!(await runMoreTrials(context, target, statistics, step, budgetFraction))) break;
    if (refutedByOneFailure && statistics.failureCount > 0) return { ...result, decision: 'refuted' };
    const decisions = decideAll(1);
    const violatedConstraint = openTests[decisions.indexOf('refuted')]?.constraint;
    if (violatedConstraint) return { ...result, decision: 'refuted', violatedConstraint };
    openTests = openTests.filter((_, index) => decisions[index] === 'open');
    if (openTests.length === 0 && statistics.trialCount >= minTrials) return { ...result, decision: 'passed' };
  }
  return { ...result, decision: 'open', trialsNeeded: estimateTotalTrials() };
}
