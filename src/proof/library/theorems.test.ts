import { describe, expect, test } from 'vitest';
import { amend, statement } from '../../formula/statement.ts';
import { assume, cite, derivation, induction, prove, telescope, theorems, unionOver } from '../index.ts';

let statementCount = 0;
const createStatement = (spec) => statement({ id: `s${statementCount++}`, says: 'A statement.', ...spec });
const proveGoal = (spec, steps, overrides = {}) =>
  prove(derivation({ proves: createStatement(spec), steps, ...overrides }), { solverTimeLimit: 100_000 });
const getReason = async (...args: Parameters<typeof proveGoal>) => (await proveGoal(...args)).reason;

const average = { samples: ['s'], is: 'mean', count: 'n', mean: 'mu', min: '0', max: '1' };
const upperTail = {
  parameters: ['n', 'mu', 'delta'],
  integers: ['n'],
  quantities: { A: average },
  premises: ['n >= 1', 'delta > 0', 'delta <= 1'],
  conclusions: ['A - mu <= sqrt(log(1 / delta) / (2 * n))'],
  failure: 'delta',
};
const { hoeffdingUpper } = theorems;

describe('a theorem applies only to a quantity with its declaration', () => {
  test.each([
    [/declared with count n, but .* count == 100 \* n/, average, { with: { n: '100 * n' } }],
    [/declared with max 1, but .* max <= 0.5/, average, { with: { b: '0.5' } }],
    [/requires a quantity declared with is: 'mean'/, ['s'], {}],
    [
      /requires "A" to be declared with is: 'mean'/,
      { samples: ['s'], is: 'chi-square', degrees: 'n' },
      { reading: { X: 'A' } },
    ],
    [/^valid, given 1 reading/, ['s'], { reading: { X: 'A' }, on: 's', with: { a: '0', b: '1' } }],
  ])('%s', async (reason, A, use) => {
    expect(await getReason({ ...upperTail, quantities: { A } }, [cite(hoeffdingUpper, use)])).toMatch(reason);
  });

  test('an altered theorem is no theorem, and an assumed one is an assumption', async () => {
    const altered = { ...amend(hoeffdingUpper, { id: hoeffdingUpper.id, failure: 'delta / 2' }), amends: undefined };
    expect(await getReason(upperTail, [cite(altered, { about: 'A' })])).toMatch(/no claim tests/);
    expect(await getReason(upperTail, [assume(hoeffdingUpper)])).toBe('valid, given 1 assumption');
  });

  test('its mean may depend on an earlier sample, and not on its own', async () => {
    const quantities = { risk: ['train'], A: { ...average, samples: ['train', 's'], mean: 'risk' } };
    const holdout = { ...upperTail, quantities, conclusions: [upperTail.conclusions[0].replace('mu', 'risk')] };
    expect((await proveGoal(holdout, [cite(hoeffdingUpper)], { samples: ['train', 's'] })).verdict).toBe('proved');
    expect(await getReason(holdout, [cite(hoeffdingUpper)], { samples: ['s', 'train'] })).toMatch(
      /must be chosen before/,
    );
    const reused = { risk: ['s'], A: { ...average, mean: 'risk' } };
    expect(() => createStatement({ ...holdout, quantities: reused })).toThrow(/needs a sample on which its fields/);
  });

  test("a proved statement's declarations and integers are obligations of its citation", async () => {
    const lemma = derivation({ proves: createStatement(upperTail), steps: [cite(hoeffdingUpper)] });
    expect((await proveGoal(upperTail, [cite(lemma)])).verdict).toBe('proved');
    expect((await proveGoal({ ...upperTail, quantities: { A: ['s'] } }, [cite(lemma)])).verdict).toBe('conditional');
    const gap = { quantities: { K: ['s'] }, premises: ['K > 0'], conclusions: ['K >= 1'] };
    const forIntegers = derivation({ proves: createStatement({ ...gap, integers: ['K'] }), steps: [] });
    expect(await getReason(gap, [cite(forIntegers)])).toMatch(/K must be an integer/);
  });
});

