import { Hyperplane } from './hyperplane.ts';
import { computeConstantErrors, findBestConstant, type Label, type Problem, type Solution } from './problem.ts';

export interface Split {
  errors: number;
  /** The number of points before the split. 0 means that a constant classifier is optimal. */
  splitIndex: number;
  labelBefore: Label;
}

/** The split of minimum error, for `ids` sorted along a line. Ties go to the first split. */
export function findBestSplit(signedWeights: Float64Array, ids: readonly number[]): Split {
  const [positiveWeight, negativeWeight] = computeConstantErrors(signedWeights, ids);
  const best: Split = { errors: Math.min(positiveWeight, negativeWeight), splitIndex: 0, labelBefore: 0 };
  for (let splitIndex = 1, sum = 0; splitIndex < ids.length; splitIndex++) {
    sum += signedWeights[ids[splitIndex - 1]];
    const errors = Math.min(negativeWeight + sum, positiveWeight - sum);
    if (errors >= best.errors) continue;
    best.errors = errors;
    best.splitIndex = splitIndex;
    best.labelBefore = errors === negativeWeight + sum ? 0 : 1;
  }
  return best;
}

/** Solves collinear points, which differ along `axis`, with a threshold midway between two of them. */
export function solveCollinearPoints(
  { coordinates, dimension, signedWeights }: Problem,
  ids: readonly number[],
  axis: number,
): Solution {
  const { errors, splitIndex, labelBefore } = findBestSplit(signedWeights, ids);
  if (splitIndex === 0) return findBestConstant(signedWeights, ids);
  const [last, next] = [ids[splitIndex - 1], ids[splitIndex]].map((id) => coordinates[id * dimension + axis]);
  const middle = last / 2 + next / 2;
  // The midpoint of adjacent doubles rounds to one of them.
  const threshold = middle === next ? last : middle;
  const slope = last < next === (labelBefore === 0) ? 1 : -1;
  return {
    errors,
    hyperplanes: [Hyperplane.fromCoefficients([axis], [slope, -slope * threshold])],
    defaultLabel: labelBefore,
  };
}
