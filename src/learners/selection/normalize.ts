import { createValueError } from '../../common/errors.ts';
import type { PackedPoints, Point } from '../points.ts';
import { mapCoordinates, sortColumn } from './split.ts';

export type Range = readonly [low: number, high: number];

/** The fraction of rows in each tail of a column that can be outliers. It is below `MIN_CLUSTER_FRACTION`. */
const TAIL_FRACTION = 0.005;

/** A value that is more frequent forms a cluster, and its column is then reported. */
const MAX_RARE_FRACTION = 0.03;
const MAX_RARE_ROWS = 6;

/** Each column's minimum and maximum, excluding outliers, which would compress the other values into a few cubes. */
export function estimateColumnRanges(points: PackedPoints): Range[] {
  return Array.from({ length: points.dimension }, (_, axis) => {
    const values = dropRareRepeats(sortColumn(points, axis));
    const size = values.length;
    const tailCount = Math.ceil(TAIL_FRACTION * size) % size;
    const [low, high] = [values[tailCount], values[size - 1 - tailCount]];
    const margin = high > low ? (high - low) / 2 : Infinity;
    const inliers = values.filter((value) => value >= low - margin && value <= high + margin);
    return [inliers[0], inliers[inliers.length - 1]];
  });
}

/** Keeps one copy of a rare extreme value, such as a marker of -999, so that it counts as one outlier. */
function dropRareRepeats(sorted: Float64Array): Float64Array {
  const size = sorted.length;
  const countRareRepeats = (count: number): number =>
    count < Math.min(size / 2, Math.max(MAX_RARE_ROWS, MAX_RARE_FRACTION * size)) ? count - 1 : 0;
  const start = countRareRepeats(sorted.lastIndexOf(sorted[0]) + 1);
  return sorted.subarray(start, size - countRareRepeats(size - sorted.indexOf(sorted[size - 1])));
}

/** Validates `ranges`, and repeats a single range for each of the `dimension` columns. */
export function expandRanges(ranges: readonly Range[], dimension: number): Range[] {
  if (!(Array.isArray(ranges) && (ranges.length === 1 || ranges.length === dimension))) {
    throw createValueError('range', `one [low, high] for all columns, or one for each of the ${dimension}`, ranges);
  }
  for (const range of ranges) {
    const isValid = range?.length === 2 && range.every(Number.isFinite) && range[0] < range[1];
    if (!isValid) throw createValueError('a range', 'two finite numbers, the lower first', range);
  }
  return Array.from({ length: dimension }, (_, axis) => ranges[axis % ranges.length]);
}

/** The operands are halved so that `high - low` cannot overflow. */
function scaleToRange(value: number, [low, high]: Range): number {
  const offset = value / 2 - low / 2;
  return offset === 0 ? 0 : offset / (high / 2 - low / 2);
}

/**
 * Scales `point` by `ranges` and clamps it to the unit cube. The map is fixed before the certifying rows are seen, so
 * the theorems apply to its outputs, including the clamped ones.
 */
export function normalizePoint(point: Point, ranges: readonly Range[]): number[] {
  return ranges.map((range, axis) => clampToUnit(scaleToRange(point[axis], range)));
}

export function clampToUnit(value: number): number {
  return Math.min(1, Math.max(0, value));
}

/** Scales `points` by `ranges`, without clamping. */
export function scalePoints(points: PackedPoints, ranges: readonly Range[]): PackedPoints {
  return mapCoordinates(points, (value, axis) => scaleToRange(value, ranges[axis]));
}

/** Applies `normalizePoint` to every point, and counts those outside `ranges`. */
export function normalizePoints(
  points: PackedPoints,
  ranges: readonly Range[],
): PackedPoints & { outsideCount: number } {
  const { dimension } = points;
  const coordinates = new Float64Array(points.coordinates.length);
  let outsideCount = 0;
  for (let start = 0; start < coordinates.length; start += dimension) {
    let isOutside = false;
    for (let axis = 0; axis < dimension; axis++) {
      const scaled = scaleToRange(points.coordinates[start + axis], ranges[axis]);
      coordinates[start + axis] = clampToUnit(scaled);
      isOutside ||= scaled < 0 || scaled > 1;
    }
    if (isOutside) outsideCount++;
  }
  return { dimension, coordinates, outsideCount };
}
