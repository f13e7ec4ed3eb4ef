import type { Arbitrary } from 'fast-check';
import { mergeStatistics } from '../claim/trial-statistics.ts';
import type { StoredFile } from '../store/counterexample-store.ts';
import type { Candidate } from './search/candidate.ts';
import type { Search } from './search/search.ts';
import { findIrrelevantFields } from './shrink/irrelevant-fields.ts';
import { ShrinkPredicate } from './shrink/shrink-predicate.ts';
import { Shrinker } from './shrink/shrinker.ts';
import { type CheckContext, type ConstrainedWorld, UserCodeError } from './testing/check-context.ts';
import { computeSeverity, countTestTrials } from './testing/evidence.ts';
import { runMoreTrials } from './testing/sampling.ts';
import { allocateTestSettings, type TestSettings, testWorld, type WorldTestResult } from './testing/test-world.ts';

/** A confirmed counterexample. */
export interface Refutation {
  test: WorldTestResult;
  irrelevant?: string[];
  stored?: StoredFile;
}

/** This many failures estimate the rate well enough to size a later replay. */
const FAILURES_TO_MEASURE = 10;
/** A failure seen once in n trials can have a rate below 1/n, so reproduction runs this many times min(n, numWorlds) trials. */
const REPRODUCTION_FACTOR = 20;

/** One failure refutes, wherever it was seen. Fresh trials only measure how often it happens. */
export async function measureFailure(
  context: CheckContext,
  observed: ConstrainedWorld & Pick<WorldTestResult, 'statistics'> & Partial<Pick<WorldTestResult, 'method'>>,
): Promise<Refutation> {
  const maxReproductionTrials = Math.max(
    context.options.repeats,
    REPRODUCTION_FACTOR * Math.min(context.trialCount, context.options.numWorlds),
  );
  const test = await testWorld(
    context,
    observed,
    allocateTestSettings(context, {
      repeats: maxReproductionTrials,
      awaitsFailure: true,
      knownMethod: observed.method,
    }),
  );
  if (test.measured) return { test };
  const { statistics } = test;
  if (statistics.failureCount === 0) {
    // The passing trials stay in the count. Otherwise a replay would overestimate the rate, and run too few trials.
    mergeStatistics(context.claim.kind, statistics, observed.statistics);
    return { test: { ...test, decision: 'refuted', violatedConstraint: undefined, isUnreproduced: true } };
  }
  while (
    statistics.failureCount < FAILURES_TO_MEASURE &&
    statistics.trialCount < FAILURES_TO_MEASURE * maxReproductionTrials &&
    !context.isExhausted()
  ) {
    if (!(await runMoreTrials(context, observed, statistics, statistics.trialCount))) break;
  }
  return { test };
}

/** A violation that `exactRate` shows is confirmed down to this fraction of `tolerance`. */
const MIN_KNOWN_VIOLATION = 0.1;

/** Runs the full test in a world that search proposed. */
export function confirmCandidate(
  context: CheckContext,
  candidate: Candidate,
  changes?: Partial<TestSettings>,
): Promise<WorldTestResult> {
  const { tolerance } = context.options;
  const known =
    candidate.statistics.exactRate !== undefined && candidate.violationEstimate > MIN_KNOWN_VIOLATION * tolerance;
  const sharper = known ? { tolerance: Math.min(tolerance, candidate.violationEstimate) } : {};
  const knownMethod = candidate.isEnumerated ? 'enumeration' : undefined;
  return testWorld(context, candidate, allocateTestSettings(context, { ...sharper, knownMethod, ...changes }));
}

const MAXIMIZATION_ROUNDS = 4;

/** The first counterexample is rarely the worst, so search continues for `MAXIMIZATION_ROUNDS`. */
export async function maximizeViolation(context: CheckContext, search: Search, first: Refutation): Promise<Refutation> {
  const { test } = first;
  const rate = test.measured?.rate ?? test.statistics.failureCount / test.statistics.trialCount;
  if (!test.violatedConstraint || rate === 1) return first;
  for (let round = 0; round < MAXIMIZATION_ROUNDS && !search.finished; round++) await search.runRound(true);
  const { leader } = search;
  if (!leader || leader.world === test.world || leader.violationEstimate <= computeSeverity(test)) return first;
  const leaderTest = await confirmCandidate(context, leader, {
    maxTrials: 4 * countTestTrials(test) + context.options.numWorlds,
  });
  return leaderTest.decision === 'refuted' && computeSeverity(leaderTest) > computeSeverity(test)
    ? { test: leaderTest }
    : first;
}

/** In multiples of `ShrinkPredicate.maxTrialsPerWorld`. */
const BUDGET_FACTORS = { shrinking: 40, trimming: 5, finishing: 10, explaining: 15, confirming: 8 };

/** The last world in the shrinker's history that fresh trials confirm, found by exponential backoff. */
export async function shrinkCounterexample(
  context: CheckContext,
  worlds: Arbitrary<unknown>,
  start: Refutation,
): Promise<Refutation> {
  const predicate = new ShrinkPredicate(context, start.test);
  const shrinker = new Shrinker(worlds, start.test, predicate);
  predicate.setBudget(BUDGET_FACTORS.shrinking);
  await shrinker.run();
  const sensitivePredicate = new ShrinkPredicate(context, start.test, true);
  sensitivePredicate.setBudget(BUDGET_FACTORS.trimming);
  if (start.test.violatedConstraint) await shrinker.trim(sensitivePredicate);
  await shrinker.finish(BUDGET_FACTORS.finishing);
  let smallest = start;
  for (let offset = 1; offset <= shrinker.history.length && smallest === start; offset *= 2) {
    const screened = shrinker.history.at(-offset) as WorldTestResult;
    if (screened.world.key === start.test.world.key) break;
    if (screened.violatedConstraint) {
      const tolerance = Math.min(context.options.tolerance, screened.settings.tolerance);
      const settings = allocateTestSettings(context, {
        tolerance,
        knownMethod: screened.method,
        maxTrials: Math.ceil(BUDGET_FACTORS.confirming * sensitivePredicate.maxTrialsPerWorld),
      });
      const test = await testWorld(context, screened, settings);
      if (test.decision === 'refuted') smallest = { test };
    } else smallest = await measureFailure(context, screened);
  }
  const relevancePredicate = new ShrinkPredicate(context, smallest.test);
  relevancePredicate.setBudget(BUDGET_FACTORS.explaining);
  return {
    ...smallest,
    irrelevant: await findIrrelevantFields(worlds, smallest.test.world, relevancePredicate, context.allocateRng()),
  };
}

/** A refutation stands even if the claim throws in a world that is tried later. */
export async function fallBackOnUserError(
  context: CheckContext,
  fallback: Refutation,
  improvement: Promise<Refutation>,
): Promise<Refutation> {
  try {
    return await improvement;
  } catch (error) {
    if (!(error instanceof UserCodeError)) throw error;
    context.notes.push(`After the refutation, the claim also threw an error in some world: ${error.message}`);
    return fallback;
  }
}
