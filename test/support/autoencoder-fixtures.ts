import { readFileSync } from 'node:fs';
import { Matrix } from 'ml-matrix';
import { expect } from 'vitest';
import { reshape } from '../../src/learners/autoencoder/lift.ts';
import { normalizeVector } from '../../src/learners/linear-algebra/vectors.ts';

export const REFERENCE_VALUES = JSON.parse(
  readFileSync(new URL('../reference/autoencoders.json', import.meta.url), 'utf8'),
);

export function assertAllClose(actual, expected, tolerance = 1e-12) {
  const [actualEntries, expectedEntries] = [actual, expected].map((value) =>
    Matrix.isMatrix(value) ? value.to1DArray() : [value].flat(2),
  );
  expect(actualEntries).toHaveLength(expectedEntries.length);
  expect(Math.max(...actualEntries.map((entry, i) => Math.abs(entry - expectedEntries[i])))).toBeLessThanOrEqual(
    tolerance,
  );
}

/** Converts a map between lifts to the format of the reference values, which acts on all d² entries of x xᵀ. */
export function expandToFullMatrixMap(D) {
  const basis = new Matrix(
    Matrix.eye(D.rows)
      .to2DArray()
      .map((z) => reshape(z).flat()),
  );
  return basis.transpose().mmul(D).mmul(basis);
}

export const sampleNormalMatrix = (rng, rows, columns) =>
  Array.from({ length: rows }, () => Array.from({ length: columns }, () => rng.normal()));

export const sampleUnitVectors = (rng, count, d) => sampleNormalMatrix(rng, count, d).map(normalizeVector);

export const createUnitVectorAtAngle = (degrees) => [
  Math.cos((degrees * Math.PI) / 180),
  Math.sin((degrees * Math.PI) / 180),
];
