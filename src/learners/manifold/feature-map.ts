import type { OccupiedCubes } from '../grid.ts';
import { type Point, requirePoint } from '../points.ts';

/** The polyline through the centres of the occupied cubes that Algorithm 3 returns, with its feature map. */
export interface Curve {
  readonly centres: readonly number[][];
  /** The distance along the curve from the first centre to each centre. */
  readonly arcLengths: readonly number[];
  readonly length: number;
  /** The minimum sample weight of an occupied cube, from which `densityThreshold` computes r. */
  readonly leastWeight: number;
  /** The feature of every point outside the cubes: negative, and farther from the curve than the curve is long. */
  readonly offCurve: number;
  /** The feature map f: the arc length to the centre of the point's cube, or `offCurve`. */
  feature(point: Point): number;
}

/** The paper requires only f(x) ≪ -γ. Any curve that fits in memory is far shorter than this many cube sides. */
const OFF_CURVE_SIDES = -1e15;

export function buildCurve(cubes: OccupiedCubes, path: readonly number[]): Curve {
  const { dimension, positions, side } = cubes;
  const offCurve = OFF_CURVE_SIDES * side;
  const featureOfCube = new Float64Array(cubes.count);
  // Counting the steps of each length prevents rounding errors from accumulating along the curve.
  const stepCountByAxisCount = new Array<number>(dimension + 1).fill(0);
  for (let step = 1; step < path.length; step++) {
    let axisCount = 0;
    for (let axis = 0; axis < dimension; axis++) {
      axisCount += Math.abs(positions[path[step] * dimension + axis] - positions[path[step - 1] * dimension + axis]);
    }
    stepCountByAxisCount[axisCount]++;
    featureOfCube[path[step]] =
      side * stepCountByAxisCount.reduce((sum, stepCount, k) => sum + stepCount * Math.sqrt(k), 0);
  }
  const arcLengths = path.map((cube) => featureOfCube[cube]);
  return {
    centres: path.map((cube) => cubes.getCentre(cube)),
    arcLengths,
    length: arcLengths[path.length - 1],
    leastWeight: cubes.weights.reduce((minWeight, weight) => Math.min(minWeight, weight)),
    offCurve,
    feature(point) {
      requirePoint(point, dimension);
      const cube = cubes.findCubeContaining(point);
      return cube < 0 ? offCurve : featureOfCube[cube];
    },
  };
}
