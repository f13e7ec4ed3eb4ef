import { type ClaimGroup, getSeverity, isRepair, ROLE_LABELS, SEVERITY_LABELS } from '../../catalogue/families.ts';
import { formatCount } from '../../common/format.ts';
import { listSymbols } from '../findings/symbols.ts';
import { type ClaimReport, listUnexpectedVerdicts } from '../report.ts';
import { formatCoverage, formatSearchCounts, formatStopReason } from '../text/format-evidence.ts';
import { hasUnexpectedVerdict, truncateText } from '../text/summary.ts';
import { renderFailureMap } from './charts/failure-map.ts';
import { type PageContext, renderClaimTitle } from './context.ts';
import { formatSentence, listCounterexamples, MAX_CODE_LENGTH, renderEvidence } from './evidence.ts';
import { renderStatement, renderStatementDiff, renderSymbols } from './statement.ts';
import {
  type Content,
  type Definition,
  html,
  joinContent,
  type Markup,
  renderDefinitionList,
  renderLines,
  renderProse,
} from './template/markup.ts';
import { getAnchorId, renderBadge, renderSeverityBadge } from './template/status.ts';

function renderPlantedFaults({ claim, faults }: ClaimReport): Content {
  const names = Object.keys(claim.entry?.faults ?? {});
  if (names.length === 0) return false;
  const items = names.map((name) => {
    const fault = faults?.[name];
    const cost =
      fault?.trialsToRefute !== undefined &&
      html` <span class="soft">after ${formatCount(fault.trialsToRefute, 'trial')}</span>`;
    return html`<li>${fault && [renderBadge(fault.verdict), ' ']}${renderProse(name)}${cost}</li>`;
  });
  const hint =
    !faults && html`<div class="soft">Not run this time. Add <code>--faults</code> to see each one refuted.</div>`;
  return html`<ul>${items}</ul>${hint}`;
}

function renderStatementChange(
  claimReport: ClaimReport,
  { head }: ClaimGroup<ClaimReport>,
  context: PageContext,
): Definition {
  const { statement } = claimReport.claim;
  const before =
    statement?.amends ?? (isRepair(claimReport) && head !== claimReport ? head.claim.statement : undefined);
  const changes = statement && before && renderStatementDiff(before, statement);
  const baseline = before && html`<span class="soft">Against ${context.renderClaimLink(before.id)}:</span>`;
  return [isRepair(claimReport) ? 'The repair' : 'What differs', changes && [baseline, changes]];
}

/** The statement beside each of its repairs, or alone if it has none. */
function renderStatementWithRepairs(
  { claim: { statement, says } }: ClaimReport,
  repairs: ClaimReport[],
  context: PageContext,
): Content {
  if (repairs.length === 0) return statement && renderStatement(statement);
  return repairs.map(({ claim, result }) => {
    const sentences = joinContent(
      [claim.says !== says && renderProse(claim.says), renderProse(claim.entry?.note)],
      ' ',
    );
    return html`<p>${renderBadge(result.verdict)} <b>${context.renderClaimLink(claim.id)}</b>. ${sentences}</p>${statement && renderStatement(statement, claim.statement)}`;
  });
}

function renderFinding({ claim }: ClaimReport): Content {
  const { finding, role } = claim.entry ?? {};
  const label = finding && role === 'without-repair' && html`<b>${SEVERITY_LABELS[finding.bites]}.</b> `;
  return finding && html`<p class="callout tone-unsure">${label}${renderProse(finding.text)}</p>`;
}

function renderCardBody(claimReport: ClaimReport, group: ClaimGroup<ClaimReport>, context: PageContext): Content {
  const { claim, result, rerun, map } = claimReport;
  const { entry, id } = claim;
  const proof = context.proofs.get(id);
  const reason = formatStopReason(result);
  const repairs = claimReport === group.head ? group.variants.filter(isRepair) : [];
  const counterexamples = listCounterexamples(claimReport, context);
  const symbols =
    getSeverity(claim) &&
    claimReport === group.head &&
    listSymbols(
      [claimReport, ...repairs].map((member) => member.claim),
      context.findText(claim),
      counterexamples[0]?.evidence.world,
    );
  return [
    html`<p class="says">${renderProse(result.says)}</p>`,
    listUnexpectedVerdicts(claimReport).map((message) => entry && html`<p class="callout tone-bad">${message}</p>`),
    renderFinding(claimReport),
    renderDefinitionList([renderStatementChange(claimReport, group, context), ['Note', renderProse(entry?.note)]]),
    renderStatementWithRepairs(claimReport, repairs, context),
    renderDefinitionList([
      ['Symbols', symbols && renderSymbols(symbols.definitions)],
      ['Because', reason && truncateText(reason, MAX_CODE_LENGTH)],
      ...renderEvidence(result, counterexamples, context),
      ['Map', map && renderFailureMap(map)],
      [
        'Search',
        renderLines(
          formatSentence(formatSearchCounts(result)),
          result.coverage.trials > 0 && formatSentence(formatCoverage(result.coverage)),
          entry?.limits && html`<span class="soft">Limits: ${renderProse(entry.limits)}</span>`,
        ),
      ],
      ['Planted faults', renderPlantedFaults(claimReport)],
      [
        'Proof',
        proof && html`${renderBadge(proof.verdict)} <a href="#${getAnchorId('proof', id)}">${proof.reason}</a>`,
      ],
      ['Notes', renderLines(...result.notes)],
      ['Replay', html`<div class="command"><pre>${rerun}</pre><button type="button" data-copy>Copy</button></div>`],
    ]),
  ];
}

/** Renders a `<details>` element with the verdict and title as its summary, and the full result as its body. */
export function renderClaimCard(
  claimReport: ClaimReport,
  group: ClaimGroup<ClaimReport>,
  context: PageContext,
): Markup {
  const { claim, result } = claimReport;
  const { entry } = claim;
  const annotation =
    entry &&
    joinContent(
      [!entry.title.includes(ROLE_LABELS[entry.role]) && ROLE_LABELS[entry.role], html`<code>${claim.id}</code>`],
      ' · ',
    );
  return html`
<details class="card${claimReport !== group.head && ' variant'}" id="${getAnchorId('claim', claim.id)}"${context.shouldOpenCard(hasUnexpectedVerdict(claimReport)) && html` open`}>
<summary>${renderBadge(result.verdict)}<span><b>${renderClaimTitle(claim)}</b> ${result.verdict === 'refuted' && renderSeverityBadge(getSeverity(claim))} <span class="soft">${annotation}</span></span></summary>
${renderCardBody(claimReport, group, context)}</details>`;
}
