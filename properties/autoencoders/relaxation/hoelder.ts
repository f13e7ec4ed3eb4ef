import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { computeSingularValues } from '../../../oracles/autoencoders/matrices.ts';
import { entry, gen, statement } from '../../../src/index.ts';
import { createMatrixArbitrary, sliceMatrix } from '../support/worlds.ts';

export const hoelderStep = statement({
  id: 'autoencoders/hoelder',
  says: 'Tr(AB) is at most the product of dual Schatten norms of A and B: operator and trace, or Frobenius twice.',
  quantities: { trace: [], norm_A: [], dual_norm_B: [] },
  conclusions: ['trace <= norm_A * dual_norm_B'],
});

interface World {
  A: number[][];
  B: number[][];
  /** 1/p: 0 for the operator norm of A, 1/2 for its Frobenius norm, and 1 for its trace norm. */
  inverseP: number;
}

const MAX_DIMENSION = 4;

const worlds = fc
  .record({
    d: gen.int(1, MAX_DIMENSION),
    A: createMatrixArbitrary(MAX_DIMENSION, MAX_DIMENSION),
    B: createMatrixArbitrary(MAX_DIMENSION, MAX_DIMENSION),
    inverseP: fc.oneof(fc.constantFrom(0, 0.5, 1), gen.real(0, 1)),
  })
  .map(({ d, A, B, inverseP }): World => ({ A: sliceMatrix(A, d, d), B: sliceMatrix(B, d, d), inverseP }));

function computeSchattenNorm(matrix: number[][], inverseP: number): number {
  const values = computeSingularValues(new Matrix(matrix));
  if (inverseP === 0 || values[0] === 0) return values[0];
  return values[0] * values.reduce((sum, value) => sum + (value / values[0]) ** (1 / inverseP), 0) ** inverseP;
}

function createMeasure(getDualExponent: (inverseP: number) => number) {
  return ({ A, B, inverseP }: World) => ({
    trace: new Matrix(A).mmul(new Matrix(B)).trace(),
    norm_A: computeSchattenNorm(A, inverseP),
    dual_norm_B: computeSchattenNorm(B, getDualExponent(inverseP)),
  });
}

export const printed = entry(
  hoelderStep,
  {
    worlds,
    domain: ({ A, B, inverseP }) => A.length === B.length && inverseP >= 0 && inverseP <= 1,
    measure: createMeasure((inverseP) => 1 - inverseP),
    options: { repeats: 1, numWorlds: 2000 },
  },
  {
    expected: 'held',
    title: "Hölder's step in the proof of Theorem 2.7",
    role: 'printed',
    covers: ['Equation 9'],
    limits: 'Square matrices of size at most 4.',
    faults: { 'the operator norm of B': { measure: createMeasure(() => 0) } },
  },
);
