import { Matrix } from 'ml-matrix';
import { applyMatrix, computeOuterProduct } from '../../../oracles/autoencoders/matrices.ts';
import { computePcaRademacher } from '../../../oracles/autoencoders/rademacher.ts';
import { computeRademacherByDefinition } from '../../../oracles/autoencoders/signs.ts';
import { calculation, catalogued } from '../../../src/index.ts';
import { computeEigenpairs, computeSecondMoment } from '../../../src/learners/linear-algebra/eigen.ts';
import { computeDotProduct, computeNorm, type Vector } from '../../../src/learners/linear-algebra/vectors.ts';
import { sumSignedPairs, sumTerms } from '../support/sums.ts';
import { createPointSets, isCount, isInUnitBall, type Points, withRank } from '../support/worlds.ts';

/* Equations (8) and (9), the proof of Theorem 2.7. M is Σ σ_i x_i x_iᵀ, and P is the projector A⁺A. */

const MAX_POINTS = 4;

interface Term {
  signs: Vector;
  M: Matrix;
  /** I − P, for the P of rank at most k that attains the supremum. */
  residual: Matrix;
}

function prepareInstance({ d, k, points }: Points & { k: number }) {
  const m = points.length;
  const terms = new Map<string, Term>();
  function computeTerm(signs: Vector): Term {
    const M = new Matrix(computeSecondMoment(points, signs));
    const { values, vectors } = computeEigenpairs(M);
    const removed = vectors.filter((_, i) => i >= d - k && values[i] < 0);
    return {
      signs: Array.from(signs),
      M,
      residual: removed.reduce((remainder, v) => remainder.sub(computeOuterProduct(v, v)), Matrix.eye(d)),
    };
  }
  const mean = (integrand: (term: Term) => number): number =>
    computeRademacherByDefinition(m, (signs) => {
      const key = Array.from(signs).join();
      return integrand(terms.getOrInsertComputed(key, () => computeTerm(signs)));
    });
  /** The mean of Σ σ_i loss(x_i). */
  const meanSignedLoss = (loss: (x: number[], residual: Matrix) => number): number =>
    mean(({ signs, residual }) => sumTerms(points, (x, i) => signs[i] * loss(x, residual)));
  return { d, k, m, points, mean, meanSignedLoss };
}

type Instance = ReturnType<typeof prepareInstance>;
type Line = readonly ['=' | '<=', string, (instance: Instance) => number];

const sharedFields = {
  worlds: withRank(createPointSets({ d: 4, points: MAX_POINTS })),
  domain: (world: Points & { k: number }) =>
    isInUnitBall(world) && isCount(world.k, world.d) && world.points.length <= MAX_POINTS,
  options: { numWorlds: 300 },
  prepare: prepareInstance,
};
const limits = `d ≤ 4 and m ≤ ${MAX_POINTS}. Each mean is exact, over all signs.`;

const squareMatrix = (A: Matrix): Matrix => A.mmul(A);
const computeFrobeniusNorm = (A: Matrix): number => A.norm('frobenius');
const traceLine = [
  'E sup Tr((I − P)² M)',
  ({ mean }: Instance) => mean(({ M, residual }) => squareMatrix(residual).mmul(M).trace()),
] as const;

const createEquation8Calculation = (power: number) =>
  calculation({
    id: 'autoencoders/equation-8',
    says: 'The Rademacher complexity of k-PCA, rewritten as a trace.',
    ...sharedFields,
    lines: [
      ['m R_S', ({ m, points, k }) => m * computePcaRademacher(points, k, 'at-most').low],
      [
        '=',
        'E sup Σ σ_i |x_i − P x_i|²',
        ({ meanSignedLoss }) => meanSignedLoss((x, residual) => computeNorm(applyMatrix(residual, x)) ** power),
      ],
      [
        '=',
        'E sup Σ σ_i x_iᵀ(I − P)² x_i',
        ({ meanSignedLoss }) =>
          meanSignedLoss((x, residual) => computeDotProduct(x, applyMatrix(squareMatrix(residual), x))),
      ],
      [
        '=',
        'E sup Σ σ_i Tr((I − P)² x_i x_iᵀ)',
        ({ meanSignedLoss }) =>
          meanSignedLoss((x, residual) => squareMatrix(residual).mmul(computeOuterProduct(x, x)).trace()),
      ],
      ['<=', ...traceLine],
    ],
  });

