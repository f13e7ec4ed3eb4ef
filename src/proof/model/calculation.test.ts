import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { premiseFailed } from '../../claim/outcome.ts';
import { gen } from '../../generators/gen.ts';
import { calculation, prove } from '../index.ts';

const createCalculation = (lines, overrides = {}) =>
  calculation({
    id: 'chain',
    worlds: fc.record({ x: gen.int(0, 50) }),
    lines,
    options: { numWorlds: 200 },
    ...overrides,
  });
const firstLine = ['x', ({ x }) => x];
const proveLines = (lines, overrides = {}) => prove(createCalculation(lines, overrides), { seed: 1 });

test('a true chain is tested, and never proved', async () => {
  const result = await proveLines([
    firstLine,
    ['=', '3x / 3', ({ x }) => (x * 0.3) / 0.3],
    ['<=', 'x²', ({ x }) => x * x],
    ['>=', '0', () => 0],
  ]);
  expect(result).toMatchObject({ verdict: 'tested', reason: '3 steps tested on instances, not proved' });
});

test('the first false step is shown on its smallest instance', async () => {
  const result = await proveLines([
    firstLine,
    ['<=', '2x', ({ x }) => 2 * x],
    ['<=', 'x + 7', ({ x }) => x + 7],
    ['<=', '0', () => 0],
  ]);
  expect(result).toMatchObject({ verdict: 'rejected', failedStep: 1, counterexample: { world: { x: 8 } } });
  expect(result.steps.map(({ status }) => status)).toEqual(['valid', 'rejected', 'unchecked']);
});

test.each([1, -1])('an equality fails when it is off by %d', async (offset) => {
  expect((await proveLines([firstLine, ['=', 'y', ({ x }) => x + offset]])).verdict).toBe('rejected');
});

test('a line that is NaN, or a chain with no instance, is unknown', async () => {
  expect((await proveLines([firstLine, ['<=', 'NaN', () => NaN]])).verdict).toBe('unknown');
  expect((await proveLines([firstLine, ['=', ...firstLine]], { prepare: () => premiseFailed })).verdict).toBe(
    'unknown',
  );
});

test.each([[[firstLine]], [[firstLine, ['<', ...firstLine]]], [[firstLine, firstLine]]])(
  'malformed lines are rejected',
  (lines) => {
    expect(() => createCalculation(lines)).toThrow(/calculation "chain": lines must be/);
  },
);

test.each([
  ['a true identity whose terms cancel', 1, 0, 'tested'],
  ['an identity that is slightly false', 1, 1e-9, 'rejected'],
  ['a false identity between tiny values', 1e-20, 1e-3, 'rejected'],
])('%s gets its verdict without a declared rounding', async (_, scale, error, verdict) => {
  const square = calculation({
    id: 'square',
    worlds: fc.record({ a: gen.real(-9, 9), b: gen.real(-9, 9) }),
    lines: [
      ['(a + b)²', ({ a, b }) => scale * (a + b) ** 2],
      ['=', 'a² + 2ab + b²', ({ a, b }) => scale * (a * a + 2 * a * b + b * b + error)],
    ],
  });
  expect((await prove(square, { seed: 1 })).verdict).toBe(verdict);
});
