import * as fc from 'fast-check';
import { computeRademacherByDefinition } from '../../../oracles/autoencoders/signs.ts';
import { gen } from '../../../src/index.ts';
import { computeDotProduct } from '../../../src/learners/linear-algebra/vectors.ts';
import { createArrayArbitrary, sliceMatrix } from './worlds.ts';

export const MAX_VECTOR_LENGTH = 7;
export const SET_LIMITS = `Up to 5 vectors of length m ≤ ${MAX_VECTOR_LENGTH}, with entries up to 10 in size`;

/** Finite subsets A of R^m. */
export const finiteSets = fc
  .record({
    m: gen.int(1, MAX_VECTOR_LENGTH),
    scale: gen.logReal(0.001, 10),
    table: fc.array(createArrayArbitrary(gen.real(-1, 1), MAX_VECTOR_LENGTH), { minLength: 1, maxLength: 5 }),
  })
  .map(({ m, scale, table }) => ({ A: sliceMatrix(table, table.length, m, scale) }));

export function isFiniteSet({ A }: { A: number[][] }): boolean {
  return A.length > 0 && A.every((a) => a.length === A[0].length);
}

/** Definition 2.5, which has no factor 1/m, for the image of A under a map of each coordinate. */
export function computeSetComplexity(
  A: number[][],
  map: (value: number, i: number) => number = (value) => value,
): number {
  const image = A.map((a) => a.map(map));
  return computeRademacherByDefinition(A[0].length, (signs) =>
    Math.max(...image.map((a) => computeDotProduct(signs, a))),
  );
}
