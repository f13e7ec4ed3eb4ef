import { type ClaimGroup, getClaimTitle, splitIntoColumns, type TextSection } from '../../catalogue/families.ts';
import { formatCount } from '../../common/format.ts';
import { SIGNATURE } from '../output-directory.ts';
import type { ClaimReport, Report } from '../report.ts';
import * as summary from '../text/summary.ts';
import { VERDICT_SYMBOLS } from '../text/terminal.ts';
import {
  escapeMarkdown,
  formatCodeBlock,
  formatInlineCode,
  formatTableHeader,
  formatTableRow,
} from './markdown-text.ts';

/** GitHub rejects a comment of more than 65,536 characters. */
export const MAX_MARKDOWN_LENGTH = 60_000;
const MAX_DETAILS_LENGTH = 4000;
const MAX_LINE_LENGTH = 1000;
const MAX_CELL_LENGTH = 400;
/** Further unexpected verdicts appear only in the tables. */
const MAX_DETAILED_CLAIMS = 10;

const formatCell = (text: string): string => escapeMarkdown(summary.truncateText(text, MAX_CELL_LENGTH));

function formatVerdictCell({ result: { verdict }, expected, claim }: ClaimReport): string {
  const label = `${VERDICT_SYMBOLS[verdict]} ${verdict}`;
  return verdict === expected ? label : `**${label}**${claim.entry ? ` (expected ${expected})` : ''}`;
}

function formatClaimRow(claimReport: ClaimReport): string {
  return formatTableRow([
    formatInlineCode(claimReport.claim.id),
    formatVerdictCell(claimReport),
    formatCell(summary.formatVerdictReason(claimReport.result)),
  ]);
}

function formatGroupRow(group: ClaimGroup<ClaimReport>): string {
  const { printed, repairs, others } = splitIntoColumns(group);
  const variants = summary.VERDICTS.flatMap((verdict) => {
    const count = others.filter(({ result }) => result.verdict === verdict).length;
    return count > 0 ? `${count} ${verdict}` : [];
  });
  return formatTableRow([
    formatCell(getClaimTitle(group.head.claim)),
    printed ? formatVerdictCell(printed) + formatReadingNote(printed) : '',
    repairs.map(formatVerdictCell).join(', '),
    variants.join(', '),
    formatCell(summary.formatVerdictReason(group.head.result)),
  ]);
}

function formatReadingNote({ claim }: ClaimReport): string {
  return claim.entry && claim.entry.role !== 'printed' ? ' (as read here)' : '';
}

function formatSectionLines({ text, groups }: TextSection<ClaimReport>): string[] {
  const heading = `\n## ${text ? escapeMarkdown(text.title) : 'Claims'}\n\n`;
  if (groups.some(({ head }) => head.claim.entry)) {
    return [
      heading + formatTableHeader(['Statement', 'As printed', 'Repaired', 'Variants', 'Evidence']),
      ...groups.map(formatGroupRow),
    ];
  }
  return [
    heading + formatTableHeader(['Claim', 'Verdict', 'Evidence']),
    ...groups.map(({ head }) => formatClaimRow(head)),
  ];
}

function formatUnexpectedVerdicts(report: Report): string[] {
  const unexpectedVerdicts = summary.listAllUnexpectedVerdicts(report);
  if (unexpectedVerdicts.length === 0) return [];
  const listItems = unexpectedVerdicts.slice(0, MAX_DETAILED_CLAIMS).map((message) => `- ${formatCell(message)}`);
  if (unexpectedVerdicts.length > MAX_DETAILED_CLAIMS)
    listItems.push(`- and ${unexpectedVerdicts.length - MAX_DETAILED_CLAIMS} more`);
  const detailBlocks = report.checked
    .filter(({ result, expected }) => result.verdict !== expected)
    .slice(0, MAX_DETAILED_CLAIMS)
    .map((claimReport) => {
      // Truncate each line first, so that a long world does not displace the rerun command on the last line.
      const lines = summary.formatClaimDetails(claimReport).split('\n');
      const details = lines.map((line) => summary.truncateText(line, MAX_LINE_LENGTH)).join('\n');
      return `\n${formatCodeBlock(summary.truncateText(details, MAX_DETAILS_LENGTH))}`;
    });
  return ['\n## Not as expected\n', ...listItems, ...detailBlocks];
}

function formatProofLines({ proofs }: Report): string[] {
  if (proofs.length === 0) return [];
  const rows = proofs.map((proof) => {
    const verdict = summary.listUnexpectedProofVerdicts(proof).length > 0 ? `**${proof.verdict}**` : proof.verdict;
    return formatTableRow([formatInlineCode(proof.id), verdict, formatCell(proof.reason)]);
  });
  return [`\n## Proofs\n\n${formatTableHeader(['Statement', 'Proof', 'Reason'])}`, ...rows];
}

function truncateLines(lines: string[]): string[] {
  let length = 0;
  const kept = lines.filter((line) => {
    length += line.length + 1;
    return length <= MAX_MARKDOWN_LENGTH;
  });
  if (kept.length === lines.length) return kept;
  return [
    ...kept,
    `\nLeft out for length: ${formatCount(lines.length - kept.length, 'more row')}. index.html has them all.`,
  ];
}

/** For a pull request or a CI job summary: the outcome, the unexpected verdicts, then all verdicts. */
export function renderMarkdownReport(report: Report): string {
  const lines = [
    `<!-- ${SIGNATURE} -->`,
    `# ${summary.isSuccess(report) ? VERDICT_SYMBOLS.held : VERDICT_SYMBOLS.refuted} whp ${report.command}\n`,
    `**${escapeMarkdown(summary.formatRunOutcome(report))}** ${summary.formatRunTotals(report)}\n`,
    `${escapeMarkdown(summary.formatRunSettings(report))} ${summary.NOT_A_PROOF}`,
    ...formatUnexpectedVerdicts(report),
    ...summary.listTextSections(report).flatMap(formatSectionLines),
    ...formatProofLines(report),
  ];
  return `${truncateLines(lines).join('\n')}\n`;
}
