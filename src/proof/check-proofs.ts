import { type Claim, isClaim } from '../claim/claim.ts';
import type { Result } from '../claim/result.ts';
import { createValueError } from '../common/errors.ts';
import { formatCount, formatNumber } from '../common/format.ts';
import type { Statement } from '../formula/statement.ts';
import { describeLeaf } from './describe-step.ts';
import { isPureFact } from './kernel/citations.ts';
import { computeLeafCoverage } from './leaf-coverage.ts';
import { type Calculation, isCalculation } from './model/calculation.ts';
import { type Derivation, derivation, getStatement, isDerivation, type Source } from './model/derivation.ts';
import { isDerived, type Leaf, type ProofResult, type StepResult } from './model/result.ts';
import { computeTestedRange, describeTestedRange } from './tested-range.ts';
import { createValidator, type Validity } from './validate-derivation.ts';
import { computeVerdictFromLeaves } from './verdict.ts';

export type Proof = Derivation | Calculation;

export function isProof(value: unknown): value is Proof {
  return isDerivation(value) || isCalculation(value);
}

type ClaimOutcome = Pick<Result, 'verdict' | 'smallest' | 'error'>;

export interface ProofOptions {
  /** Timeout of each solver query, in milliseconds. */
  solverTimeLimit?: number;
}

/** The catalogue's slowest queries take about 3 seconds. The margin allows for a machine under load. */
const DEFAULT_SOLVER_TIME_LIMIT_MS = 30_000;

/** Returns a claim's result in this run. Called at most once per claim. */
type ClaimTester = (claim: Claim) => ClaimOutcome | PromiseLike<ClaimOutcome>;

export async function checkProofs(
  proofs: readonly Proof[],
  testClaim: ClaimTester,
  options?: ProofOptions,
): Promise<ProofResult[]> {
  const checkProof = createProofChecker(testClaim, options);
  const results: ProofResult[] = [];
  for (const proof of proofs) results.push(await checkProof(proof));
  return results;
}

export interface ProofChecker {
  (proof: Proof): Promise<ProofResult>;
  /** Precomputes the part of the check that does not depend on the verdicts of a derivation's leaves. */
  prepare(proof: Proof): Promise<void>;
}

/**
 * Checks one proof at a time, and caches the derivations and the leaves that proofs share.
 * Each cited, assumed or proved statement is also checked by those of `otherClaims` that test it.
 */
export function createProofChecker(
  testClaim: ClaimTester,
  { solverTimeLimit = DEFAULT_SOLVER_TIME_LIMIT_MS }: ProofOptions = {},
  otherClaims: readonly Claim[] = [],
): ProofChecker {
  if (!(typeof solverTimeLimit === 'number' && solverTimeLimit > 0)) {
    throw createValueError('solverTimeLimit', 'a positive number of milliseconds', solverTimeLimit);
  }
  const getValidity = createValidator(solverTimeLimit);
  const getClaimResult = memoize(testClaim);
  const getTestedRange = memoize(computeTestedRange);

  /** The outcome of the source's own claim, unless another refutes its statement. */
  async function getClaimOutcome(source: Claim | Statement): Promise<ClaimOutcome | undefined> {
    const relatedClaims = otherClaims.filter((claim) => claim.statement === getStatement(source));
    const outcomes: ClaimOutcome[] = [];
    for (const claim of [source, ...relatedClaims].filter(isClaim)) outcomes.push(await getClaimResult(claim));
    return outcomes.find(({ verdict }) => verdict === 'refuted') ?? outcomes[0];
  }

  /** A test cannot establish a statement without quantities, so the solver decides it. */
  const decideFact = memoize(async (fact: Statement): Promise<Pick<Leaf, 'verdict' | 'detail'>> => {
    const { status, reason, details } = await getValidity(derivation({ proves: fact, steps: [] }));
    if (status === 'valid') return { verdict: 'held' };
    if (!details.counterModel) return { verdict: 'inconclusive', detail: reason };
    const values = Object.entries(details.counterModel).map(([name, value]) => `${name} = ${formatNumber(value, 6)}`);
    return { verdict: 'refuted', detail: [reason, values.join(', ')].filter(Boolean).join(' at ') };
  });

  /** An assumption needs no evidence, but evidence against it counts. */
  async function testLeaf(leaf: Leaf, source: Source | undefined): Promise<Leaf> {
    if (!source || isDerivation(source) || leaf.kind === 'theorem') return leaf;
    const statement = getStatement(source);
    const findings = isPureFact(statement)
      ? await decideFact(statement)
      : describeOutcome(await getClaimOutcome(source));
    if (leaf.kind === 'assumption' && findings.verdict !== 'refuted') return leaf;
    const isTested = leaf.kind === 'claim' && findings.verdict === 'held' && isClaim(source);
    const reach = isTested && describeTestedRange(source, getTestedRange(source));
    return { ...leaf, ...findings, ...(reach && { reach }) };
  }

  async function summarizeValidity(
    { status, reason, details, leafUses, certainAssertions }: Validity,
    leaves: Leaf[],
  ): Promise<Pick<ProofResult, 'verdict' | 'reason' | 'testedFor'>> {
    if (status !== 'valid') return { verdict: status, reason: `step ${(details.failedStep ?? 0) + 1}: ${reason}` };
    const summary = computeVerdictFromLeaves(leaves);
    if (summary.verdict !== 'conditional' || !certainAssertions) return summary;
    const { problem, testedFor } = await computeLeafCoverage(leafUses, certainAssertions, getTestedRange);
    if (problem) return { verdict: 'unknown', reason: `valid, but ${problem}` };
    return { ...summary, ...(testedFor.length > 0 && { testedFor }) };
  }

  const checkDerivation = memoize(async (proof: Derivation): Promise<ProofResult> => {
    const validity = await getValidity(proof);
    const steps: StepResult[] = validity.details.steps.map((step) => ({ ...step }));
    const allLeaves: Leaf[] = [];
    for (const [i, step] of proof.steps.entries()) {
      const source = 'source' in step ? step.source : undefined;
      // Only a valid step is known to have no citation cycle.
      if (isDerivation(source) && steps[i].status === 'valid') steps[i].proof = await checkDerivation(source);
      allLeaves.push(...listInheritedLeaves(source, steps[i].proof));
      const [leaf, reading] = [describeLeaf(step), validity.readings.get(i)];
      if (leaf) allLeaves.push(validity.status === 'valid' ? await testLeaf(leaf, source) : leaf);
      if (reading) allLeaves.push(reading);
    }
    const leaves = deduplicateLeaves(allLeaves);
    const summary = await summarizeValidity(validity, leaves);
    const goalOutcome = isDerived(summary.verdict) ? await getClaimOutcome(proof.proves) : undefined;
    const contradicted = goalOutcome?.verdict === 'refuted';
    return {
      id: proof.id,
      kind: 'derivation',
      says: getStatement(proof.proves).says,
      expected: proof.expected,
      ...summary,
      ...validity.details,
      steps,
      leaves,
      ...(goalOutcome && { monteCarlo: goalOutcome.verdict }),
      ...(contradicted && { counterexample: goalOutcome.smallest }),
      contradicted,
    };
  });

  const checkCalculationOnce = memoize((proof: Calculation) => checkCalculation(proof, getClaimResult));

  async function checkProof(proof: Proof): Promise<ProofResult> {
    if (!isProof(proof)) throw createValueError('a proof', 'a derivation or a calculation', proof);
    return isDerivation(proof) ? checkDerivation(proof) : checkCalculationOnce(proof);
  }

  async function prepare(proof: Proof): Promise<void> {
    await (isDerivation(proof) ? getValidity(proof) : checkCalculationOnce(proof));
  }
  return Object.assign(checkProof, { prepare });
}

