import type { AuditedText } from '../../catalogue/entry.ts';
import type { Severity } from '../../catalogue/families.ts';
import type { Report } from '../report.ts';
import { type Content, html, renderProse } from './template/markup.ts';
import { renderBadge, renderSeverityBadge, type Status } from './template/status.ts';

const STATUS_DESCRIPTIONS: Partial<Record<Status, string>> = {
  held: 'Nothing was refuted, and the worst worlds found are certified within the tolerance. This is evidence about the worlds tried, never a proof.',
  refuted: 'Some world breaks the claim, as confirmed on fresh trials.',
  inconclusive: 'The budget ended before a verdict. This is not a pass.',
  vacuous: 'The premise almost never held, or the bound was always trivial. This is not a pass.',
  error: 'A trial threw, or gave a value that is not allowed.',
  proved:
    'A solver checked that the statement follows from its hypotheses and from library theorems. It rests on no test.',
  conditional: 'The steps are valid, but they rest on something that is only tested or assumed.',
  unsupported: 'The steps are valid, but they rest on something that is refuted.',
  rejected: 'A step does not follow, or is false. The statement may still be true.',
  tested: 'Each line of a calculation held on generated instances, which proves nothing.',
  unknown: 'A step or a leaf could not be decided.',
};

const SEVERITY_DESCRIPTIONS: Record<Severity, string> = {
  ordinary: 'False within the range of parameters that the audit states for the text.',
  corner: 'False only outside that range, or for a finely tuned distribution.',
  'proof-gap': 'A step is false or missing. That alone does not make its conclusion false.',
  transcription: 'A slip of the pen or of transcription, whose intent is usually plain.',
  reading: 'The audit made this statement, and the text need not mean it.',
};

/** Explains the verdicts and severities that the page shows. */
export function renderGlossary({ checked, proofs, texts }: Report): Content {
  const shownVerdicts = new Set<string>([
    ...checked.map(({ result }) => result.verdict),
    ...proofs.map(({ verdict }) => verdict),
  ]);
  const rows = Object.entries(STATUS_DESCRIPTIONS)
    .filter(([status]) => shownVerdicts.has(status))
    .map(([status, description]) => html`<dt>${renderBadge(status as Status)}</dt><dd>${description}</dd>`);
  const severityRows = Object.entries(texts.length > 0 ? SEVERITY_DESCRIPTIONS : {}).map(
    ([severity, description]) => html`<dt>${renderSeverityBadge(severity as Severity)}</dt><dd>${description}</dd>`,
  );
  const maxFalseAlarm = checked.reduce((max, { result }) => Math.max(max, result.options.falseAlarm), 0);
  return html`<p>A <i>world</i> is one generated input, such as a distribution with its parameters. A <i>trial</i> is one random
experiment in a world. A claim must hold in each world separately, and search looks for the world where it fails most.
${maxFalseAlarm > 0 && `A true claim risks being refuted with probability at most ${maxFalseAlarm}.`}</p><dl class="facts key">${rows}${severityRows}</dl>`;
}

/** Renders the remarks that have no counterexample, and the items that are not tested. */
export function renderTextRemarks({ title, remarks, uncovered }: AuditedText): Content {
  const items = [
    ...remarks.map(
      ({ about, bites, text }) => html`<li><b>${about}</b> ${renderSeverityBadge(bites)} ${renderProse(text)}</li>`,
    ),
    ...Object.entries(uncovered).map(
      ([item, reason]) => html`<li><b>${item}</b> <span class="soft">(not tested)</span> ${reason}</li>`,
    ),
  ];
  return items.length > 0 && html`<h3>${title}</h3><ul class="remarks">${items}</ul>`;
}
