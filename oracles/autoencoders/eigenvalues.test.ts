import { Matrix, QrDecomposition } from 'ml-matrix';
import { expect, it } from 'vitest';
import { computeEigenpairs, computeSecondMoment } from '../../src/learners/linear-algebra/eigen.ts';
import { createRng } from '../../src/random/rng.ts';
import { assertAllClose, sampleNormalMatrix } from '../../test/support/autoencoder-fixtures.ts';
import { computeEigenvalues } from './eigenvalues.ts';

const spectra = {
  spread: (rng) => rng.normal(),
  repeated: (rng) => rng.int(-1, 1),
  'nearly repeated': (rng) => rng.sign() + rng.normal() * 10 ** rng.real(-16, -5),
  graded: (rng) => rng.sign() * 10 ** rng.real(-30, 0),
};

it.each(Object.keys(spectra))('recovers a %s spectrum from a rotated matrix', (kind) => {
  const rng = createRng(kind);
  for (let run = 0; run < 300; run++) {
    const d = rng.int(1, 12);
    const values = Array.from({ length: d }, () => spectra[kind](rng)).sort((a, b) => a - b);
    const rotation = new QrDecomposition(new Matrix(sampleNormalMatrix(rng, d, d))).orthogonalMatrix;
    assertAllClose(computeEigenvalues(computeSecondMoment(rotation.to2DArray(), values)), values, 1e-13);
  }
});

it('agrees with ml-matrix on sparse integer matrices, where pivots vanish', () => {
  const rng = createRng('sparse');
  for (let run = 0; run < 3000; run++) {
    const d = rng.int(1, 8);
    const half = Matrix.zeros(d, d);
    for (let remainingCount = rng.int(0, 2 * d); remainingCount > 0; remainingCount--)
      half.set(rng.int(0, d - 1), rng.int(0, d - 1), rng.sign());
    const matrix = half.add(half.transpose()).to2DArray();
    assertAllClose(computeEigenvalues(matrix), computeEigenpairs(matrix).values.reverse(), 1e-13);
  }
});

it('rejects NaN', () => {
  expect(() => computeEigenvalues([[NaN]])).toThrow('not finite');
});
