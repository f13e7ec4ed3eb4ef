import { createValueError, InputError } from '../common/errors.ts';

export type Point = ArrayLike<number>;

/** Points in one row-major array: the coordinates of point i start at `i * dimension`. */
export interface PackedPoints {
  readonly dimension: number;
  readonly coordinates: Float64Array;
  readonly weights?: ArrayLike<number>;
}

/** The input of a learner. A weight is the multiplicity of its point, so points of weight 0 are ignored. */
export type Sample =
  readonly Point[] | { readonly points: readonly Point[]; readonly weights?: ArrayLike<number> } | PackedPoints;

/** A validated sample: at least one point, finite coordinates, positive weights. */
export interface WeightedPoints extends PackedPoints {
  readonly size: number;
  readonly weights: Float64Array;
  readonly totalWeight: number;
}

export interface LabeledPoints extends WeightedPoints {
  readonly labels: Uint8Array;
}

/** Validates a sample with any finite coordinates, and removes the points of weight 0. */
export function readPoints(sample: Sample): WeightedPoints {
  return removeZeroWeightPoints(
    sample,
    readBoundedPoints(sample, Number.MAX_VALUE, -Number.MAX_VALUE, 'a finite number'),
  );
}

/** As `readPoints`, for the paper's input space [0, 1]^n. */
export function readUnitPoints(sample: Sample): WeightedPoints {
  return removeZeroWeightPoints(
    sample,
    readBoundedPoints(sample, 1, 0, 'a number in [0, 1], as points lie in the unit cube'),
  );
}

/** As `readPoints`, with a label of 0 or 1 for each point. */
export function readLabeledPoints(sample: Sample, labels: ArrayLike<number>): LabeledPoints {
  const points = readBoundedPoints(sample, Number.MAX_VALUE, -Number.MAX_VALUE, 'a finite number');
  if (labels?.length !== points.size)
    throw createValueError('labels', `a list of ${points.size}, one for each point`, labels);
  const keptLabels = new Uint8Array(points.size);
  let size = 0;
  for (let i = 0; i < points.size; i++) {
    const label = labels[i];
    if (label !== 0 && label !== 1) throw createValueError(`label ${i}`, '0 or 1', label);
    if (points.weights[i] > 0) keptLabels[size++] = label;
  }
  return { ...removeZeroWeightPoints(sample, points), labels: keptLabels.subarray(0, size) };
}

/** A view of point i, not a copy. */
export function getPoint({ coordinates, dimension }: PackedPoints, i: number): Float64Array {
  return coordinates.subarray(i * dimension, (i + 1) * dimension);
}

/** Validates a point at which a learned function is evaluated. */
export function requirePoint(point: Point, dimension: number): void {
  let isValid = point?.length === dimension;
  for (let axis = 0; isValid && axis < dimension; axis++) isValid = Number.isFinite(point[axis]);
  if (!isValid) throw createValueError('the point', `a list of ${dimension} finite numbers`, point);
}

function readBoundedPoints(sample: Sample, max: number, min: number, expected: string): WeightedPoints {
  const { dimension, coordinates, weights: inputWeights } = packSample(sample);
  for (let offset = 0; offset < coordinates.length; offset++) {
    const value = coordinates[offset];
    if (!(value >= min && value <= max))
      throw createCoordinateError(Math.floor(offset / dimension), offset % dimension, expected, value);
  }
  const size = coordinates.length / dimension;
  if (inputWeights === undefined)
    return { dimension, size, coordinates, weights: new Float64Array(size).fill(1), totalWeight: size };
  if (inputWeights?.length !== size)
    throw createValueError('weights', `a list of ${size}, one for each point`, inputWeights);
  const weights = new Float64Array(size);
  let totalWeight = 0;
  for (let i = 0; i < size; i++) {
    if (!(Number.isFinite(inputWeights[i]) && inputWeights[i] >= 0))
      throw createValueError(`weight ${i}`, 'a finite number of at least 0', inputWeights[i]);
    weights[i] = inputWeights[i];
    totalWeight += inputWeights[i];
  }
  if (!(totalWeight > 0 && totalWeight < Infinity))
    throw createValueError('the sum of the weights', 'positive and finite', totalWeight);
  return { dimension, size, coordinates, weights, totalWeight };
}

function packSample(sample: Sample): PackedPoints {
  if (Array.isArray(sample)) return packRows(sample);
  const { points, coordinates, dimension, weights } = (sample ?? {}) as Partial<PackedPoints & { points: Point[] }>;
  if (Array.isArray(points)) return { ...packRows(points), weights };
  if (!(coordinates instanceof Float64Array)) {
    throw createValueError(
      'the sample',
      'a list of points, { points, weights } or { dimension, coordinates: Float64Array }',
      sample,
    );
  }
  if (coordinates.length === 0) throw createEmptySampleError();
  if (
    dimension === undefined ||
    !Number.isInteger(dimension) ||
    dimension < 1 ||
    coordinates.length % dimension !== 0
  ) {
    throw createValueError(
      'dimension',
      `a positive integer that divides the ${coordinates.length} coordinates`,
      dimension,
    );
  }
  return { dimension, coordinates, weights };
}

function packRows(rows: readonly Point[]): PackedPoints {
  if (rows.length === 0) throw createEmptySampleError();
  const dimension = rows[0]?.length;
  if (!(dimension >= 1)) throw createValueError('point 0', 'a list of at least one number', rows[0]);
  const coordinates = new Float64Array(rows.length * dimension);
  for (let i = 0, offset = 0; i < rows.length; i++) {
    const row = rows[i];
    if (row?.length !== dimension)
      throw createValueError(`point ${i}`, `a list of ${dimension} numbers, like point 0`, row);
    for (let axis = 0; axis < dimension; axis++) {
      const value = row[axis];
      // A typed array would coerce null to 0 and '1' to 1.
      if (typeof value !== 'number') throw createCoordinateError(i, axis, 'a number', value);
      coordinates[offset++] = value;
    }
  }
  return { dimension, coordinates };
}

function removeZeroWeightPoints(sample: Sample, points: WeightedPoints): WeightedPoints {
  if ((sample as PackedPoints).weights === undefined || !points.weights.includes(0)) return points;
  const { dimension, totalWeight } = points;
  const weights = points.weights.filter((weight) => weight > 0);
  const coordinates = new Float64Array(weights.length * dimension);
  for (let i = 0, offset = 0; i < points.size; i++) {
    if (points.weights[i] === 0) continue;
    for (let axis = 0; axis < dimension; axis++) coordinates[offset++] = points.coordinates[i * dimension + axis];
  }
  return { dimension, size: weights.length, coordinates, weights, totalWeight };
}

function createCoordinateError(point: number, axis: number, expected: string, actual: unknown): InputError {
  return createValueError(`coordinate ${axis} of point ${point}`, expected, actual);
}

function createEmptySampleError(): InputError {
  return new InputError('the sample has no points');
}
