import { findCell, listQuantileLevels } from '../../stats/cell-ranges.ts';
import { FEATURES, type Features, formatArray, type Scalar } from './features.ts';
import type { Sample } from './samples.ts';

/**
 * Sorts outputs into ordered cells by one feature: `cuts.length + 1` cells by `findCell`, and a last one for outputs
 * without a position.
 */
export interface Partition {
  /** An index of `FEATURES`, or `JOINT_SCORE`. */
  feature: number;
  cuts: number[];
  /** The position of an output is the index of its feature in this list. Without it, a number is its own position. */
  categories?: Scalar[];
  /** For the hashes of arrays: the arrays. */
  labels?: string[];
  /** What each cell adds to the joint score. */
  weights?: number[];
}

/** The sum of the elements' log-likelihood ratios. It shows differences that no single element has. */
export const JOINT_SCORE = -1;

/** For each partition, element `2 × cell + side` is a count. */
export type PartitionCounts = number[][];

const QUANTILE_LEVELS = listQuantileLevels(32, 16);
/** Added to both counts of a ratio, so that a few samples do not give an extreme one. */
const PSEUDOCOUNT = 2;

function estimateLogRatio(baselineCount: number, candidateCount: number): number {
  return Math.log((candidateCount + PSEUDOCOUNT) / (baselineCount + PSEUDOCOUNT));
}

function selectCuts(positions: readonly number[]): number[] {
  const sorted = Float64Array.from(positions).sort();
  return [...new Set([...QUANTILE_LEVELS, 1].map((level) => sorted[Math.ceil(level * sorted.length) - 1]))];
}

function learnNumericPartition(samples: readonly Sample[], feature: number): Partition[] {
  const positions = samples.map(({ features }) => features[feature]).filter((value) => typeof value === 'number');
  return feature === FEATURES.arrayHash || positions.length === 0 ? [] : [{ feature, cuts: selectCuts(positions) }];
}

/** Orders the values that repeat by their likelihood ratio, so that the best union of them is a range of cells. */
function learnCategoricalPartition(samples: readonly Sample[], feature: number): Partition[] {
  const isWholeOutput = feature <= FEATURES.arrayHash;
  const entries = new Map<Scalar, { counts: number[]; features: Features }>();
  for (const { side, features } of samples) {
    const value = features[feature] ?? null;
    if (value === null || (typeof value === 'number' && !isWholeOutput)) continue;
    entries.getOrInsertComputed(value, () => ({ counts: [0, 0], features })).counts[side]++;
  }
  const repeated = [...entries]
    .filter(([, { counts }]) => counts[0] + counts[1] > 1)
    .map(([value, { counts, features }]) => ({
      value,
      counts,
      features,
      logRatio: estimateLogRatio(counts[0], counts[1]),
    }))
    .sort((a, b) => a.logRatio - b.logRatio);
  if (repeated.length === 0) return [];
  const cuts = selectCuts(repeated.flatMap(({ counts }, index) => new Array(counts[0] + counts[1]).fill(index)));
  const labels = feature === FEATURES.arrayHash ? repeated.map(({ features }) => formatArray(features)) : undefined;
  // No position lies above the last category, so that cut would only add an empty cell.
  return [{ feature, cuts: cuts.slice(0, -1), categories: repeated.map(({ value }) => value), labels }];
}

const positionMaps = new WeakMap<Scalar[], Map<unknown, number>>();

function indexCategories(categories: Scalar[]): Map<unknown, number> {
  return new Map(categories.map((category, index) => [category, index]));
}

/** `addSample` adds a sample to `counts`, and returns its joint score. */
export function createSampleCounter(partitions: readonly Partition[]): {
  counts: PartitionCounts;
  addSample(sample: Sample): number;
} {
  const counts = partitions.map(({ cuts }) => new Array<number>(2 * (cuts.length + 2)).fill(0));
  const maps = partitions.map(
    ({ categories }) => categories && positionMaps.getOrInsertComputed(categories, indexCategories),
  );
  const addSample = ({ side, features }: Sample): number => {
    let score = 0;
    for (let index = 0; index < partitions.length; index++) {
      const { feature, cuts, weights } = partitions[index];
      const value = feature === JOINT_SCORE ? score : features[feature];
      const map = maps[index];
      const position = map ? map.get(value) : value;
      const cell = typeof position === 'number' ? findCell(cuts, position) : cuts.length + 1;
      counts[index][2 * cell + side]++;
      if (weights) score += weights[cell];
    }
    return score;
  };
  return { counts, addSample };
}

export function countSamples(partitions: readonly Partition[], samples: readonly Sample[]): PartitionCounts {
  const { counts, addSample } = createSampleCounter(partitions);
  for (const sample of samples) addSample(sample);
  return counts;
}

/** The partition by `JOINT_SCORE`, if there is one, comes after the partitions that it sums. */
export function learnPartitions(samples: readonly Sample[]): Partition[] {
  const featureCount = samples.reduce((max, { features }) => Math.max(max, features.length), 0);
  const partitions = Array.from({ length: featureCount }).flatMap((_, feature) => [
    ...learnCategoricalPartition(samples, feature),
    ...learnNumericPartition(samples, feature),
  ]);
  const elementPartitions = partitions.filter(({ feature }) => feature >= FEATURES.elements);
  if (elementPartitions.length < 2) return partitions;
  countSamples(elementPartitions, samples).forEach((counts, index) => {
    elementPartitions[index].weights = Array.from({ length: counts.length / 2 }, (_, cell) =>
      estimateLogRatio(counts[2 * cell], counts[2 * cell + 1]),
    );
  });
  const scores = samples.map(createSampleCounter(elementPartitions).addSample);
  return [...partitions, { feature: JOINT_SCORE, cuts: selectCuts(scores) }];
}
