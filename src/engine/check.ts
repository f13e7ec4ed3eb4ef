import { rmSync } from 'node:fs';
import { type Claim, isClaim } from '../claim/claim.ts';
import type { Options } from '../claim/options.ts';
import type { Evidence, Result } from '../claim/result.ts';
import { createValueError, getErrorMessage } from '../common/errors.ts';
import { NO_WORLD } from '../generators/world.ts';
import {
  addCounterexample,
  getCurrentEvidence,
  loadCounterexamples,
  type StoredFile,
  writeCounterexample,
} from '../store/counterexample-store.ts';
import { createRestrictedContext, type RestrictedOptions } from './analysis/region.ts';
import { buildResult, measureSlack, resolveVacuity } from './build-result.ts';
import type { Refutation } from './counterexample.ts';
import { addExactRates } from './exact-rates.ts';
import { type CheckState, replayStored, searchWorlds, testWithoutWorlds } from './phases.ts';
import { serializeCounterexample, serializeEvidence } from './replay.ts';
import { type CheckContext, type ExecutionOptions, isInRegion, UserCodeError } from './testing/check-context.ts';
import { buildEvidence } from './testing/evidence.ts';

export interface CheckOptions extends Partial<Options>, Partial<ExecutionOptions> {
  /** A directory of counterexamples to try first, and to add new ones to. Without it, no file is read or written. */
  store?: string;
  /** Ignores the stored counterexamples. */
  fresh?: boolean;
  /** Set to false to leave the store as it is. */
  save?: boolean;
  /** Deletes the stored counterexamples that pass, or that the claim excludes. */
  prune?: boolean;
  /** The module that exports the claim, recorded for `whp replay`. */
  source?: string;
  /** A condition, such as `m >= 10`. Only the worlds that meet it are tested, and no counterexample is stored. */
  where?: string;
}

function createCheckState(): CheckState {
  return { tests: [], explored: 0, staleFiles: [] };
}

/** Runs `steps`, and turns an error in the claim's code into the verdict `error`. */
async function runCheck(
  claim: Claim,
  options: RestrictedOptions,
  steps: (context: CheckContext, state: CheckState) => Promise<void>,
): Promise<{ result: Result; state: CheckState }> {
  const context = createRestrictedContext(claim, options);
  const state = createCheckState();
  try {
    await steps(context, state);
    if (!state.worst) {
      await resolveVacuity(context, state);
      await measureSlack(context, state);
    }
    await addExactRates(context, state);
    if (!state.worst) await context.waitForCallbacks();
    return { result: buildResult(context, state), state };
  } catch (error) {
    if (!(error instanceof UserCodeError)) throw error;
    return { result: buildResult(context, state, error), state };
  }
}

/** Searches for a world that violates the claim, and resolves to one of five verdicts. It rejects only on invalid input. */
export async function check<World>(claim: Claim<World>, given: CheckOptions = {}): Promise<Result<World>> {
  if (!isClaim(claim)) throw createValueError('what is checked', 'a claim, such as probably({ … })', claim);
  return checkWithStore(claim, given.where === undefined ? given : { ...given, save: false });
}

/** Unlike `check`, this also stores a counterexample that was found under `where`. */
export async function checkWithStore<World>(claim: Claim<World>, given: CheckOptions): Promise<Result<World>> {
  const { store, fresh, save = true, prune = false, source, ...options } = given;
  const files = store === undefined || fresh ? [] : loadCounterexamples(store, claim.id);
  const { result, state } = await runCheck(claim, options, async (context, found) => {
    await replayStored(context, files, found);
    if (found.worst || (!claim.worlds && !isInRegion(context.claim, NO_WORLD))) return;
    context.stage = 'certifying';
    await (claim.worlds ? searchWorlds(context, claim.worlds, found) : testWithoutWorlds(context, found));
  });
  reportStaleFiles(result, state, prune && save && result.verdict !== 'error');
  if (store !== undefined && save && claim.worlds) {
    try {
      for (const refutation of state.replayed ?? []) updateEvidence(claim, refutation);
      saveCounterexamples(store, claim, result, state, source);
    } catch (error) {
      result.notes.push(`The counterexample could not be stored: ${getErrorMessage(error)}`);
    }
  }
  return result as Result<World>;
}

/** The result of a claim whose run was interrupted before its check started. It calls none of the claim's code. */
export function createUnstartedResult(claim: Claim, options: Partial<Options>): Result {
  const context = createRestrictedContext(claim, options);
  context.stoppedBy = 'interrupt';
  context.notes.push('The check never started.');
  const { trialsNeeded: _unknown, ...result } = buildResult(context, createCheckState());
  return result;
}

/** Tests one stored counterexample again, without any search. */
export async function replayCounterexample(
  claim: Claim,
  file: StoredFile,
  options: Partial<Options & ExecutionOptions>,
): Promise<Result> {
  const { result, state } = await runCheck(claim, options, (context, found) => replayStored(context, [file], found));
  reportStaleFiles(result, state, false);
  return result;
}

function reportStaleFiles({ notes }: Result, { staleFiles }: CheckState, shouldDelete: boolean): void {
  for (const { path, reason } of staleFiles) {
    try {
      if (shouldDelete) rmSync(path, { force: true });
      notes.push(`${path} ${reason}. ${shouldDelete ? 'It was deleted.' : 'The option prune (--prune) deletes it.'}`);
    } catch (error) {
      notes.push(`${path} could not be deleted: ${getErrorMessage(error)}`);
    }
  }
}

/** A counterexample gets evidence on its first confirmation, and again after the claim's formulas change. */
function updateEvidence(claim: Claim, { test, stored }: Refutation): void {
  if (!stored || getCurrentEvidence(claim, stored.content)) return;
  const evidence = serializeEvidence(claim, test, buildEvidence(test));
  writeCounterexample({ path: stored.path, content: { ...stored.content, evidence } });
}

function saveCounterexamples(store: string, claim: Claim, result: Result, state: CheckState, source?: string): void {
  for (const role of ['smallest', 'worst'] as const) {
    const found = state[role];
    if (!found || found.stored) continue;
    const shown = result[role] as Evidence;
    if (role === 'worst' && found.test.world.key === state.smallest?.test.world.key) {
      shown.file = result.smallest?.file;
      continue;
    }
    const more = {
      source,
      usedCode: found.test.statistics.usedWorld?.code,
      irrelevant: found.irrelevant?.length ? found.irrelevant : undefined,
      evidence: serializeEvidence(claim, found.test, shown),
    };
    shown.file = addCounterexample(store, role, serializeCounterexample(claim, found.test.world, more));
  }
}
