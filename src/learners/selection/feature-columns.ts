import type { Point } from '../points.ts';
import { normalizePoint } from './normalize.ts';
import type { Recommendation } from './recommend.ts';

export interface FeatureColumns {
  names: string[];
  /** What the columns mean. */
  legend: string;
  computeValues(point: Point): number[];
}

/** With more clusters, one-hot columns would dominate the file size; the `cluster` column has the same information. */
const MAX_ONE_HOT_COLUMNS = 100;

export function createFeatureColumns({ chosen: { structure }, features, selection }: Recommendation): FeatureColumns {
  if (structure.learner === 'identity') {
    return { names: [], legend: 'the raw inputs are the features, so no column was added', computeValues: () => [] };
  }
  if (structure.learner === 'manifold') {
    return {
      names: ['arc_length'],
      legend: 'arc_length is hugely negative for a point off the curve',
      computeValues: features,
    };
  }
  const { k, findCluster } = structure.partition;
  const isWide = k > MAX_ONE_HOT_COLUMNS;
  const encodedClusters = Array.from({ length: isWide ? 0 : k }, (_, i) => i + 1);
  const trainingHint = isWide ? 'turn it into a one-hot code to train' : `train on cluster_1 to cluster_${k}`;
  return {
    names: ['cluster', ...encodedClusters.map((number) => `cluster_${number}`)],
    legend: `cluster is 0 for a point in none; ${trainingHint}`,
    computeValues(point) {
      const clusterNumber = findCluster(normalizePoint(point, selection.ranges)) + 1;
      return [clusterNumber, ...encodedClusters.map((number) => Number(number === clusterNumber))];
    },
  };
}
