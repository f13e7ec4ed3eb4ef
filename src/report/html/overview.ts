import type { AuditedText } from '../../catalogue/entry.ts';
import {
  type ClaimGroup,
  getClaimTitle,
  getSeverity,
  ROLE_LABELS,
  splitIntoColumns,
  type TextSection,
} from '../../catalogue/families.ts';
import { RANGE_NOTE } from '../findings/catalogue.ts';
import { convertToTex } from '../findings/clauses.ts';
import type { ClaimReport } from '../report.ts';
import { capitalizeFirstLetter } from '../text/prose.ts';
import { formatVerdictReason, hasUnexpectedVerdict, truncateText, VERDICTS } from '../text/summary.ts';
import { renderClaimTitle } from './context.ts';
import { renderFormulas } from './formula.ts';
import { type Content, html, type Markup, renderProse } from './template/markup.ts';
import { getAnchorId, renderBadge, renderSeverityBadge } from './template/status.ts';
import { renderFilterAttributes } from './toolbar.ts';

const MAX_REASON_LENGTH = 600;
const VARIANTS_NOTE = html`<p class="soft introduction">Variants are made by the audit, and their failure need be no fault of the text. They are other
readings, steps that a proof rests on, and repaired statements with one repair left out, which show that it is needed.</p>`;
const UNEXPECTED_LABEL = html` <b class="unexpected">not as expected</b>`;

function renderVerdictLink(claimReport: ClaimReport): Markup {
  const { claim, result } = claimReport;
  const warning = claim.entry && hasUnexpectedVerdict(claimReport) && UNEXPECTED_LABEL;
  return html`<a href="#${getAnchorId('claim', claim.id)}" title="${getClaimTitle(claim)}">${renderBadge(result.verdict)}</a>${warning} `;
}

function renderVerdictReason({ claim, result }: ClaimReport): Content {
  const { entry } = claim;
  if (entry?.finding && result.verdict === 'refuted')
    return html`${renderSeverityBadge(getSeverity(claim))} ${renderProse(entry.finding.text)}`;
  if (result.error) return truncateText(result.error.message, MAX_REASON_LENGTH);
  return entry && result.verdict === 'held'
    ? renderProse(result.says)
    : truncateText(capitalizeFirstLetter(formatVerdictReason(result)), MAX_REASON_LENGTH);
}

function renderVariantCounts(others: ClaimReport[]): Content {
  return VERDICTS.map((verdict) => {
    const matching = others.filter(({ result }) => result.verdict === verdict);
    if (matching.length === 0) return false;
    const titles = matching.map(({ claim }) => getClaimTitle(claim)).join('\n');
    return html`<a href="#${getAnchorId('claim', matching[0].claim.id)}" title="${titles}">${renderBadge(verdict, matching.length)}</a> `;
  });
}

function renderGroupRow(group: ClaimGroup<ClaimReport>, withRepairs: boolean): Markup {
  const { printed, repairs, others } = splitIntoColumns(group);
  const { claim } = group.head;
  const role =
    printed &&
    claim.entry &&
    claim.entry.role !== 'printed' &&
    html`<div class="soft">${ROLE_LABELS[claim.entry.role]}</div>`;
  const repairCells =
    withRepairs &&
    html`<td data-label="Repaired">${repairs.map(renderVerdictLink)}</td><td data-label="Variants">${renderVariantCounts(others)}${others.some(hasUnexpectedVerdict) && UNEXPECTED_LABEL}</td>`;
  return html`
<tr ${renderFilterAttributes(group)}><th scope="row"><a href="#${getAnchorId('claim', claim.id)}">${renderClaimTitle(claim)}</a><div class="soft">${renderVerdictReason(group.head)}</div></th><td data-label="${withRepairs ? 'As printed' : 'Verdict'}">${printed && renderVerdictLink(printed)}${role}</td>${repairCells}</tr>`;
}

function renderTextIntroduction({ title, credit, reading, ordinaryRange }: AuditedText): Markup {
  const range =
    ordinaryRange.length > 0 &&
    html`<div class="soft">${RANGE_NOTE}:${renderFormulas(ordinaryRange.map(convertToTex))}</div>`;
  return html`<h3>${title}</h3><div class="introduction"><p>${credit}</p><p class="soft">${renderProse(reading)}</p>${range}</div>`;
}

function renderSectionTable({ text, groups }: TextSection<ClaimReport>): Markup {
  const withRepairs = groups.some(({ head }) => head.claim.entry);
  const columns = withRepairs ? ['Statement', 'As printed', 'Repaired', 'Variants'] : ['Claim', 'Verdict'];
  return html`<div data-section>${text && renderTextIntroduction(text)}
<table class="overview"><thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${groups.map((group) => renderGroupRow(group, withRepairs))}</tbody></table></div>`;
}

/** One row for each statement, with its printed and its repaired verdict. */
export function renderOverview(textSections: TextSection<ClaimReport>[]): Content {
  const hasVariants = textSections.some(({ groups }) =>
    groups.some((group) => splitIntoColumns(group).others.length > 0),
  );
  return [
    hasVariants && VARIANTS_NOTE,
    html`<output id="filter-count"></output>`,
    textSections.map(renderSectionTable),
  ];
}
