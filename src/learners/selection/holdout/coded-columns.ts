import { createRng } from '../../../random/rng.ts';
import type { PackedPoints } from '../../points.ts';
import { getQuantile, mapCoordinates, selectRows, sortColumn } from '../split.ts';
import { PointTree } from './point-tree.ts';
import { findStableClusters, type StableClusters } from './stable-clusters.ts';

/** A column with at most this many distinct values contains codes, such as labels, ratings or months. */
const MAX_CODE_COUNT = 12;
const MIN_ROWS_PER_CODE = 3;

/** The fraction of a cluster's rows, in each tail of a column, that may be outliers. */
const TAIL_FRACTION = 0.05;

/** A column whose codes, or whose missing-value marker, separate clusters. */
export interface CodedColumn {
  axis: number;
  /** One of the codes. */
  value: number;
}

export interface CodeOptions {
  /** The 0-based columns whose repeated values may make clusters. By default, no column's may. */
  discreteColumns?: readonly number[];
  /** Receives each column whose repeated values make clusters. */
  onCodedColumn?(column: CodedColumn): void;
}

/** The reason to reject clusters that a column's repeated values make, or undefined to accept them. */
export function checkCodedColumns(
  points: PackedPoints,
  clusterOfRow: Int32Array,
  { discreteColumns = [], onCodedColumn }: CodeOptions,
): string | undefined {
  const columns = findCodedColumns(points, listClusterRows(clusterOfRow));
  for (const column of columns) onCodedColumn?.(column);
  return columns.every(({ axis }) => discreteColumns.includes(axis))
    ? undefined
    : "one column's repeated values make clusters";
}

export function hasFewValues(values: Float64Array): boolean {
  const distinct = new Set<number>();
  const maxCount = Math.min(MAX_CODE_COUNT, values.length / MIN_ROWS_PER_CODE);
  return values.every((value) => distinct.add(value).size <= maxCount);
}

/** Groups the row indices by cluster, and omits the rows of cluster -1. */
export function listClusterRows(clusterOfRow: Int32Array): number[][] {
  const rowsByCluster = Map.groupBy(clusterOfRow.keys(), (row) => clusterOfRow[row]);
  rowsByCluster.delete(-1);
  return [...rowsByCluster.values()];
}

/**
 * The columns that separate a cluster from another although the cluster is constant in them, or has few values in them
 * and no other column separates the two.
 */
function findCodedColumns(points: PackedPoints, clusters: readonly number[][]): CodedColumn[] {
  const axes = Array.from({ length: points.dimension }, (_, axis) => axis);
  const summaries = clusters.map((rows) => {
    const clusterPoints = selectRows(points, rows);
    return axes.map((axis) => {
      const values = sortColumn(clusterPoints, axis);
      const [low, high] = [getQuantile(values, TAIL_FRACTION), getQuantile(values, 1 - TAIL_FRACTION)];
      return { low, high, isDiscrete: hasFewValues(values) };
    });
  });
  const columns = new Map<number, CodedColumn>();
  for (const summary of summaries) {
    for (const other of summaries) {
      const separatingAxes = axes.filter((i) => summary[i].high < other[i].low || other[i].high < summary[i].low);
      for (const axis of separatingAxes) {
        const { low, high, isDiscrete } = summary[axis];
        if (low === high || (isDiscrete && separatingAxes.length === 1))
          columns.getOrInsert(axis, { axis, value: low });
      }
    }
  }
  return [...columns.values()];
}

/** The stable clusters, without those that rounding makes. The few values of `discreteAxes` may make clusters. */
export function findDitheredClusters(points: PackedPoints, discreteAxes: readonly number[]): StableClusters {
  // Duplicate rows are removed first, because dithering would turn each set of them into a dense cluster.
  const distinct = new PointTree(points);
  const clusters = findStableClusters(ditherColumns(distinct, discreteAxes));
  return { ...clusters, clusterOfRow: distinct.rankOfRow.map((rank) => clusters.clusterOfRow[rank]) };
}

/** Adds noise as wide as each column's resolution, so that the steps between rounded values are not gaps. */
function ditherColumns(points: PackedPoints, discreteAxes: readonly number[]): PackedPoints {
  const { dimension } = points;
  const resolutions = Array.from({ length: dimension }, (_, axis) => {
    const values = sortColumn(points, axis);
    if (discreteAxes.includes(axis) && hasFewValues(values)) return 0;
    const steps = values.map((value, i) => (i > 0 ? value - values[i - 1] : 0)).filter((step) => step > 0);
    return steps.length > 0 ? getQuantile(steps.sort(), 0.5) : 0;
  });
  const rng = createRng('dither');
  return mapCoordinates(points, (value, axis) => (value + rng() * resolutions[axis]) / (1 + resolutions[axis]));
}
