import { type Clusters, clusterWeights, findClusters } from '../../cluster/index.ts';
import { getPoint, type PackedPoints } from '../../points.ts';
import { clampToUnit } from '../normalize.ts';
import { concatenateRows, countRows, getQuantile, mapCoordinates, selectRows } from '../split.ts';
import { type CodeOptions, checkCodedColumns, findDitheredClusters, listClusterRows } from './coded-columns.ts';
import { PointTree } from './point-tree.ts';
import { createSingletonSets, findRoot } from './spanning-tree.ts';
import { type Merge, SMALL_CLUSTER_FRACTION } from './stable-clusters.ts';

/** The points within `radius` of a centre. It depends on the held-out rows alone. */
export interface Cover {
  centres: PackedPoints;
  radius: number;
  /** Whether the held-out rows alone show clusters. */
  hasClusters: boolean;
}

export interface RegionOptions extends CodeOptions {
  /** Merges the nearest clusters until this many are left. */
  maxClusters?: number;
  /** The rows to cluster, which may lie outside [0, 1]^n. By default, they are the first of the held-out rows and the sample. */
  clusteredRows?: PackedPoints;
}

/** A point belongs to the cluster of its nearest centre within the cover's radius. The cover's centres come first. */
export interface Regions {
  centres: PackedPoints;
  clusterOfCentre: Int32Array;
  k: number;
  /** The cluster counts of the coarser stable clusterings, in descending order. */
  coarserCounts: number[];
  /** The fraction of the rows that the clustering left out. */
  unclusteredFraction: number;
}

/** The radius is this multiple of a high quantile of the distance between neighbours, in the sparsest cluster. */
const RADIUS_MULTIPLE = 2;
const RADIUS_QUANTILE = 0.95;
/** Above the diameter of the cubes within which `PointTree` merges points, so that a repeated row covers itself. */
const MIN_RADIUS = 1e-6;
const MIN_COVER_COMPONENT_ROWS = 3;

/** A row that is farther than this from the middle of a column's range is an outlier, and is not clustered. */
const MAX_OFFSET = 2;

/** A coarser clustering is stable if the next gap is this many times as wide as the last one that it closes. */
const MIN_GAP_RATIO = 1.5;

/** The rows to cluster. Above three dimensions a k-d tree prunes little, so the cost is quadratic in this number. */
export function computeMaxClusteredRows(dimension: number): number {
  return dimension <= 3 ? 20_000 : Math.round(3000 * Math.min(1, Math.sqrt(10 / dimension)));
}

/** Covers the held-out rows, except outliers, with balls that are large enough for the sparsest cluster. */
export function fitCover(heldOut: PackedPoints, { discreteColumns = [] }: RegionOptions): Cover {
  const { count, clusterOfRow } = findDitheredClusters(heldOut, discreteColumns);
  const tree = new PointTree(heldOut);
  const spacings = (count > 0 ? listClusterRows(clusterOfRow) : [[...clusterOfRow.keys()]]).map((rows) => {
    const distances = Float64Array.from(rows, (row) => tree.computeNeighbourDistance(tree.rankOfRow[row]));
    return getQuantile(distances.sort(), RADIUS_QUANTILE);
  });
  const radius = Math.max(MIN_RADIUS, RADIUS_MULTIPLE * Math.max(...spacings));
  const components = findComponents(heldOut, radius);
  const sizes = clusterWeights(components);
  const minSize = Math.max(MIN_COVER_COMPONENT_ROWS, SMALL_CLUSTER_FRACTION * clusterOfRow.length);
  const rows = [...clusterOfRow.keys()].filter((row) => sizes[components.componentOfPoint[row]] >= minSize);
  return { centres: rows.length > 0 ? selectRows(heldOut, rows) : heldOut, radius, hasClusters: count > 0 };
}

function findComponents(points: PackedPoints, radius: number): Clusters {
  return findClusters(points, { s: radius / Math.sqrt(points.dimension) });
}

/**
 * Clusters `allRows`, and extends the clusters to all of `cover`. The rows may include certifying rows: the bound needs
 * only that the regions contain the cover. A string is the reason that there are no clusters.
 */
export function fitRegions(cover: Cover, allRows: PackedPoints, options: RegionOptions): Regions | string {
  const { discreteColumns = [], maxClusters = Infinity } = options;
  const isNearRange = (row: number): boolean => getPoint(allRows, row).every((x) => Math.abs(x - 0.5) <= MAX_OFFSET);
  const rows = selectRows(allRows, [...Array(countRows(allRows)).keys()].filter(isNearRange));
  if (countRows(rows) === 0) return 'no row lies near the range';
  const unitRows = mapCoordinates(rows, (x) => 0.5 + (x - 0.5) / (2 * MAX_OFFSET));
  const { count, clusterOfRow, merges } = findDitheredClusters(unitRows, discreteColumns);
  const failure =
    count === 0
      ? 'no gap between groups of rows is too wide for chance'
      : checkCodedColumns(rows, clusterOfRow, options);
  if (failure) return failure;
  const memberRows = [...clusterOfRow.keys()].filter((row) => clusterOfRow[row] >= 0);
  const members = mapCoordinates(selectRows(rows, memberRows), clampToUnit);
  const centres = concatenateRows(cover.centres, members);
  const coverSize = countRows(cover.centres);

  const parents = createSingletonSets(count);
  for (const { first, second } of merges.slice(0, Math.max(0, count - maxClusters)))
    parents[findRoot(parents, first)] = findRoot(parents, second);
  // A part of the cover that no steps of the radius join to a cluster gets its own code: its label may differ.
  const { componentOfPoint } = findComponents(centres, cover.radius);
  const clusteredComponents = new Set(componentOfPoint.subarray(coverSize));
  const memberTree = new PointTree(members);
  const codes = componentOfPoint.map((component, centre) => {
    if (!clusteredComponents.has(component)) return count + component;
    const member = centre < coverSize ? memberTree.findNearestRow(getPoint(centres, centre)) : centre - coverSize;
    return findRoot(parents, clusterOfRow[memberRows[member]]);
  });

  const clusters = listClusterRows(codes).sort((a, b) => b.length - a.length);
  const clusterOfCentre = new Int32Array(codes.length);
  for (const [cluster, centreIndices] of clusters.entries())
    for (const centre of centreIndices) clusterOfCentre[centre] = cluster;
  const extraCount = clusters.length - Math.min(count, maxClusters);
  const coarserCounts = listStableCounts(merges)
    .filter((stableCount) => stableCount < maxClusters)
    .map((stableCount) => stableCount + extraCount);
  const unclusteredFraction = 1 - memberRows.length / clusterOfRow.length;
  return { centres, clusterOfCentre, k: clusters.length, coarserCounts, unclusteredFraction };
}

function listStableCounts(merges: readonly Merge[]): number[] {
  return merges.flatMap(({ distance }, i) =>
    i > 0 && distance >= MIN_GAP_RATIO * merges[i - 1].distance ? [merges.length + 1 - i] : [],
  );
}
