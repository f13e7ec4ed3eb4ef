import { getPoint, type PackedPoints } from '../points.ts';
import { countRows, getQuantile, mapCoordinates, sliceRows, sortColumn } from './split.ts';

const MAX_ROWS = 1000;
const PROBE_COUNT = 50;

/** The sizes of a row's neighbourhood, as fractions of the rows. A curve is thin at one of these scales. */
const NEIGHBOURHOOD_FRACTIONS = [0.025, 0.05, 0.1, 0.2];
const MIN_NEIGHBOURHOOD_ROWS = 12;

/** The minimum of tr(C²)/tr(C)² for a neighbourhood's covariance C. It is 1 on a line, and 1/2 on a disc. */
const MIN_ELONGATION = 0.78;
const MIN_ELONGATED_FRACTION = 0.7;

/**
 * Scales each column by the spread of its central 80%. Scaling by the range would compress the bulk of a skewed column
 * into a few cubes, where it looks thin.
 */
export function scaleByBulk(points: PackedPoints): PackedPoints {
  const spreads = Array.from({ length: points.dimension }, (_, axis) => {
    const values = sortColumn(points, axis);
    return getQuantile(values, 0.9) - getQuantile(values, 0.1) || 1;
  });
  return mapCoordinates(points, (value, axis) => value / spreads[axis]);
}

/** Whether the neighbours of most rows extend in one direction, as on a curve and unlike in a cloud. */
export function isLocallyElongated(allPoints: PackedPoints): boolean {
  const points = sliceRows(allPoints, 0, MAX_ROWS);
  const rows = Array.from({ length: countRows(points) }, (_, row) => getPoint(points, row));
  const neighbourLists = rows.slice(0, PROBE_COUNT).map((probe) =>
    rows
      .map((row) => ({ row, distance: row.reduce((sum, x, axis) => sum + (x - probe[axis]) ** 2, 0) }))
      .sort((a, b) => a.distance - b.distance)
      .map(({ row }) => row),
  );
  return NEIGHBOURHOOD_FRACTIONS.some((fraction) => {
    const size = Math.max(MIN_NEIGHBOURHOOD_ROWS, fraction * rows.length);
    const elongated = neighbourLists.filter((list) => computeElongation(list.slice(0, size)) >= MIN_ELONGATION);
    return elongated.length >= MIN_ELONGATED_FRACTION * neighbourLists.length;
  });
}

function computeElongation(rows: Float64Array[]): number {
  const mean = rows[0].map((_, axis) => rows.reduce((sum, row) => sum + row[axis], 0) / rows.length);
  let [trace, traceOfSquare] = [0, 0];
  for (let i = 0; i < mean.length; i++) {
    for (let j = 0; j <= i; j++) {
      const covariance = rows.reduce((sum, row) => sum + (row[i] - mean[i]) * (row[j] - mean[j]), 0);
      if (i === j) trace += covariance;
      traceOfSquare += (i === j ? 1 : 2) * covariance ** 2;
    }
  }
  return traceOfSquare / trace ** 2;
}
