import * as fc from 'fast-check';
import type { Coordinates } from '../../../oracles/manifold/geometry.ts';
import type { Position } from '../../../oracles/manifold/literal-search.ts';
import { gen } from '../../../src/index.ts';

/** A sample, which is also the support. Its order is the order in which the printed search tries neighbours. */
export interface GridWorld {
  s: number;
  gamma: number;
  points: Coordinates[];
}

export const limits = 'Up to 8 points, on grids of up to 5 cubes a side in 1 to 3 dimensions.';

export function isGridWorld({ s, gamma, points }: GridWorld): boolean {
  const isValidPoint = (x: Coordinates): boolean =>
    x.length === points[0].length && x.every((value) => value >= 0 && value <= 1);
  return s > 0 && s <= 1 && gamma > 0 && points.length > 0 && points.every(isValidPoint);
}

const createSampleArbitrary = (n: number): fc.Arbitrary<Coordinates[]> =>
  fc.array(fc.array(gen.real(0, 1), { minLength: n, maxLength: n }), { minLength: 1, maxLength: 8, size: 'max' });

/** γ is often an integer number of straight and diagonal steps, so that it can equal the length of a path. */
const lengthInSides = fc.oneof(
  gen.real(0.1, 12),
  fc.tuple(gen.int(1, 7), gen.int(0, 3)).map(([straight, diagonal]) => straight + diagonal * Math.SQRT2),
);

export const worlds: fc.Arbitrary<GridWorld> = fc
  .tuple(
    fc.oneof(createSampleArbitrary(1), createSampleArbitrary(2), createSampleArbitrary(2), createSampleArbitrary(3)),
    gen.real(0.2, 1),
    lengthInSides,
  )
  .map(([points, s, length]) => ({ s, gamma: s * length, points }));

export function computeCubeCentre(position: Position, s: number): Coordinates {
  return position.map((steps) => (steps + 0.5) * s);
}
