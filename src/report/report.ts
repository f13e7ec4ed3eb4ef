import type { AuditedClaim, AuditedText } from '../catalogue/entry.ts';
import type { Figure } from '../claim/picture.ts';
import type { Result, Verdict } from '../claim/result.ts';
import type { FailureMap } from '../engine/analysis/failure-map.ts';
import type { ProofResult } from '../proof/model/result.ts';

/** The result of one claim, with the data that the report formats need. */
export interface ClaimReport {
  claim: AuditedClaim;
  result: Result;
  /** A catalogue entry's declared verdict. Any other claim is expected to hold. */
  expected: Verdict;
  /** A shell command that reproduces the result. */
  rerun: string;
  seconds: number;
  /** The results for the entry's planted faults, by name, if they were run. */
  faults?: Record<string, Result>;
  /** For a refuted entry that declares a `map`. */
  map?: FailureMap;
}

/** Each continues the sentence "It was not run". */
export const SKIP_REASONS = {
  deep: 'without --deep',
  where: 'for lack of a variable of --where',
};

/** One run of `whp audit`, `whp check` or `whp prove`. */
export interface Report {
  command: 'audit' | 'check' | 'prove';
  seed: number;
  /** The flags that change results, as given. */
  options: Record<string, number | boolean | string>;
  checked: ClaimReport[];
  /** The selected claims that were not run. */
  skipped: { id: string; reason: keyof typeof SKIP_REASONS }[];
  proofs: ProofResult[];
  texts: AuditedText[];
  figures: Figure[];
  interrupted: boolean;
}

/** One message for each verdict, of the claim or of a planted fault, that differs from the expected one. */
export function listUnexpectedVerdicts({ claim, result, expected, faults = {} }: ClaimReport): string[] {
  const missedFaults = Object.entries(faults)
    .filter(([, fault]) => fault.verdict !== 'refuted')
    .map(([name, fault]) => `${claim.id}: the planted fault "${name}" was not refuted; it ended ${fault.verdict}`);
  if (result.verdict === expected) return missedFaults;
  return [`${claim.id}: expected ${expected}, but the verdict is ${result.verdict}`, ...missedFaults];
}
