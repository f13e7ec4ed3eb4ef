import { createSeed } from '../claim/options.ts';
import { InputError } from '../common/errors.ts';
import { check } from '../engine/check.ts';
import { checkProofs, type Proof } from '../proof/check-proofs.ts';
import { type ExpectedVerdict, isAsExpected } from '../proof/model/result.ts';
import type { ProveOptions } from '../proof/prove.ts';
import { formatProofTree } from '../report/text/proof-tree.ts';
import { DEFAULT_STORE } from '../store/counterexample-store.ts';
import { getAvailableMs, type MatcherResult } from './claim-matchers.ts';

export function createProofMatcher(expectedVerdict: ExpectedVerdict, name: string) {
  return async function (
    this: { isNot: boolean },
    proof: Proof,
    proveOptions: ProveOptions = {},
  ): Promise<MatcherResult> {
    // Negation would turn `unknown` into a pass.
    if (this.isNot)
      throw new InputError(`.not.${name}() would pass without a verdict; name the verdict that you expect`);
    const { solverTimeLimit, seed = createSeed(), ...options } = proveOptions;
    const [checked] = await checkProofs(
      [proof],
      (claim) => {
        const timeLimit = Math.min(
          options.timeLimit ?? claim.options?.timeLimit ?? Infinity,
          getAvailableMs() ?? Infinity,
        );
        return check(claim, { store: DEFAULT_STORE, ...options, seed, ...(timeLimit < Infinity && { timeLimit }) });
      },
      { solverTimeLimit },
    );
    const result = { ...checked, expected: expectedVerdict };
    return {
      pass: isAsExpected(result),
      message: () =>
        `expected the proof to be ${expectedVerdict}\n\n${formatProofTree(result, { rerun: `.${name}({ seed: ${seed} })` })}`,
    };
  };
}
