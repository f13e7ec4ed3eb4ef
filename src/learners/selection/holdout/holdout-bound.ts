import { compileBound } from '../../bounds/named-bounds.ts';
import { OccupiedCubes } from '../../grid.ts';
import {
  getPoint,
  type PackedPoints,
  type Point,
  readUnitPoints,
  type Sample,
  type WeightedPoints,
} from '../../points.ts';
import type { Bound } from '../algorithm-1.ts';
import type { Structure } from '../dictionary.ts';
import { formatBound } from '../format.ts';
import { createOneHotMap, type Partition } from '../partition.ts';
import { concatenateRows, countRows, sliceRows } from '../split.ts';
import { PointTree } from './point-tree.ts';
import {
  type Cover,
  computeMaxClusteredRows,
  fitCover,
  fitRegions,
  type RegionOptions,
  type Regions,
} from './regions.ts';

/** More rows give a larger cover, but about this fraction stays outside it, because its radius shrinks too. */
const PERSISTENT_OUTSIDE_FRACTION = 0.02;

/** More centres would cost time, and cover little more. */
const MAX_COVER_ROWS = 3000;

const computeRisk = compileBound('holdout-risk');

/**
 * The holdout bound for clusters, for points in [0, 1]^n. The rows of `heldOut` must be independent of the sample that
 * is tested.
 */
export function createHoldoutBound(heldOut: Sample, options: RegionOptions = {}): Bound<Structure> & { cover: Cover } {
  const points = readUnitPoints(heldOut);
  const maxRowCount = computeMaxClusteredRows(points.dimension);
  const fitRows = sliceRows(points, 0, Math.min(MAX_COVER_ROWS, Math.ceil(maxRowCount / 2)));
  const cover = fitCover(fitRows, options);
  const appendSample = (sample: PackedPoints): PackedPoints =>
    concatenateRows(fitRows, sliceRows(sample, 0, maxRowCount - countRows(fitRows)));
  return {
    ...createCoverBound(cover, (sample) => fitRegions(cover, options.clusteredRows ?? appendSample(sample), options)),
    cover,
  };
}

/** The bound holds for any `findRegions` whose centres start with those of `cover`, however it uses the sample. */
export function createCoverBound(
  { centres, radius }: Pick<Cover, 'centres' | 'radius'>,
  findRegions: (sample: WeightedPoints) => Regions | string,
): Bound<Structure> {
  const coverTree = new PointTree(centres);
  // Fast path: a cube whose diameter is below the radius is covered if it contains a centre.
  const coveredCubes = new OccupiedCubes(readUnitPoints(centres), radius / Math.sqrt(centres.dimension + 0.01));
  const isCovered = (point: Point): boolean =>
    coveredCubes.findCubeContaining(point) >= 0 || coverTree.hasPointsWithin(point, radius, 1);
  return {
    featureLearner: 'cluster',
    hypothesisLearner: 'linear',
    test(sample) {
      if (sample.dimension !== centres.dimension)
        return { outcome: 'failed', reason: `the held-out rows have ${centres.dimension} columns` };
      const regions = findRegions(sample);
      if (typeof regions === 'string') return { outcome: 'failed', reason: regions };
      let outside = 0;
      for (let row = 0; row < sample.size; row++) if (!isCovered(getPoint(sample, row))) outside += sample.weights[row];
      const partition = createPartition(regions, radius);
      const parameters = { k: regions.k, outside };
      const persistentFraction = Math.min(
        outside / sample.totalWeight,
        Math.max(PERSISTENT_OUTSIDE_FRACTION, regions.unclusteredFraction),
      );
      // At the actual m_u this is `outside`. At a larger one it is an estimate.
      const projectOutside = (m_u: number): number =>
        m_u > sample.totalWeight ? Math.max(outside, Math.ceil(persistentFraction * m_u)) : outside;
      return {
        outcome: 'passed',
        structure: { learner: 'cluster', formula: 'holdout-risk', parameters, partition },
        risk: (sizes) => computeRisk({ ...parameters, ...sizes, outside: projectOutside(sizes.m_u) }),
        features: createOneHotMap(partition),
        assumptions: [
          `Each of the ${regions.k} clusters has one label, without exception. A point belongs to the cluster of the ` +
            `nearest clustered row, if that row is within ${formatBound(radius, 'up')}.`,
        ],
      };
    },
  };
}

function createPartition({ centres, clusterOfCentre, k, coarserCounts }: Regions, radius: number): Partition {
  const tree = new PointTree(centres);
  return { k, coarserCounts, findCluster: (point) => clusterOfCentre[tree.findNearestRow(point, radius)] ?? -1 };
}
