import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  allOf,
  always,
  amend,
  atLeast,
  atMost,
  check,
  claimFrom,
  distributedAs,
  entry,
  gen,
  onAverage,
  probably,
  statement,
} from 'whp';

const trial = () => true;

test.each([
  [() => probably({ id: 'a', delta: 5, trial }), /claim "a": delta must be a number in \[0, 1\]; got 5/],
  [() => probably({ id: 'a', trial }), /delta.*undefined/],
  [() => probably({ id: 'a', delta: 0.1, world: gen.int(1, 2), trial }), /no field "world"/],
  [() => probably({ id: 'a', delta: 0.1, worlds: { p: 1 }, trial }), /worlds must be a fast-check arbitrary/],
  [() => probably({ id: '', delta: 0.1, trial }), /id of a claim/],
  [() => probably({ id: 'a', delta: 0.1, trial, options: { numWorld: 3 } }), /unknown option "numWorld"/],
  [() => distributedAs({ id: 'a', probabilities: { x: 0.5, y: 0.4 }, trial }), /sum to 1; they sum to 0\.9/],
  [() => onAverage({ id: 'a', range: [1, 0], meanAtMost: 1, trial }), /range.*1, 0/],
  [() => onAverage({ id: 'a', range: [0, 1], trial }), /meanAtMost, meanAtLeast or both/],
  [() => onAverage({ id: 'a', range: [0, 1], mean: 0.5, meanAtMost: 1, trial }), /either mean, or/],
  [() => onAverage({ id: 'a', range: [0, 1], mean: 0.5, within: 0, trial }), /within must be a positive number/],
  [() => probably({ id: 'a', delta: 0.1, cases: [], trial }), /cases must be a non-empty array/],
  [() => probably({ id: 'a', delta: 0.1, cases: [1], worlds: gen.int(1, 2), trial }), /either worlds or cases/],
  [() => atMost(1.5, 1, { rounding: 1 }), /rounding must be an object/],
  [() => statement({ id: 's', parameters: ['x'], conclusions: ['x <= y'] }), /unknown name "y" in "x <= y"/],
  [() => statement({ id: 's', parameters: ['x'], conclusions: ['x + 1'] }), /expected a comparison/],
  [() => statement({ id: 's', parameters: ['x'], conclusions: ['log(x, 2) <= 1'] }), /log takes 1/],
  [() => statement({ id: 's', quantities: { q: [] }, conclusions: ['q <= 1'], failure: 'q' }), /unknown name "q"/],
  [() => statement({ id: 's', quantities: { q: 'sample' }, conclusions: ['q <= 1'] }), /samples of "q".*an array/],
])('a bad definition names its cause (%#)', (define, message) => {
  expect(define).toThrow(message);
});

test('rounding never fails a comparison, and a real excess does', () => {
  expect([atMost(0.1 + 0.2, 0.3).holds, atLeast(0.3, 0.1 + 0.2).holds]).toEqual([true, true]);
  expect([atMost(0.3000001, 0.3).holds, atMost(Infinity, 1).holds]).toEqual([false, false]);
});

test('allOf stands for the failing part, or the nearest', () => {
  expect(allOf(true, atMost(1, 10), atMost(9, 10)).measured).toBe(9);
  expect(allOf(atMost(9, 10), atLeast(1, 2)).holds).toBe(false);
  expect(allOf(atMost(9, 10), false)).toBe(false);
});

const markov = statement({
  id: 'markov',
  says: "Markov's inequality for an exponential variable.",
  parameters: ['mu', 'delta'],
  quantities: { X: ['sample'] },
  where: { bound: 'mu / delta' },
  premises: ['delta > 0'],
  conclusions: ['X <= bound'],
  failure: 'delta',
});
const exponential = {
  worlds: fc.record({ mu: gen.real(1, 2), delta: gen.real(0.05, 1) }),
  measure: ({ mu }, rng) => ({ X: mu * rng.exponential() }),
  options: { seed: 1, numWorlds: 300 },
};
const createVariant = (changes, experiment) =>
  check(claimFrom(amend(markov, { id: 'variant', ...changes }), { ...exponential, ...experiment }));

test("a statement's formulas decide the verdict", async () => {
  expect((await createVariant({})).verdict).toBe('held');
  expect((await createVariant({}, { measure: async (...args) => exponential.measure(...args) })).verdict).toBe('held');
  const refuted = await createVariant({ where: { bound: 'mu' } });
  expect(refuted.smallest.failingTrial).toMatchObject({
    label: 'X <= bound',
    details: expect.stringMatching(/^\{ X: /),
  });
  expect((await createVariant({ where: { bound: '1000' }, informative: 'bound < 1000' })).verdict).toBe('vacuous');
});

test('where a formula is undefined its premise fails, but a missing or NaN quantity is an error', async () => {
  expect((await createVariant({ where: { bound: 'log(-mu)' } })).verdict).toBe('vacuous');
  expect((await createVariant({}, { measure: () => ({ x: 1 }) })).error.message).toBe(
    'X must be a number; got undefined',
  );
  expect((await createVariant({}, { measure: () => ({ X: NaN }) })).error.message).toBe('X must be a number; got NaN');
});

test('a conclusion about mean(…) is tested as a mean', async () => {
  const about = (bound) =>
    createVariant({ conclusions: [`mean(min(X, 9)) <= ${bound}`], range: ['0', '9'], failure: undefined });
  expect(await about('mu')).toMatchObject({ kind: 'onAverage', verdict: 'held' });
  expect(await about('mu / 2')).toMatchObject({ kind: 'onAverage', verdict: 'refuted' });
});

test('an entry that holds must name a planted fault', () => {
  expect(() => entry(markov, exponential, { expected: 'held' })).toThrow('must name a planted fault');
});

test.each([
  { n: 1.5, count: 1, verdict: 'error', message: /"n" must be an integer.*1\.5/ },
  { n: 1, count: 0.5, verdict: 'error', message: /"count" must be an integer.*0\.5/ },
])(
  'a value that is declared an integer must be one: n = $n, count = $count',
  async ({ n, count, verdict, message }) => {
    const spec = {
      parameters: ['n'],
      quantities: { count: [] },
      integers: ['n', 'count'],
      conclusions: ['count <= n'],
    };
    const claim = claimFrom(statement({ id: 's', ...spec }), { parameters: () => ({ n }), measure: () => ({ count }) });
    expect(await check(claim, { seed: 1 })).toMatchObject({
      verdict,
      error: { message: expect.stringMatching(message) },
    });
  },
);

test('a statement cannot change once it is made', () => {
  const conclusions = ['x <= 1'];
  const made = statement({ id: 's', parameters: ['x'], conclusions });
  conclusions[0] = 'x <= 0';
  expect(made.conclusions).toEqual(['x <= 1']);
  expect(() => made.conclusions.push('x <= 0')).toThrow(TypeError);
});

test.each(['prepare', 'domain'])('a %s that returns a promise is an error', async (hook) => {
  const hooks = { [hook]: async () => false };
  const plain = await check(always({ id: 'plain', worlds: gen.int(0, 9), trial: () => true, ...hooks }));
  for (const { verdict, error } of [plain, await createVariant({}, hooks)])
    expect([verdict, error.message]).toEqual(['error', expect.stringContaining(`${hook} returned a promise`)]);
});
