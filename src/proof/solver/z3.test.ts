import { expect, test } from 'vitest';
import { parseFormula } from '../../formula/parse.ts';
import { statement } from '../../formula/statement.ts';
import { derivation, prove } from '../index.ts';
import { buildScript } from './smt-lib.ts';
import { solveScript } from './z3.ts';

const solveFormula = (formula) =>
  solveScript(
    buildScript([parseFormula(formula)], () => false),
    10_000,
  );

test('a query that exceeds solverTimeLimit gives the verdict unknown', async () => {
  const fermat = statement({
    id: 'fermat',
    says: 'No cube is the sum of two cubes.',
    parameters: ['x', 'y', 'z'],
    integers: ['x', 'y', 'z'],
    premises: ['x > 0', 'y > 0', 'z > 0'],
    conclusions: ['x ** 3 + y ** 3 != z ** 3'],
  });
  const result = await prove(derivation({ proves: fermat, steps: [] }), { solverTimeLimit: 300 });
  expect(result).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('the solver returned unknown') });
});

test('a query that ignores the timeout is killed, and the next query succeeds', async () => {
  const nestedPowers = parseFormula('((((x + y) ** 16 + y) ** 16 + y) ** 16 + y) ** 16 < x');
  expect(
    await solveScript(
      buildScript([nestedPowers], () => false),
      100,
    ),
  ).toEqual({ status: 'unknown', reason: 'timeout' });
  expect(await solveFormula('x < x')).toEqual({ status: 'unsat', core: [] });
});

test('concurrent queries each get their own result', async () => {
  const results = await Promise.all(['x == 1e-20', 'x < x', 'x * x == 2 && x > 0'].map(solveFormula));
  expect(results).toEqual([
    { status: 'sat', model: { x: 1e-20 } },
    { status: 'unsat', core: [] },
    { status: 'sat', model: { x: Math.SQRT2 } },
  ]);
});

test('a script that z3 cannot parse throws', async () => {
  await expect(solveScript({ text: '(assert (> nothing 0))', modelSymbols: new Map() }, 1000)).rejects.toThrow(
    /could not parse/,
  );
});

test('memory does not grow over 1,000 queries', async () => {
  let queryCount = 0;
  const measureRssAfterQueries = async (count) => {
    for (let i = 0; i < count; i++) await solveFormula(`x * y > ${queryCount++} && log(x) < y`);
    return process.memoryUsage().rss / 2 ** 20;
  };
  const baselineMb = await measureRssAfterQueries(200);
  // A context that is never freed takes about 9 MB, so a leak would add gigabytes.
  expect((await measureRssAfterQueries(1000)) - baselineMb).toBeLessThan(100);
});
