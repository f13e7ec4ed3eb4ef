import type { CheckContext } from '../testing/check-context.ts';
import { type Candidate, computeLogEValue } from './candidate.ts';
import { type CandidateRunner, SEARCH_BUDGET_FRACTION } from './candidate-runner.ts';

/** A world gets at most this fraction of the trials that a pass needs at least, and at most `MAX_TRIALS`. */
const COST_FRACTION = 1 / 8;
const MAX_TRIALS = 2 ** 15;
/** Worlds are ranked in groups of this size, which limits the memory of their statistics. */
const GROUP_SIZE = 32;
const SUSPECT_LOG_E_VALUE = Math.log(100);

function getNextStep({ hypothesis, statistics }: Candidate): number {
  return statistics.trialCount || hypothesis.initialTrialCount;
}

function isWorthSampling(context: CheckContext, candidate: Candidate): boolean {
  const { constraints, failureBudget } = candidate.hypothesis;
  const trialCount = candidate.statistics.trialCount + getNextStep(candidate);
  // Enumeration may decide a failure rate without any sampling.
  if (failureBudget !== undefined || trialCount > MAX_TRIALS) return false;
  return constraints.some((each) => !each.createTest(context.options).canPassWithin(trialCount / COST_FRACTION));
}

/**
 * Yields the order in which to test `candidates`, with repeats. Where a pass is costly, all worlds first get a few
 * rounds of trials, so that a false one does not wait for the true ones to be certified.
 */
export async function* rankListedWorlds(runner: CandidateRunner, candidates: Candidate[]): AsyncIterable<Candidate> {
  const { context } = runner;
  while (candidates.length > 0) {
    const group = candidates.splice(0, GROUP_SIZE);
    const ranked = group.filter((candidate) => isWorthSampling(context, candidate));
    for (let active = ranked; active.length > 1 && !context.isExhausted(SEARCH_BUDGET_FRACTION);) {
      await runner.run(active, active.map(getNextStep));
      ranked.sort((a, b) => b.violationEstimate - a.violationEstimate || 0);
      yield* ranked.filter((candidate) => computeLogEValue(candidate, context.options.tolerance) > SUSPECT_LOG_E_VALUE);
      active = active.filter((candidate) => isWorthSampling(context, candidate));
    }
    yield* new Set([...ranked, ...group]);
  }
}
