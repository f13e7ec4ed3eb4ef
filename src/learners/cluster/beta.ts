import { createValueError, InputError } from '../../common/errors.ts';
import { fitValidatedSample } from '../affine/fit.ts';
import type { LabeledPoints, WeightedPoints } from '../points.ts';
import { createEmptyBoxes, expandBox } from './cell-tree.ts';
import { type Clusters, regionsOf } from './clusters.ts';

export interface BetaOptions {
  /**
   * The points of a cluster: its graph component, or all points in its region (Supplement E.6). The two differ only
   * where clusters share a cube, whose points then have both labels.
   */
  labelBy?: 'component' | 'region';
}

export interface Beta {
  /**
   * The minimum, over pairs of clusters, of the fraction of the sample that the best affine classifier misclassifies.
   */
  beta: number;
  /** If false, `beta` is a certified lower bound on that fraction, which suffices for Lemma 9. */
  exact: boolean;
  /** The two clusters that gave `beta`. */
  pair: [number, number];
}

/** The β of Lemma 9. It stops at the first pair of clusters that can be separated. */
export function clusterBeta(clusters: Clusters, { labelBy = 'component' }: BetaOptions = {}): Beta {
  if (labelBy !== 'component' && labelBy !== 'region')
    throw createValueError('labelBy', "'component' or 'region'", labelBy);
  if (!clusters.passed) throw new InputError(`beta needs two clusters, but ${clusters.reason}`);
  const { points, k } = clusters;
  const members = labelBy === 'region' ? listRegionPoints(clusters) : groupPointIndices(clusters.componentOfPoint, k);
  return computeGroupBeta(points, members);
}

/** Beta for two or more groups of point indices. A point may be in no group. */
export function computeGroupBeta(points: WeightedPoints, members: number[][]): Beta {
  const k = members.length;
  const separatedPair = findAxisSeparatedPair(points, members);
  if (separatedPair) return { beta: 0, exact: true, pair: separatedPair };

  const clustersBySize = [...members.keys()].sort((i, j) => members[i].length - members[j].length);
  let [lowerBound, upperBound] = [Infinity, Infinity];
  let pair: [number, number] = [0, 1];
  for (let second = 1; second < k && lowerBound > 0; second++) {
    for (let first = 0; first < second && lowerBound > 0; first++) {
      const [i, j] = [clustersBySize[first], clustersBySize[second]];
      const fit = fitValidatedSample(buildLabeledPair(points, members[i], members[j]));
      upperBound = Math.min(upperBound, fit.errors);
      if (fit.errorsAtLeast < lowerBound) [lowerBound, pair] = [fit.errorsAtLeast, [Math.min(i, j), Math.max(i, j)]];
    }
  }
  return { beta: lowerBound / points.totalWeight, exact: upperBound === lowerBound, pair };
}

function groupPointIndices(groupOfPoint: Int32Array, count: number): number[][] {
  const groups = Array.from({ length: count }, (): number[] => []);
  for (let i = 0; i < groupOfPoint.length; i++) groups[groupOfPoint[i]].push(i);
  return groups;
}

function listRegionPoints(clusters: Clusters): number[][] {
  const pointsByCube = groupPointIndices(clusters.cubes.cubeOfPoint, clusters.cubes.count);
  return regionsOf(clusters).map((region) => region.flatMap((cube) => pointsByCube[cube]));
}

/** Fast path: finds two clusters whose bounding boxes are disjoint on some axis, in linear time. */
function findAxisSeparatedPair(
  { coordinates, dimension: n }: WeightedPoints,
  members: number[][],
): [number, number] | undefined {
  const boxes = createEmptyBoxes(members.length, n);
  for (const [cluster, ids] of members.entries())
    for (const id of ids) expandBox(boxes, cluster, coordinates, id * n, n);
  for (let axis = 0; axis < n; axis++) {
    const getMin = (cluster: number): number => boxes[2 * n * cluster + axis];
    const getMax = (cluster: number): number => boxes[2 * n * cluster + n + axis];
    let [endsFirst, startsLast] = [0, 0];
    for (let cluster = 1; cluster < members.length; cluster++) {
      if (getMax(cluster) < getMax(endsFirst)) endsFirst = cluster;
      if (getMin(cluster) > getMin(startsLast)) startsLast = cluster;
    }
    if (getMax(endsFirst) < getMin(startsLast))
      return [Math.min(endsFirst, startsLast), Math.max(endsFirst, startsLast)];
  }
  return undefined;
}

function buildLabeledPair(points: WeightedPoints, positiveIds: number[], negativeIds: number[]): LabeledPoints {
  const { dimension } = points;
  const ids = positiveIds.concat(negativeIds);
  const coordinates = new Float64Array(ids.length * dimension);
  const weights = new Float64Array(ids.length);
  let totalWeight = 0;
  for (let i = 0; i < ids.length; i++) {
    for (let axis = 0; axis < dimension; axis++)
      coordinates[i * dimension + axis] = points.coordinates[ids[i] * dimension + axis];
    weights[i] = points.weights[ids[i]];
    totalWeight += weights[i];
  }
  const labels = new Uint8Array(ids.length).fill(1, 0, positiveIds.length);
  return { dimension, size: ids.length, coordinates, weights, totalWeight, labels };
}
