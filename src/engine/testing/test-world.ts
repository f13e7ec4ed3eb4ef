import type { Constraint, ConstraintSettings } from '../../claim/claim-kind.ts';
import type { Method } from '../../claim/result.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import type { EnumerationResult } from '../../methods/enumeration-job.ts';
import type { Decision } from '../../stats/sequential-test.ts';
import type { CheckContext, ConstrainedWorld } from './check-context.ts';
import { MAX_VERIFYING_SAMPLES, testByEnumeration } from './enumeration.ts';
import { canSamplingPass, testBySampling } from './sampling.ts';
import { needsSplitting, type SplittingEstimate, testBySplitting } from './splitting.ts';

export interface TestSettings extends ConstraintSettings {
  /** The trials without a failure that pass a world in which one failure refutes. */
  repeats: number;
  /** Runs all `repeats` trials even if the constraints pass sooner. */
  awaitsFailure?: boolean;
  /** Leaves the test open after this many trials. */
  maxTrials?: number;
  /** The part of the check's budget that may be spent by the end of the test. */
  budgetFraction?: number;
  /** If sampling cannot pass within its budget, it ends after this many trials without a failure. */
  giveUpCount?: number;
  /** The method that refuted this world or a similar one. */
  knownMethod?: Method;
  /** A pass is not reported, so a world is left open as soon as a method shows that it is no counterexample. */
  isRefutationOnly?: boolean;
}

/** What fresh trials decided about one world. */
export interface WorldTestResult extends ConstrainedWorld {
  decision: Decision;
  settings: TestSettings;
  /** The method that decided, or for an open test the one that measured the failure rate best. */
  method: Method;
  /** The independent trials. */
  statistics: TrialStatistics;
  /** Set if `method` is not sampling: the failure rate that it found, and all the trials that it took. */
  measured?: { rate: number; trialCount: number };
  enumeration?: EnumerationResult;
  splitting?: SplittingEstimate;
  /** Absent if one failure refuted. */
  violatedConstraint?: Constraint;
  /** See `TestOutcome`. */
  isUnreproduced?: boolean;
  /** For an open test: an estimate of its total number of trials. */
  trialsNeeded?: number;
  /** For an open test: why the other methods did not decide, and what would settle it. */
  reasons?: string[];
}

/** A method's own test of one world. `test` is absent if the method does not apply to the trial. */
export interface MethodAttempt {
  test?: WorldTestResult;
  reason?: string;
}

/** Replays reach any level in few trials, so enumeration needs little of a test's `falseAlarm`. */
const FALSE_ALARM_FRACTIONS = { enumeration: 0.01, splitting: 0.49 };
/** Before a test gives up on another method's estimate, this many independent trials must agree with it. */
const GIVE_UP_TRIALS = 1e6;

/** Where one failure refutes, sampling certifies, and enumeration looks for a failure that is too rare to sample. */
async function testZeroBudget(
  context: CheckContext,
  target: ConstrainedWorld,
  settings: TestSettings,
): Promise<WorldTestResult> {
  const { knownMethod, isRefutationOnly, repeats } = settings;
  const findRareFailure = async (): Promise<WorldTestResult | undefined> => {
    const { test } = await testByEnumeration(context, target, settings);
    return test?.decision === 'refuted' ? test : undefined;
  };
  if (knownMethod === 'enumeration') {
    // `repeats` may have been sized for a failure rate that only enumeration can see.
    const sampling = { ...settings, repeats: isRefutationOnly ? 1 : context.options.repeats };
    return (await findRareFailure()) ?? testBySampling(context, target, sampling);
  }
  const sampled = await testBySampling(context, target, settings);
  if (sampled.decision !== 'passed' || isRefutationOnly || repeats === 1) return sampled;
  return (await findRareFailure()) ?? sampled;
}

/** Tries enumeration, then splitting, then sampling. The three share `falseAlarm`. */
async function testPositiveBudget(
  context: CheckContext,
  target: ConstrainedWorld,
  settings: TestSettings,
): Promise<WorldTestResult> {
  const { falseAlarm, miss, maxTrials, isRefutationOnly, budgetFraction } = settings;
  const isFinal = ({ decision }: WorldTestResult): boolean => decision !== 'open' || isRefutationOnly === true;
  const takeFraction = (fraction: number): TestSettings => ({ ...settings, falseAlarm: fraction * falseAlarm });

  // Two methods may try to certify, so each gets half of `miss`.
  const enumerationSettings = { ...takeFraction(FALSE_ALARM_FRACTIONS.enumeration), miss: miss / 2 };
  const enumerated = await testByEnumeration(context, target, enumerationSettings);
  if (enumerated.test && isFinal(enumerated.test)) return { ...enumerated.test, settings };
  const splittingFraction = needsSplitting(target) ? FALSE_ALARM_FRACTIONS.splitting : 0;
  const split = splittingFraction ? await testBySplitting(context, target, takeFraction(splittingFraction)) : {};
  if (split.test && isFinal(split.test)) return { ...split.test, settings };

  const samplingSettings = takeFraction(1 - FALSE_ALARM_FRACTIONS.enumeration - splittingFraction);
  if (enumerated.hasTriedToPass) samplingSettings.miss = miss / 2;
  const estimated = split.test;
  const isAccepted = context.options.acceptEstimate && estimated?.splitting?.isBelowLimit === true;
  const budget = Math.min(
    context.getRemainingTrials(budgetFraction),
    maxTrials ?? (isAccepted ? MAX_VERIFYING_SAMPLES : Infinity),
  );
  // Too few trials for a pass are also too few to refute a rate that splitting found to be near δ or below it.
  const giveUpCount = canSamplingPass(target, samplingSettings, budget)
    ? Infinity
    : (settings.giveUpCount ?? (estimated ? GIVE_UP_TRIALS : Infinity));
  const sampled = await testBySampling(context, target, samplingSettings, giveUpCount);
  if (sampled.decision !== 'open') return { ...sampled, settings };
  const { statistics, trialsNeeded } = sampled;
  const reasons = [enumerated.reason, split.reason].filter((reason) => reason !== undefined);
  if (!estimated || statistics.failureCount > 0) return { ...sampled, settings, reasons };
  const decision = isAccepted && statistics.trialCount >= Math.min(giveUpCount, budget) ? 'passed' : 'open';
  return { ...estimated, decision, settings, statistics, trialsNeeded, reasons };
}

/** Runs fresh trials in one world, by the methods that apply to it, until it is decided or a budget is exhausted. */
export function testWorld(
  context: CheckContext,
  target: ConstrainedWorld,
  settings: TestSettings,
): Promise<WorldTestResult> {
  const { failureBudget, constraints } = target.hypothesis;
  if (failureBudget === 0) return testZeroBudget(context, target, settings);
  const hasPositiveBudget = failureBudget !== undefined && constraints.length > 0;
  return (hasPositiveBudget ? testPositiveBudget : testBySampling)(context, target, settings);
}

/** The settings of a test whose refutation is reported. Each call spends a part of the false-alarm budget. */
export function allocateTestSettings(context: CheckContext, overrides?: Partial<TestSettings>): TestSettings {
  const { miss, tolerance, repeats } = context.options;
  return { falseAlarm: context.allocateFalseAlarm(), miss, tolerance, repeats, ...overrides };
}
