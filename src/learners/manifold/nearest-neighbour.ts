import { type Point, readLabeledPoints, requirePoint, type Sample } from '../points.ts';
import { BucketIndex } from './bucket-index.ts';
import { KdTree } from './kd-tree.ts';

/**
 * 1-nearest-neighbour by Euclidean distance, in any dimension. Among equidistant points, the label with the greater
 * total weight is returned, or 0 if the weights are equal, so the result is independent of the sample's order.
 */
export function nearestNeighbour(sample: Sample, labels: ArrayLike<number>): (point: Point) => 0 | 1 {
  const points = readLabeledPoints(sample, labels);
  const { dimension } = points;
  const index = dimension === 1 ? new BucketIndex(points) : new KdTree(points);
  return (point) => {
    requirePoint(point, dimension);
    return Number(index.sumNearestVotes(point) > 0) as 0 | 1;
  };
}