describe('a union has a budget for each member', () => {
  const createGoal = (budget, from = '1') => ({
    parameters: ['delta'],
    quantities: {
      Y: { samples: ['s'], index: 't', is: 'variable', mean: '1', min: '0' },
      w: { samples: [], index: 't' },
    },
    premises: ['delta > 0', 'forall(1, 9, t => w(t) > 0)', 'sum(1, 9, t => w(t)) <= 1'],
    conclusions: [`forall(${from}, 9, t => Y(t) < 1 / (${budget}))`],
    failure: 'delta',
  });

  test.each([
    ['6 * delta / (pi ** 2 * t ** 2)', {}, /^by the solver/],
    ['6.001 * delta / (pi ** 2 * t ** 2)', {}, /the budgets sum to/],
    ['delta / 2 ** t', {}, /^by the solver/],
    ['delta / 2 ** (t - 1)', {}, /the budgets sum to/],
    ['delta / (t * (t - 1))', { from: '2' }, /^by the solver/],
    ['delta / (t * (t + 2))', { tail: 'delta / t' }, /^by the solver/],
    ['delta / t', { tail: 'delta / t' }, /may exceed the decrease/],
    ['delta', { tail: '(2 - t) * delta' }, /may be negative/],
    ['delta', {}, /no multiple of a known/],
    ['delta / 9', { to: '10' }, /the budgets sum to/],
    ['delta / 9', { from: '0', to: '8' }, /starts at 1/],
  ])('%s over %j: %s', async (budget, family, reason) => {
    const use = { about: 'Y(t)', with: { threshold: `1 / (${budget})` } };
    const steps = [unionOver({ index: 't', from: '1', ...family }, theorems.markov, use)];
    expect(await getReason(createGoal(budget, family.from), steps)).toMatch(reason);
  });

  test('weights whose sum a premise bounds', async () => {
    const quantities = { A: { ...average, index: 'h' }, prior: { samples: [], index: 'h' } };
    const premises = [...upperTail.premises, 'forall(1, n, h => prior(h) > 0 && prior(h) <= 1)'];
    const conclusions = ['forall(1, n, h => A(h) - mu <= sqrt(log(1 / (delta * prior(h))) / (2 * n)))'];
    const use = { about: 'A(h)', with: { delta: 'delta * prior(h)' } };
    const steps = [unionOver({ index: 'h', from: '1', to: 'n' }, hoeffdingUpper, use)];
    const createOccamGoal = (total) => ({
      ...upperTail,
      quantities,
      conclusions,
      premises: [...premises, `sum(1, n, h => prior(h)) <= ${total}`],
    });
    expect((await proveGoal(createOccamGoal(1), steps)).verdict).toBe('proved');
    expect(await getReason(createOccamGoal(2), steps)).toMatch(/the budgets sum to/);
  });
});

describe('induction and telescoping', () => {
  const createGoal = (conclusion) => ({
    parameters: ['T'],
    integers: ['T'],
    premises: ['T >= 1'],
    conclusions: [conclusion],
  });
  const harmonic = { term: '1 / (t * (t + 1))', potential: '1 / t' };
  const upToT = { index: 't', from: '1', to: 'T' };

  test.each([
    [
      'sum(1, T, i => i) == T * (T + 1) / 2',
      induction({ index: 'n', from: '0' }, 'sum(1, n, i => i) == n * (n + 1) / 2'),
      /^by the solver/,
    ],
    ['T <= 5', induction({ index: 'n', from: '0' }, 'n <= 5'), /the induction step/],
    ['T <= 5', induction({ index: 'n', from: '0', to: '5' }, 'n <= 5'), /the conclusion/],
    ['T < 0', induction({ index: 'n', from: '0' }, 'n > n'), /the base case/],
    ['T < 0', induction({ index: 'n', from: '0.5' }, 'floor(n) != n'), /"from" must be an integer/],
    ['sum(1, T, t => 1 / (t * (t + 1))) < 1', telescope(upToT, harmonic), /^by the solver/],
    [
      'sum(1, T, t => 1 / t ** 2) < 1',
      telescope(upToT, { ...harmonic, term: '1 / t ** 2' }),
      /may exceed the decrease/,
    ],
    ['T < 0', telescope({ ...upToT, to: '-T' }, { term: '1', potential: '-t' }), /"to" may be less/],
  ])('%s by %j: %s', async (conclusion, step, reason) => {
    expect(await getReason(createGoal(conclusion), [step])).toMatch(reason);
  });

  test('the index must be a new name', async () => {
    await expect(proveGoal(createGoal('T > 0'), [induction({ index: 'T', from: '0' }, 'T >= 0')])).rejects.toThrow(
      /already the name/,
    );
  });
});

test('a chain of definitions that each use the previous one twice is proved without expanding it', async () => {
  const where = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`a${i + 1}`, `(a${i} + a${i}) / 2`]));
  const createGoal = (conclusion) => ({ parameters: ['a0'], where, conclusions: [conclusion] });
  expect((await proveGoal(createGoal('a100 == a0'), [])).verdict).toBe('proved');
  expect((await proveGoal(createGoal('1 / a100 > 0'), [])).verdict).toBe('rejected');
});
