import { formatNumber } from '../../common/format.ts';
import { type Clusters, clusterWeights } from '../cluster/index.ts';
import type { Bound } from './algorithm-1.ts';
import { addPrecondition } from './candidate-bounds.ts';
import { clusterBound, type Structure } from './dictionary.ts';
import { formatFraction } from './format.ts';
import { type CodeOptions, checkCodedColumns } from './holdout/coded-columns.ts';
import { computeMaxClusteredRows } from './holdout/regions.ts';
import { MIN_CLUSTER_FRACTION } from './holdout/stable-clusters.ts';

const MIN_CLUSTER_ROWS = 8;

/** For n = 1, n = 2 and n ≥ 3. One empty cube disconnects a line, but higher dimensions need many empty cubes. */
const MIN_ROWS_PER_CUBE = [12, 4, 2];

/** Whether each cluster is large and dense, which excludes outliers and random fragments of a low-density tail. */
function markDenseClusters(clusters: Clusters): boolean[] {
  const { totalWeight, dimension } = clusters.points;
  const cubeCounts = new Array<number>(clusters.k).fill(0);
  for (const cluster of clusters.clusterOfCube) cubeCounts[cluster]++;
  const minSize = Math.max(MIN_CLUSTER_ROWS, MIN_CLUSTER_FRACTION * totalWeight);
  const minRowsPerCube = MIN_ROWS_PER_CUBE[Math.min(3, dimension) - 1];
  return clusterWeights(clusters).map((size, i) => size >= Math.max(minSize, minRowsPerCube * cubeCounts[i]));
}

/** The paper's cluster bound, with the precondition of two dense clusters, and of none that a column's codes make. */
export function createDenseClusterBound(s: number, options: CodeOptions): Bound<Structure> {
  return addPrecondition(clusterBound({ s }), (structure) => {
    if (structure.learner !== 'cluster' || !structure.clusters) return undefined;
    const { points, componentOfPoint, gamma } = structure.clusters;
    const isDense = markDenseClusters(structure.clusters);
    if (isDense.filter(Boolean).length < 2)
      return `steps of ${formatNumber(gamma)} leave fewer than 2 dense clusters with ${formatFraction(MIN_CLUSTER_FRACTION)} of the rows each`;
    const clusterOfRow = componentOfPoint
      .subarray(0, computeMaxClusteredRows(points.dimension))
      .map((cluster) => (isDense[cluster] ? cluster : -1));
    return checkCodedColumns(points, clusterOfRow, options);
  });
}
