import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { gen } from '../../../src/index.ts';
import { getLiftedSize } from '../../../src/learners/autoencoder/lift.ts';
import { createMatrixArbitrary, createPointSets, type Points, sliceMatrix, withFields, withRank } from './worlds.ts';

const MAX_DIMENSION = 3;
const MAX_LIFTED_DIMENSION = getLiftedSize(MAX_DIMENSION);

export const MAP_LIMITS = 'd ≤ 3. Maps act on symmetric matrices, where the lifts lie';

/** A point, with an encoder A of k rows and a decoder B of k columns, in the coordinates of `lift`. */
export interface Factors extends Points {
  k: number;
  A: number[][];
  B: number[][];
}

export function createFactorWorlds(norms?: fc.Arbitrary<number>): fc.Arbitrary<Factors> {
  const table = createMatrixArbitrary(MAX_LIFTED_DIMENSION, MAX_LIFTED_DIMENSION);
  const ranked = withRank(createPointSets({ d: MAX_DIMENSION, points: 1, norms }), getLiftedSize);
  return withFields(ranked, { A: table, B: table, scale: gen.logReal(0.1, 10) }).map(({ scale, ...world }) => ({
    ...world,
    A: sliceMatrix(world.A, world.k, getLiftedSize(world.d)),
    B: sliceMatrix(world.B, getLiftedSize(world.d), world.k, scale),
  }));
}

export function areFactors({ d, k, A, B }: Factors): boolean {
  const n = getLiftedSize(d);
  return A.length === k && A.every((row) => row.length === n) && B.length === n && B.every((row) => row.length === k);
}

export function multiplyFactors({ A, B }: Pick<Factors, 'A' | 'B'>): Matrix {
  return new Matrix(B).mmul(new Matrix(A));
}

/** Adds one field for each of `names`, containing a square matrix that acts on lifts. */
export function withMaps<World extends { d: number }, Name extends string>(
  worlds: fc.Arbitrary<World>,
  ...names: Name[]
): fc.Arbitrary<World & Record<Name, number[][]>> {
  const maps = names.map(() =>
    fc.tuple(createMatrixArbitrary(MAX_LIFTED_DIMENSION, MAX_LIFTED_DIMENSION), gen.logReal(0.01, 10)),
  );
  return fc.tuple(worlds, ...maps).map(([world, ...generated]) => {
    const n = getLiftedSize(world.d);
    const matrixByName = Object.fromEntries(
      generated.map(([table, scale], i) => [names[i], sliceMatrix(table, n, n, scale)]),
    );
    return { ...world, ...(matrixByName as Record<Name, number[][]>) };
  });
}
