import { groupByText, type TextSection } from '../../catalogue/families.ts';
import type { Result, Verdict } from '../../claim/result.ts';
import { formatCount, formatNumber } from '../../common/format.ts';
import { getWhpVersion } from '../../common/package-info.ts';
import { isAsExpected, type ProofResult } from '../../proof/model/result.ts';
import { type ClaimReport, listUnexpectedVerdicts, type Report, SKIP_REASONS } from '../report.ts';
import { formatStopReason } from './format-evidence.ts';
import { formatResult, VERDICT_SYMBOLS } from './terminal.ts';

/* Run-level summaries shared by all report formats. */

export const VERDICTS = Object.keys(VERDICT_SYMBOLS) as Verdict[];

export const NOT_A_PROOF = 'A claim that held has evidence for it, not a proof.';

export function countVerdicts({ checked }: Report): Record<Verdict, number> {
  const counts = VERDICTS.map((verdict) => [
    verdict,
    checked.filter(({ result }) => result.verdict === verdict).length,
  ]);
  return Object.fromEntries(counts);
}

export function listUnexpectedProofVerdicts(proof: ProofResult): string[] {
  if (isAsExpected(proof)) return [];
  if (proof.contradicted) return [`${proof.id}: the proof passed, but the statement is refuted`];
  return [`${proof.id}: the proof was expected to be ${proof.expected}, but it is ${proof.verdict} (${proof.reason})`];
}

export function listAllUnexpectedVerdicts({ checked, proofs }: Report): string[] {
  return [...checked.flatMap(listUnexpectedVerdicts), ...proofs.flatMap(listUnexpectedProofVerdicts)];
}

export function hasUnexpectedVerdict(claimReport: ClaimReport): boolean {
  return listUnexpectedVerdicts(claimReport).length > 0;
}

/** Groups the claims by text. Among a user's claims, those with an unexpected verdict come first. */
export function listTextSections({ checked, texts }: Report): TextSection<ClaimReport>[] {
  const getPriority = (claimReport: ClaimReport): number =>
    Number(!claimReport.claim.entry && hasUnexpectedVerdict(claimReport));
  return groupByText(
    checked.toSorted((a, b) => getPriority(b) - getPriority(a)),
    texts,
  );
}

export function isSuccess(report: Report): boolean {
  return !report.interrupted && listAllUnexpectedVerdicts(report).length === 0;
}

export function formatRunOutcome(report: Report): string {
  if (report.interrupted) return 'The run was interrupted, so this report is incomplete.';
  const unexpectedCount = listAllUnexpectedVerdicts(report).length;
  if (unexpectedCount > 0)
    return `${formatCount(unexpectedCount, 'verdict')} ${unexpectedCount === 1 ? 'is' : 'are'} not as expected.`;
  const allHeld = report.proofs.length === 0 && report.checked.every(({ expected }) => expected === 'held');
  if (!allHeld) return 'Every verdict is as expected.';
  const { where } = report.options;
  return `Every claim ${report.skipped.length > 0 ? 'that was run ' : ''}held${where ? ` where ${where}` : ''}.`;
}

/** Such as "3 held, 1 refuted", in descending order of count. */
export function formatVerdictCounts(verdicts: readonly string[]): string {
  const counts = [...Map.groupBy(verdicts, (verdict) => verdict)].map(([verdict, { length }]) => ({
    verdict,
    count: length,
  }));
  if (counts.length === 1 && verdicts.length > 1) return `all ${verdicts[0]}`;
  return counts
    .sort((a, b) => b.count - a.count)
    .map(({ verdict, count }) => `${formatNumber(count)} ${verdict}`)
    .join(', ');
}

export function formatRunTotals({ checked, proofs, skipped }: Report): string {
  const trialCount = checked.reduce((sum, { result }) => sum + result.trials, 0);
  return [
    checked.length > 0 &&
      `${formatCount(checked.length, 'claim')} in ${formatCount(trialCount, 'trial')}: ${formatVerdictCounts(checked.map(({ result }) => result.verdict))}.`,
    proofs.length > 0 &&
      `${formatCount(proofs.length, 'proof')}: ${formatVerdictCounts(proofs.map(({ verdict }) => verdict))}.`,
    ...[...Map.groupBy(skipped, ({ reason }) => reason)].map(
      ([reason, { length }]) => `${formatCount(length, 'claim')} not run ${SKIP_REASONS[reason]}.`,
    ),
  ]
    .filter(Boolean)
    .join(' ');
}

export function formatRunSettings({ seed, options }: Report): string {
  const flags = Object.entries(options).map(([name, value]) => (value === true ? name : `${name} ${value}`));
  return `Seed ${seed}, ${flags.join(', ') || 'default options'}, whp ${getWhpVersion()}.`;
}

/** One line on why a claim got its verdict. */
export function formatVerdictReason(result: Result): string {
  const { verdict, worst } = result;
  const isDecided = verdict === 'held' || verdict === 'refuted';
  return (isDecided && worst ? worst.summary : formatStopReason(result)) ?? '';
}

/** The uncoloured terminal output for a claim, which the Markdown and JUnit reports embed. */
export function formatClaimDetails({ claim, result, rerun }: ClaimReport): string {
  return formatResult(result, { statement: claim.statement, rerun });
}

/** Truncates `text` to `maxLength` characters, since a world can be megabytes long. report.json is not truncated. */
export function truncateText(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength)}… (in full in report.json)`;
}
