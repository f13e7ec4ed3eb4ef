import type { Rng } from '../../random/rng.ts';
import type { PackedPoints } from '../points.ts';

/** A third of a small sample and a fifth of a large one. More than 50,000 rows would not change the chosen grid. */
export function computeHoldoutSize(rowCount: number): number {
  return Math.ceil(Math.min(rowCount / 3, Math.max(500, rowCount / 5), 50_000));
}

/** Fisher-Yates shuffle of a copy. The input can be sorted; any contiguous slice of the result is a random sample. */
export function shuffleRows({ dimension, coordinates: original }: PackedPoints, rng: Rng): PackedPoints {
  const coordinates = original.slice();
  for (let row = coordinates.length / dimension - 1; row > 0; row--) {
    const other = rng.int(0, row);
    for (let axis = 0; axis < dimension; axis++) {
      const value = coordinates[row * dimension + axis];
      coordinates[row * dimension + axis] = coordinates[other * dimension + axis];
      coordinates[other * dimension + axis] = value;
    }
  }
  return { dimension, coordinates };
}

/** A view of the rows with indices in [start, end). */
export function sliceRows({ dimension, coordinates }: PackedPoints, start: number, end = Infinity): PackedPoints {
  return { dimension, coordinates: coordinates.subarray(start * dimension, end * dimension) };
}

/** A copy of the rows with the given indices. */
export function selectRows({ dimension, coordinates: source }: PackedPoints, rows: ArrayLike<number>): PackedPoints {
  const coordinates = new Float64Array(rows.length * dimension);
  for (let i = 0; i < rows.length; i++)
    for (let axis = 0; axis < dimension; axis++) coordinates[i * dimension + axis] = source[rows[i] * dimension + axis];
  return { dimension, coordinates };
}

export function concatenateRows(first: PackedPoints, second: PackedPoints): PackedPoints {
  const coordinates = new Float64Array(first.coordinates.length + second.coordinates.length);
  coordinates.set(first.coordinates);
  coordinates.set(second.coordinates, first.coordinates.length);
  return { dimension: first.dimension, coordinates };
}

export function mapCoordinates(
  { dimension, coordinates }: PackedPoints,
  transform: (value: number, axis: number) => number,
): PackedPoints {
  return { dimension, coordinates: coordinates.map((value, i) => transform(value, i % dimension)) };
}

export function countRows({ dimension, coordinates }: PackedPoints): number {
  return coordinates.length / dimension;
}

/** The values of one column, in ascending order. */
export function sortColumn(points: PackedPoints, axis: number): Float64Array {
  const values = new Float64Array(countRows(points));
  for (let row = 0; row < values.length; row++) values[row] = points.coordinates[row * points.dimension + axis];
  return values.sort();
}

export function getQuantile(sortedValues: ArrayLike<number>, fraction: number): number {
  return sortedValues[Math.round(fraction * (sortedValues.length - 1))];
}
