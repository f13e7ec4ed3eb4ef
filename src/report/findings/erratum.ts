import type { AuditedClaim, Finding } from '../../catalogue/entry.ts';
import { getClaimTitle, groupByText, type TextSection } from '../../catalogue/families.ts';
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
import { escapeLatex, formatLatexCode, formatLatexMath } from './latex-text.ts';

const PREAMBLE = String.raw`\documentclass[a4paper]{article}
\usepackage[margin=22mm]{geometry}
\usepackage{amsmath,amssymb,array,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\setlength{\emergencystretch}{3em}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash\setlength{\lineskiplimit}{3pt}\setlength{\lineskip}{3pt}}p{#1}}
\frenchspacing
\begin{document}`;

function formatFormulas(formulas: readonly string[]): string {
  return formulas.map(formatLatexMath).join(',\\quad\n') || '(nothing)';
}

/** A row that both statements share spans both columns. */
function formatComparison(printed: AuditedClaim, repair?: AuditedClaim): string {
  const formatRow = (label: string, before: string, after = before): string =>
    `\\textit{${label}} & ${before === after ? `\\multicolumn{2}{L{136mm}}{\\centering ${before}}` : `${before} & ${after}`} \\\\ \\noalign{\\smallskip\\hrule\\smallskip}`;
  return [
    '\\begin{longtable}{@{}L{20mm}L{66mm}L{66mm}}',
    ` & \\textbf{${getStatementHeading(printed)}} & ${repair ? '\\textbf{Repaired}' : ''} \\\\ \\noalign{\\smallskip\\hrule\\smallskip} \\endhead`,
    formatRow('In words', escapeLatex(printed.says ?? ''), repair?.says && escapeLatex(repair.says)),
    ...listComparisonRows(printed.statement, repair?.statement).map(({ label, before, after = before }) =>
      formatRow(label, formatFormulas(before), formatFormulas(after)),
    ),
    '\\end{longtable}',
  ].join('\n');
}

function formatParagraph(heading: string, tex: string): string {
  return `\\textbf{${escapeLatex(terminateSentence(heading))}} ${tex}`;
}

function formatCodeBlock(code: string): string {
  return `\\begin{quote}\\raggedright\\small\n${formatLatexCode(code)}\n\\end{quote}`;
}

function formatFinding({
  claim,
  title,
  explanation,
  repairs,
  declarations,
  counterexample,
  symbols,
  commands,
}: FindingDetails): string[] {
  const definitions = symbols.definitions.map(({ tex, meaning }) => `${formatLatexMath(tex)}: ${escapeLatex(meaning)}`);
  return [
    `\\subsection*{${escapeLatex(title)}}`,
    escapeLatex(explanation),
    claim.entry?.note ? formatParagraph('Reading', escapeLatex(claim.entry.note)) : '',
    declarations && formatParagraph('Given', escapeLatex(`${declarations}.`)),
    repairs.length === 0 ? formatComparison(claim) : '',
    ...repairs.flatMap(({ repair, description }) => [
      formatParagraph(getClaimTitle(repair), escapeLatex(description)),
      formatComparison(claim, repair),
    ]),
    definitions.length > 0 ? `{\\small ${formatParagraph('Symbols', definitions.join(';\n'))}.\\par}` : '',
    ...(counterexample
      ? [
          formatParagraph(`Counterexample, ${counterexample.source}`, escapeLatex(counterexample.description)),
          formatCodeBlock(counterexample.code),
          escapeLatex(counterexample.measurement),
        ]
      : []),
    ...commands.map(([purpose, command]) => `{\\raggedright\\small ${purpose}: ${formatLatexCode(command)}\\par}`),
  ];
}

function formatText(section: TextSection<StoredEntry>, catalogue: Catalogue): string[] {
  const { text } = section;
  if (!text) return [];
  const sections = Object.entries(SECTIONS).flatMap(([bites, [heading, lead]]) => {
    const blocks = [
      ...text.remarks
        .filter((remark) => remark.bites === bites)
        .map((remark) => formatParagraph(remark.about, escapeLatex(remark.text))),
      ...listFindings(section, bites as Finding['bites'], catalogue).flatMap(formatFinding),
    ];
    return blocks.length > 0 ? [`\\section*{${heading}}`, lead, ...blocks] : [];
  });
  return [
    `\\clearpage\n\\begin{center}\\LARGE Proposed corrections to\\\\\n{}${escapeLatex(text.title)}\\end{center}`,
    escapeLatex(`${terminateSentence(text.credit)} ${text.reading}`),
    escapeLatex(`${METHOD_NOTE} In a table, a centred row belongs to both the printed and the repaired statement.`),
    text.ordinaryRange.length > 0
      ? `{\\raggedright ${RANGE_NOTE}:\n${formatFormulas(text.ordinaryRange.map(convertToTex))}.\\par}`
      : '',
    ...(sections.length > 0 ? sections : ['No error was found.']),
  ];
}

/** A LaTeX document with the findings that concern the authors. Each text starts on a new page. */
export function renderErratum(catalogue: Catalogue): string {
  const blocks = groupByText(catalogue.entries, catalogue.texts).flatMap((section) => formatText(section, catalogue));
  return `${[PREAMBLE, ...blocks, '\\end{document}'].filter(Boolean).join('\n\n')}\n`;
}
