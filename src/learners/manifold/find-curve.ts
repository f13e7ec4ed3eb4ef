import { createValueError } from '../../common/errors.ts';
import { OccupiedCubes } from '../grid.ts';
import { readUnitPoints, type Sample } from '../points.ts';
import { buildCurve, type Curve } from './feature-map.ts';
import { type Obstacle, searchPath } from './path-search/path-search.ts';
import { StepBudget } from './path-search/step-budget.ts';

export interface CurveOptions {
  /** The side of a cube. */
  s: number;
  /** The maximum length of the curve. Infinity accepts any curve. */
  gamma: number;
  /** The maximum number of search steps. The default takes a few seconds. */
  workLimit?: number;
}

/** `cubes` is the number of occupied cubes. `failed` proves that no curve exists; `undecided` is inconclusive. */
export type CurveTest =
  | { outcome: 'passed'; cubes: number; curve: Curve }
  | { outcome: 'failed'; cubes: number; obstacle: Obstacle; reason: string }
  | { outcome: 'undecided'; cubes: number; reason: string };

export const DEFAULT_WORK_LIMIT = 200_000_000;

/** Absorbs rounding errors, so that 99 steps of 0.1 fit in a length of 9.9. */
const RELATIVE_TOLERANCE = 1e-12;

const REASONS: Record<Obstacle, string> = {
  disconnected: 'the occupied cubes fall into pieces that do not touch',
  branching: 'the occupied cubes branch, so no path visits each of them once',
  'too-long': 'no path of length at most gamma visits each occupied cube once',
};

/**
 * Algorithm 3: looks for a path of length at most gamma that steps between touching cubes (by a face, an edge or a
 * corner) and visits each occupied cube once. The points must lie in [0, 1]^n.
 */
export function findCurve(sample: Sample, options: CurveOptions): CurveTest {
  if (typeof options !== 'object' || options === null) throw createValueError('the options', '{ s, gamma }', options);
  const { s, gamma, workLimit = DEFAULT_WORK_LIMIT } = options;
  if (!(typeof gamma === 'number' && gamma > 0)) throw createValueError('the length gamma', 'a positive number', gamma);
  if (!(typeof workLimit === 'number' && workLimit > 0))
    throw createValueError('workLimit', 'a positive number', workLimit);
  const grid = new OccupiedCubes(readUnitPoints(sample), s);
  const cubes = grid.count;
  const result = searchPath(grid, (gamma / s) * (1 + RELATIVE_TOLERANCE), new StepBudget(workLimit));
  if (Array.isArray(result)) return { outcome: 'passed', cubes, curve: buildCurve(grid, result) };
  if (result !== 'undecided') return { outcome: 'failed', cubes, obstacle: result, reason: REASONS[result] };
  return {
    outcome: 'undecided',
    cubes,
    reason: `the search neither found a curve nor ruled one out within its work limit of ${workLimit} steps`,
  };
}
