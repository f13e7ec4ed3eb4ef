import { type Point, requirePoint } from '../points.ts';
import { type Clusters, findClusters } from './clusters.ts';

/** The cluster whose region contains `point`, or -1 if there is none. */
export function clusterOf({ cubes, clusterOfCube }: Clusters, point: Point): number {
  requirePoint(point, cubes.dimension);
  const cube = cubes.findCubeContaining(point);
  return cube < 0 ? -1 : clusterOfCube[cube];
}

/** The feature map f: the one-hot code of a point's cluster, and k zeros outside every cluster. */
export function oneHotMap(clusters: Clusters): (point: Point) => number[] {
  return (point) => {
    const cluster = clusterOf(clusters, point);
    return Array.from({ length: clusters.k }, (_, i) => (i === cluster ? 1 : 0));
  };
}

/**
 * The kernel of Supplement E.1: 1 if a path through the sample with edges of at most s√n connects the points' cubes. It
 * equals the inner product of the one-hot codes under the 'repaired' radius, but not under the 'printed' one.
 */
export function clusterKernel(clusters: Clusters): (a: Point, b: Point) => 0 | 1 {
  const repairedClusters = findClusters(clusters.points, { s: clusters.cubes.side, radius: 'repaired' });
  return (a, b) => {
    const cluster = clusterOf(repairedClusters, a);
    return cluster === clusterOf(repairedClusters, b) && cluster >= 0 ? 1 : 0;
  };
}
