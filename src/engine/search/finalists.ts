import { countInformative } from '../testing/coverage.ts';
import { type Candidate, isNoisy, selectBest, selectLeaders, selectMostInformative } from './candidate.ts';
import { BEST_SET_SIZE } from './candidate-generator.ts';
import { type CandidateRunner, SEARCH_BUDGET_FRACTION } from './candidate-runner.ts';

export const FINALIST_COUNT = 3;

/** The worlds to certify, worst first, after successive halving among the `best` of the search. */
export async function selectFinalists(
  runner: CandidateRunner,
  best: readonly Candidate[],
  tightest: Candidate | undefined,
): Promise<Candidate[]> {
  let pool = best;
  let factor = Math.max(2, runner.context.options.numWorlds / 250);
  for (let count = BEST_SET_SIZE; count >= 2 && pool.length > FINALIST_COUNT; count /= 2, factor *= 2) {
    if (runner.context.isExhausted(SEARCH_BUDGET_FRACTION)) break;
    const contenders = [...selectBest('violationLowerBound', pool, count), ...selectLeaders(pool, 1)];
    await runner.runMultiple(contenders.filter(isNoisy), factor);
    pool = [...new Set([...selectLeaders(pool, count), ...pool.slice(-FINALIST_COUNT)])];
  }
  const ranked = [
    ...selectBest('violationLowerBound', pool, FINALIST_COUNT - 1),
    ...(tightest && countInformative(tightest, tightest.statistics) > 0 ? [tightest] : []),
    ...selectBest('relativeExcess', pool, 1),
    ...selectBest('excess', pool, 1),
    ...selectLeaders(pool, FINALIST_COUNT),
    ...selectMostInformative(pool, FINALIST_COUNT),
  ];
  return [...new Set(ranked)].slice(0, FINALIST_COUNT);
}
