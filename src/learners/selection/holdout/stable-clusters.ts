import type { PackedPoints } from '../../points.ts';
import { areSeparated, type Side } from './gap-test.ts';
import { PointTree } from './point-tree.ts';
import { buildSpanningTree, createSingletonSets, findRoot } from './spanning-tree.ts';

/** A cluster has at least this fraction and this number of the rows. Smaller groups are outliers. */
export const MIN_CLUSTER_FRACTION = 0.01;
const MIN_CLUSTER_ROWS = 6;

/** In a subsample, a group with less than this fraction of the rows is unlikely to be such a cluster. */
export const SMALL_CLUSTER_FRACTION = MIN_CLUSTER_FRACTION / 2;

/** With more rows in no cluster, the clusters do not describe the sample. */
const MAX_UNCLUSTERED_FRACTION = 0.2;

/** A step of single linkage that joins two groups of stable clusters. Each group is named by one of its clusters. */
export interface Merge {
  first: number;
  second: number;
  distance: number;
}

export interface StableClusters {
  /** 0, or at least 2. */
  count: number;
  /** The cluster of each row, or -1. */
  clusterOfRow: Int32Array;
  /** In ascending order of distance. */
  merges: Merge[];
}

/**
 * The finest clusters of the single-linkage hierarchy whose gaps are too wide for chance. Each gap is judged at the
 * scale of its own clusters, so dense and sparse clusters can coexist.
 */
export function findStableClusters(points: PackedPoints): StableClusters {
  const tree = new PointTree(points);
  const minSize = Math.max(MIN_CLUSTER_ROWS, MIN_CLUSTER_FRACTION * tree.size);
  const parents = createSingletonSets(tree.size);
  const components = Array.from(parents, (rank): Side => ({ ranks: [rank], cluster: -1 }));
  const clusterOfRank = new Int32Array(tree.size).fill(-1);
  const merges: Merge[] = [];
  let count = 0;
  for (const { from, to, length } of buildSpanningTree(tree)) {
    const roots = [findRoot(parents, from), findRoot(parents, to)];
    if (components[roots[0]].ranks.length > components[roots[1]].ranks.length) roots.reverse();
    const [smaller, larger] = [components[roots[0]], components[roots[1]]];
    if (smaller.ranks.length >= minSize && areSeparated(tree, [smaller, larger], length)) {
      for (const component of [smaller, larger].filter(({ cluster }) => cluster < 0)) {
        component.cluster = count++;
        for (const rank of component.ranks) clusterOfRank[rank] = component.cluster;
      }
      merges.push({ first: smaller.cluster, second: larger.cluster, distance: length });
    }
    parents[roots[0]] = roots[1];
    for (const rank of smaller.ranks.splice(0)) larger.ranks.push(rank);
    larger.cluster = Math.max(smaller.cluster, larger.cluster);
  }
  const clusterOfRow = tree.rankOfRow.map((rank) => clusterOfRank[rank]);
  if (clusterOfRank.filter((cluster) => cluster < 0).length > MAX_UNCLUSTERED_FRACTION * tree.size)
    return { count: 0, clusterOfRow: clusterOfRow.fill(-1), merges: [] };
  return { count, clusterOfRow, merges };
}
