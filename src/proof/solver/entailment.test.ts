import { expect, test } from 'vitest';
import { compileExpression } from '../../formula/compile.ts';
import { createEvaluator } from '../../formula/definitions.ts';
import { parseFormula } from '../../formula/parse.ts';
import { statement } from '../../formula/statement.ts';
import { createRng } from '../../random/rng.ts';
import { derivation, prove } from '../index.ts';
import { LOG_IDENTITIES, listFactorizations, PI_ENCLOSURE, POWER_IDENTITY, POWER_OF_SUM } from './exp-graph.ts';
import { computeExpBounds, LEMMA_TIERS, POINT_LEMMA, TANGENT_LEMMA } from './exp-lemmas.ts';

function proveFormula(premise, conclusion, solverTimeLimit = 100_000) {
  const spec = {
    id: 'fact',
    says: 'A fact.',
    parameters: ['x', 'y', 'm'],
    premises: [premise],
    conclusions: [conclusion],
  };
  return prove(derivation({ proves: statement(spec), steps: [] }), { solverTimeLimit });
}

const TAIL = 'x > 0 && y > 0 && y < 1';

test.each([
  [`${TAIL} && m >= log(1 / y) / (2 * x ** 2)`, 'exp(-2 * m * x ** 2) <= y'],
  ['x >= 0 && x <= 1 && m >= 1', '(1 - x) ** m <= exp(-m * x)'],
  ['x >= 0 && x <= 1', 'log(1 + x) >= x / 2'],
  ['x > 0', 'log(x) <= x / e && pow(x, 0.5) == sqrt(x)'],
  ['x > 0', 'log(6) == log(2) + log(3) && log2(8) == 3 && e ** pi > pi ** e'],
  ['x > 0', '0.5 ** x * 2 ** x == 1 && exp(x + y) == exp(x) * exp(y)'],
])('%s proves %s', async (premise, conclusion) => {
  expect((await proveFormula(premise, conclusion)).verdict).toBe('proved');
});

test.each([
  [`${TAIL} && m >= log(1 / y) / (3 * x ** 2)`, 'exp(-2 * m * x ** 2) <= y'],
  ['x >= 0 && x <= 1 && m >= 1', '(1 - x) ** m <= exp(-2 * m * x)'],
  ['x > 0', 'log(x) >= 1.01 * (1 - 1 / x)'],
  ['x > 0', 'exp(x) <= 1e6 * (1 + x ** 2)'],
  ['x >= 3', 'log(6) < log(2 * x)'],
])('%s does not prove %s, and the counter-model is genuine', async (premise, conclusion) => {
  const { verdict, counterModel = {} } = await proveFormula(premise, conclusion);
  expect([verdict, createEvaluator(conclusion)(counterModel)]).toEqual(['rejected', 0]);
  expect(compileExpression(parseFormula(premise), { tolerant: true })(counterModel)).toBe(1);
});

test('a true statement that the lemmas do not reach is unknown, not rejected', async () => {
  expect((await proveFormula('x < 0', 'x ** 20 > 0')).verdict).toBe('unknown');
});

test('every lemma holds for the real exp and log', () => {
  const rng = createRng(1);
  const formulas = [
    ...LEMMA_TIERS.flat().map(([, formula]) => formula),
    ...Object.values(LOG_IDENTITIES),
    ...[POINT_LEMMA, TANGENT_LEMMA, POWER_IDENTITY, POWER_OF_SUM, PI_ENCLOSURE],
  ];
  const scope = { tolerant: true, rounding: { absolute: 1e-13, relative: 1e-13 } };
  for (const formula of formulas) {
    const evaluate = compileExpression(parseFormula(formula), scope);
    for (let i = 0; i < 2000; i++) {
      const [y0, y1, y2, c, u, v, w] = Array.from(
        { length: 7 },
        () => rng.pick([0, 1, 0.1, 5]) * rng.pick([1, rng.normal()]),
      );
      const [x0, x1, x2] = [y0, y1, y2].map(Math.exp);
      const [low, high] = computeExpBounds(c, rng.int(3, 12));
      const values = { x: x0, y: y0, x0, x1, x2, y0, y1, y2, c, low, high, u, v, w };
      if (evaluate(values) !== 1) expect.fail(`${formula} at ${JSON.stringify(values)}`);
    }
  }
  for (const identity of [1, 6, 0.05, 1e-30, 1100, 13, 0.123].flatMap(listFactorizations)) {
    expect(compileExpression(identity, scope)({})).toBe(1);
  }
});
