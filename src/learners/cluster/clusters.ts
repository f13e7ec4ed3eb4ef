import { createValueError } from '../../common/errors.ts';
import { OccupiedCubes } from '../grid.ts';
import { readUnitPoints, type Sample, type WeightedPoints } from '../points.ts';
import { findCellComponents } from './components.ts';

/** Relative tolerance on γ², so that rounding cannot disconnect opposite corners of a cube. */
const RADIUS_TOLERANCE = 1e-12;

/** 'repaired' is s√n, the diameter of a cube. 'printed' is the paper's s/√n, under which clusters may share a cube. */
export type Radius = 'repaired' | 'printed';

export interface ClusterOptions {
  /** The side of a cube. */
  s: number;
  radius?: Radius;
}

export interface Clusters {
  /** Whether the property test passed: there are at least two clusters. */
  passed: boolean;
  /** Why the test failed. */
  reason?: string;
  k: number;
  /** The maximum distance between adjacent points of the graph. */
  gamma: number;
  points: WeightedPoints;
  cubes: OccupiedCubes;
  /** The graph component C_i of each point. They are numbered from 0 in order of first appearance. */
  componentOfPoint: Int32Array;
  /** The cluster that the feature map gives each occupied cube. A shared cube goes to the last of its components. */
  clusterOfCube: Int32Array;
}

export function clusterRadius(side: number, dimension: number, radius: Radius = 'repaired'): number {
  if (radius !== 'repaired' && radius !== 'printed')
    throw createValueError('radius', "'repaired' or 'printed'", radius);
  return radius === 'repaired' ? side * Math.sqrt(dimension) : side / Math.sqrt(dimension);
}

/** Algorithm 2 of McNamara, Ong and Williamson (2016): tests for cluster structure in [0, 1]^n, and learns it. */
export function findClusters(sample: Sample, options: ClusterOptions): Clusters {
  const points = readUnitPoints(sample);
  const cubes = new OccupiedCubes(points, options?.s);
  const gamma = clusterRadius(options.s, points.dimension, options.radius);
  const cells = options.radius === 'printed' ? new OccupiedCubes(points, options.s / points.dimension) : cubes;
  const { count: k, componentOfCell } = findCellComponents(points, cells, gamma * gamma * (1 + RADIUS_TOLERANCE));
  const componentOfPoint = mapThroughTable(cells.cubeOfPoint, componentOfCell);
  const clusterOfCube = cells === cubes ? componentOfCell : findLastComponents(cubes, componentOfPoint);
  const clusters = { passed: k >= 2, k, gamma, points, cubes, componentOfPoint, clusterOfCube };
  if (clusters.passed) return clusters;
  return {
    ...clusters,
    reason: `the sample is one cluster: steps of at most ${+gamma.toPrecision(4)} join all its points`,
  };
}

/** The regions X_i: for each cluster, the indices in `clusters.cubes` of the cubes that contain its points. */
export function regionsOf({ k, cubes, componentOfPoint }: Clusters): number[][] {
  const regions = Array.from({ length: k }, () => new Set<number>());
  for (let i = 0; i < componentOfPoint.length; i++) regions[componentOfPoint[i]].add(cubes.cubeOfPoint[i]);
  return regions.map((region) => [...region]);
}

/** The weight of the sample in each component. */
export function clusterWeights({ k, points, componentOfPoint }: Clusters): number[] {
  const weights = new Array<number>(k).fill(0);
  for (let i = 0; i < points.size; i++) weights[componentOfPoint[i]] += points.weights[i];
  return weights;
}

function mapThroughTable(keys: Int32Array, table: Int32Array): Int32Array {
  const values = new Int32Array(keys.length);
  for (let i = 0; i < keys.length; i++) values[i] = table[keys[i]];
  return values;
}

function findLastComponents({ count, cubeOfPoint }: OccupiedCubes, componentOfPoint: Int32Array): Int32Array {
  const last = new Int32Array(count);
  for (let i = 0; i < cubeOfPoint.length; i++)
    last[cubeOfPoint[i]] = Math.max(last[cubeOfPoint[i]], componentOfPoint[i]);
  return last;
}
