import * as fc from 'fast-check';
import { calculation, catalogued, gen } from '../../../src/index.ts';
import { BIN_SYMBOLS } from '../symbols.ts';

interface World {
  k: number;
  m: number;
  delta: number;
  t: number;
}

/** A function's value and its first two derivatives at one point. Their algebra gives g″ with no step size. */
type Jet = readonly [number, number, number];

const multiplyJets = ([a, a1, a2]: Jet, [b, b1, b2]: Jet): Jet => [
  a * b,
  a1 * b + a * b1,
  a2 * b + 2 * a1 * b1 + a * b2,
];

function computeSecondDerivative({ k, m, delta, t }: World): number {
  const inverse: Jet = [1 / (1 - t), (1 - t) ** -2, 2 * (1 - t) ** -3];
  let power: Jet = [1, 0, 0];
  for (let i = 0; i < m; i++) power = multiplyJets(power, inverse);
  return multiplyJets([k - delta * power[0], -delta * power[1], -delta * power[2]], [t, 1, 0])[2];
}

const createCalculation = (id: string, constant: number, expected?: 'rejected') =>
  calculation({
    id,
    says: `For g(t) = (k − δ(1 − t)⁻ᵐ)·t, g″(t) = −δm(1 − t)⁻⁽ᵐ⁺¹⁾ (${constant} + t(m + 1)/(1 − t)), which is not positive.`,
    expected,
    rounding: { relative: 1e-12, reason: 'A power with exponent m multiplies the error of its base by m.' },
    worlds: fc.record({
      k: gen.logInt(1, 1000),
      m: gen.logInt(1, 100),
      delta: gen.logReal(1e-3, 1),
      t: gen.real(0, 0.99),
    }),
    domain: ({ m, delta, t }) => Number.isInteger(m) && m >= 1 && delta > 0 && t >= 0 && t < 1,
    options: { numWorlds: 1000 },
    lines: [
      ['g″(t)', computeSecondDerivative],
      [
        '=',
        `−δm(1 − t)^−(m+1) (${constant} + t(m + 1)/(1 − t))`,
        ({ m, delta, t }) => -delta * m * (1 - t) ** -(m + 1) * (constant + (t * (m + 1)) / (1 - t)),
      ],
      ['<=', '0', () => 0],
    ],
  });

export const printedChain = createCalculation('feature-learning/lemma-10/second-derivative', 1, 'rejected');
export const repairedChain = createCalculation('feature-learning/lemma-10/second-derivative/repaired', 2);

const limits = 'k ≤ 1,000, m ≤ 100, δ ≥ 0.001 and t ≤ 0.99.';

export const printedDerivative = catalogued(printedChain.claim, {
  expected: 'refuted',
  title: 'Lemma 10: the printed g″',
  role: 'printed',
  covers: ['Lemma 10'],
  limits,
  symbols: BIN_SYMBOLS,
  finding: {
    bites: 'proof-gap',
    text: 'The bracket in g″ should begin with 2, not 1. The sign is the same either way, so g is concave as claimed.',
  },
});

export const repairedDerivative = catalogued(repairedChain.claim, {
  expected: 'held',
  title: 'Lemma 10: g″, repaired',
  role: 'repaired',
  covers: ['Lemma 10'],
  limits,
  faults: { 'the printed constant': printedChain.claim },
});
