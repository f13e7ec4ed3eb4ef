import { formatNumber } from '../../common/format.ts';
import { countCubesPerAxis, OccupiedCubes } from '../grid.ts';
import { type Curve, findCurve } from '../manifold/index.ts';
import type { WeightedPoints } from '../points.ts';
import type { Bound } from './algorithm-1.ts';
import { addPrecondition, type CandidateBounds } from './candidate-bounds.ts';
import { computeLabelRadius, type ManifoldOptions, manifoldBound, type Structure } from './dictionary.ts';
import { formatFraction, roundToDigits } from './format.ts';

export interface CurveParameters {
  j: number;
  eps_B: number;
  gamma?: number;
}

/** The cube sides to try, in descending order. Each is about 20% smaller than the previous one. */
export const GRID_SIDES = [
  2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 28, 34, 40, 48, 56, 68, 80, 100, 120, 140, 170, 200, 240, 280, 340, 400,
].map((cubesPerAxis) => 1 / cubesPerAxis);

/**
 * The certifying rows occupy more cubes, so gamma is the holdout length times a factor. The coarsest grid uses both.
 */
const LENGTH_FACTORS = [1.15, 1.6];
const MAX_PROPOSED_GRIDS = 3;

/** The values of gamma to try if there is no holdout set to measure the curve on. Each uses a part of delta. */
const DEFAULT_LENGTHS = [1.5, 2.5, 4, 6.5, 10, 16, 25, 40];

/** Above this fraction of rows in single-row cubes, more rows will occupy many empty cubes (Good, 1953). */
const MAX_SINGLETON_FRACTION = 0.1;

/** Halving the side doubles the cubes of a curve, and quadruples those of a surface. */
const MAX_CUBE_GROWTH = 3.5;

/** The ends of a closed loop are adjacent, so some shortcuts are allowed. At most `MAX_PROBES` cubes are tested. */
const MAX_SHORTCUT_FRACTION = 0.25;
const MAX_PROBES = 200;

/** The step budget for each grid: about 0.2 s. */
const WORK_LIMIT = 20_000_000;

function checkOccupancy(cubes: number, n: number, s: number): string | undefined {
  const occupancy = cubes / countCubesPerAxis(s) ** n;
  return occupancy < 1 / 2
    ? undefined
    : `the rows fill ${formatFraction(occupancy)} of the cubes, where a curve leaves most empty`;
}

/** On a curve shorter than twice the label radius, the assumption would force nearly all points to have one label. */
function checkCurveLength({ length }: Curve, n: number, s: number, j: number): string | undefined {
  if (length >= 2 * computeLabelRadius(n, s, j)) return undefined;
  return `the curve is ${formatNumber(length)} long, not twice the distance over which labels would have to agree`;
}

/**
 * Whether many cubes are adjacent to one that is distant in arc length, so that the path can skip between two bends.
 */
function hasShortcuts({ centres, arcLengths }: Curve, s: number, j: number): boolean {
  const labelRadius = computeLabelRadius(centres[0].length, s, j);
  const areAdjacent = (a: number[], b: number[]): boolean => a.every((x, axis) => Math.abs(x - b[axis]) < 1.5 * s);
  const probes = [...centres.keys()].filter((cube) => cube % Math.ceil(centres.length / MAX_PROBES) === 0);
  const shortcutProbes = probes.filter((cube) =>
    centres.some(
      (other, i) => Math.abs(arcLengths[i] - arcLengths[cube]) > labelRadius && areAdjacent(centres[cube], other),
    ),
  );
  return shortcutProbes.length > MAX_SHORTCUT_FRACTION * probes.length;
}

function createSparseCurveBound(options: Required<ManifoldOptions>): Bound<Structure> {
  return addPrecondition(manifoldBound(options), (result) => {
    if (result.learner !== 'manifold') return undefined;
    const { n, s, j } = result.parameters;
    return checkOccupancy(result.curve.centres.length, n, s) ?? checkCurveLength(result.curve, n, s, j);
  });
}

export function proposeCurveBoundsWithoutHoldout(
  s: number,
  { gamma, ...curveOptions }: CurveParameters,
): CandidateBounds {
  return {
    bounds: (gamma ? [gamma] : DEFAULT_LENGTHS).map((length) =>
      createSparseCurveBound({ ...curveOptions, s, gamma: length }),
    ),
  };
}

/**
 * Proposes the coarsest grids on which the holdout set has a curve. Grids with shortcuts are only a fallback.
 */
export function proposeCurveBounds(
  holdoutPoints: WeightedPoints,
  sides: readonly number[],
  { gamma, ...curveOptions }: CurveParameters,
): CandidateBounds {
  const gridsWithoutShortcuts: { s: number; length: number }[] = [];
  const gridsWithShortcuts: typeof gridsWithoutShortcuts = [];
  let emptyReason = 'the held-out rows are too few to trace a curve';
  for (const s of sides) {
    const cubes = new OccupiedCubes(holdoutPoints, s);
    const singletonCount = cubes.weights.filter((weight) => weight === 1).length;
    if (
      gridsWithoutShortcuts.length === MAX_PROPOSED_GRIDS ||
      singletonCount > MAX_SINGLETON_FRACTION * holdoutPoints.size
    )
      break;
    const result = findHoldoutCurve(holdoutPoints, cubes, curveOptions.j);
    if (typeof result !== 'string')
      (hasShortcuts(result, s, curveOptions.j) ? gridsWithShortcuts : gridsWithoutShortcuts).push({
        s,
        length: result.length,
      });
    else
      emptyReason = `the held-out rows trace no curve. On the finest grid tried (side ${formatNumber(s)}), ${result}`;
  }
  const proposedGrids =
    gridsWithoutShortcuts.length > 0 ? gridsWithoutShortcuts : gridsWithShortcuts.slice(0, MAX_PROPOSED_GRIDS);
  const bounds = proposedGrids.flatMap(({ s, length }, rank) => {
    const lengths = gamma
      ? [gamma]
      : LENGTH_FACTORS.slice(rank === 0 ? 0 : 1).map((factor) => roundToDigits(factor * length));
    return lengths.map((maxLength) => createSparseCurveBound({ ...curveOptions, s, gamma: maxLength }));
  });
  return { bounds, emptyReason };
}

/** Returns the curve, or the reason that there is none. */
function findHoldoutCurve(
  holdoutPoints: WeightedPoints,
  { side: s, dimension: n, count }: OccupiedCubes,
  j: number,
): Curve | string {
  const occupancyFailure = checkOccupancy(count, n, s);
  if (occupancyFailure) return occupancyFailure;
  if (new OccupiedCubes(holdoutPoints, s / 2).count > MAX_CUBE_GROWTH * count)
    return 'the rows spread in more than one direction';
  const result = findCurve(holdoutPoints, { s, gamma: Infinity, workLimit: WORK_LIMIT });
  return result.outcome === 'passed' ? (checkCurveLength(result.curve, n, s, j) ?? result.curve) : result.reason;
}
