import { type CheckOptions, check } from '../engine/check.ts';
import { createProofChecker, type Proof, type ProofOptions } from './check-proofs.ts';
import type { ProofResult } from './model/result.ts';

export interface ProveOptions extends CheckOptions, ProofOptions {}

/** Checks a derivation or a calculation, and tests the claims that it depends on. */
export async function prove(proof: Proof, { solverTimeLimit, ...options }: ProveOptions = {}): Promise<ProofResult> {
  return createProofChecker((claim) => check(claim, options), { solverTimeLimit })(proof);
}
