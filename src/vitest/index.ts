import { type Assertion, expect } from 'vitest';
import type { CheckOptions } from '../engine/check.ts';
import type { Proof } from '../proof/check-proofs.ts';
import type { ProveOptions } from '../proof/prove.ts';
import { createVerdictMatcher } from './claim-matchers.ts';
import { createProofMatcher } from './proof-matcher.ts';
import { requireAwait } from './require-await.ts';

// biome-ignore lint/suspicious/noTsIgnore: the error occurs with one version of vitest only.
/** @ts-ignore In vitest 4 `Assertion` has one type parameter, and any subject is accepted. */
type SubjectOf<Self> = Self extends Assertion<infer _Return, infer Subject> ? Subject : unknown;

/** The type of `this` for a matcher: `Self` if the argument of `expect` may be an `Expected`, or else an error message. */
type RequireSubject<Self, Expected, Message> = Self &
  (unknown extends SubjectOf<Self>
    ? unknown
    : [Extract<SubjectOf<Self>, Expected>] extends [never]
      ? Message
      : unknown);

type ClaimMatcher = <Self>(
  this: RequireSubject<Self, { tag: 'whp.claim' }, 'expect(…) must be given a claim'>,
  options?: CheckOptions,
) => Promise<void>;
type ProofMatcher = <Self>(
  this: RequireSubject<Self, Pick<Proof, 'tag'>, 'expect(…) must be given a proof'>,
  options?: ProveOptions,
) => Promise<void>;

declare module 'vitest' {
  interface Matchers {
    /** Passes only on the verdict `held`. Counterexamples are kept in reports/counterexamples/. */
    toHold: ClaimMatcher;
    /** Passes only on the verdict `refuted`. */
    toBeRefuted: ClaimMatcher;
    /** Passes only if the derivation is `proved`, and its own claim is not refuted. */
    toBeProved: ProofMatcher;
    /** Passes only if the derivation is `proved` or `conditional`, and its own claim is not refuted. */
    toBeDerived: ProofMatcher;
    /** Passes only if every step of the calculation held. */
    toBeTested: ProofMatcher;
    /** Passes only if a step of the derivation or calculation is `rejected`. */
    toBeRejected: ProofMatcher;
  }
}

const MATCHERS = {
  toHold: createVerdictMatcher('held', 'toHold', 'toBeRefuted'),
  toBeRefuted: createVerdictMatcher('refuted', 'toBeRefuted', 'toHold'),
  toBeProved: createProofMatcher('proved', 'toBeProved'),
  toBeDerived: createProofMatcher('derived', 'toBeDerived'),
  toBeTested: createProofMatcher('tested', 'toBeTested'),
  toBeRejected: createProofMatcher('rejected', 'toBeRejected'),
};

for (const [name, matcher] of Object.entries(MATCHERS)) expect.extend({ [name]: requireAwait(name, matcher) });
