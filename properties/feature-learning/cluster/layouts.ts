import * as fc from 'fast-check';
import type { Label, Shape } from '../../../oracles/cluster/shapes.ts';
import { gen } from '../../../src/index.ts';
import { clusterRadius, type Radius } from '../../../src/learners/cluster/index.ts';

/** A distribution on [0, 1]^n, and the side `s` of the grid cubes. */
export interface Layout {
  n: number;
  s: number;
  shapes: Shape[];
}

export function chooseWeighted<T>(...choices: [number, fc.Arbitrary<T>][]): fc.Arbitrary<T> {
  return fc.noBias(fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary }))));
}

/** A side in [minSide, maxSide]. In half of the draws its inverse is an integer. */
function createSideArbitrary(minSide: number, maxSide: number): fc.Arbitrary<number> {
  const exact = gen.int(Math.ceil(1 / maxSide), Math.floor(1 / minSide)).map((count) => 1 / count);
  return chooseWeighted([1, exact], [1, gen.real(minSide, maxSide)]);
}

const label = gen.int(0, 1) as fc.Arbitrary<Label>;
const mass = chooseWeighted([3, gen.real(0.1, 1)], [1, gen.logReal(1e-9, 0.1)]);
const createPointArbitrary = (n: number): fc.Arbitrary<number[]> =>
  fc.array(gen.real(0, 1), { minLength: n, maxLength: n });
const clamp = (x: number): number => Math.min(1, Math.max(0, x));
const roundToTwelveDigits = (x: number): number => Number(x.toPrecision(12));

/** 2 to 6 atoms and boxes. Each is at a uniform position, near the previous shape, or in the same cube as it. */
export const scatteredLayouts: fc.Arbitrary<Layout> = chooseWeighted([3, gen.int(1, 2)], [1, gen.int(3, 4)]).chain(
  (n) => {
    const width = chooseWeighted([n <= 2 ? 6 : 1, fc.constant(0)], [n <= 2 ? 1 : 0, gen.logReal(0.01, 4)]);
    const parts = fc.array(
      fc.record({ position: createPointArbitrary(n), placement: gen.int(0, 3), width, mass, label }),
      {
        minLength: 2,
        maxLength: 6,
      },
    );
    return fc
      .tuple(chooseWeighted([3, createSideArbitrary(0.03, 0.34)], [1, createSideArbitrary(0.3, 1)]), parts)
      .map(([s, drawn]) => {
        let previousCentre = drawn[0].position;
        const shapes = drawn.map(({ position, placement, width, mass, label }, i): Shape => {
          const moveNearPrevious = (x: number, axis: number): number => previousCentre[axis] + (x - 0.5) * 3 * s;
          const moveIntoPreviousCube = (x: number, axis: number): number =>
            (Math.floor(previousCentre[axis] / s) + x) * s;
          previousCentre =
            i === 0 || placement < 2
              ? position
              : position
                  .map(placement === 2 ? moveNearPrevious : moveIntoPreviousCube)
                  .map(clamp)
                  .map(roundToTwelveDigits);
          if (width === 0) return { atom: previousCentre, mass, label };
          const [low, high] = [-1, 1].map((side) =>
            previousCentre.map((x) => roundToTwelveDigits(clamp(x + (side * width * s) / 2))),
          );
          return { box: [low, high], mass, label };
        });
        return { n, s, shapes };
      });
  },
);

/** Many low-mass atoms and one other atom, so that a sample misses some of their cubes. */
export const lightAtomLayouts: fc.Arbitrary<Layout> = gen.int(1, 6).chain((n) =>
  fc
    .record({
      s: createSideArbitrary(0.03, 1),
      from: createPointArbitrary(n),
      to: createPointArbitrary(n),
      atoms: chooseWeighted([1, fc.constant(0)], [1, gen.int(2, 40)]),
      straddles: fc.boolean(),
      group: fc.record({ mass, label }),
      single: fc.record({
        atom: chooseWeighted([2, createPointArbitrary(n)], [1, fc.constant(Array<number>(n).fill(0))]),
        mass,
        label,
      }),
    })
    .map(({ s, from, to, atoms, straddles, group, single }) => {
      // The corners of a small box around a grid vertex occupy the maximum number of cubes.
      const vertex = from.map((x) => Math.max(1, Math.floor(x / s)) * s);
      const around = [-1, 1].map((side) => vertex.map((x) => roundToTwelveDigits(clamp(x + (side * s * to[0]) / 10))));
      const corners = (straddles ? around : [from, to]) as [number[], number[]];
      return { n, s, shapes: [atoms === 0 ? { corners, ...group } : { chain: [from, to], atoms, ...group }, single] };
    }),
);

