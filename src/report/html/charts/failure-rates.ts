import * as Plot from '@observablehq/plot';
import { getClaimTitle } from '../../../catalogue/families.ts';
import { CONFIDENCE, type Verdict } from '../../../claim/result.ts';
import { formatCount } from '../../../common/format.ts';
import type { ClaimReport } from '../../report.ts';
import { VERDICTS } from '../../text/summary.ts';
import { escapeControlCharacters } from '../../text/terminal.ts';
import { type Content, html, type Markup } from '../template/markup.ts';
import { getAnchorId, getStatusTone } from '../template/status.ts';
import { computeLogTicks, formatTickLabel, renderPlot } from './plot.ts';

interface FailureRate {
  verdict: Verdict;
  delta: number;
  estimate: number;
  low: number;
  high: number;
  name: string;
  tooltip: string;
  href: string;
}

/** The Plot symbol and the legend character for each verdict. */
const SHAPES: Record<Verdict, [Plot.SymbolName, string]> = {
  held: ['circle', '●'],
  refuted: ['triangle', '▲'],
  inconclusive: ['square', '■'],
  vacuous: ['diamond', '◆'],
  error: ['star', '★'],
};

/** Relative column width for claims with δ = 0, which differ little from each other. */
const ZERO_DELTA_COLUMN_WIDTH = 0.3;
/** With more claims than this, the x axis has no room for labels. */
const MAX_LABELED_CLAIMS = 14;
const MAX_LABEL_LENGTH = 18;
/** The y axis ends at 10^MIN_EXPONENT, so that one very small δ does not compress the other claims. */
const MIN_EXPONENT = -12;

const ZERO_DELTA_NOTE = ' A claim that must always hold has δ = 0, and is drawn without an interval.';

function listFailureRates(checked: readonly ClaimReport[]): FailureRate[] {
  const rates = checked.flatMap(({ claim, result: { worst, verdict } }): FailureRate[] => {
    if (worst?.failureBudget === undefined || worst.trials === 0) return [];
    // With δ = 0 the trial is often deterministic, and an interval from its one evaluation would mean nothing.
    const [low, high] = worst.failureBudget > 0 ? worst.interval : [worst.estimate, worst.estimate];
    const tooltip = `${getClaimTitle(claim)}: ${verdict}\n${worst.summary}`;
    const characters = [...escapeControlCharacters(getClaimTitle(claim))];
    const name =
      characters.length > MAX_LABEL_LENGTH
        ? `…${characters.slice(1 - MAX_LABEL_LENGTH).join('')}`
        : characters.join('');
    const href = `#${getAnchorId('claim', claim.id)}`;
    return [{ verdict, delta: worst.failureBudget, estimate: worst.estimate, low, high, name, tooltip, href }];
  });
  return rates.sort((a, b) => a.delta - b.delta || a.estimate - b.estimate || a.high - b.high);
}