function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => values.getOrInsertComputed(key, compute);
}

function describeOutcome(outcome: ClaimOutcome | undefined): Pick<Leaf, 'verdict' | 'detail'> {
  const { verdict, smallest, error } = outcome ?? {};
  const detail = error?.message ?? (smallest?.code && `in ${smallest.code}`);
  return { verdict, ...(detail && { detail }) };
}

/** A cited proof's assumed formulas are omitted, because the citing step has discharged them. */
function listInheritedLeaves(source: unknown, result: ProofResult | undefined): Leaf[] {
  if (!isDerivation(source) || !result) return [];
  const dischargedLeaves = source.steps.flatMap((step) => ('formula' in step && describeLeaf(step)) || []);
  const leaves = result.leaves.filter(
    (leaf) => !dischargedLeaves.some(({ id, says }) => id === leaf.id && says === leaf.says),
  );
  // A statement may be false without its assumed formulas, and yet true where it is cited.
  if (!result.contradicted || dischargedLeaves.length > 0) return leaves;
  const { id, says, counterexample } = result;
  const detail = `${counterexample?.code ? `in ${counterexample.code}, ` : ''}although its own proof passed`;
  return [...leaves, { id, says, kind: 'claim', verdict: 'refuted', detail }];
}

/** Two claims may test one statement, and then each verdict counts. */
function deduplicateLeaves(leaves: Leaf[]): Leaf[] {
  const testedIds = new Set(leaves.filter((leaf) => leaf.verdict).map((leaf) => leaf.id));
  const uniqueLeaves = leaves.filter(
    ({ kind, verdict, id }) => (kind !== 'claim' && kind !== 'fact') || verdict || !testedIds.has(id),
  );
  return [...new Map(uniqueLeaves.map((leaf) => [`${leaf.kind} ${leaf.verdict} ${leaf.id}`, leaf])).values()];
}

/** Stops at the first false step, since the later lines may only repeat its mistake. */
async function checkCalculation(
  { id, says, expected, steps: claims }: Calculation,
  getClaimResult: ClaimTester,
): Promise<ProofResult> {
  const steps = claims.map((claim): StepResult => {
    return { rule: 'line', text: claim.says ?? claim.id, status: 'unchecked', cites: claim.id };
  });
  const leaves = steps.map(({ text }, i): Leaf => ({ id: claims[i].id, says: text, kind: 'claim' }));
  const base = { id, kind: 'calculation', says, expected, steps, leaves, contradicted: false } as const;
  let undecided: Pick<ProofResult, 'reason' | 'failedStep'> | undefined;
  for (const [i, claim] of claims.entries()) {
    const { verdict, smallest, error } = await getClaimResult(claim);
    leaves[i].verdict = verdict;
    steps[i].status = verdict === 'held' ? 'valid' : verdict === 'refuted' ? 'rejected' : 'unknown';
    if (verdict === 'refuted') {
      const reason = `step ${i + 1} is false: ${steps[i].text}`;
      return { ...base, verdict: 'rejected', reason, failedStep: i, counterexample: smallest };
    }
    if (verdict !== 'held') undecided ??= { reason: `step ${i + 1}: ${error?.message ?? verdict}`, failedStep: i };
  }
  if (undecided) return { ...base, verdict: 'unknown', ...undecided };
  return { ...base, verdict: 'tested', reason: `${formatCount(steps.length, 'step')} tested on instances, not proved` };
}
