import type { AuditedClaim, AuditedText } from '../../catalogue/entry.ts';
import { getTextId } from '../../catalogue/families.ts';
import { InputError } from '../../common/errors.ts';
import { restrictClaim } from '../../engine/analysis/region.ts';
import { describeUnknownVariable } from '../../engine/analysis/variables.ts';
import { collectNames } from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';

/** A claim that must always hold has δ = 0 as a constant, which a range for the parameter δ does not restrict. */
function hasConstantDelta({ kind, statement }: AuditedClaim): boolean {
  return kind.name === 'always' && !statement?.parameters.includes('delta');
}

/** The part of the text's `ordinaryRange` that applies to `claim`, as an argument for `--where`. */
export function getOrdinaryCondition(claim: AuditedClaim, text: AuditedText | undefined): string | undefined {
  const conditions = (text?.ordinaryRange ?? [])
    .filter((condition) => !(hasConstantDelta(claim) && collectNames(parseFormula(condition)).has('delta')))
    .filter((condition) => describeUnknownVariable(claim, condition) === undefined)
    .map((condition) => (/\|\||\?/.test(condition) ? `(${condition})` : condition));
  return conditions.join(' && ') || undefined;
}

/** A condition that applies to no entry has a misspelled variable, and would make every counterexample ordinary. */
export function requireApplicableRanges(claims: readonly AuditedClaim[], texts: readonly AuditedText[]): void {
  for (const { id, ordinaryRange } of texts) {
    const members = claims.filter((claim) => getTextId(claim) === id);
    const unused = ordinaryRange.find((condition) =>
      members.every((claim) => describeUnknownVariable(claim, condition)),
    );
    if (unused !== undefined)
      throw new InputError(`no entry of "${id}" has the variables of "${unused}", which is in its ordinaryRange`);
  }
}

/** A counterexample, from the store or from a run. */
interface Candidate {
  world?: unknown;
  origin?: 'search' | 'constructed';
}

/** Whether a world is in the range. Undefined if no condition applies, or the claim's code rejects the world. */
export function createOrdinaryPredicate(
  claim: AuditedClaim,
  text: AuditedText | undefined,
): (candidate: Candidate) => boolean | undefined {
  const condition = getOrdinaryCondition(claim, text);
  const region = condition === undefined ? undefined : restrictClaim(claim, condition).region;
  return ({ world }) => {
    try {
      return region && world !== undefined ? region.computeDistance(world) === 0 : undefined;
    } catch {
      // A stored world of an older shape may make the claim's `parameters` throw.
      return undefined;
    }
  };
}

/**
 * The counterexample that a finding shows: one at ordinary parameters, and then a constructed one, which is the one
 * that the finding's author had in mind. Ties keep the order of `candidates`.
 */
export function selectCounterexample<T extends Candidate>(
  candidates: readonly T[],
  isOrdinary: (candidate: Candidate) => boolean | undefined,
): T | undefined {
  const getRank = (candidate: T): number =>
    (isOrdinary(candidate) ? 2 : 0) + (candidate.origin === 'constructed' ? 1 : 0);
  return candidates.toSorted((a, b) => getRank(b) - getRank(a))[0];
}

/** Why the confirmed `candidates` do not support the finding's severity. A constructed one may be finely tuned. */
export function findRankConflict(
  { entry }: AuditedClaim,
  candidates: readonly Candidate[],
  isOrdinary: (candidate: Candidate) => boolean | undefined,
): string | undefined {
  const bites = entry?.finding?.bites;
  if (bites === 'corner' && candidates.some((candidate) => candidate.origin === 'search' && isOrdinary(candidate)))
    return 'search found a counterexample in the ordinary range';
  if (bites === 'ordinary' && candidates.length > 0 && candidates.every((candidate) => isOrdinary(candidate) === false))
    return 'no stored counterexample is in the ordinary range';
  return undefined;
}

export function formatRangeMembership(isOrdinary: boolean | undefined): string | undefined {
  return isOrdinary === undefined
    ? undefined
    : `Its parameters are ${isOrdinary ? 'in' : 'outside'} the ordinary range.`;
}
