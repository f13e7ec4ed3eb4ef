import { Matrix } from 'ml-matrix';
import { describe, it } from 'vitest';
import { assertAllClose, sampleNormalMatrix } from '../../../test/support/autoencoder-fixtures.ts';
import { createRng } from '../../random/rng.ts';
import { computeEigenpairs, computeSecondMoment } from './eigen.ts';
import { addProduct } from './multiply.ts';
import { RankOneEigenSolver } from './rank-one-eigen.ts';

describe('addProduct', () => {
  it("agrees with ml-matrix's product on every small shape", () => {
    const rng = createRng('product');
    for (let run = 0; run < 200; run++) {
      const [rows, inner, columns] = [rng.int(1, 14), rng.int(1, 14), rng.int(1, 14)];
      const [a, b, start] = [
        sampleNormalMatrix(rng, rows, inner),
        sampleNormalMatrix(rng, inner, columns),
        sampleNormalMatrix(rng, rows, columns),
      ];
      const out = Float64Array.from(start.flat());
      addProduct(Float64Array.from(a.flat()), Float64Array.from(b.flat()), out, rows, inner, columns);
      assertAllClose([...out], new Matrix(a).mmul(new Matrix(b)).add(start));
    }
  });
});

describe('RankOneEigen', () => {
  const ENTRY_GENERATORS = {
    spread: (rng) => rng.normal(),
    tied: (rng) => rng.int(0, 2),
    'nearly tied': (rng) => rng.int(0, 1) + rng.normal() * 10 ** rng.real(-17, -6),
    graded: (rng) => rng.sign() * 10 ** rng.real(-20, 0),
  };

  it.each(Object.keys(ENTRY_GENERATORS))("agrees with ml-matrix's decomposition on %s values", (kind) => {
    const rng = createRng(kind);
    const solver = new RankOneEigenSolver(12);
    for (let run = 0; run < 300; run++) {
      const size = rng.int(1, 12);
      const sign = rng.sign();
      const values = Float64Array.from({ length: size }, () => ENTRY_GENERATORS[kind](rng));
      const drawU = rng.pick(Object.values(ENTRY_GENERATORS));
      const u = Float64Array.from({ length: size }, () => drawU(rng));
      const matrix = Matrix.diag([...values]).add(computeSecondMoment([u], [sign]));
      const flat = new Float64Array(size * size);
      solver.solve(values, sign, u, size, flat);
      const vectors = Matrix.from1DArray(size, size, flat);
      assertAllClose(vectors.mmul(vectors.transpose()), Matrix.eye(size), 1e-14);
      assertAllClose(computeSecondMoment(vectors.to2DArray(), values), matrix);
      assertAllClose([...values.sort().reverse()], computeEigenpairs(matrix).values);
    }
  });

  it('finds a root far from a pole of tiny weight', () => {
    const values = Float64Array.of(-0.7270869288296895, -0.00009537332805885728);
    new RankOneEigenSolver(2).solve(
      values,
      -1,
      Float64Array.of(7.774517495247506e-13, 1.0000000000000013),
      2,
      new Float64Array(4),
    );
    assertAllClose([...values.sort()], [-1.0000953733280615, -0.7270869288296895]);
  });
});
