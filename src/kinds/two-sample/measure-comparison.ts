import type { Measurement, TestOutcome } from '../../claim/claim-kind.ts';
import { CONFIDENCE } from '../../claim/result.ts';
import { createNumberFormatter, formatCount, formatNumber } from '../../common/format.ts';
import { computeRateInterval } from '../../stats/confidence-sequences.ts';
import { computeRefutingLogWealth, type RatioLimit } from '../../stats/ratio-bets.ts';
import { describeEvent, getPartitionName } from './events.ts';
import { FEATURES } from './features.ts';
import { JOINT_SCORE } from './partitions.ts';
import { type ComparisonState, type DirectedEvent, getExcessScale, type RatioConstraint } from './ratio-constraint.ts';

export const SIDE_NAMES = ['baseline', 'candidate'] as const;

const BISECTION_STEPS = 30;

/** The largest ε that the event's bet excludes at `CONFIDENCE`, and at least the refuted one. */
function computeEpsilonLowerBound(directed: DirectedEvent, { ratio, excess }: RatioLimit): number {
  let [low, high] = [Math.log(ratio), Math.log(ratio + directed.first)];
  for (let step = 0; step < BISECTION_STEPS; step++) {
    const middle = (low + high) / 2;
    const logEValue = directed.logWeight + computeRefutingLogWealth(directed, { ratio: Math.exp(middle), excess });
    if (logEValue >= -Math.log(1 - CONFIDENCE)) low = middle;
    else high = middle;
  }
  return low;
}

function describeCertifiedEvents(events: readonly DirectedEvent[], tolerance: number): string {
  const names = events.map(({ partition }) =>
    partition.feature >= FEATURES.elements ? 'output[i]' : getPartitionName(partition),
  );
  return (
    `${formatCount(events.length / 2, 'event')} in both directions, at tolerance ${tolerance}: ` +
    `the learned cells and thresholds of ${[...new Set(names)].join(', ')}`
  );
}

/** The event that refuted, or else the certified event with the largest violation. */
export function measureComparison(constraint: RatioConstraint, test: TestOutcome<ComparisonState>): Measurement {
  const { decision, settings, statistics } = test;
  const analysis = constraint.getAnalysis(statistics);
  const directed = decision === 'refuted' ? analysis?.strongest : analysis?.furthest;
  if (!analysis || !directed) {
    const summary = `no event was learned in ${formatCount(statistics.trialCount, 'trial')}`;
    return { of: 'frequency', estimate: 0, interval: [0, 1], allowed: {}, summary };
  }
  const { partition, event, side, first, second, logWeight } = directed;
  const [firstTotal, secondTotal] = [analysis.sideCounts[side], analysis.sideCounts[1 - side]];
  const [estimate, otherEstimate] = [first / Math.max(1, firstTotal), second / Math.max(1, secondTotal)];
  const atMost = Math.min(1, constraint.limit.ratio * otherEstimate + constraint.limit.excess);
  const epsilonAtLeast = decision === 'refuted' ? computeEpsilonLowerBound(directed, constraint.limit) : undefined;
  const outcome = describeEvent(partition, event);
  const format = createNumberFormatter(estimate, otherEstimate);
  const parts = [
    `the event ${outcome} has probability ${format(estimate)} in the ${SIDE_NAMES[side]} (${formatNumber(first)} of ${formatNumber(firstTotal)}) ` +
      `and ${format(otherEstimate)} in the ${SIDE_NAMES[1 - side]} (${formatNumber(second)} of ${formatNumber(secondTotal)})`,
    epsilonAtLeast && `ε is at least ${formatNumber(epsilonAtLeast)}, with ${100 * CONFIDENCE}% confidence`,
    partition.feature === JOINT_SCORE && "the score sums the elements' learned log-likelihood ratios",
  ];
  const [baseline, candidate] = side === 0 ? [estimate, otherEstimate] : [otherEstimate, estimate];
  return {
    of: 'frequency',
    outcome,
    count: first,
    estimate,
    interval: computeRateInterval(first, firstTotal, (1 - CONFIDENCE) * Math.exp(logWeight)),
    allowed: { atMost },
    comparison: { baseline, candidate, epsilonAtLeast },
    summary: parts.filter(Boolean).join('; '),
    ...(decision === 'passed' && {
      certified: { atMost: Math.min(1, atMost + settings.tolerance * getExcessScale(directed)) },
      certifiedSummary: describeCertifiedEvents(analysis.certifiedEvents, settings.tolerance),
    }),
  };
}
