import type { Arbitrary } from 'fast-check';
import type { Coverage, Slack } from '../claim/result.ts';
import { formatAsSource, NO_WORLD } from '../generators/world.ts';
import type { StoredFile } from '../store/counterexample-store.ts';
import { fallBackOnUserError, maximizeViolation, type Refutation, shrinkCounterexample } from './counterexample.ts';
import { CounterexampleFinder } from './find-counterexample.ts';
import { replayFile } from './replay.ts';
import { Search } from './search/search.ts';
import type { CheckContext } from './testing/check-context.ts';
import { computeSeverity } from './testing/evidence.ts';
import { testWorld, type WorldTestResult } from './testing/test-world.ts';

/** What a check has learned so far. It is mutated, so that it survives an exception. */
export interface CheckState {
  /** Every full test that did not refute. */
  tests: WorldTestResult[];
  worst?: Refutation;
  smallest?: Refutation;
  /** The stored counterexamples that were confirmed. */
  replayed?: Refutation[];
  trialsToRefute?: number;
  explored: number;
  /** The stored counterexamples that can be removed. */
  staleFiles: { path: string; reason: string }[];
  /** The random worlds that passed or failed a screening test. */
  screened?: number;
  /** The least slack that search found. */
  slack?: Slack;
  /** Absent where there was no search. */
  coverage?: Coverage;
}

export async function testWithoutWorlds(context: CheckContext, state: CheckState): Promise<void> {
  const { falseAlarm, miss, tolerance, repeats } = context.options;
  const test = await testWorld(context, context.constrainWorld(NO_WORLD), { falseAlarm, miss, tolerance, repeats });
  state.explored = 1;
  if (test.decision !== 'refuted') return void state.tests.push(test);
  state.trialsToRefute = context.trialCount;
  state.worst = state.smallest = { test };
}

export async function replayStored(
  context: CheckContext,
  files: readonly StoredFile[],
  state: CheckState,
): Promise<void> {
  context.stage = 'replaying';
  const refutations: Refutation[] = [];
  state.replayed = refutations;
  for (const stored of files) {
    const { test, staleReason } = await replayFile(context, stored);
    if (staleReason) state.staleFiles.push({ path: stored.path, reason: staleReason });
    if (!test) continue;
    state.explored++;
    if (test.decision !== 'refuted') {
      state.tests.push(test);
      continue;
    }
    state.trialsToRefute ??= context.trialCount;
    refutations.push({ test, stored, irrelevant: stored.content.irrelevant });
    const getSourceLength = (of: Refutation): number => formatAsSource(of.test.world.value).length;
    state.smallest = refutations.toSorted((a, b) => getSourceLength(a) - getSourceLength(b))[0];
    state.worst = refutations.toSorted((a, b) => computeSeverity(b.test) - computeSeverity(a.test))[0];
  }
}

export async function searchWorlds(
  context: CheckContext,
  worlds: Arbitrary<unknown>,
  state: CheckState,
): Promise<void> {
  const search = new Search(context, worlds);
  state.coverage = search.runner.coverage;
  const first = await new CounterexampleFinder(search, state).find(worlds).finally(() => {
    state.explored += search.explored;
  });
  if (!first) return;
  state.trialsToRefute = context.trialCount;
  context.stage = 'shrinking';
  const worst = await fallBackOnUserError(context, first, maximizeViolation(context, search, first));
  const smallest = await fallBackOnUserError(context, worst, shrinkCounterexample(context, worlds, worst));
  state.smallest = smallest;
  state.worst = computeSeverity(smallest.test) >= computeSeverity(worst.test) ? smallest : worst;
}
