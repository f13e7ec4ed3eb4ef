import type { AuditedClaim, AuditedText } from '../../catalogue/entry.ts';
import { getTextId } from '../../catalogue/families.ts';
import { type CheckOptions, checkWithStore } from '../../engine/check.ts';
import { createOrdinaryPredicate, getOrdinaryCondition } from '../../report/findings/ordinary-range.ts';
import type { ClaimReport } from '../../report/report.ts';

/**
 * Shrinking leads to extreme parameters, so a finding that is ranked `ordinary` may have no counterexample in its text's
 * range. This searches that range, and adds what it finds to the result. Returns a warning for each rank that it cannot
 * confirm.
 */
export async function addOrdinaryCounterexamples(
  checked: readonly ClaimReport[],
  texts: readonly AuditedText[],
  options: CheckOptions,
  getSource: (claim: AuditedClaim) => string | undefined,
): Promise<string[]> {
  const warnings: string[] = [];
  for (const { claim, result } of checked) {
    const { smallest, worst, others = [] } = result;
    if (claim.entry?.finding?.bites !== 'ordinary' || !smallest || !worst || options.signal?.aborted) continue;
    const text = texts.find(({ id }) => id === getTextId(claim));
    const isOrdinary = createOrdinaryPredicate(claim, text);
    if ([smallest, worst, ...others].some((evidence) => isOrdinary(evidence) !== false)) continue;
    const where = getOrdinaryCondition(claim, text);
    const restricted = await checkWithStore(claim, { ...options, where, source: getSource(claim) });
    if (restricted.smallest) result.others = [...others, restricted.smallest];
    else
      warnings.push(`${claim.id}: the finding is "ordinary", but the verdict is ${restricted.verdict} where ${where}`);
  }
  return warnings;
}
