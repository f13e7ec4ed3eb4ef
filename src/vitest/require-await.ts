import { setImmediate } from 'node:timers';
import { TestRunner } from 'vitest';
import type { MatcherResult } from './claim-matchers.ts';

/** `await` calls `then` on a subclass of Promise, though not on a native promise. */
class TrackedPromise<T> extends Promise<T> {
  static override readonly [Symbol.species] = Promise;
  isAwaited = false;

  // biome-ignore lint/suspicious/noThenProperty: this class is a promise.
  override then<Fulfilled = T, Rejected = never>(
    onFulfilled?: ((value: T) => Fulfilled | PromiseLike<Fulfilled>) | null,
    onRejected?: ((reason: unknown) => Rejected | PromiseLike<Rejected>) | null,
  ): Promise<Fulfilled | Rejected> {
    this.isAwaited = true;
    return super.then(onFulfilled, onRejected);
  }
}

type AsyncMatcher = (this: { isNot: boolean }, ...args: never[]) => Promise<MatcherResult>;

/** Fails a test that ends without awaiting `matcher`. vitest does so for its own async matchers only. */
export function requireAwait(name: string, matcher: AsyncMatcher) {
  return function (this: { isNot: boolean }, ...args: unknown[]): Promise<MatcherResult> {
    const notAwaitedError = new Error(`.${name}() was not awaited; write: await expect(…).${name}()`);
    const test = TestRunner.getCurrentTest();
    let isPending = true;
    const result = matcher.apply(this, args as never[]).finally(() => {
      isPending = false;
    });

    // vitest calls `then` once with its own assertion, and returns the value of that call to the test.
    function trackAssertion(assert: (result: MatcherResult) => void): Promise<void> {
      const assertion = new TrackedPromise<void>((resolve) => resolve(result.then(assert)));
      // `notAwaitedError` replaces the unhandled rejection.
      Promise.prototype.then.call(assertion, undefined, () => {});
      function throwUnlessAwaited(): void {
        // `expect.soft` calls `then` itself. Among concurrent tests, `test` may not be the one that awaits.
        if (!assertion.isAwaited || (isPending && test && !test.concurrent)) throw notAwaitedError;
      }
      if (test) test.context.onTestFinished(throwUnlessAwaited);
      else setImmediate(throwUnlessAwaited);
      return assertion;
    }
    // biome-ignore lint/suspicious/noThenProperty: vitest accepts any thenable.
    return { then: trackAssertion } as Promise<MatcherResult>;
  };
}
