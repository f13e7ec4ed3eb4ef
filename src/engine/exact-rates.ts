import { mergeStatistics } from '../claim/trial-statistics.ts';
import { createNumberFormatter } from '../common/format.ts';
import { formatAsSource, NO_WORLD } from '../generators/world.ts';
import type { CheckState } from './phases.ts';
import type { CheckContext } from './testing/check-context.ts';
import { runEnumerations } from './testing/enumeration.ts';
import { isRatePlausible, verifyExactRate } from './testing/exact-rate.ts';
import { formatBounds } from './testing/method-evidence.ts';
import type { WorldTestResult } from './testing/test-world.ts';

const PRECISION = 1e-12;
/** A counterexample may take this many paths, or four times those of its test. */
const MIN_PATHS = 20_000;
const CHECK_COUNT = 5;
/** Beside a refutation by enumeration, sampling runs for about this many failures, if `maxTrials` suffice for 10. */
const MONTE_CARLO = { failureCount: 40, maxTrials: 100_000 };
/** An oracle agrees with enumeration if it is this near to its bounds. */
const ORACLE_TOLERANCE = { relative: 1e-6, absolute: 1e-12 };

function countMonteCarloTrials({ method, measured }: WorldTestResult): number {
  const rate = method === 'enumeration' ? (measured?.rate ?? 0) : 0;
  if (rate * MONTE_CARLO.maxTrials < 10) return CHECK_COUNT;
  return Math.min(MONTE_CARLO.maxTrials, Math.ceil(MONTE_CARLO.failureCount / rate));
}

/** Adds the tightest affordable bounds to a counterexample whose trial can be enumerated. */
async function enumerateCounterexample(context: CheckContext, test: WorldTestResult): Promise<void> {
  if (test.hypothesis.failureBudget === undefined || test.enumeration?.isConsistent === false) return;
  const maxPaths = Math.max(MIN_PATHS, 4 * (test.enumeration?.pathCount ?? 0));
  // With a single path, the trial is not random or all of its randomness is hidden, so bounds add nothing to sampling.
  const minPathCount = test.method === 'enumeration' ? 1 : 2;
  const checks = { replayCount: CHECK_COUNT, sampleCount: countMonteCarloTrials(test), minPathCount };
  const request = { maxPaths, precision: PRECISION, minRate: 0, canAbandon: true, checks };
  const [run] = await runEnumerations(context, [[test, request]]);
  if (!run) return;
  const { lower, upper, pathCount, isConsistent } = run.enumeration;
  if (test.method === 'enumeration' && test.measured && test.enumeration) {
    if (checks.sampleCount > CHECK_COUNT) mergeStatistics(context.claim.kind, test.statistics, run.statistics);
    if (!isConsistent) test.enumeration.isConsistent = false;
    else if (lower >= test.measured.rate) {
      test.enumeration = { ...test.enumeration, lower, upper, pathCount };
      test.measured.rate = lower;
    }
    return;
  }
  if (!isConsistent || pathCount < minPathCount || !(lower > 0 && upper <= 2 * lower)) return;
  const { failureCount, trialCount } = test.statistics;
  const nearestRate = Math.max(lower, Math.min(upper, failureCount / Math.max(1, trialCount)));
  if (test.isUnreproduced || isRatePlausible(nearestRate, test.statistics)) test.enumeration = run.enumeration;
}

function compareWithOracle(context: CheckContext, test: WorldTestResult): void {
  const { enumeration, statistics, world } = test;
  const { exactRate } = statistics;
  if (!enumeration?.isConsistent || exactRate === undefined) return;
  const distance = Math.max(enumeration.lower - exactRate, exactRate - enumeration.upper);
  if (distance <= ORACLE_TOLERANCE.absolute + ORACLE_TOLERANCE.relative * exactRate) return;
  const location = world === NO_WORLD ? '' : ` in the world ${formatAsSource(world.value)}`;
  const rate = createNumberFormatter(exactRate, enumeration.lower)(exactRate);
  context.notes.push(`exactRate gives ${rate}${location}, but enumeration gives ${formatBounds(test)}.`);
}

/** Enumerates the counterexamples, and asks the claim's oracle about each world that the result may show. */
export async function addExactRates(context: CheckContext, state: CheckState): Promise<void> {
  const counterexamples = new Set(
    [state.worst, state.smallest, ...(state.replayed ?? [])].flatMap((found) => found?.test ?? []),
  );
  for (const test of counterexamples) await enumerateCounterexample(context, test);
  if (!context.claim.exactRate) return;
  const shown = [...state.tests, ...counterexamples];
  const results = await context.run(
    shown.map(({ world, parameters }) => ({ world, parameters, trialCount: 0, includeExactRate: true })),
  );
  shown.forEach((test, index) => {
    test.statistics.exactRate = results[index].exactRate;
    // The failure of an unreproduced test was selected by search, so it is no sample.
    if (!test.isUnreproduced) verifyExactRate(context, test, test.statistics);
    compareWithOracle(context, test);
  });
}
