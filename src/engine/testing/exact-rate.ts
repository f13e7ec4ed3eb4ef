import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { formatCount, formatNumber } from '../../common/format.ts';
import { formatAsSource, NO_WORLD } from '../../generators/world.ts';
import { computeLogEValueAgainstRate } from '../../stats/confidence-sequences.ts';
import type { CheckContext, ConstrainedWorld } from './check-context.ts';

/** Above this, search ranks a world by its trials and ignores `exactRate`. A mistake here only costs trials. */
const DISTRUST_LOG_E_VALUE = Math.log(100);

export function isRatePlausible(rate: number, { failureCount, trialCount }: TrialStatistics): boolean {
  return computeLogEValueAgainstRate(failureCount, trialCount, rate) < DISTRUST_LOG_E_VALUE;
}

/**
 * Whether `statistics.exactRate` fits the failures observed. A disagreement beyond chance prevents a pass, because the
 * oracle has guided the search. It is reported once.
 */
export function verifyExactRate(
  context: CheckContext,
  { world, hypothesis }: ConstrainedWorld,
  { exactRate, failureCount, trialCount }: TrialStatistics,
): boolean {
  if (exactRate === undefined || hypothesis.failureBudget === undefined) return true;
  const logEValue = computeLogEValueAgainstRate(failureCount, trialCount, Math.min(1, exactRate));
  const { falseAlarm, numWorlds } = context.options;
  if (logEValue >= Math.log(numWorlds / falseAlarm) && !context.hasExactRateMismatch) {
    const location = world === NO_WORLD ? '' : ` in the world ${formatAsSource(world.value)}`;
    const observed = `${formatNumber(failureCount)} of ${formatCount(trialCount, 'trial')} failed`;
    context.hasExactRateMismatch = true;
    context.blockPass(`exactRate gives ${formatNumber(exactRate)}${location}, but ${observed}: fix or remove it`);
  }
  return logEValue < DISTRUST_LOG_E_VALUE;
}
