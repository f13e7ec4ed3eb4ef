import type { Evidence, Verdict } from '../../claim/result.ts';

/**
 * `proved` depends on no test. A valid derivation with a tested leaf, an assumption or a reading is `conditional`.
 * `tested` is the best that a calculation can get: its steps held on generated instances, which proves nothing.
 */
export type ProofVerdict = 'proved' | 'conditional' | 'tested' | 'unsupported' | 'rejected' | 'unknown';

/** `derived` accepts `proved` and `conditional`. */
export type ExpectedVerdict = Exclude<ProofVerdict, 'unknown'> | 'derived';

/** `conclude` and `budget` are the checks that end a derivation. `line` is a step of a calculation. */
export type Rule = 'assume' | 'cite' | 'union' | 'weaken' | 'induction' | 'telescope' | 'conclude' | 'budget' | 'line';

export interface StepResult {
  rule: Rule;
  /** What the step does, in one line. */
  text: string;
  /** The steps after the first that is not `valid` are `unchecked`. */
  status: 'valid' | 'rejected' | 'unknown' | 'unchecked';
  /** The id of the statement or claim that the step uses. */
  cites?: string;
  /** The failure budget that the step spends, as a formula. */
  failure?: string;
  /** The proof of the cited statement, where the step cites a derivation and not a claim. */
  proof?: ProofResult;
}

/** A dependency of a proof that has no derivation of its own. */
export interface Leaf {
  /** A statement's id, or the text of an assumed formula or of a reading. */
  id: string;
  says: string;
  /**
   * A `theorem` is from the library, and a `fact` has no quantities, so the solver decides it. A `reading` says which
   * quantity of the proof a cited statement's quantity stands for, and is not checked.
   */
  kind: 'theorem' | 'fact' | 'claim' | 'assumption' | 'reading';
  /** For a theorem: where it is published. */
  source?: string;
  /** For a claim or a fact, unless the proof was rejected before its leaves were tested. An assumption has it only if refuted. */
  verdict?: Verdict;
  /** The smallest world that refutes the claim, or the message of its error. */
  detail?: string;
  /** For a claim that held: where it was tested. The proof uses it for all values that meet its premises. */
  reach?: string;
}

export interface ProofResult {
  /** The id of the statement to be proved, or of the calculation. */
  id: string;
  kind: 'derivation' | 'calculation';
  says: string;
  verdict: ProofVerdict;
  /** The verdict that the proof declares for itself. */
  expected: ExpectedVerdict;
  /** Why it got this verdict, such as "valid, given 3 tested leaves". */
  reason: string;
  steps: StepResult[];
  /** Those of cited derivations included, each once. */
  leaves: Leaf[];
  /** The index in `steps` of the step that was rejected or left undecided. */
  failedStep?: number;
  /** Values at which the failed step does not follow. A call of a user's function may have any value. */
  counterModel?: Record<string, number>;
  /** Formulas that hold for the parameters at which every leaf was tested. Absent if the premises imply them. */
  testedFor?: string[];
  /** Remarks that do not affect the verdict, such as an unneeded citation. */
  notes?: string[];
  /** The smallest instance on which a calculation's first false step fails, or on which a derived goal is refuted. */
  counterexample?: Evidence;
  /** For a derived statement that has a claim: the Monte-Carlo verdict on it. */
  monteCarlo?: Verdict;
  /** Derived and yet refuted: a leaf, an assumption, a reading or the checker is wrong. Never as expected. */
  contradicted: boolean;
}

export function isDerived(verdict: ProofVerdict): boolean {
  return verdict === 'proved' || verdict === 'conditional';
}

export function matchesExpected(verdict: ProofVerdict, expected: ExpectedVerdict): boolean {
  return expected === 'derived' ? isDerived(verdict) : verdict === expected;
}

export function isAsExpected(result: ProofResult): boolean {
  return matchesExpected(result.verdict, result.expected) && !result.contradicted;
}
