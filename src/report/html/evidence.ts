import type { Evidence, Result } from '../../claim/result.ts';
import { formatMeasurement } from '../findings/catalogue.ts';
import { createOrdinaryPredicate, formatRangeMembership, selectCounterexample } from '../findings/ordinary-range.ts';
import type { ClaimReport } from '../report.ts';
import { formatFailingTrial, formatSlack } from '../text/format-evidence.ts';
import { capitalizeFirstLetter } from '../text/prose.ts';
import { truncateText } from '../text/summary.ts';
import { drawPicture } from './charts/picture.ts';
import type { PageContext } from './context.ts';
import { type Content, type Definition, html, renderLines, renderProse } from './template/markup.ts';

export const MAX_CODE_LENGTH = 4000;

function renderCodeBlock(code: string | undefined): Content {
  return code && html`<pre tabindex="0">${truncateText(code, MAX_CODE_LENGTH)}</pre>`;
}

export function formatSentence(text: string | undefined | false): string | undefined {
  return text ? `${capitalizeFirstLetter(text)}.` : undefined;
}

export function renderCounterexample(evidence: Evidence, isOrdinary?: boolean): Content {
  const { code, failingTrial, irrelevant = [], file, origin, note, summary } = evidence;
  const source = origin === 'constructed' ? 'Constructed by analysis' : 'Found by search';
  return renderLines(
    renderProse([note, formatRangeMembership(isOrdinary)].filter(Boolean).join(' ')),
    renderCodeBlock(code),
    formatMeasurement(summary),
    failingTrial && `One trial ${formatFailingTrial(failingTrial)}${failingTrial.relation ? '.' : ''}`,
    failingTrial?.details !== '{}' && renderCodeBlock(failingTrial?.details),
    irrelevant.length > 0 && `Any value of ${irrelevant.join(', ')} seems to fail too.`,
    file && html`<span class="soft">${source}, and stored in <code>${file}</code></span>`,
  );
}

export interface ShownCounterexample {
  label: string;
  evidence: Evidence;
  isOrdinary?: boolean;
}

/**
 * An entry with a finding shows the one counterexample that the findings show. For any other claim, the smallest is the
 * easiest to read, and the worst shows the size of the violation.
 */
export function listCounterexamples({ claim, result }: ClaimReport, context: PageContext): ShownCounterexample[] {
  const { smallest, worst = smallest, others = [] } = result;
  if (!smallest || !worst) return [];
  if (claim.entry?.finding) {
    const isOrdinary = createOrdinaryPredicate(claim, context.findText(claim));
    const evidence = selectCounterexample([smallest, worst, ...others], isOrdinary) ?? smallest;
    return [{ label: 'Counterexample', evidence, isOrdinary: isOrdinary(evidence) }];
  }
  if (worst.code === smallest.code) return [{ label: 'Counterexample', evidence: smallest }];
  return [
    { label: 'Smallest case', evidence: smallest },
    { label: 'Worst case', evidence: worst },
  ];
}

function renderWithPicture(content: Content, { picture }: Evidence, context: PageContext): Content {
  const figure =
    picture &&
    (context.tryReservePicture()
      ? drawPicture(picture)
      : html`<p class="soft">The page has no room for more pictures. Run this claim alone to see it.</p>`);
  return html`<div class="case"><div>${content}</div>${figure}</div>`;
}

export function renderEvidence(
  result: Result,
  counterexamples: ShownCounterexample[],
  context: PageContext,
): Definition[] {
  const { worst, slack, error, verdict } = result;
  if (verdict === 'refuted') {
    return counterexamples.map(({ label, evidence, isOrdinary }) => [
      label,
      renderWithPicture(renderCounterexample(evidence, isOrdinary), evidence, context),
    ]);
  }
  const certified = verdict === 'held' && worst?.certifiedSummary;
  return [
    ['Error in', renderCodeBlock(error?.code)],
    [
      worst?.code === undefined ? 'Evidence' : 'Worst world',
      worst &&
        renderWithPicture(
          renderLines(
            formatMeasurement(worst.summary),
            certified && `Certified: ${certified}.`,
            renderCodeBlock(worst.code),
          ),
          worst,
          context,
        ),
    ],
    [
      'Slack',
      slack &&
        renderLines(formatSentence(formatSlack(slack)), slack.code !== worst?.code && renderCodeBlock(slack.code)),
    ],
  ];
}