/**
 * Two clusters that are not linearly separable (a ring around a core, or two interlocking hooks), and an optional
 * outlier.
 */
export function createNonSeparableLayouts(radius: Radius, dimensions = gen.int(2, 3)): fc.Arbitrary<Layout> {
  return dimensions.chain((n) =>
    fc
      .record({
        s: createSideArbitrary(0.03, 0.22 / clusterRadius(1, n, radius)),
        hooks: gen.int(0, 2).map((choice) => choice === 2),
        gap: gen.real(1.02, 1.5),
        step: gen.real(0.6, 1.02),
        innerMass: chooseWeighted([7, gen.real(0.2, 0.8)], [1, gen.logReal(1e-6, 0.2)]),
        firstLabel: label,
        sameLabel: gen.int(0, 3).map((choice) => choice === 3),
        outliers: chooseWeighted<Shape[]>(
          [2, fc.constant([])],
          [1, fc.record({ atom: createPointArbitrary(n), mass: gen.logReal(1e-12, 0.1), label }).map((atom) => [atom])],
        ),
      })
      .map(({ s, hooks, gap, step, innerMass, firstLabel, sameLabel, outliers }) => {
        const gamma = clusterRadius(s, n, radius);
        const unit = Number((gap * gamma).toPrecision(3));
        const toPoint = (x: number, y: number): number[] =>
          [x, y, 0].slice(0, n).map((v) => roundToTwelveDigits(clamp(0.5 + v * unit)));
        const computeAtomCount = (length: number): number => Math.ceil((length * unit) / (step * gamma));
        const createHook = (side: number) => ({
          chain: [
            [1, 1.5],
            [-1.5, 1.5],
            [-1.5, -0.5],
            [0.5, -0.5],
          ].map(([x, y]) => toPoint(side * x, side * y)),
          atoms: computeAtomCount(6.5) + 1,
        });
        const [outer, inner] = hooks
          ? [createHook(1), createHook(-1)]
          : [{ ring: toPoint(0, 0), radius: unit, atoms: computeAtomCount(2 * Math.PI) }, { atom: toPoint(0, 0) }];
        const secondLabel = (sameLabel ? firstLabel : 1 - firstLabel) as Label;
        return {
          n,
          s,
          shapes: [
            { ...outer, mass: roundToTwelveDigits(1 - innerMass), label: firstLabel },
            { ...inner, mass: innerMass, label: secondLabel },
            ...outliers,
          ],
        };
      }),
  );
}

/** Non-separable clusters in a plane through the centre of [0, 1]^n. `s` is rescaled so that γ is unchanged. */
export function createEmbeddedLayouts(radius: Radius, dimensions: fc.Arbitrary<number>): fc.Arbitrary<Layout> {
  return fc.tuple(createNonSeparableLayouts(radius, fc.constant(2)), dimensions).map(([{ s, shapes }, n]) => {
    const embedPoint = (planar: number[]): number[] => Array.from({ length: n }, (_, axis) => planar[axis] ?? 0.5);
    const lifted = shapes.map((shape): Shape => {
      if ('ring' in shape) return { ...shape, ring: embedPoint(shape.ring) };
      if ('chain' in shape) return { ...shape, chain: shape.chain.map(embedPoint) };
      return 'atom' in shape ? { ...shape, atom: embedPoint(shape.atom) } : shape;
    });
    return { n, s: Math.min(1, clusterRadius(s, 2, radius) / clusterRadius(1, n, radius)), shapes: lifted };
  });
}
