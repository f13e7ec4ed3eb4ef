import type { LabeledPoints } from '../points.ts';
import type { Hyperplane } from './hyperplane.ts';

export type Label = 0 | 1;

/** Distinct points in lexicographic order, which is also their order along any line. */
export interface Problem {
  dimension: number;
  coordinates: Float64Array;
  /** The weight of label 1 at each point minus that of label 0. Never 0. */
  signedWeights: Float64Array;
}

/**
 * The first hyperplane that does not contain a point gives its label: 1 on the positive side. A point on all of them
 * gets `defaultLabel`.
 */
export interface DecisionList {
  hyperplanes: Hyperplane[];
  defaultLabel: Label;
}

export interface Solution extends DecisionList {
  /** The total absolute signed weight of the misclassified points. */
  errors: number;
}

/** Merges duplicate points. At a point with both labels, the smaller weight is added to `unavoidableErrors`. */
export function mergeDuplicatePoints(sample: LabeledPoints): { problem: Problem; unavoidableErrors: number } {
  const { dimension, size, coordinates, weights, labels } = sample;
  const comparePoints = (i: number, j: number): number => {
    for (let axis = 0; axis < dimension; axis++) {
      const a = coordinates[i * dimension + axis];
      const b = coordinates[j * dimension + axis];
      if (a !== b) return a < b ? -1 : 1;
    }
    return 0;
  };
  const order = createIndexArray(size).sort(comparePoints);
  const merged = new Float64Array(coordinates.length);
  const signedWeights = new Float64Array(size);
  let count = 0;
  let unavoidableErrors = 0;
  for (let index = 0; index < size;) {
    const first = order[index];
    let positiveWeight = 0;
    let negativeWeight = 0;
    do {
      positiveWeight += labels[order[index]] * weights[order[index]];
      negativeWeight += (1 - labels[order[index]]) * weights[order[index]];
    } while (++index < size && comparePoints(first, order[index]) === 0);
    unavoidableErrors += Math.min(positiveWeight, negativeWeight);
    if (positiveWeight === negativeWeight) continue;
    for (let axis = 0; axis < dimension; axis++)
      merged[count * dimension + axis] = coordinates[first * dimension + axis];
    signedWeights[count++] = positiveWeight - negativeWeight;
  }
  const problem = {
    dimension,
    coordinates: merged.subarray(0, count * dimension),
    signedWeights: signedWeights.subarray(0, count),
  };
  return { problem, unavoidableErrors };
}

export function createIndexArray(count: number): number[] {
  const indices = new Array<number>(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return indices;
}

/** The errors of the constant classifiers 0 and 1. */
export function computeConstantErrors(signedWeights: Float64Array, ids: readonly number[]): [number, number] {
  let positiveWeight = 0;
  let negativeWeight = 0;
  for (const id of ids) {
    positiveWeight += (Math.abs(signedWeights[id]) + signedWeights[id]) / 2;
    negativeWeight += (Math.abs(signedWeights[id]) - signedWeights[id]) / 2;
  }
  return [positiveWeight, negativeWeight];
}

export function findBestConstant(signedWeights: Float64Array, ids: readonly number[]): Solution {
  const [positiveWeight, negativeWeight] = computeConstantErrors(signedWeights, ids);
  return {
    hyperplanes: [],
    defaultLabel: negativeWeight < positiveWeight ? 1 : 0,
    errors: Math.min(positiveWeight, negativeWeight),
  };
}

export function classifyPoint(
  { hyperplanes, defaultLabel }: DecisionList,
  coordinates: ArrayLike<number>,
  offset: number,
): Label {
  for (const hyperplane of hyperplanes) {
    const sign = hyperplane.computeSign(coordinates, offset);
    if (sign !== 0) return sign > 0 ? 1 : 0;
  }
  return defaultLabel;
}
