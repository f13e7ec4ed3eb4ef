import { isTrivial } from '../../claim/claim-kind.ts';
import type { Coverage } from '../../claim/result.ts';
import { countInformativeTrials, type TrialStatistics } from '../../claim/trial-statistics.ts';
import type { ConstrainedWorld } from './check-context.ts';

export function createCoverage(): Coverage {
  return { trials: 0, premiseHeld: 0, informative: 0, informativeWorlds: 0 };
}

/** The trials that could have failed. */
export function countInformative({ hypothesis }: ConstrainedWorld, statistics: TrialStatistics): number {
  return isTrivial(hypothesis) ? 0 : countInformativeTrials(statistics);
}

/** Adds the trials `added` of `target`, whose earlier trials are `previous`. */
export function addCoverage(
  coverage: Coverage,
  target: ConstrainedWorld,
  added: TrialStatistics,
  previous?: TrialStatistics,
): void {
  const informativeCount = countInformative(target, added);
  coverage.trials += added.trialCount;
  coverage.premiseHeld += added.trialCount - added.premiseFailureCount;
  coverage.informative += informativeCount;
  if (informativeCount > 0 && !(previous && countInformative(target, previous) > 0)) coverage.informativeWorlds++;
}
