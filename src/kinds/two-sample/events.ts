import { createNumberFormatter, formatNumber } from '../../common/format.ts';
import { listRanges, type WeightedRange } from '../../stats/cell-ranges.ts';
import { formatScalar, getFeatureName } from './features.ts';
import { JOINT_SCORE, type Partition } from './partitions.ts';

/** A set of outputs. A complement is taken among the outputs that have a position in the partition. */
export interface CellEvent extends WeightedRange {
  isComplement: boolean;
  /** Whether a pass certifies it. Every event can refute. */
  isCertified: boolean;
}

/** The share of the union bound for each of: the outputs with a position, and those without. */
const PRESENCE_WEIGHT = 0.05;

function buildEvents(cellCount: number): CellEvent[] {
  const presence = { isComplement: false, isCertified: true, logWeight: Math.log(PRESENCE_WEIGHT) };
  const rangeEvents = listRanges(cellCount).flatMap(({ start, end, logWeight }) =>
    [false, true].map((isComplement) => ({
      start,
      end,
      isComplement,
      isCertified: start === 0 || (end - start === 1 && !isComplement),
      logWeight: logWeight + Math.log(0.5 - PRESENCE_WEIGHT),
    })),
  );
  return [
    ...rangeEvents,
    { start: 0, end: cellCount, ...presence },
    { start: cellCount, end: cellCount + 1, ...presence },
  ];
}

const eventsByCellCount = new Map<number, CellEvent[]>();

/** Their weights sum to at most 1. */
export function listEvents({ cuts }: Partition): readonly CellEvent[] {
  return eventsByCellCount.getOrInsertComputed(cuts.length + 1, buildEvents);
}

export function getPartitionName({ feature }: Partition): string {
  return feature === JOINT_SCORE ? 'score(output)' : getFeatureName(feature);
}

const MAX_LISTED_CATEGORIES = 7;

function describeCategories(partition: Partition, { start, end, isComplement }: CellEvent): string {
  const { cuts, categories = [], labels = categories.map(formatScalar) } = partition;
  const name = getPartitionName(partition);
  if (start > cuts.length)
    return `${name} is none of the ${formatNumber(labels.length)} values that repeated in the pilot`;
  const [first, last] = [(cuts[start - 1] ?? -1) + 1, cuts[end - 1] ?? Infinity];
  const members = labels.filter((_, index) => (index >= first && index <= last) !== isComplement);
  members.sort(new Intl.Collator('en', { numeric: true }).compare);
  if (members.length === 1) return `${name} = ${members[0]}`;
  const omittedCount = members.length - MAX_LISTED_CATEGORIES;
  const omitted = omittedCount > 0 ? ` and ${formatNumber(omittedCount)} more` : '';
  return `${name} ∈ {${members.slice(0, MAX_LISTED_CATEGORIES).join(', ')}${omitted}}`;
}

export function describeEvent(partition: Partition, event: CellEvent): string {
  if (partition.categories) return describeCategories(partition, event);
  const { cuts } = partition;
  const { start, end, isComplement } = event;
  const name = getPartitionName(partition);
  if (start > cuts.length) return `${name} is not a number`;
  if (end > cuts.length) return `${name} is a number`;
  const [low, high] = [cuts[start - 1], cuts[end - 1]].map(
    (cut) => cut !== undefined && createNumberFormatter(...cuts)(cut),
  );
  if (!low) return `${name} ${isComplement ? '>' : '≤'} ${high}`;
  return isComplement ? `${name} ≤ ${low} or > ${high}` : `${low} < ${name} ≤ ${high}`;
}