export const equation8Chain = createEquation8Calculation(2);

export const equation8 = catalogued(equation8Chain.claim, {
  expected: 'held',
  title: 'Equation 8',
  role: 'printed',
  covers: ['Equation 8'],
  limits,
  note: 'A⁻¹ is the Moore–Penrose inverse, so A⁻¹A is an orthogonal projector of rank at most k.',
  faults: { 'the unsquared loss': createEquation8Calculation(1).claim },
});

const createNormSumBound =
  (power: number) =>
  ({ d, points }: Instance): number =>
    Math.sqrt(d * sumTerms(points, (x) => computeNorm(x) ** power));
const computeSqrtMd = ({ m, d }: Instance): number => Math.sqrt(m * d);

const createEquation9Calculation = (id: string, says: string, finalLines: Line[], expected?: 'rejected') =>
  calculation({
    id,
    says,
    ...sharedFields,
    expected,
    lines: [
      traceLine,
      // The largest |I − P| is at P = 0.
      [
        '<=',
        'E sup |I − P| |M|',
        ({ mean, d }) => mean(({ M }) => computeFrobeniusNorm(Matrix.eye(d)) * computeFrobeniusNorm(M)),
      ],
      ['<=', '√d E |M|', ({ mean, d }) => Math.sqrt(d) * mean(({ M }) => computeFrobeniusNorm(M))],
      ['<=', '√d √(E |M|²)', ({ mean, d }) => Math.sqrt(d * mean(({ M }) => computeFrobeniusNorm(M) ** 2))],
      [
        '=',
        '√d √(E Σ σ_i σ_j ⟨x_i, x_j⟩²)',
        ({ mean, d, points }) =>
          Math.sqrt(d * mean(({ signs }) => sumSignedPairs(points, signs, (x, y) => computeDotProduct(x, y) ** 2))),
      ],
      ...finalLines,
    ],
  });

const printedFinalLines: Line[] = [
  ['=', '√(d Σ |x_i|²)', createNormSumBound(2)],
  ['=', '√(md)', computeSqrtMd],
];

export const equation9Chain = createEquation9Calculation(
  'autoencoders/equation-9',
  'Each step holds in the chain that bounds m R_S for k-PCA, which ends "= √(d Σ |x_i|²) = √(md)".',
  printedFinalLines,
  'rejected',
);

export const equation9RepairedChain = createEquation9Calculation(
  'autoencoders/equation-9/repaired',
  'The same chain holds with the ending "= √(d Σ |x_i|⁴) ≤ √(d Σ |x_i|²) ≤ √(md)".',
  [
    ['=', '√(d Σ |x_i|⁴)', createNormSumBound(4)],
    ['<=', '√(d Σ |x_i|²)', createNormSumBound(2)],
    ['<=', '√(md)', computeSqrtMd],
  ],
);

const note =
  'Every matrix norm is the Frobenius norm, and the square of a matrix in the third line is that of its norm.';

export const equation9 = catalogued(equation9Chain.claim, {
  expected: 'refuted',
  title: 'Equation 9',
  role: 'printed',
  covers: ['Equation 9'],
  limits,
  note,
  finding: {
    bites: 'proof-gap',
    text: 'The last two equalities take |x| = 1, where the notes assume only |x| ≤ 1: the mean over signs is Σ |x|⁴, not Σ |x|². Both hold as inequalities in the unit ball, so the bound √(md) stands.',
  },
});

export const equation9Repaired = catalogued(equation9RepairedChain.claim, {
  expected: 'held',
  title: 'Equation 9, repaired',
  role: 'repaired',
  covers: ['Equation 9'],
  limits,
  note: 'The last two equalities become inequalities.',
  faults: { 'the printed equalities': equation9Chain.claim },
});
