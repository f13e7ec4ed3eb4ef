import { computeExcess } from '../../claim/outcome.ts';
import type { Slack } from '../../claim/result.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { ROUNDING_NOISE } from '../../formula/compare.ts';
import { describeWorld } from '../../generators/world.ts';
import type { ConstrainedWorld } from './check-context.ts';
import type { WorldTestResult } from './test-world.ts';

type WorldSlack = Omit<Slack, 'world' | 'code'>;

export function estimateSlack(
  { hypothesis }: ConstrainedWorld,
  statistics: TrialStatistics,
  standardErrors = 0,
): WorldSlack | undefined {
  const estimate = hypothesis.estimateSlack?.(statistics, standardErrors);
  if (!estimate) return undefined;
  const { hasNoFactor, ...slack } = estimate;
  const { relation, measured, bound } = slack;
  if (hasNoFactor || Math.min(measured, bound) <= ROUNDING_NOISE) return slack;
  // A world that passed has a ratio below 1 only by sampling error, or within the tolerance.
  return { ...slack, factor: Math.max(1, relation === 'atMost' ? bound / measured : measured / bound) };
}

/** Tightest first. A world with a `factor` precedes one without, such as 0 ≤ 0. */
function compareTightness(a: WorldSlack, b: WorldSlack): number {
  return (a.factor ?? Number.MAX_VALUE) - (b.factor ?? Number.MAX_VALUE) || computeExcess(b) - computeExcess(a);
}

export function describeSlack(
  target: ConstrainedWorld & { statistics: TrialStatistics },
  standardErrors = 0,
): Slack | undefined {
  const slack = estimateSlack(target, target.statistics, standardErrors);
  return slack && { ...describeWorld(target.world), ...slack };
}

/** Selection makes a searched factor slightly too low, so that of fresh trials is preferred up to this ratio. */
const MAX_SELECTION_BIAS = 1.2;

/** `searched` comes from the search for the least slack. */
export function findTightestSlack(tests: readonly WorldTestResult[], searched?: Slack): Slack | undefined {
  const [tested] = tests.flatMap((test) => describeSlack(test) ?? []).sort(compareTightness);
  return MAX_SELECTION_BIAS * (searched?.factor ?? Infinity) < (tested?.factor ?? Infinity)
    ? searched
    : (tested ?? searched);
}
