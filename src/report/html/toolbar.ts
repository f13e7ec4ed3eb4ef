import { type ClaimGroup, getSeverity, listGroupMembers, SEVERITY_LABELS } from '../../catalogue/families.ts';
import type { ClaimReport } from '../report.ts';
import { capitalizeFirstLetter } from '../text/prose.ts';
import { hasUnexpectedVerdict, VERDICTS } from '../text/summary.ts';
import { type Content, html, type Markup } from './template/markup.ts';

const VERDICT_OPTIONS = {
  ...Object.fromEntries(VERDICTS.map((verdict) => [verdict, capitalizeFirstLetter(verdict)])),
  unexpected: 'Not as expected',
};

/** The values of the verdict filter and of the severity filter that select `group`. */
function listFilterTags(group: ClaimGroup<ClaimReport>): string[] {
  const members = listGroupMembers(group);
  return [
    group.head.result.verdict,
    ...(members.some(hasUnexpectedVerdict) ? ['unexpected'] : []),
    ...members.flatMap(({ claim, result }) => (result.verdict === 'refuted' && getSeverity(claim)) || []),
  ];
}

/** report-script.ts filters on these attributes, and hides the row and the cards with the same `data-group`. */
export function renderFilterAttributes(group: ClaimGroup<ClaimReport>): Markup {
  const names = listGroupMembers(group).flatMap(({ claim: { id, entry } }) => [
    id,
    entry?.title ?? '',
    ...(entry?.covers ?? []),
  ]);
  return html`data-group="${group.head.claim.id}" data-tags="${listFilterTags(group).join(' ')}" data-names="${[...new Set(names)].join('|')}"`;
}

/** Offers only the values that select some group. */
function renderSelect(name: string, labels: Record<string, string>, usedTags: Set<string>): Content {
  const options = Object.entries(labels)
    .filter(([value]) => usedTags.has(value))
    .map(([value, label]) => html`<option value="${value}">${label}</option>`);
  return (
    options.length > 0 &&
    html`<select name="${name}" id="filter-${name}" aria-label="Filter by ${name}"><option value="">Any ${name}</option>${options}</select>`
  );
}

/** The filters and the links to the sections. It is the first element of the page, and stays at the top of the viewport. */
export function renderToolbar(groups: ClaimGroup<ClaimReport>[], sections: [id: string, label: string][]): Markup {
  const usedTags = new Set(groups.flatMap(listFilterTags));
  const filters =
    groups.length > 1 &&
    html`<search class="filters"><input type="search" name="q" id="filter-text" placeholder="Search" aria-label="Filter by name or id">
${renderSelect('verdict', VERDICT_OPTIONS, usedTags)}${renderSelect('severity', SEVERITY_LABELS, usedTags)}</search>`;
  return html`<div class="toolbar">${filters}<nav aria-label="Sections">${sections.map(([id, label]) => html`<a href="#${id}">${label}</a> `)}</nav></div>`;
}
