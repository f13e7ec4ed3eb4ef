import { dirname, relative, sep } from 'node:path';
import type { AuditedClaim, AuditedText, Finding } from '../../catalogue/entry.ts';
import {
  getClaimTitle,
  getSeverity,
  groupByText,
  listGroupMembers,
  ROLE_LABELS,
  SEVERITY_LABELS,
  splitIntoColumns,
  type TextSection,
} from '../../catalogue/families.ts';
import {
  escapeMarkdown,
  formatCodeBlock,
  formatInlineCode,
  formatTableHeader,
  formatTableRow,
} from '../formats/markdown-text.ts';
import { terminateSentence } from '../text/prose.ts';
import {
  type Catalogue,
  type FindingDetails,
  getStatementHeading,
  listFindings,
  METHOD_NOTE,
  RANGE_NOTE,
  SECTIONS,
  type StoredEntry,
} from './catalogue.ts';
import { convertToTex, listComparisonRows } from './clauses.ts';

const PREAMBLE = `# Findings

\`whp audit --update\` writes this file, \`whp audit\` confirms each verdict in it, and \`whp erratum\` prints it as LaTeX.

${METHOD_NOTE}`;

/** GitHub's inline mathematics. A bare `|` would end a table cell. */
function formatMath(tex: string): string {
  return `$\`${tex.replaceAll('|', '\\vert ')}\`$`;
}

function formatFormulas(formulas: readonly string[]): string {
  return formulas.map(formatMath).join(', ') || '(nothing)';
}

function formatComparison(printed: AuditedClaim, repair?: AuditedClaim): string {
  const rows = [
    [
      'In words',
      escapeMarkdown(printed.says ?? ''),
      repair?.says === printed.says ? undefined : escapeMarkdown(repair?.says ?? ''),
    ],
    ...listComparisonRows(printed.statement, repair?.statement).map(({ label, before, after }) => [
      label,
      formatFormulas(before),
      after && formatFormulas(after),
    ]),
  ];
  const columnCount = repair ? 3 : 2;
  return [
    formatTableHeader(['', getStatementHeading(printed), 'Repaired'].slice(0, columnCount)),
    ...rows.map((cells) => formatTableRow(cells.slice(0, columnCount).map((cell) => cell ?? '*the same*'))),
  ].join('\n');
}

function formatCounterexample({ counterexample }: FindingDetails, { path }: Catalogue): string[] {
  if (!counterexample) return [];
  const { source, description, code, measurement } = counterexample;
  const link = relative(dirname(path), counterexample.path).split(sep).map(encodeURIComponent).join('/');
  return [
    `**[Counterexample](${link}), ${source}.** ${escapeMarkdown(description)}`.trim(),
    formatCodeBlock(code),
    escapeMarkdown(measurement),
  ];
}

function formatFinding(finding: FindingDetails, catalogue: Catalogue): string[] {
  const { claim, title, explanation, repairs, declarations, symbols, commands } = finding;
  const definitions = symbols.definitions.map(({ tex, meaning }) => `${formatMath(tex)}: ${escapeMarkdown(meaning)}`);
  return [
    `#### ${escapeMarkdown(title)}`,
    escapeMarkdown(explanation),
    claim.entry?.note ? `**Reading.** ${escapeMarkdown(claim.entry.note)}` : '',
    declarations && `**Given.** ${escapeMarkdown(declarations)}.`,
    repairs.length === 0 ? formatComparison(claim) : '',
    ...repairs.flatMap(({ repair, description }) => [
      `**${escapeMarkdown(getClaimTitle(repair))}.** ${escapeMarkdown(description)}`,
      formatComparison(claim, repair),
    ]),
    definitions.length > 0 ? `**Symbols.** ${definitions.join('; ')}.` : '',
    ...formatCounterexample(finding, catalogue),
    ...commands.map(([purpose, command]) => `${purpose}: ${formatInlineCode(command)}`),
  ];
}

function formatTextIntroduction({ title, credit, reading, ordinaryRange }: AuditedText): string {
  const range = ordinaryRange.length > 0 ? ` ${RANGE_NOTE}: ${formatFormulas(ordinaryRange.map(convertToTex))}.` : '';
  return `- **${escapeMarkdown(title)}.** ${escapeMarkdown(`${terminateSentence(credit)} ${reading}`)}${range}`;
}

/** Lists the proofs that are declared to fail. `whp prove` reports the failing step. */
function formatProofGaps(text: AuditedText, { proofs, entries, formatCommand }: Catalogue): string[] {
  const failures = { rejected: 'has a step that does not follow', unsupported: 'rests on a statement that is refuted' };
  return proofs.flatMap(({ id, expected }) => {
    if (!id.startsWith(`${text.id}/`) || (expected !== 'rejected' && expected !== 'unsupported')) return [];
    const claim = entries.find((candidate) => candidate.claim.id === id)?.claim;
    if (claim?.entry?.finding?.bites === 'proof-gap') return [];
    return `- **${escapeMarkdown(claim ? getClaimTitle(claim) : id)}.** The argument ${failures[expected]}: see ${formatInlineCode(formatCommand('audit', id, { verbose: true }))}.`;
  });
}

