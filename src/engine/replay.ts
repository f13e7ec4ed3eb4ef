import type { Claim } from '../claim/claim.ts';
import type { Evidence } from '../claim/result.ts';
import { isJsonSafe, type World } from '../generators/world.ts';
import { type Counterexample, FORMAT, hashStatement, type StoredFile, VERSION } from '../store/counterexample-store.ts';
import { deserializeWorld, type StoredWorld, serializeWorld } from '../store/stored-world.ts';
import { type CheckContext, isInRegion, UserCodeError } from './testing/check-context.ts';
import { computeSeverity } from './testing/evidence.ts';
import { allocateTestSettings, testWorld, type WorldTestResult } from './testing/test-world.ts';

/** A CI gate depends on its stored counterexamples, so their miss rate equals the default `falseAlarm`. */
const REPLAY_MISS = 1e-9;
/** A failure rate is known only roughly, so a replay may take this many times the expected wait for a failure. */
const REPLAY_WAIT_FACTOR = 100;
/** Without evidence, a violation is assumed to be no smaller than this fraction of `tolerance`. */
const UNMEASURED_TOLERANCE_FRACTION = 0.1;
/** A replay is stricter than a certification, so each file may take this many times `maxTrials`, besides the claim's own. */
const REPLAY_BUDGET_FACTOR = 5;
const PASSED_REASON = 'no longer refutes the claim';

export interface Replay {
  /** Absent if no world of the claim was tested. */
  test?: WorldTestResult;
  /** Why the file can be removed, if it can. */
  staleReason?: string;
}

function testStoredWorld(context: CheckContext, content: Counterexample, world: World): Promise<WorldTestResult> {
  const { miss, tolerance, repeats } = context.options;
  const severity = content.evidence?.severity;
  // The severity of an impossible outcome is its rate, which says how long to wait and nothing about tolerance.
  const awaitsFailure = content.evidence?.impossibleOutcome !== undefined;
  const narrowed = severity ? Math.min(tolerance, severity / 2) : tolerance * UNMEASURED_TOLERANCE_FRACTION;
  const settings = allocateTestSettings(context, {
    miss: Math.min(miss, REPLAY_MISS),
    tolerance: awaitsFailure ? tolerance : narrowed,
    awaitsFailure,
    knownMethod: content.evidence?.method,
    repeats: Math.max(repeats, Math.ceil(REPLAY_WAIT_FACTOR / (severity ?? 0.01))),
  });
  return context.runOnSeparateBudget(REPLAY_BUDGET_FACTOR, () =>
    testWorld(context, context.constrainWorld(world), settings),
  );
}

/** Only a world that is known to be the claim's may refute it, and only the stored world can show the file to be stale. */
async function replayUnknownWorld(
  context: CheckContext,
  { path, content }: StoredFile,
  { unverified, regenerated }: Extract<StoredWorld, { status: 'unknown' }>,
): Promise<Replay> {
  const world = unverified ?? regenerated;
  let test: WorldTestResult | undefined;
  try {
    if (world && isInRegion(context.claim, world)) test = await testStoredWorld(context, content, world);
    else if (unverified) return {};
  } catch (error) {
    // A stored value of an older shape may make the claim throw.
    if (!(unverified && error instanceof UserCodeError)) throw error;
  }
  if (unverified && test?.decision === 'passed') return { staleReason: PASSED_REASON };
  if (regenerated && test?.decision === 'refuted') return { test };
  context.blockPass(
    unverified
      ? `the world in ${path} does not pass, and the generator cannot tell whether it still gives that world: give the claim a domain, or delete the file`
      : `the generator no longer rebuilds the world in ${path}: test the file's "code" as one of the claim's cases, and then delete the file`,
  );
  return {};
}

/** Tests a stored world on fresh trials, and blocks a pass unless that world passes or is no longer the claim's. */
export async function replayFile(context: CheckContext, file: StoredFile): Promise<Replay> {
  const { path, content } = file;
  if (content.claim !== context.claim.id) {
    context.blockPass(`${path} names the claim "${content.claim}": correct its field "claim", or move the file`);
    return {};
  }
  const stored = deserializeWorld(context.claim, content);
  if (stored.status === 'excluded') return { staleReason: `is outdated and was not used: ${stored.reason}` };
  if (stored.status === 'unknown') return replayUnknownWorld(context, file, stored);
  if (!isInRegion(context.claim, stored.world)) return {};
  const test = await testStoredWorld(context, content, stored.world);
  if (test.decision === 'open')
    context.blockPass(`the test of ${path} did not finish: raise maxTrials or timeLimit, or delete the file`);
  return { test, staleReason: test.decision === 'passed' ? PASSED_REASON : undefined };
}

export function serializeEvidence(
  claim: Claim,
  test: WorldTestResult,
  { method, trials, estimate, exact, bounds, count, summary, failingTrial }: Evidence,
): Counterexample['evidence'] {
  const roundValue = (value: number): number => Number(value.toPrecision(4));
  const { relation, measured, bound, label = '' } = failingTrial ?? {};
  const comparison = { relation, measured, bound, label };
  return {
    method,
    trials,
    count,
    estimate: roundValue(estimate),
    exact,
    bounds,
    severity: roundValue(computeSeverity(test)),
    impossibleOutcome: test.statistics.impossibleOutcome,
    summary,
    failingTrial: isJsonSafe(comparison) ? comparison : undefined,
    statementHash: hashStatement(claim),
  };
}

export function serializeCounterexample(claim: Claim, world: World, more: Partial<Counterexample>): Counterexample {
  return {
    format: FORMAT,
    version: VERSION,
    claim: claim.id,
    origin: 'search',
    ...serializeWorld(claim, world),
    ...more,
  };
}
