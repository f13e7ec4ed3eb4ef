import assert from 'node:assert';
import type { Claim } from '../claim/claim.ts';
import type { Result, Verdict } from '../claim/result.ts';
import { type CheckOptions, check } from '../engine/check.ts';
import { formatResult } from '../report/text/terminal.ts';
import { DEFAULT_STORE } from '../store/counterexample-store.ts';

/** The message of a failed assertion. `formatCall` gets the options that repeat `result`, as source code. */
export function formatAssertionFailure(
  claim: Claim,
  result: Result,
  expectedVerdict: Verdict,
  formatCall: (options: string) => string,
): string {
  // Without `fresh`, a rerun would replay the stored counterexample and skip the search.
  const needsFresh = result.smallest?.file !== undefined && result.worlds.explored > 2;
  const rerun = formatCall(`{ seed: ${result.seed}${needsFresh ? ', fresh: true' : ''} }`);
  const details = formatResult(result, { statement: claim.statement, rerun });
  return `expected the claim to ${expectedVerdict === 'held' ? 'hold' : 'be refuted'}\n\n${details}`;
}

/**
 * For any test runner: rejects with an `AssertionError` unless the verdict is `held`. Counterexamples are stored in
 * reports/counterexamples/.
 */
export async function assertClaim<World>(claim: Claim<World>, options: CheckOptions = {}): Promise<Result<World>> {
  const result = await check(claim, { store: DEFAULT_STORE, ...options });
  if (result.verdict === 'held') return result;
  assert.fail(formatAssertionFailure(claim, result, 'held', (source) => `assertClaim(claim, ${source})`));
}
