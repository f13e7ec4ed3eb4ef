import * as fc from 'fast-check';
import type { Atoms } from '../../../oracles/autoencoders/risks.ts';
import { gen } from '../../../src/index.ts';
import { RELAXED_LOSSES } from '../../../src/learners/autoencoder/relaxed-loss.ts';
import {
  computeMaxNorm,
  computeNorm,
  normalizeVector,
  scaleVector,
} from '../../../src/learners/linear-algebra/vectors.ts';

/*
 * Values are generated at their maximum size and then truncated, so that changing a dimension or count preserves the
 * other choices and the search can mutate them independently.
 */

export function createArrayArbitrary<T>(item: fc.Arbitrary<T>, length: number): fc.Arbitrary<T[]> {
  return fc.array(item, { minLength: length, maxLength: length });
}

export function createChoiceArbitrary<T>(items: readonly T[]): fc.Arbitrary<T> {
  return gen.int(0, items.length - 1).map((i) => items[i]);
}

/** Matrices with entries in [−1, 1], to be truncated with `sliceMatrix`. */
export function createMatrixArbitrary(rows: number, columns: number): fc.Arbitrary<number[][]> {
  return createArrayArbitrary(createArrayArbitrary(gen.real(-1, 1), columns), rows);
}

export function sliceMatrix(table: number[][], rows: number, columns: number, scale = 1): number[][] {
  return table.slice(0, rows).map((row) => normalizeNegativeZeros(scaleVector(row.slice(0, columns), scale)));
}

/** Replaces −0, which does not survive JSON serialisation, with 0. */
function normalizeNegativeZeros(vector: number[]): number[] {
  return vector.map((entry) => entry + 0);
}

export const losses = createChoiceArbitrary(RELAXED_LOSSES);
/** Smaller values cost more trials to certify, and only widen these bounds. */
export const deltas = gen.logReal(0.02, 0.999);

export interface SizeLimits {
  d: number;
  minD?: number;
  points: number;
  /** The norms of the points. By default they lie in the unit ball, and half of the sets on its surface. */
  norms?: fc.Arbitrary<number>;
}

export const UNIT_NORM = fc.constant(1);

export interface Points {
  d: number;
  points: number[][];
}

/** Points in general position or, for one set in four, on the axes, where the bounds are tight and eigenvalues tie. */
export function createPointSets(limits: SizeLimits): fc.Arbitrary<Points> {
  const point = fc.record({
    coordinates: createArrayArbitrary(gen.real(-1, 1), limits.d),
    length: limits.norms ?? gen.real(0, 1),
  });
  return fc
    .record({
      d: gen.int(limits.minD ?? 1, limits.d),
      onAxes: createChoiceArbitrary([true, false, false, false]),
      onSphere: createChoiceArbitrary(limits.norms ? [false] : [true, false]),
      rawPoints: fc.array(point, { minLength: 1, maxLength: limits.points, size: 'max' }),
    })
    .map(({ d, onAxes, onSphere, rawPoints }) => ({
      d,
      points: rawPoints.map(({ coordinates, length }) => {
        const truncated = coordinates.slice(0, d);
        const unit =
          onAxes || computeMaxNorm(truncated) === 0 ? findNearestAxis(truncated) : normalizeVector(truncated);
        return normalizeNegativeZeros(scaleVector(unit, onSphere ? 1 : length));
      }),
    }));
}

function findNearestAxis(x: number[]): number[] {
  const axis = x.findIndex((entry) => Math.abs(entry) === computeMaxNorm(x));
  return x.map((entry, i) => (i === axis ? Math.sign(entry) || 1 : 0));
}

/** The first `count` masses, scaled to sum to 1. */
function normalizeLeadingMasses(masses: number[], count: number): number[] {
  const first = masses.slice(0, count);
  const total = first.reduce((sum, mass) => sum + mass, 0);
  return first.map((mass) => (total > 0 ? mass / total : 1 / count));
}

export function createDistributions(limits: SizeLimits): fc.Arbitrary<Points & Atoms> {
  return fc
    .tuple(createPointSets(limits), gen.simplex(limits.points))
    .map(([set, masses]) => ({ ...set, masses: normalizeLeadingMasses(masses, set.points.length) }));
}

/** Adds fields to a world. */
export function withFields<World, Fields extends object>(
  worlds: fc.Arbitrary<World>,
  fields: { [Name in keyof Fields]: fc.Arbitrary<Fields[Name]> },
): fc.Arbitrary<World & Fields> {
  return fc
    .tuple(worlds, fc.record<Fields>(fields))
    .map(([world, extraFields]) => ({ ...world, ...extraFields }) as World & Fields);
}

/** Adds a rank k from 1 to `getMaxRank(d)`. Biased towards low ranks, since reconstruction is exact at the maximum. */
export function withRank<World extends { d: number }>(
  worlds: fc.Arbitrary<World>,
  getMaxRank: (d: number) => number = (d) => d,
): fc.Arbitrary<World & { k: number }> {
  return fc
    .tuple(worlds, gen.real(0, 1))
    .map(([world, fraction]) => ({ ...world, k: Math.max(1, Math.ceil(fraction ** 2 * getMaxRank(world.d))) }));
}

const NORM_TOLERANCE = 1e-12;

export function isInUnitBall({ d, points }: Points): boolean {
  return points.length > 0 && points.every((x) => x.length === d && computeNorm(x) <= 1 + NORM_TOLERANCE);
}

export const UNIT_BALL_PREMISE = 'max_norm <= 1';

/** The parameter of `UNIT_BALL_PREMISE`. A unit vector may be longer than 1 by rounding. */
export function getNormParameter<World extends Points>(set: World): { max_norm: number } {
  const norm = Math.max(...set.points.map((x) => computeNorm(x)));
  return { max_norm: isInUnitBall(set) ? Math.min(1, norm) : norm };
}

export function isOnUnitSphere(set: Points): boolean {
  return isInUnitBall(set) && set.points.every((x) => computeNorm(x) >= 1 - NORM_TOLERANCE);
}

export function areMasses(masses: number[], count: number): boolean {
  const total = masses.reduce((sum, mass) => sum + mass, 0);
  return masses.length === count && masses.every((mass) => mass >= 0) && Math.abs(total - 1) <= 1e-9;
}

export function isDistribution(world: Points & Atoms): boolean {
  return isInUnitBall(world) && areMasses(world.masses, world.points.length);
}

export function isCount(value: number, max = Infinity): boolean {
  return Number.isInteger(value) && value >= 1 && value <= max;
}
