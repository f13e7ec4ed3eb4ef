import type { Measurement, TestOutcome } from '../../claim/claim-kind.ts';
import type { Layer, Picture } from '../../claim/picture.ts';
import { type CellRange, poolCells } from '../../stats/cell-ranges.ts';
import type { CountedEvent, CountedRange } from '../../stats/goodness-of-fit.ts';
import { type FitAnalysis, type FitConstraint, getMargin } from './fit-constraint.ts';
import { describeEstimate, type Estimate } from './measurement.ts';

export interface NamedEvent extends CountedEvent {
  /** `Evidence.outcome`. */
  outcome: string;
  /** The subject and the verb of a sentence, such as `outcome "a" has`. */
  subject: string;
}

/** How a kind presents its cells. */
export interface FitPresentation {
  /** With `isComplement`, the event is the values outside `range`, and `range` has its count and probability. */
  nameRange(range: CountedRange, isComplement: boolean): NamedEvent;
  /** An event to show in place of the most significant range. */
  preferredEvent?: NamedEvent;
  /** What it means that the fine cells refuted, and no single range. */
  describeFineDeviation(): string;
  /** `deviation` is in percent of the claimed probability. */
  drawGroups(groups: (CellRange & { deviation: number })[]): { label: string; layers: Layer[] };
  impossibleAtMost?: number;
}

const PICTURE_GROUP_MASS = 1 / 16;

/** Names the range or its complement, whichever is less probable. */
function nameSmallerSide(range: CountedRange, analysis: FitAnalysis, presentation: FitPresentation): NamedEvent {
  const { start, end, count, probability } = range;
  if (probability <= 0.5) return presentation.nameRange(range, false);
  const cellCount = analysis.prefixCounts.length - 1;
  const rest = { count: analysis.trialCount - count, probability: 1 - probability };
  if (start === 0) return presentation.nameRange({ ...rest, start: end, end: cellCount }, false);
  if (end === cellCount) return presentation.nameRange({ ...rest, start: 0, end: start }, false);
  return presentation.nameRange({ ...rest, start, end }, true);
}

function drawDeviations<State>(
  { distribution }: FitConstraint<State>,
  { range, prefixCounts, trialCount }: FitAnalysis,
  presentation: FitPresentation,
): Picture {
  const pooled = poolCells(distribution.boundaries, PICTURE_GROUP_MASS);
  const ends = new Set([0, range.start, range.end, ...pooled.map(({ end }) => end)]);
  const cuts = [...ends].sort((a, b) => a - b);
  const groups = cuts.slice(1).map((end, index) => {
    const group = distribution.countRange({ start: cuts[index], end }, prefixCounts);
    return { ...group, deviation: 100 * (group.count / (trialCount * group.probability) - 1) };
  });
  const { label, layers } = presentation.drawGroups(groups);
  return {
    title: 'Observed against claimed frequency',
    x: { label },
    y: { label: 'observed − claimed, in % of claimed' },
    layers: [...layers, { mark: 'rule', y: 0, label: 'claimed' }],
  };
}

/** The most significant deviation of a refuted test, or else the certified event with the largest violation. */
export function measureFit<State>(
  test: TestOutcome<State>,
  constraint: FitConstraint<State>,
  analysis: FitAnalysis,
  presentation: FitPresentation,
): Measurement {
  const { decision, settings } = test;
  const { trialCount, range, isFineDecisive, furthest, events } = analysis;
  const isRefuted = decision === 'refuted';
  const preferredEvent = isRefuted ? presentation.preferredEvent : undefined;
  const event = preferredEvent ?? nameSmallerSide(isRefuted ? range : furthest, analysis, presentation);
  const { outcome, subject, count } = event;
  // This removes the rounding error of cumulative sums.
  const probability = Number(event.probability.toPrecision(12));
  const margin = getMargin(probability, settings.tolerance);
  const certified = { atMost: Math.min(1, probability + margin), atLeast: Math.max(0, probability - margin) };
  const measured: Estimate = {
    of: 'frequency',
    outcome,
    count,
    estimate: count / trialCount,
    interval: constraint.computeInterval(count, trialCount),
    allowed: { atMost: probability, atLeast: probability },
    certified: decision === 'passed' ? certified : undefined,
    impossibleAtMost: presentation.impossibleAtMost,
    picture: isRefuted ? drawDeviations(constraint, analysis, presentation) : undefined,
  };
  let cause = '';
  if (isRefuted && !constraint.excludesClaim(event, trialCount)) {
    cause = `${isFineDecisive ? presentation.describeFineDeviation() : 'several deviations add up'}; for example, `;
  }
  const measurement = describeEstimate(test, measured, (estimate, limits) => {
    return `${cause}${subject} frequency ${estimate}, claimed ${limits}`;
  });
  if (decision !== 'passed' || events.length <= 2) return measurement;
  const others = `; likewise ${events.length - 1} other ranges and cumulative sums`;
  return { ...measurement, certifiedSummary: `${measurement.certifiedSummary}${others}` };
}