function formatFindingsBySeverity(
  section: TextSection<StoredEntry>,
  bites: Finding['bites'],
  catalogue: Catalogue,
): string[] {
  const { text } = section;
  const blocks = listFindings(section, bites, catalogue).flatMap((finding) => formatFinding(finding, catalogue));
  const remarks = (text?.remarks ?? [])
    .filter((remark) => remark.bites === bites)
    .map((remark) => `- **${escapeMarkdown(remark.about)}.** ${escapeMarkdown(remark.text)}`);
  if (text && bites === 'proof-gap') remarks.push(...formatProofGaps(text, catalogue));
  return [remarks.join('\n'), ...blocks];
}

function formatVariants({ groups }: TextSection<StoredEntry>, role: 'reading' | 'without-repair'): string[] {
  const lines = groups.flatMap(listGroupMembers).flatMap(({ claim }) => {
    const { role: entryRole, finding } = claim.entry ?? {};
    if (entryRole !== role || !finding) return [];
    const severity = role === 'reading' ? '' : ` (${SEVERITY_LABELS[finding.bites].toLowerCase()})`;
    return `- **${escapeMarkdown(getClaimTitle(claim))}**${severity}. ${escapeMarkdown(finding.text)} See ${formatInlineCode(claim.id)}.`;
  });
  return [lines.join('\n')];
}

function formatVerdictTable({ groups }: TextSection<StoredEntry>, { isConfirmed }: Catalogue): string[] {
  const formatVerdict = ({ claim }: StoredEntry): string =>
    `${isConfirmed(claim) ? '' : 'unconfirmed: '}${claim.entry?.expected ?? ''}`;
  const rows = groups
    .filter(({ head }) => head.claim.entry?.role !== 'support')
    .map((group) => {
      const { printed, repairs } = splitIntoColumns(group);
      const { role = 'printed' } = printed?.claim.entry ?? {};
      const expected = printed?.claim.entry ? formatVerdict(printed) : '';
      const severity = printed && getSeverity(printed.claim);
      return formatTableRow([
        escapeMarkdown(getClaimTitle(group.head.claim)),
        role === 'printed' ? expected : `${expected} (${ROLE_LABELS[role]})`,
        repairs.map(formatVerdict).join(', '),
        severity ? SEVERITY_LABELS[severity] : '',
      ]);
    });
  return [[formatTableHeader(['Statement', 'As printed', 'Repaired', 'Finding']), ...rows].join('\n')];
}

function formatUntestedItems({ text }: TextSection<StoredEntry>): string[] {
  return [
    Object.entries(text?.uncovered ?? {})
      .map(([item, reason]) => `- **${escapeMarkdown(item)}.** ${escapeMarkdown(reason)}`)
      .join('\n'),
  ];
}

/** Renders reports/findings.md, with one section for each severity, the most severe first. */
export function renderFindings(catalogue: Catalogue): string {
  const textSections = groupByText(catalogue.entries, catalogue.texts);
  function formatSection(
    heading: string,
    introduction: string,
    formatBlocks: (textSection: TextSection<StoredEntry>) => string[],
  ): string[] {
    const blocks = textSections.flatMap((textSection) => {
      const sectionBlocks = formatBlocks(textSection).filter(Boolean);
      return sectionBlocks.length > 0
        ? [`### ${escapeMarkdown(textSection.text?.title ?? 'Other claims')}`, ...sectionBlocks]
        : [];
    });
    return blocks.length > 0 ? [`## ${heading}`, introduction, ...blocks] : [];
  }
  const blocks = [
    PREAMBLE,
    textSections.flatMap(({ text }) => (text ? formatTextIntroduction(text) : [])).join('\n'),
    ...Object.entries(SECTIONS).flatMap(([bites, [heading, introduction]]) =>
      formatSection(heading, introduction, (textSection) =>
        formatFindingsBySeverity(textSection, bites as Finding['bites'], catalogue),
      ),
    ),
    ...formatSection(
      'Readings that fail',
      'The texts need not mean these. They show how far a statement can be taken.',
      (textSection) => formatVariants(textSection, 'reading'),
    ),
    ...formatSection(
      'Why each repair is needed',
      'Each of these has all of a statement’s repairs but one.',
      (textSection) => formatVariants(textSection, 'without-repair'),
    ),
    ...formatSection('Every verdict', '', (textSection) => formatVerdictTable(textSection, catalogue)),
    ...formatSection('Not tested', '', formatUntestedItems),
  ];
  // Unescape backticks around identifiers: the catalogue uses them as inline code for quantity names.
  return `${blocks.filter(Boolean).join('\n\n')}\n`.replace(/\\`(\w+)\\`/g, '`$1`');
}
