import { TestRunner } from 'vitest';
import { formatAssertionFailure } from '../assertions/assert-claim.ts';
import type { Claim } from '../claim/claim.ts';
import type { Verdict } from '../claim/result.ts';
import { InputError } from '../common/errors.ts';
import { type CheckOptions, check } from '../engine/check.ts';
import { DEFAULT_STORE } from '../store/counterexample-store.ts';

export interface MatcherResult {
  pass: boolean;
  message(): string;
}

/** The part of the test's timeout that is reserved for a trial in progress and for formatting the message. */
const TIMEOUT_RESERVE = { fraction: 0.1, ms: 400 };

/** The milliseconds that a matcher may take and still end inside the running test's timeout. */
export function getAvailableMs(): number | undefined {
  const test = TestRunner.getCurrentTest();
  if (!test?.timeout || test.timeout === Infinity) return undefined;
  const elapsed = performance.timeOrigin + performance.now() - (test.result?.startTime ?? NaN);
  // The start time is the first attempt's, and it is meaningless under fake timers.
  const retried = test.result?.retryCount || test.result?.repeatCount;
  const remainingMs = test.timeout - (elapsed >= 0 && elapsed < test.timeout && !retried ? elapsed : 0);
  return Math.max(1, remainingMs * (1 - TIMEOUT_RESERVE.fraction) - Math.min(TIMEOUT_RESERVE.ms, remainingMs / 2));
}

export function createVerdictMatcher(expectedVerdict: Verdict, name: string, opposite: string) {
  return async function (this: { isNot: boolean }, claim: Claim, options: CheckOptions = {}): Promise<MatcherResult> {
    // Negation would turn `inconclusive` and `error` into passes.
    if (this.isNot) throw new InputError(`.not.${name}() would pass without a verdict; use .${opposite}()`);
    const requestedMs = options.timeLimit ?? claim?.options?.timeLimit ?? Infinity;
    const availableMs = getAvailableMs() ?? Infinity;
    const result = await check(claim, {
      store: DEFAULT_STORE,
      ...options,
      timeLimit: availableMs < requestedMs ? availableMs : options.timeLimit,
    });
    const advice =
      result.stoppedBy === 'timeLimit' && availableMs < requestedMs
        ? "\nThe time limit came from the test's timeout: raise it."
        : '';
    return {
      pass: result.verdict === expectedVerdict,
      message: () => formatAssertionFailure(claim, result, expectedVerdict, (source) => `.${name}(${source})`) + advice,
    };
  };
}
