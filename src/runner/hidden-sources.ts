import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { performance } from 'node:perf_hooks';

/** The standard sources of randomness that `rng` does not see, by the name of their owner. */
const SOURCES: [ownerName: string, owner: object | undefined, names: string[]][] = [
  ['crypto.', crypto, ['randomBytes', 'randomFillSync', 'randomInt', 'randomUUID']],
  ['crypto.', Object.getPrototypeOf(globalThis.crypto), ['getRandomValues', 'randomUUID']],
  ['performance.', Object.getPrototypeOf(performance), ['now']],
  ['process.hrtime.', process.hrtime, ['bigint']],
  ['process.', process, ['hrtime', 'uptime']],
  ['Temporal.Now.', Reflect.get(globalThis, 'Temporal')?.Now, ['instant', 'plainDateTimeISO', 'zonedDateTimeISO']],
  ['Date.', Date, ['now']],
  ['', globalThis, ['Date']],
];

/** Set while the sources are replaced. A timeout skips disposal, so it can outlast one watch. */
let restoreSources: DisposableStack | undefined;
let listener: ((source: string) => void) | undefined;

function replaceSources(): DisposableStack {
  const stack = new DisposableStack();
  stack.defer(syncBuiltinESMExports);
  for (const [ownerName, owner, names] of SOURCES) {
    // Node can be built without Temporal.
    if (!owner) continue;
    for (const name of names) {
      const original = Reflect.get(owner, name);
      const proxy = new Proxy(original, {
        apply(target, receiver, args) {
          listener?.(ownerName + name);
          return Reflect.apply(target, receiver, args);
        },
        construct(target, args, newTarget) {
          // `new Date(value)` reads no clock.
          if (args.length === 0) listener?.(ownerName + name);
          return Reflect.construct(target, args, newTarget);
        },
      });
      Reflect.set(owner, name, proxy);
      stack.defer(() => void Reflect.set(owner, name, original));
    }
  }
  syncBuiltinESMExports();
  return stack;
}

/** Until it is disposed, each call of `crypto`'s random functions or of a clock is reported to `onCall`. */
export function watchHiddenSources(onCall: (source: string) => void): Disposable {
  restoreSources ??= replaceSources();
  listener = onCall;
  return {
    [Symbol.dispose]() {
      restoreSources?.dispose();
      restoreSources = listener = undefined;
    },
  };
}
