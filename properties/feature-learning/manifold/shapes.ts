import * as fc from 'fast-check';
import { type Coordinates, computeDistance } from '../../../oracles/manifold/geometry.ts';
import { gen } from '../../../src/index.ts';
import { countCubesPerAxis } from '../../../src/learners/grid.ts';

/**
 * An atom before m_u is known. It has either a relative `weight` or, if it is rare, an `expected` count in the sample.
 */
export type AtomSpec = { x: Coordinates; ones: number } & ({ weight: number } | { expected: number });

export interface Shape {
  s: number;
  atomSpecs: AtomSpec[];
  /** The approximate length, in units of `s`, of a curve through the cubes of all atoms. */
  sides: number;
}

const massSpec = fc.oneof(
  fc.record({ weight: gen.logReal(1e-3, 1) }, { noNullPrototype: true }),
  fc.record({ expected: gen.logReal(1e-3, 100) }, { noNullPrototype: true }),
);

/** Rounds to 6 decimals so that worlds are readable. No atom changes its cube. */
const roundCoordinate = (x: number): number => Number(Math.min(1, Math.max(0, x)).toFixed(6));

/**
 * The position within a cube, excluding the faces. Corners are frequent, since they maximise the distance between
 * atoms.
 */
const offset = fc.oneof(gen.real(0.001, 0.999), fc.constantFrom(0.001, 0.999));

/** P(label = 1) as a function of that of the previous atom: usually equal, sometimes the complement or random. */
const relabel = fc.oneof(
  { weight: 5, arbitrary: fc.constant((previous: number) => previous) },
  { weight: 3, arbitrary: fc.constant((previous: number) => 1 - previous) },
  { weight: 1, arbitrary: gen.real(0, 1).map((ones) => () => ones) },
);

/**
 * Up to `maxAtoms` atoms, each usually in a cube adjacent to the previous one. Produces curves, clusters, branches and
 * gaps.
 */
export function createWalkShapes(n: number, maxAtoms: number): fc.Arbitrary<Shape> {
  const createVectorArbitrary = <T>(arbitrary: fc.Arbitrary<T>): fc.Arbitrary<T[]> =>
    fc.array(arbitrary, { minLength: n, maxLength: n });
  const move = fc.oneof(
    { weight: 4, arbitrary: createVectorArbitrary(gen.int(-1, 1)) },
    { weight: 1, arbitrary: createVectorArbitrary(gen.int(-6, 6)) },
  );
  const steps = fc.array(fc.record({ move, offsets: createVectorArbitrary(offset), massSpec, relabel }), {
    maxLength: maxAtoms - 1,
    size: 'max',
  });
  const side = fc.oneof(gen.logInt(1, 50), gen.logReal(1, 50)).map((across) => 1 / across);
  return fc
    .tuple(side, createVectorArbitrary(gen.real(0, 1)), createVectorArbitrary(offset), steps)
    .map(([s, start, firstOffsets, laterSteps]) => {
      const clampToGrid = (steps: number): number => Math.min(countCubesPerAxis(s) - 1, Math.max(0, Math.floor(steps)));
      let cube = start.map((x) => clampToGrid(x / s));
      const computePoint = (offsets: number[]): number[] =>
        cube.map((steps, axis) => roundCoordinate((steps + offsets[axis]) * s));
      const atomSpecs: AtomSpec[] = [{ x: computePoint(firstOffsets), ones: 0, weight: 1 }];
      let sides = 0;
      for (const { move, offsets, massSpec, relabel } of laterSteps) {
        const previous = cube;
        cube = previous.map((steps, axis) => clampToGrid(steps + move[axis]));
        sides += Math.min(computeDistance(previous, cube), Math.sqrt(n));
        atomSpecs.push({ x: computePoint(offsets), ones: relabel(atomSpecs[atomSpecs.length - 1].ones), ...massSpec });
      }
      return { s, atomSpecs, sides };
    });
}

const BOUNDARY_RADIUS = 4;

export interface RiverParameters {
  n: number;
  cubesAcross: number;
  /** The number of half periods of the sine wave. */
  halfPeriods: number;
  amplitude: number;
  /** The positions where the label changes, as fractions of the curve length. */
  labelBoundaries: number[];
  /** The ratio of the mass at the end of the curve to that at its start. */
  massRatio: number;
  /** The divisor of the mass within `BOUNDARY_RADIUS` cubes of a label change. */
  boundaryMassDivisor: number;
}

/** Figure 6's river: an atom in each cube that a sine wave crosses. For n = 1 it is a straight line. */
function createRiverShape({
  n,
  cubesAcross,
  halfPeriods,
  amplitude,
  labelBoundaries,
  massRatio,
  boundaryMassDivisor,
}: RiverParameters): Shape {
  const s = 1 / cubesAcross;
  const crossings = new Map<string, Coordinates[]>();
  for (let t = 0.5 / 400; t < 1; t += 1 / 400) {
    const x = [t, 0.5 + amplitude * Math.cos(Math.PI * halfPeriods * t)].slice(0, n);
    const cube = x.map((coordinate) => Math.floor(coordinate / s)).join();
    crossings.getOrInsert(cube, []).push(x);
  }
  const atomSpecs = [...crossings.values()].map((crossing, i) => ({
    x: crossing[crossing.length >> 1].map(roundCoordinate),
    ones: labelBoundaries.filter((boundary) => boundary < i / crossings.size).length % 2,
    weight:
      massRatio ** (i / crossings.size) /
      (labelBoundaries.some((boundary) => Math.abs(boundary * crossings.size - i) < BOUNDARY_RADIUS)
        ? boundaryMassDivisor
        : 1),
  }));
  return { s, atomSpecs, sides: atomSpecs.length - 1 };
}

/** River shapes, with up to 2 rare outlier atoms at uniform positions. */
export function createRiverShapes(n: number): fc.Arbitrary<Shape> {
  const riverParameters = fc.record({
    n: fc.constant(n),
    cubesAcross: gen.int(3, n === 1 ? 50 : 16),
    halfPeriods: gen.int(1, 4),
    amplitude: gen.real(0, 0.45),
    labelBoundaries: fc.array(gen.real(0, 1), { minLength: 1, maxLength: 3 }),
    massRatio: gen.logReal(1, 100),
    boundaryMassDivisor: gen.logReal(1, 1e4),
  });
  const outlier = fc.record({
    x: fc.array(gen.real(0, 1).map(roundCoordinate), { minLength: n, maxLength: n }),
    ones: gen.int(0, 1),
    expected: gen.logReal(1e-3, 3),
  });
  return fc
    .tuple(riverParameters.map(createRiverShape), fc.array(outlier, { maxLength: 2 }))
    .map(([shape, outliers]) => ({
      ...shape,
      atomSpecs: [...shape.atomSpecs, ...outliers],
    }));
}
