import { createValueError } from '../../common/errors.ts';
import { type LabeledPoints, type Point, readLabeledPoints, requirePoint, type Sample } from '../points.ts';
import { computeErrorBounds } from './error-bounds.ts';
import { minimizeErrors } from './exact.ts';
import { solveOneHotSample } from './one-hot.ts';
import { canUsePlaneSearch } from './plane-search.ts';
import {
  classifyPoint,
  createIndexArray,
  type Label,
  mergeDuplicatePoints,
  type Problem,
  type Solution,
} from './problem.ts';

/** Enumerating the hyperplanes through n of m points takes about C(m, n) n³ steps. This limit is about a second. */
const MAX_ENUMERATION_STEPS = 2e6;
/** With n axes, `computeErrorBounds` takes O(n²) time per point and O(n²) memory. */
const MAX_AXES = 300;

export interface AffineFit {
  /**
   * The label is 1 where `weights · x + bias` is positive. Both are rounded, and do not label points on the boundary.
   */
  weights: number[];
  bias: number;
  /** The classifier, evaluated in exact arithmetic. */
  classify: (point: Point) => Label;
  /** The total weight of the points that `classify` misclassifies. */
  errors: number;
  /** A certified lower bound on `errors` over all affine classifiers. */
  errorsAtLeast: number;
  /**
   * Whether `errors` is the minimum. If false, the sample was too large, and the minimum is in [errorsAtLeast, errors].
   */
  exact: boolean;
}

/**
 * Minimises the 0/1 loss over affine classifiers. Ties go to the constant 0, then to the constant 1, and then to the
 * first minimiser in a fixed order of search, which does not depend on the order of the rows.
 */
export function fitAffine(sample: Sample, labels: ArrayLike<number>): AffineFit {
  return fitValidatedSample(readLabeledPoints(sample, labels));
}

export function fitValidatedSample(sample: LabeledPoints): AffineFit {
  const oneHotSolution = solveOneHotSample(sample);
  if (oneHotSolution) return createAffineFit(oneHotSolution, oneHotSolution.errors, 0, sample.dimension);
  const { problem, unavoidableErrors } = mergeDuplicatePoints(sample);
  const { best, lowerBound } = solveProblem(problem);
  return createAffineFit(best, lowerBound, unavoidableErrors, sample.dimension);
}

/** The maximum number of distinct points for which `fitAffine` is always exact in this `dimension`. */
export function exactFitLimit(dimension: number): number {
  return dimension <= 2 ? Infinity : computeEnumerationLimit(dimension);
}

function computeEnumerationLimit(dimension: number): number {
  if (dimension ** 3 > MAX_ENUMERATION_STEPS) return 1;
  let size = dimension;
  for (
    let steps = dimension ** 3 * (size + 1);
    steps <= MAX_ENUMERATION_STEPS;
    steps *= (size + 1) / (size + 1 - dimension)
  )
    size++;
  return size;
}

function solveProblem(problem: Problem): { best: Solution; lowerBound: number } {
  const { coordinates, dimension, signedWeights } = problem;
  const ids = createIndexArray(signedWeights.length);
  const axes = createIndexArray(dimension).filter((axis) =>
    ids.some((id) => coordinates[id * dimension + axis] !== coordinates[axis]),
  );
  if (axes.length > MAX_AXES) {
    throw createValueError(
      'the number of coordinates that vary',
      `at most ${MAX_AXES}, except in one-hot codes`,
      axes.length,
    );
  }
  const hasFastSolver = axes.length < 2 || (axes.length === 2 && canUsePlaneSearch(problem, ids, axes));
  const bounds = hasFastSolver ? undefined : computeErrorBounds(problem, axes);
  if (bounds && (bounds.best.errors <= bounds.lowerBound || ids.length > computeEnumerationLimit(axes.length)))
    return bounds;
  const best = minimizeErrors(problem, ids, axes, bounds?.lowerBound);
  return { best, lowerBound: best.errors };
}

function createAffineFit(
  solution: Solution,
  lowerBound: number,
  unavoidableErrors: number,
  dimension: number,
): AffineFit {
  const [boundary] = solution.hyperplanes;
  const weights = new Array<number>(dimension).fill(0);
  for (const [i, axis] of boundary?.axes.entries() ?? []) weights[axis] = boundary.rounded[i];
  // Rounding can make a sum of fractional weights slightly negative.
  const errors = Math.max(0, solution.errors);
  return {
    weights,
    bias: boundary?.rounded.at(-1) ?? 2 * solution.defaultLabel - 1,
    classify: (point) => {
      requirePoint(point, dimension);
      return classifyPoint(solution, point, 0);
    },
    errors: errors + unavoidableErrors,
    errorsAtLeast: Math.min(errors, Math.max(0, lowerBound)) + unavoidableErrors,
    exact: solution.errors <= lowerBound,
  };
}
