import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileExpression } from './compile.ts';
import { createEvaluator } from './definitions.ts';
import { substituteNames } from './expr.ts';
import { parseFormula } from './parse.ts';
import { printFormula } from './print.ts';

test('arithmetic agrees with JavaScript, whichever names are folded as constants', async () => {
  const { text } = fc.letrec((tie) => ({
    text: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('x', 'y', '2', '0.5', 'x ** 2 ** y', '(-x)'),
      fc
        .tuple(tie('text'), fc.constantFrom(' + ', ' - ', ' * ', ' / y - '), tie('text'))
        .map((parts) => parts.join('')),
      tie('text').map((inner) => `max(abs(${inner}), 1)`),
    ),
  }));
  const property = fc.property(text, (formula) => {
    const expected = new Function('x', 'y', 'max', 'abs', `return ${formula}`)(1.5, 3, Math.max, Math.abs);
    expect(createEvaluator(formula)({ x: 1.5, y: 3 })).toBe(expected);
    expect(compileExpression(parseFormula(formula), { constants: { x: 1.5 } })({ y: 3 })).toBe(expected);
  });
  await fc.assert(property, { seed: 1 });
});

test.each(['1 / 0', 'log(0)', 'sqrt(-1)', '0 ** -1', 'log(0) ** 0', '1 / 0 <= 1'])('%s is undefined', (formula) => {
  expect(createEvaluator(formula)({})).toBeNaN();
});

test('only a tolerant comparison accepts rounding error, and never under a negation', () => {
  const evaluateCondition = (formula, tolerant) => compileExpression(parseFormula(formula), { tolerant: tolerant })({});
  expect([evaluateCondition('0.1 + 0.2 <= 0.3', false), evaluateCondition('0.1 + 0.2 <= 0.3', true)]).toEqual([0, 1]);
  expect(evaluateCondition('0.3001 <= 0.3', true)).toBe(0);
  expect(evaluateCondition('3 < 3', true)).toBe(0);
  expect(evaluateCondition('implies(0.1 + 0.2 <= 0.3, 1 < 0)', true)).toBe(1);
});

test('definitions may nest, but not cyclically', () => {
  expect(createEvaluator('a', { a: '2 * b', b: 'x + 1' })({ x: 3 })).toBe(8);
  expect(() => createEvaluator('a', { a: 'b', b: 'a' })).toThrow('a uses b uses a');
});

test.each([
  ['x ^ 2', 'write a power as **'],
  ['0 < x < 1', 'join two comparisons'],
  ['process.exit()', 'is not allowed'],
  ['x y', 'unexpected "y"'],
  ['toString(1)', 'unknown function "toString"'],
])('%s is rejected', (formula, message) => {
  expect(() => createEvaluator(formula)).toThrow(message);
});

test.each([
  ['log2(2 ** 29) + pow(2, 3)', 37],
  ['log(e) + floor(100 * pi)', 315],
  ['x > 0 ? log(x) : x < 0 ? 1 : 2', 2],
  ['sum(0.5, 4, t => sum(1, t, i => i))', 20],
  ['forall(0, 1, t => 1 / t > 1)', 0],
  ['log(x) > 0 && x > 0', 0],
  ['log(x) > 0 || x == 0', 1],
  ['log(x) > 0 || x > 0', NaN],
])('%s is %d at x = 0, and prints as itself', (formula, expected) => {
  expect(createEvaluator(formula)({ x: 0 })).toBe(expected);
  expect(printFormula(parseFormula(formula))).toBe(formula);
});

test('substitution renames an index that would capture a variable', () => {
  const expr = substituteNames(parseFormula('sum(1, 3, t => x * t)'), { x: parseFormula('t') });
  expect(compileExpression(expr)({ t: 10 })).toBe(60);
});

const createChain = (length, define) =>
  Object.fromEntries(Array.from({ length }, (_, i) => [`a${i + 1}`, define(`a${i}`)]));

test('a definition that is used twice is evaluated once, and again for new values', () => {
  let callCount = 0;
  const values = {
    get a0() {
      return ++callCount;
    },
  };
  const evaluate = createEvaluator(
    'a200',
    createChain(200, (name) => `${name} + ${name}`),
  );
  expect([evaluate(values), evaluate(values)]).toEqual([3 * 2 ** 199, 7 * 2 ** 199]);
});

test.each([
  ['more than 10000 characters', `x${' + x'.repeat(1e5)}`, {}],
  ['more than 500 levels', `x${'+x'.repeat(4000)}`, {}],
  ['more than 500 levels', `${'('.repeat(4000)}x${')'.repeat(4000)}`, {}],
  ['more than 500 levels', 'a20000', createChain(20_000, (name) => name)],
  ['more than 500 levels', 'a600', createChain(600, (name) => `${name} + 1`)],
])('a formula of %s is refused', (message, formula, where) => {
  expect(() => createEvaluator(formula, where)).toThrow(message);
});
