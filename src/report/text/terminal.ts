import { styleText } from 'node:util';
import type { AuditedClaim } from '../../catalogue/entry.ts';
import type { Evidence, Result, Verdict } from '../../claim/result.ts';
import { formatDeclarations } from '../../formula/declaration.ts';
import type { Statement } from '../../formula/statement.ts';
import {
  formatCoverage,
  formatFailingTrial,
  formatSearchCounts,
  formatSlack,
  formatSlackFactor,
  formatStopReason,
} from './format-evidence.ts';

export const VERDICT_SYMBOLS: Record<Verdict, string> = {
  held: '✓',
  refuted: '✗',
  inconclusive: '?',
  vacuous: '∅',
  error: '!',
};
const VERDICT_COLOURS = {
  held: 'green',
  refuted: 'red',
  inconclusive: 'yellow',
  vacuous: 'yellow',
  error: 'magenta',
} as const;

export interface ResultFormatOptions {
  statement?: Statement;
  /** A command that reproduces the result. */
  rerun?: string;
  /** Follows the id in the heading. */
  remark?: string;
  colour?: boolean;
  /** Prints only the heading and the notes. */
  brief?: boolean;
}

/** Escapes control characters, so that user text cannot move the cursor or change terminal colours. */
export function escapeControlCharacters(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

type Row = [label: string, text: string | undefined | false];

export function formatRows(rows: Row[], colour = false): string[] {
  return rows.flatMap(([label, text]) => {
    if (!text) return [];
    const heading = label.padEnd(10);
    return `    ${colour ? styleText('dim', heading) : heading}${escapeControlCharacters(text).replaceAll('\n', `\n${' '.repeat(14)}`)}`;
  });
}

function listStatementRows(statement: Statement | undefined): Row[] {
  if (!statement) return [];
  const definitions = Object.entries(statement.where).map(([name, formula]) => `${name} = ${formula}`);
  return [
    ['given', formatDeclarations(statement).join('\n')],
    ['if', statement.premises.join(', ')],
    [statement.premises.length > 0 ? 'then' : 'that is', statement.conclusions.join(', ')],
    ['except', statement.failure && `with probability ${statement.failure}`],
    ['where', definitions.join('\n')],
  ];
}

function listCounterexampleRows(label: string, evidence: Evidence): Row[] {
  const { code, failingTrial, irrelevant = [], file, origin } = evidence;
  return [
    [label, code],
    ['observed', evidence.summary],
    ['one trial', failingTrial && formatFailingTrial(failingTrial)],
    ['', failingTrial?.details],
    ['any value', irrelevant.length > 0 && `of ${irrelevant.join(', ')} seems to fail too`],
    ['stored', file && `${file} (${origin === 'search' ? 'found by search' : 'constructed'})`],
  ];
}

function formatTopFrames(stack = ''): string {
  const frames = stack.split('\n').filter((line) => /^\s+at /.test(line));
  return frames
    .slice(0, 5)
    .map((frame) => frame.trim())
    .join('\n');
}

function listEvidenceRows(result: Result): Row[] {
  const { smallest, worst, slack, error, coverage, verdict } = result;
  if (smallest && worst) {
    const isWorstDistinct = smallest.code !== worst.code;
    const worstRows = listCounterexampleRows('worst', { ...worst, failingTrial: undefined, irrelevant: undefined });
    return [
      ...listCounterexampleRows(isWorstDistinct ? 'smallest' : 'world', smallest),
      ...(isWorstDistinct ? worstRows : []),
    ];
  }
  return [
    ['', formatTopFrames(error?.stack)],
    ['world', error?.code],
    ['worst', worst?.code],
    ['observed', worst?.summary],
    ['certified', verdict === 'held' && worst?.certifiedSummary],
    ['slack', slack && formatSlack(slack)],
    ['', slack?.code !== worst?.code && slack?.code !== undefined && `in ${slack.code}`],
    ['coverage', verdict === 'held' && coverage.informative < coverage.trials && formatCoverage(coverage)],
  ];
}

function formatVerdictLabel(verdict: Verdict, colour = false): string {
  const label = `${VERDICT_SYMBOLS[verdict]} ${verdict.padEnd(7)}`;
  return colour ? styleText(['bold', VERDICT_COLOURS[verdict]], label) : label;
}

/** A result as text for a terminal or a test's message. */
export function formatResult(
  result: Result,
  { statement, rerun, remark, colour, brief }: ResultFormatOptions = {},
): string {
  const looseness = brief && result.slack ? formatSlackFactor(result.slack) : undefined;
  const annotation = `(${[remark, looseness, formatSearchCounts(result)].filter(Boolean).join('; ')})`;
  const heading = `${formatVerdictLabel(result.verdict, colour)} ${escapeControlCharacters(result.id)}  ${colour ? styleText('dim', annotation) : annotation}`;
  const notes = result.notes.map((note): Row => ['note', note]);
  if (brief) return [heading, ...formatRows(notes, colour)].join('\n');
  const reason: Row = [
    result.verdict === 'held' || result.verdict === 'refuted' ? 'note' : 'because',
    formatStopReason(result),
  ];
  const rows: Row[] = [
    ['claim', result.says],
    ...listStatementRows(statement),
    reason,
    ...listEvidenceRows(result),
    ...notes,
    ['again', rerun],
  ];
  return [heading, ...formatRows(rows, colour)].join('\n');
}

/** A claim as `whp list` shows it. */
export function formatClaim(claim: AuditedClaim, says: string, colour: boolean): string {
  const { entry, id, statement } = claim;
  const heading = `${formatVerdictLabel(entry?.expected ?? 'held', colour)} ${escapeControlCharacters(id)}${entry?.deepOnly ? '  (--deep only)' : ''}`;
  const rows: Row[] = [
    ['claim', says],
    ...listStatementRows(statement),
    ['limits', entry?.limits],
    ['finding', entry?.finding?.text],
  ];
  return [heading, ...formatRows(rows, colour)].join('\n');
}