function renderChart(rates: FailureRate[], width: number, height: number): Markup {
  const positive = rates
    .flatMap(({ delta, estimate, low, high }) => [delta, estimate, low, high])
    .filter((value) => value > 0);
  const smallest = positive.reduce((a, b) => Math.min(a, b), 0.01);
  const minTick = 10 ** Math.max(MIN_EXPONENT, Math.floor(Math.log10(smallest)));
  // A log axis cannot show 0, so 0 is drawn at a separate tick below `minTick`.
  const zeroPosition = minTick ** 1.18;
  const axisMin = minTick ** 1.26;
  const clampToAxis = (value: number): number => Math.max(zeroPosition, value);
  const hasLabels = rates.length <= MAX_LABELED_CLAIMS;
  const narrowColumnCount = hasLabels ? 0 : rates.filter(({ delta }) => delta === 0).length;
  const getColumnEdge = (i: number): number => i - (1 - ZERO_DELTA_COLUMN_WIDTH) * Math.min(i, narrowColumnCount);
  const column = { x: (_: FailureRate, i: number) => (getColumnEdge(i) + getColumnEdge(i + 1)) / 2 };
  const names = new Map(rates.map((rate, i) => [column.x(rate, i), rate.name]));
  const marginBottom = hasLabels ? 24 + 5.5 * Math.max(...rates.map(({ name }) => name.length)) : 24;
  const span = {
    x1: (_: FailureRate, i: number) => getColumnEdge(i),
    x2: (_: FailureRate, i: number) => getColumnEdge(i + 1),
  };
  const getColour = ({ verdict }: FailureRate): string => `var(--${getStatusTone(verdict)})`;
  const getDeltaPosition = ({ delta }: FailureRate): number => clampToAxis(delta);
  const r = Math.max(1.5, Math.min(4.5, (0.42 * width) / getColumnEdge(rates.length)));
  return renderPlot(`The failure rates of ${formatCount(rates.length, 'claim')} against δ`, {
    width,
    height: height + marginBottom,
    marginLeft: hasLabels ? 76 : 46,
    marginRight: 4,
    marginTop: 26,
    marginBottom: marginBottom,
    x: {
      domain: [0, getColumnEdge(rates.length)],
      ticks: hasLabels ? [...names.keys()] : [],
      tickFormat: (x: number) => names.get(x),
      tickRotate: -50,
      label: hasLabels ? null : 'claims, in order of δ',
      labelAnchor: 'center',
      labelArrow: 'none',
    },
    y: {
      type: 'log',
      domain: [axisMin, 1.4],
      ticks: [zeroPosition, ...computeLogTicks(minTick, 1)],
      tickFormat: (tick: number) => formatTickLabel(tick === zeroPosition ? 0 : tick),
      label: 'failure rate in the worst world found',
      labelArrow: 'none',
      grid: true,
    },
    opacity: { type: 'identity' },
    marks: [
      Plot.areaY(
        rates.flatMap((rate, i) =>
          [getColumnEdge(i), getColumnEdge(i + 1)].map((x) => ({ x, y: getDeltaPosition(rate) })),
        ),
        { x: 'x', y1: () => axisMin, y2: 'y', fillOpacity: 0.08 },
      ),
      Plot.ruleY(rates, { ...span, y: getDeltaPosition, strokeWidth: 1.5 }),
      Plot.ruleX(rates, {
        ...column,
        y1: (d) => clampToAxis(d.low),
        y2: (d) => clampToAxis(d.high),
        stroke: getColour,
        strokeWidth: r / 2.2,
        strokeOpacity: ({ delta }: FailureRate) => (delta === 0 ? 0.2 : 0.65),
      }),
      Plot.dot(rates, {
        ...column,
        y: (d) => clampToAxis(d.estimate),
        r,
        fill: getColour,
        symbol: ({ verdict }: FailureRate) => SHAPES[verdict][0],
        title: 'tooltip',
        href: 'href',
      }),
    ],
  });
}

/** Renders a wide and a narrow chart, of which CSS shows one: scaling would make the text too small on a phone. */
export function renderFailureRateChart(checked: readonly ClaimReport[]): Content {
  const rates = listFailureRates(checked);
  if (rates.length === 0) return false;
  const legendEntries = VERDICTS.filter((verdict) => rates.some((rate) => rate.verdict === verdict)).map(
    (verdict) =>
      html`<span><span style="color: var(--${getStatusTone(verdict)})">${SHAPES[verdict][1]}</span> ${verdict}</span>`,
  );
  const omittedCount = checked.length - rates.length;
  return html`<figure class="rates">
<div class="wide">${renderChart(rates, Math.min(960, 360 + 30 * rates.length), 290)}</div><div class="narrow">${renderChart(rates, 358, 250)}</div>
<p class="legend">${legendEntries}<span>│ ${100 * CONFIDENCE}% interval</span><span>━ δ, with what it allows shaded below</span></p>
<p class="soft">Each mark leads to its claim.${rates[0].delta === 0 && ZERO_DELTA_NOTE}${
    omittedCount > 0 &&
    ` Not drawn: ${formatCount(omittedCount, 'claim')} without a failure rate, such as those about a mean.`
  }</p></figure>`;
}
