import type { Coordinates } from './geometry.ts';

/**
 * 1-nearest-neighbour by linear scan. Among equidistant points, returns the label of greater weight, or 0 if the
 * weights are equal.
 */
export function classifyByLinearScan(
  points: Coordinates[],
  weights: number[],
  labels: number[],
  query: Coordinates,
): number {
  const squaredDistances = points.map((x, i) =>
    weights[i] > 0 ? x.reduce((sum, value, axis) => sum + (value - query[axis]) ** 2, 0) : Infinity,
  );
  const minSquaredDistance = Math.min(...squaredDistances);
  const votes = [0, 0];
  for (const i of points.keys()) if (squaredDistances[i] === minSquaredDistance) votes[labels[i]] += weights[i];
  return votes[1] > votes[0] ? 1 : 0;
}
