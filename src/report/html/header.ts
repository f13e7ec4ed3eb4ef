import {
  getSeverity,
  listGroupMembers,
  SEVERITY_LABELS,
  type Severity,
  type TextSection,
} from '../../catalogue/families.ts';
import { formatCount } from '../../common/format.ts';
import type { ClaimReport, Report } from '../report.ts';
import * as summary from '../text/summary.ts';
import type { PageContext } from './context.ts';
import { type Content, html, joinContent, type Markup } from './template/markup.ts';
import { getStatusSymbol, renderBadge, renderSeverityBadge } from './template/status.ts';

const MAX_LISTED_VERDICTS = 10;
const MAX_LINKS_PER_CELL = 30;

/** The row of a false statement of the text, or of a claim that was expected to hold. Undefined for any other claim. */
function getRowKey({ claim, result, expected }: ClaimReport): Severity | 'refuted' | undefined {
  if (result.verdict !== 'refuted') return undefined;
  if (expected !== 'refuted') return 'refuted';
  const severity = getSeverity(claim);
  return severity === 'reading' ? undefined : severity;
}

/** Summarizes the verdicts of one text's printed statements and of their repairs. */
function formatTextSummary({ groups }: TextSection<ClaimReport>): string {
  const nouns = { printed: 'printed statement', repaired: 'repair' };
  const sentences = Object.entries(nouns).flatMap(([role, noun]) => {
    const verdicts = groups
      .flatMap(listGroupMembers)
      .flatMap(({ claim, result }) => (claim.entry?.role === role ? result.verdict : []));
    return verdicts.length > 0
      ? `${formatCount(verdicts.length, noun)}: ${summary.formatVerdictCounts(verdicts)}.`
      : [];
  });
  return sentences.join(' ');
}

function renderLinks(members: ClaimReport[] = [], context: PageContext): Content {
  const links = members.slice(0, MAX_LINKS_PER_CELL).map(({ claim }) => context.renderClaimLink(claim.id));
  const omittedCount = members.length - links.length;
  return joinContent([...links, omittedCount > 0 && html`<a href="#verdicts">${omittedCount} more</a>`], ', ');
}

/** A row for each severity, the most severe first, and a column for each text that has a false statement. */
function renderFalseStatements(textSections: TextSection<ClaimReport>[], context: PageContext): Content {
  const columns = textSections
    .map(({ text, groups }) => ({
      text,
      rows: Map.groupBy(groups.flatMap(listGroupMembers).filter(getRowKey), getRowKey),
    }))
    .filter(({ rows }) => rows.size > 0);
  const rowKeys = ['refuted' as const, ...(Object.keys(SEVERITY_LABELS) as Severity[])];
  const tableRows = rowKeys
    .filter((key) => columns.some(({ rows }) => rows.has(key)))
    .map((key) => {
      const cells = columns.map(
        ({ text, rows }) =>
          html`<td data-label="${columns.length > 1 && text && `${text.id}: `}">${renderLinks(rows.get(key), context)}</td>`,
      );
      return html`<tr><th scope="row">${key === 'refuted' ? renderBadge(key) : renderSeverityBadge(key)}</th>${cells}</tr>`;
    });
  const headings = columns.map(({ text }) => html`<th scope="col">${text?.title}</th>`);
  return (
    columns.length > 0 &&
    html`<table id="false-statements"><caption>False ${columns[0].text ? 'statements' : 'claims'}</caption>${columns.some(({ text }) => text) && html`<thead><tr><td></td>${headings}</tr></thead>`}<tbody>${tableRows}</tbody></table>`
  );
}

/** A run that confirms false statements succeeds, but a green tick would say that the text is right. */
function renderRunOutcome(report: Report): Markup {
  const isSuccess = summary.isSuccess(report);
  const isNeutral = isSuccess && report.checked.some(({ result }) => result.verdict === 'refuted');
  const unexpectedVerdicts = summary.listAllUnexpectedVerdicts(report);
  const items = unexpectedVerdicts.slice(0, MAX_LISTED_VERDICTS).map((message) => html`<li>${message}</li>`);
  if (unexpectedVerdicts.length > MAX_LISTED_VERDICTS)
    items.push(html`<li>and ${unexpectedVerdicts.length - MAX_LISTED_VERDICTS} more</li>`);
  const [tone, outcome] = isNeutral
    ? ['soft', 'This run confirmed each verdict that the audit declares.']
    : [
        isSuccess ? 'good' : 'bad',
        `${getStatusSymbol(isSuccess ? 'held' : 'refuted')} ${summary.formatRunOutcome(report)}`,
      ];
  return html`<div class="callout tone-${tone}" id="outcome"><b>${outcome}</b> ${summary.formatRunTotals(report)}
${items.length > 0 && html`<ul>${items}</ul>`}</div>`;
}

export function renderHeader(
  title: string,
  report: Report,
  textSections: TextSection<ClaimReport>[],
  context: PageContext,
): Markup {
  const textSummaries = textSections.map(
    (section) =>
      section.text &&
      html`<p><b>${section.text.title}</b> <code class="soft">${section.text.id}</code><br>${formatTextSummary(section)}</p>`,
  );
  return html`<header id="summary"><h1>${title}</h1>
${renderFalseStatements(textSections, context)}${renderRunOutcome(report)}${textSummaries}
<p class="soft">${summary.formatRunSettings(report)} ${summary.NOT_A_PROOF}</p></header>`;
}
