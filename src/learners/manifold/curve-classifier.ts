import { getPoint, type Point, readLabeledPoints, type Sample } from '../points.ts';
import type { Curve } from './feature-map.ts';
import { nearestNeighbour } from './nearest-neighbour.ts';

/** The paper's h^Z ∘ f: 1-nearest-neighbour by distance along the curve. It takes points of the input space. */
export function nearestAlongCurve(
  { feature }: Pick<Curve, 'feature'>,
  sample: Sample,
  labels: ArrayLike<number>,
): (point: Point) => 0 | 1 {
  const points = readLabeledPoints(sample, labels);
  const coordinates = points.weights.map((_, i) => feature(getPoint(points, i)));
  const classify = nearestNeighbour({ dimension: 1, coordinates, weights: points.weights }, points.labels);
  return (point) => classify([feature(point)]);
}
