import { type ScaledAxis, scaleAxis, selectValues } from './axis.ts';
import { ConvexHullTest } from './convex-hull.ts';
import { Hyperplane, toHomogeneousIntegers } from './hyperplane.ts';
import { findNullVector } from './integers.ts';
import { classifyPoint, createIndexArray, findBestConstant, type Problem, type Solution } from './problem.ts';
import { findBestSplit } from './threshold.ts';

/**
 * Returns a certified lower bound on the minimum error, and a classifier as the upper bound. If the convex hulls of the
 * two classes intersect, so do those of some n + 2 points (Kirchberger), and every classifier misclassifies one of
 * these. For each such conflict, its minimum remaining weight is subtracted from its points and added to `lowerBound`,
 * until the remaining points are separable.
 */
export function computeErrorBounds(problem: Problem, axes: readonly number[]): { lowerBound: number; best: Solution } {
  const { coordinates, dimension, signedWeights } = problem;
  const ids = createShuffledIndices(signedWeights.length);
  const scaledAxes = axes.map((axis) =>
    scaleAxis(selectValues(coordinates, createIndexArray(signedWeights.length), dimension, axis)),
  );
  const rowCount = axes.length + 2;
  const columns = new Float64Array(ids.length * rowCount).fill(1);
  for (const [column, id] of ids.entries()) {
    for (let row = 0; row <= axes.length; row++) {
      columns[column * rowCount + row] =
        Math.sign(signedWeights[id]) * (row < axes.length ? scaledAxes[row].scaled[id] : 1);
    }
  }
  const hullTest = new ConvexHullTest(columns, rowCount);
  const remainingWeights = signedWeights.map(Math.abs);
  let lowerBound = 0;
  for (
    let conflictColumns = hullTest.findEnclosingColumns(ids.length);
    conflictColumns.length > 0;
    conflictColumns = hullTest.findEnclosingColumns(ids.length)
  ) {
    const conflict = conflictColumns.map((column) => ids[column]);
    const weight = Math.min(...conflict.map((id) => remainingWeights[id]));
    if ((conflictColumns.length === rowCount && hullTest.isBasisCertified()) || isConflict(problem, conflict, axes))
      lowerBound += weight;
    for (const column of conflictColumns.sort((a, b) => b - a)) {
      remainingWeights[ids[column]] -= weight;
      if (remainingWeights[ids[column]] > 0) continue;
      columns.copyWithin(column * rowCount, (ids.length - 1) * rowCount, ids.length * rowCount);
      ids[column] = ids[ids.length - 1];
      ids.pop();
    }
  }
  const separatingNormal = scaledAxes.map((_, row) => -hullTest.prices[row]);
  const meanDifferenceNormal = scaledAxes.map(({ scaled }) =>
    scaled.reduce((sum, value, id) => sum + value * signedWeights[id], 0),
  );
  const candidates = [separatingNormal, meanDifferenceNormal].flatMap((normal) =>
    fitThresholdAlongNormal(problem, axes, scaledAxes, normal),
  );
  const constant = findBestConstant(signedWeights, createIndexArray(signedWeights.length));
  return {
    lowerBound,
    best: candidates.reduce((best, candidate) => (candidate.errors < best.errors ? candidate : best), constant),
  };
}

/** A fixed permutation. Lexicographic neighbours are close together, but a conflict needs widely spread points. */
function createShuffledIndices(count: number): number[] {
  const ids = createIndexArray(count);
  for (let i = 1; i < count; i++) {
    const j = (Math.imul(i, 0x9e3779b1) >>> 8) % (i + 1);
    [ids[i], ids[j]] = [ids[j], ids[i]];
  }
  return ids;
}

/** Checks in integers that an affine dependence among the points has the signs of their labels. */
function isConflict(
  { coordinates, dimension, signedWeights }: Problem,
  ids: number[],
  axes: readonly number[],
): boolean {
  const lifted = ids.map((id) =>
    toHomogeneousIntegers(coordinates, id * dimension, axes).map((entry) => (signedWeights[id] > 0 ? entry : -entry)),
  );
  const weights = findNullVector(lifted[0].map((_, row) => lifted.map((column) => column[row])));
  return weights !== undefined && (weights.every((weight) => weight >= 0n) || weights.every((weight) => weight <= 0n));
}

/** The best boundary with this `normal` in scaled coordinates, if it beats both constants. Its errors are exact. */
function fitThresholdAlongNormal(
  problem: Problem,
  axes: readonly number[],
  scaledAxes: ScaledAxis[],
  normal: number[],
): Solution[] {
  const { coordinates, dimension, signedWeights } = problem;
  const projections = signedWeights.map((_, id) =>
    scaledAxes.reduce((sum, { scaled }, row) => sum + normal[row] * scaled[id], 0),
  );
  const order = createIndexArray(signedWeights.length).sort((i, j) => projections[i] - projections[j]);
  const { splitIndex, labelBefore } = findBestSplit(signedWeights, order);
  const weights = normal.map((entry, row) => entry / scaledAxes[row].radius);
  const middle = (projections[order[splitIndex - 1]] + projections[order[splitIndex]]) / 2;
  const coefficients = [
    ...weights,
    weights.reduce((sum, weight, row) => sum - weight * scaledAxes[row].centre, -middle),
  ];
  if (splitIndex === 0 || !coefficients.every(Number.isFinite)) return [];
  const hyperplane = Hyperplane.fromCoefficients(axes, coefficients);
  const candidate: Solution = {
    hyperplanes: [labelBefore === 0 ? hyperplane : hyperplane.negate()],
    defaultLabel: 0,
    errors: 0,
  };
  for (let id = 0; id < signedWeights.length; id++) {
    if (classifyPoint(candidate, coordinates, id * dimension) !== Number(signedWeights[id] > 0))
      candidate.errors += Math.abs(signedWeights[id]);
  }
  return [candidate];
}
