import { computeLinearRademacher } from '../../../oracles/autoencoders/rademacher.ts';
import { computeRademacherByDefinition } from '../../../oracles/autoencoders/signs.ts';
import { calculation, catalogued } from '../../../src/index.ts';
import {
  computeDotProduct,
  computeLinearCombination,
  computeNorm,
  normalizeVector,
  scaleVector,
  type Vector,
} from '../../../src/learners/linear-algebra/vectors.ts';
import { sumSignedPairs, sumTerms } from '../support/sums.ts';
import { linearWorlds } from './theorem-2.4.ts';

const MAX_POINTS = 6;

const worlds = linearWorlds.map(({ B, points }) => ({ B, points: points.slice(0, MAX_POINTS) }));

function prepareInstance({ B, points }: { B: number; points: number[][] }) {
  const m = points.length;
  /** The mean over signs σ of a function of σ, of s = Σ σ_i x_i, and of the w that attains the supremum. */
  const mean = (integrand: (signs: Vector, s: number[], w: number[]) => number): number =>
    computeRademacherByDefinition(m, (signs) => {
      const s = computeLinearCombination(points, signs);
      return integrand(signs, s, scaleVector(normalizeVector(s), B));
    });
  return { B, points, m, mean, r: Math.max(...points.map(computeNorm)) };
}

const createCalculation = (jensen: '<=' | '=') =>
  calculation({
    id: 'autoencoders/equation-5',
    says: 'The chain that proves Theorem 2.4: m R_S ≤ B √(m r²) for linear functions.',
    worlds,
    domain: ({ B, points }) => B >= 0 && points.length > 0 && points.length <= MAX_POINTS,
    options: { numWorlds: 400 },
    prepare: prepareInstance,
    lines: [
      ['m R_S', ({ m, points, B }) => m * computeLinearRademacher(points, B).low],
      [
        '=',
        'E sup Σ σ_i wᵀx_i',
        ({ mean, points }) => mean((signs, _s, w) => sumTerms(points, (x, i) => signs[i] * computeDotProduct(w, x))),
      ],
      ['=', 'E sup wᵀ Σ σ_i x_i', ({ mean }) => mean((_signs, s, w) => computeDotProduct(w, s))],
      ['<=', 'E sup |w| |Σ σ_i x_i|', ({ mean }) => mean((_signs, s, w) => computeNorm(w) * computeNorm(s))],
      ['<=', 'B E |Σ σ_i x_i|', ({ mean, B }) => B * mean((_signs, s) => computeNorm(s))],
      [jensen, 'B √(E |Σ σ_i x_i|²)', ({ mean, B }) => B * Math.sqrt(mean((_signs, s) => computeDotProduct(s, s)))],
      [
        '=',
        'B √(E Σ σ_i σ_j x_iᵀx_j)',
        ({ mean, B, points }) => B * Math.sqrt(mean((signs) => sumSignedPairs(points, signs, computeDotProduct))),
      ],
      ['=', 'B √(Σ |x_i|²)', ({ B, points }) => B * Math.sqrt(sumTerms(points, (x) => computeDotProduct(x, x)))],
      ['<=', 'B √(m r²)', ({ B, m, r }) => B * Math.sqrt(m * r * r)],
    ],
  });

export const equation5Chain = createCalculation('<=');

export const equation5 = catalogued(equation5Chain.claim, {
  expected: 'held',
  title: 'Equation 5',
  role: 'printed',
  covers: ['Equation 5'],
  limits: `d ≤ 6 and m ≤ ${MAX_POINTS}. Each mean is exact, over all signs.`,
  faults: { "equality in Jensen's inequality": createCalculation('=').claim },
});
