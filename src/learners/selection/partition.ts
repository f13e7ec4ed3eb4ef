import { getPoint, type PackedPoints, type Point } from '../points.ts';
import { countRows } from './split.ts';

/** Disjoint regions of [0, 1]^n, one for each cluster. */
export interface Partition {
  k: number;
  /** The cluster counts of the coarser stable clusterings, in descending order. */
  coarserCounts: readonly number[];
  /** The index of the region that contains `point`, or -1. */
  findCluster(point: Point): number;
}

export function createOneHotMap({ k, findCluster }: Partition): (point: Point) => number[] {
  return (point) => {
    const cluster = findCluster(point);
    return Array.from({ length: k }, (_, i) => Number(i === cluster));
  };
}

export function assignClusters({ findCluster }: Partition, points: PackedPoints): Int32Array {
  return new Int32Array(countRows(points)).map((_, row) => findCluster(getPoint(points, row)));
}

/** The fraction of `points` in each cluster. */
export function computeClusterFractions(partition: Partition, points: PackedPoints): number[] {
  const counts = new Array<number>(partition.k).fill(0);
  for (const cluster of assignClusters(partition, points)) if (cluster >= 0) counts[cluster]++;
  return counts.map((count) => count / countRows(points));
}
