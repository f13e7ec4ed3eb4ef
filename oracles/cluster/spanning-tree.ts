import { type Coordinates, computeDistance } from '../manifold/geometry.ts';

/** The edge lengths of a Euclidean minimum spanning tree in ascending order, by Prim's algorithm. */
export function listSpanningTreeLengths(points: readonly Coordinates[]): number[] {
  const remaining = points.map((point) => ({ point, distance: Infinity }));
  const lengths: number[] = [];
  for (let last = remaining.pop(); last && remaining.length > 0;) {
    let nearest = 0;
    for (const [i, other] of remaining.entries()) {
      other.distance = Math.min(other.distance, computeDistance(other.point, last.point));
      if (other.distance < remaining[nearest].distance) nearest = i;
    }
    [last] = remaining.splice(nearest, 1);
    lengths.push(last.distance);
  }
  return lengths.sort((a, b) => a - b);
}
