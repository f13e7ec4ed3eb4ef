import { createValueError } from '../../common/errors.ts';

export type Vector = ArrayLike<number>;

/** Sums of squares stay finite below this. ml-matrix does not terminate on non-finite input. */
const MAX_ENTRY_MAGNITUDE = 1e100;

export function computeDotProduct(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function computeNorm(a: Vector): number {
  return Math.sqrt(computeDotProduct(a, a));
}

export function scaleVector(a: Vector, factor: number): number[] {
  const result: number[] = [];
  for (let i = 0; i < a.length; i++) result.push(a[i] * factor);
  return result;
}

export function subtractVectors(a: Vector, b: Vector): number[] {
  const result: number[] = [];
  for (let i = 0; i < a.length; i++) result.push(a[i] - b[i]);
  return result;
}

export function computeSquaredDistance(a: Vector, b: Vector): number {
  const difference = subtractVectors(a, b);
  return computeDotProduct(difference, difference);
}

/** The sum of `weights[j] * vectors[j]`. */
export function computeLinearCombination(vectors: readonly Vector[], weights: Vector): number[] {
  const sum = new Array<number>(vectors[0].length).fill(0);
  for (let j = 0; j < vectors.length; j++) {
    const vector = vectors[j];
    for (let i = 0; i < sum.length; i++) sum[i] += weights[j] * vector[i];
  }
  return sum;
}

export function computeMaxNorm(a: Vector): number {
  let largest = 0;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i]));
  return largest;
}

/** The unit vector along `a`, or the zero vector if `a` is zero. */
export function normalizeVector(a: Vector): number[] {
  // Dividing by the maximum norm first prevents underflow in the squares.
  const maxNorm = computeMaxNorm(a) || 1;
  const rescaled = Array.from(a, (entry) => entry / maxNorm);
  return scaleVector(rescaled, 1 / (computeNorm(rescaled) || 1));
}

export function requireVector(name: string, vector: Vector, length: number): void {
  let isValid = vector?.length === length;
  for (let i = 0; isValid && i < length; i++)
    isValid = Number.isFinite(vector[i]) && Math.abs(vector[i]) <= MAX_ENTRY_MAGNITUDE;
  if (!isValid)
    throw createValueError(
      name,
      `a list of ${length} finite numbers, each at most ${MAX_ENTRY_MAGNITUDE} in absolute value`,
      vector,
    );
}
