import { describe, expect, test } from 'vitest';
import { claimFrom } from '../../catalogue/from-statement.ts';
import { amend, statement } from '../../formula/statement.ts';
import { assume, checkProofs, cite, derivation, isDefined, unionOver, weaken } from '../index.ts';

let statementCount = 0;
const createStatement = (spec) => statement({ id: `s${statementCount++}`, says: 'A statement.', ...spec });
const createLemma = (spec) => claimFrom(createStatement(spec), { measure: () => ({}) });

/** Every leaf is stubbed as held, so that the verdict depends only on the kernel. */
async function checkGoal(goal, steps = [], overrides = {}) {
  const proves = goal.tag ? goal : createStatement(goal);
  const [result] = await checkProofs([derivation({ proves, steps, ...overrides })], () => ({ verdict: 'held' }));
  return result;
}

async function expectProved(...args: Parameters<typeof checkGoal>) {
  expect((await checkGoal(...args)).reason).toMatch(/^(by the solver|valid, given)/);
}

async function expectRejected(reason, ...args: Parameters<typeof checkGoal>) {
  const result = await checkGoal(...args);
  expect(result).toMatchObject({ verdict: 'rejected', reason: expect.stringMatching(reason) });
  return result;
}

const base = { parameters: ['delta'], quantities: { X: ['s'] }, premises: ['delta > 0'], failure: 'delta' };
const upper = createLemma({ ...base, conclusions: ['X <= 1 / delta'] });
const lower = createLemma({ ...base, conclusions: ['X >= -1 / delta'] });
const twoSided = { ...base, conclusions: ['abs(X) <= 2 / delta'] };
const useWithDelta = (delta) => ({ with: { delta }, reading: { X: 'X' } });
const halfBudgetSteps = [cite(upper, useWithDelta('delta / 2')), cite(lower, useWithDelta('delta / 2'))];

describe('chains and budgets', () => {
  test('two one-sided bounds at half the budget give a two-sided one', async () => {
    const result = await checkGoal(twoSided, halfBudgetSteps);
    expect(result.reason).toBe('valid, given 2 tested leaves and 2 readings');
    expect(result.steps.map((step) => step.failure)).toEqual(['delta / 2', 'delta / 2', undefined, undefined]);
  });

  test('a dropped step is rejected with values at which the conclusion fails', async () => {
    const { counterModel, failedStep } = await expectRejected(/does not follow/, twoSided, halfBudgetSteps.slice(0, 1));
    expect(failedStep).toBe(1);
    expect(counterModel?.X).toBeLessThan(-2 / Number(counterModel?.delta));
  });

  test('budgets must fit for all parameter values', async () => {
    await expectRejected(/budgets sum to delta \+ delta/, twoSided, [cite(upper), cite(lower)]);
    await expectRejected(/may exceed/, { ...twoSided, failure: 'min(delta, 1e9)' }, halfBudgetSteps);
  });

  test('a premise must be discharged by earlier steps, or by the case that the step is used in', async () => {
    const next = createLemma({ ...base, premises: ['X <= 1 / delta'], conclusions: ['X < 7'], failure: undefined });
    await expectProved({ ...base, conclusions: ['X < 7'] }, [cite(upper), cite(next)]);
    await expectRejected(/step 1: the premise/, { ...base, conclusions: ['X < 7'] }, [cite(next), cite(upper)]);
    const guardedSteps = [cite(next, { when: 'X <= 1 / delta' })];
    await expectProved({ ...base, conclusions: ['implies(X <= 1 / delta, X < 7)'] }, guardedSteps);
    await expectRejected(/does not follow/, { ...base, conclusions: ['X < 7'] }, guardedSteps);
  });

  test('weakening adds only what follows', async () => {
    await expectProved(twoSided, [...halfBudgetSteps, weaken('X <= 3 / delta')]);
    await expectRejected(/step 3: "X <= 1 \/ delta" does not/, twoSided, [
      ...halfBudgetSteps,
      weaken('X <= 1 / delta'),
    ]);
  });

  test('a negative step budget is rejected', async () => {
    const tautology = createLemma({ parameters: ['d'], premises: ['d > 0'], conclusions: ['d > 0'], failure: 'd' });
    const negativeBudgetStep = cite(tautology, { with: { d: '-delta' }, when: 'delta < 0' });
    await expectRejected(/may be negative/, twoSided, [cite(upper), cite(lower), negativeBudgetStep]);
  });

  test('a fact that may fail cannot justify its own budget', async () => {
    const selfReferential = createLemma({
      parameters: ['d'],
      premises: ['d > 0'],
      conclusions: ['d < 1'],
      failure: 'd',
    });
    const goal = {
      parameters: ['d'],
      premises: ['d > 0'],
      conclusions: ['d < 1'],
      failure: 'implies(d >= 1, d < 0) * d',
    };
    await expectRejected(/may exceed/, goal, [cite(selfReferential)]);
  });
});

describe('arithmetic', () => {
  const createSpec = (conclusion, premises: string[] = [], overrides = {}) => ({
    parameters: ['x', 'y'],
    premises,
    conclusions: [conclusion],
    ...overrides,
  });

  test.each([
    ['0.1 + 0.2 == 0.3'],
    ['1e-300 > 0 && 1e21 + 1 > 1e21'],
    ['1 / 2 == 0.5'],
    ['ceil(x) >= x && floor(x) > x - 1 && ceil(-0.5) == 0'],
    ['max(x, y, 3) >= min(x, y) && abs(x) >= -x'],
    ['x ** 2 >= 0 && 2 ** -3 == 0.125'],
    ['sqrt(x) >= 0'],
    ['implies(x != 0, x / x == 1)'],
    ['x == 0 || x / x == 1'],
  ])('proves %s', (conclusion) => expectProved(createSpec(conclusion)));

  test.each([
    ['1e-30 <= 0', /does not follow/],
    ['0.3333333333333333 == 1 / 3', /does not follow/],
    ['log(2) > 0.7', /does not follow/],
    ['sqrt(x * x) == x', /does not follow/],
    ['x / x == 1', /divides by "x", which may be zero/],
    ['0 * (1 / (x - y)) == 0', /divides by "x - y", which may be zero/],
    ['log(x) <= log(x) && x > 0', /does not follow/],
    ['forall(0, 1, t => sqrt(t - 1) > 0)', /does not follow/],
  ])('rejects %s', (conclusion, reason) => expectRejected(reason, createSpec(conclusion)));

  test('only variables listed in `integers` are integers', async () => {
    await expectProved(createSpec('x >= 1', ['x > 0'], { integers: ['x'] }));
    await expectRejected(/does not follow/, createSpec('x >= 1', ['x > 0']));
    const gap = createLemma(createSpec('x >= 1', ['x > 0'], { integers: ['x'] }));
    await expectRejected(/x must be an integer/, createSpec('x >= 1', ['x > 0']), [cite(gap)]);
    await expectProved(createSpec('ceil(y) >= 1', ['y > 0']), [cite(gap, { with: { x: 'ceil(y)' } })]);
  });

  test('a claim gives no conclusion where that conclusion is undefined', async () => {
    const partial = { parameters: ['x'], quantities: { X: [] }, conclusions: ['X >= 1 + 0 * sqrt(x)'] };
    const goal = { ...partial, conclusions: ['X >= 1'] };
    const { notes } = await expectRejected(/does not follow/, goal, [cite(createLemma(partial))]);
    expect(notes?.[0]).toMatch(/"sqrt\(x\)" may be undefined/);
    const square = createLemma({ parameters: ['x'], conclusions: ['x * x >= 0'] });
    await expectRejected(/may be zero/, createSpec('y == y'), [cite(square, { with: { x: '1 / y' } })]);
  });

  test("a user's function is defined only where the goal uses it or a fact says so", async () => {
    const root = (x) => Math.sqrt(x);
    const functions = { root, hasRoot: isDefined(root) };
    const monotone = createLemma(createSpec('root(x) <= root(y)', ['x <= y'], { functions }));
    const small = createLemma({ parameters: ['x'], functions, conclusions: ['root(x) <= x + 1'] });
    const domain = createLemma({
      parameters: ['x'],
      functions,
      premises: ['x >= 0'],
      conclusions: ['hasRoot(x) == 1'],
    });
    const goal = createSpec('root(x) <= y + 1', ['x <= y', 'y >= 0'], { functions });
    const steps = [cite(monotone), cite(small, { with: { x: 'y' } })];
    expect((await expectRejected(/does not follow/, goal, steps)).notes?.[0]).toMatch(/"root\(y\)" may be undefined/);
    await expectProved(goal, [cite(domain, { with: { x: 'y' } }), ...steps]);
  });

  test('substitution is simultaneous', async () => {
    const order = createLemma(createSpec('exp(x) <= exp(y)', ['x <= y']));
    await expectProved(createSpec('exp(y) <= exp(x)', ['y <= x']), [cite(order, { with: { x: 'y', y: 'x' } })]);
  });
});

describe('dependence on data', () => {
  const misses = createLemma({
    parameters: ['t'],
    quantities: { Y: ['late'] },
    conclusions: ['Y != t'],
    failure: '0.01',
  });
  const quantities = { K: ['early'], Y: ['late'], Z: ['late'], N: ['early'] };
  const goal = (other, failure = '0.01') => ({ quantities, conclusions: [`Y != ${other}`], failure });
  const order = { samples: ['early', 'late'] };
  const citeMissesWith = (t) => [cite(misses, { with: { t }, reading: { Y: 'Y' } })];

  test('a value learned from an earlier sample may be substituted', () =>
    expectProved(goal('K'), citeMissesWith('K'), order));

  test('a value from the same sample, a later one or an unordered one may not', async () => {
    await expectRejected(/"Z", depends on the sample "late"/, goal('Z'), citeMissesWith('Z'), order);
    await expectRejected(/must be chosen before/, goal('K'), citeMissesWith('K'), { samples: ['late', 'early'] });
    await expectRejected(/in the order drawn/, goal('K'), citeMissesWith('K'));
  });

  test('implicit substitution, by name or by definition, has the same restriction', async () => {
    const same = { quantities: { t: ['late'], Y: ['late'], K: ['early'] }, conclusions: ['Y != t'], failure: '0.01' };
    await expectRejected(/must be chosen before/, same, [cite(misses)], order);
    await expectRejected(/must be chosen before/, goal('Z'), [cite(misses)], { ...order, where: { t: 'Z' } });
  });

  test('a statement that may fail and names no sample depends on all samples', async () => {
    const sampleless = createLemma({
      parameters: ['t'],
      quantities: { Y: [] },
      conclusions: ['Y != t'],
      failure: '0.01',
    });
    await expectRejected(
      /must be chosen before/,
      goal('Z'),
      [cite(sampleless, { with: { t: 'Z' }, reading: { Y: 'Y' } })],
      order,
    );
  });

  test('a quantity may depend on a further sample only if that is drawn earlier, and with a reading', async () => {
    const lemma = createLemma({ quantities: { R: [], Y: ['late'] }, conclusions: ['Y != R'], failure: '0.01' });
    const createGoal = (R) => ({ ...goal('R'), quantities: { ...quantities, R } });
    const withReading = [cite(lemma, { reading: { R: 'R' } })];
    await expectRejected(
      /"R" depends on no sample in .* but on the sample "late"/,
      createGoal(['late']),
      withReading,
      order,
    );
    await expectRejected(/add reading/, createGoal(['early']), [cite(lemma)], order);
    await expectRejected(/must be drawn before/, createGoal(['early']), withReading);
    await expectProved(createGoal(['early']), withReading, order);
  });

  test('a budget may not depend on a sample', async () => {
    const random = { ...twoSided, quantities: { X: ['s'], K: ['early'] } };
    await expectRejected(/budget, "K", must be fixed/, random, [cite(upper, useWithDelta('K'))], {
      samples: ['early', 's'],
    });
  });

  const createUnionSteps = (family) => [
    unionOver({ name: 'points', chosenBy: [], ...family }, misses, { reading: { Y: 'Y', t: 'Z' } }),
  ];

  test('a union spends the budget once per member, and then covers one picked by the sample', async () => {
    await expectProved(goal('Z', '0.05'), createUnionSteps({ size: '5' }), order);
    await expectRejected(/budgets sum to 6 \* 0.01/, goal('Z', '0.05'), createUnionSteps({ size: '6' }), order);
    await expectRejected(/may be empty/, goal('Z', '0'), createUnionSteps({ size: '0' }), order);
  });

  test('a family must be chosen before the sample, and its size bounded', async () => {
    const learned = createUnionSteps({ size: 'N', atMost: '5', chosenBy: ['early'] });
    await expectProved({ ...goal('Z', '0.05'), premises: ['N >= 1', 'N <= 5'] }, learned, order);
    await expectRejected(/more than 5/, { ...goal('Z', '0.05'), premises: ['N >= 1'] }, learned, order);
    await expectRejected(
      /family "points" depends/,
      goal('Z'),
      createUnionSteps({ size: '1', chosenBy: ['late'] }),
      order,
    );
    await expectRejected(/family "points" depends/, goal('Z'), createUnionSteps({ size: 'Z', atMost: '1' }), order);
  });
});

describe('means', () => {
  const createMeanSpec = (conclusion, overrides = {}) => ({
    quantities: { X: ['s'], Y: ['s'] },
    conclusions: [conclusion],
    range: ['-9', '9'],
    ...overrides,
  });
  const gap = createLemma(createMeanSpec('mean(X - Y) <= 0'));
  const small = createLemma({ quantities: { Y: ['s'] }, conclusions: ['Y <= 1'] });

  test('add up with facts that always hold', async () => {
    await expectProved(createMeanSpec('mean(X) <= 1'), [cite(gap), cite(small)]);
    await expectProved(createMeanSpec('mean(1 - 2 * X) >= -1'), [cite(gap, { weight: '2' }), cite(small)]);
    await expectRejected(/does not follow/, createMeanSpec('mean(X) <= 0.9'), [cite(gap), cite(small)]);
  });

  test.each([
    [/only be used to bound a mean/, createMeanSpec('X <= Y', { range: undefined }), [cite(gap)]],
    [
      /may fail/,
      createMeanSpec('mean(X) <= 1'),
      [cite(gap), cite(createLemma({ ...createMeanSpec('Y <= 1'), failure: '0.1' }))],
    ],
    [/may be negative/, createMeanSpec('mean(Y - X) <= 0'), [cite(gap, { weight: '-1' })]],
    [/must be fixed/, createMeanSpec('mean(abs(Y) * (X - Y)) <= 0'), [cite(gap, { weight: 'abs(Y)' })]],
    [/must be fixed/, createMeanSpec('mean(X - Y) <= 0', { premises: ['X > Y'] }), [cite(gap)]],
    [/over all outcomes/, createMeanSpec('mean(X - Y) <= 0'), [cite(gap, { when: 'X > Y' })]],
  ])('are guarded: %s', (reason, goal, steps) => expectRejected(reason, goal, steps));
});

describe('citations', () => {
  test('a circular citation is rejected, directly or through other proofs', async () => {
    await expectRejected(/circular/, upper, [cite(upper)]);
    await expectRejected(/circular/, upper, [assume(upper.statement)]);
    const indirect = derivation({ proves: createStatement(twoSided), steps: halfBudgetSteps });
    await expectRejected(/circular/, upper, [cite(indirect)]);
    const steps = [];
    const first = derivation({ proves: upper, steps });
    steps.push(cite(derivation({ proves: lower, steps: [cite(first)] })) as never);
    await expectRejected(/circular/, twoSided, [cite(first)]);
  });

  test('contradictory assumptions are rejected at the step that completes them', async () => {
    await expectRejected(/step 1: contradictory/, twoSided, [assume('delta < 0')]);
    const large = createStatement({ ...base, conclusions: ['X > 2 / delta'], failure: undefined });
    await expectRejected(/step 2: contradictory/, twoSided, [cite(upper), assume(large), weaken('1 < 0')]);
  });

  test.each([
    [/capture: this step changes delta/, [cite(upper, { with: { delta: 'delta / 2' } })]],
    [/capture: "delta" is a measured/, [cite(upper, { reading: { X: 'delta' } })]],
    [/capture: "delta" is a measured/, [cite(createLemma({ quantities: { delta: [] }, conclusions: ['delta > 1'] }))]],
    [
      /"X" depends on the sample "other"/,
      [cite(createLemma({ quantities: { X: ['other'] }, conclusions: ['X > 1'] }))],
    ],
    [/capture: "sqrt"/, [cite(createLemma({ functions: { sqrt: (x) => -x }, conclusions: ['sqrt(1) < 0'] }))]],
  ])('a name keeps one meaning: %s', (reason, steps) => expectRejected(reason, twoSided, steps));

  test.each([
    [/step 1: "X" is not a valid key of "with"/, [cite(upper, { with: { X: '0' } })]],
    [/step 1: unknown name "detla"/, [cite(upper, useWithDelta('detla / 2'))]],
    [/step 2: unknown function "lg"/, [weaken('delta < 0'), weaken('lg(delta) > 0')]],
    [/step 2: unknown name "Q"/, [weaken('2 > 0'), assume('Q > 0')]],
    [/unknown name "x" under "reading"/, [cite(upper, { reading: { X: 'x' } })]],
    [/unknown sample "other"/, [cite(upper, { on: 'other' })]],
    [/unknown sample "S"/, [unionOver({ name: 'points', size: '1', chosenBy: ['S'] }, upper)]],
  ])('a typo is bad input, even where a rejection is expected: %s', async (message, steps) => {
    await expect(checkGoal(twoSided, steps, { expected: 'rejected' })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });

  test('a failed premise is shown after substitution', () =>
    expectRejected(/"delta > 0", here "delta - 1 > 0", is not/, twoSided, [cite(upper, useWithDelta('delta - 1'))]));

  test('a step may use a definition that the statement does not', () =>
    expectProved(
      { ...twoSided, where: { half: 'delta / 2' } },
      [upper, lower].map((lemma) => cite(lemma, useWithDelta('half'))),
    ));

  test('an unneeded citation is pointed out', async () => {
    const other = createLemma({ quantities: { Y: ['s'] }, conclusions: ['Y > 0'] });
    expect((await checkGoal(twoSided, halfBudgetSteps)).notes).toBeUndefined();
    expect((await checkGoal(twoSided, [cite(other), ...halfBudgetSteps])).notes).toEqual([
      expect.stringMatching(/^Step 1 is not needed/),
    ]);
  });

  test('an abbreviation cannot change a parameter without a reading', async () => {
    const goal = { quantities: { X: ['s'] }, conclusions: ['X <= 2'], failure: '0.5' };
    await expectRejected(/capture: this step changes delta/, goal, [cite(upper)], { where: { delta: '0.5' } });
  });

  test('an untested statement, an id mismatch and a duplicate id are rejected', async () => {
    const untested = createStatement({ ...twoSided });
    await expectRejected(/no claim tests/, twoSided, [cite(untested)]);
    await expectRejected(/id mismatch: the claim/, twoSided, [cite({ ...upper, statement: untested })]);
    const duplicateId = claimFrom(amend(untested, { id: upper.id }), { measure: () => ({}) });
    await expectRejected(/duplicate id: two different/, twoSided, [cite(upper), cite(duplicateId)]);
  });

  test("the citing proof inherits a cited proof's leaves, and must discharge its assumed formulas", async () => {
    const inner = derivation({ proves: createStatement(twoSided), steps: [assume('delta < 1'), ...halfBudgetSteps] });
    await expectRejected(/the premise "delta < 1"/, twoSided, [cite(inner)]);
    const { reason, steps } = await checkGoal({ ...twoSided, premises: ['delta == 0.5'] }, [cite(inner)]);
    expect(reason).toBe('valid, given 2 tested leaves and 2 readings');
    expect(steps[0].proof?.reason).toBe('valid, given 2 tested leaves and 1 assumption and 2 readings');
    const broken = derivation({ proves: createStatement(twoSided), steps: [] });
    await expectRejected(/the proof of .* is rejected/, twoSided, [cite(broken)]);
  });

  test.each([
    ['refuted', 'unsupported'],
    ['inconclusive', 'unknown'],
    ['vacuous', 'unknown'],
    ['error', 'unknown'],
  ] as const)('a leaf that is %s leaves the proof %s', async (verdict, expected) => {
    const inner = derivation({ proves: createStatement(twoSided), steps: halfBudgetSteps });
    const outer = derivation({ proves: createStatement(twoSided), steps: [cite(inner)] });
    const [result] = await checkProofs([outer], (claim) => ({ verdict: claim === lower ? verdict : 'held' }));
    expect(result).toMatchObject({ verdict: expected, reason: expect.stringContaining(lower.id) });
  });
});

test.each([
  [/no field "whith"/, () => cite(upper, { whith: {} } as never)],
  [/cannot parse the formula/, () => weaken('x <')],
  [/expected a comparison/, () => assume('x + 1')],
  [/expected a numeric formula/, () => cite(upper, useWithDelta('delta < 1'))],
  [/single name/, () => cite(upper, { reading: { X: 'X + 1' } })],
  [/a statement, a claim/, () => cite('lemma-7' as never)],
  [/chosenBy must be/, () => unionOver({ name: 'cubes', size: '3' } as never, upper)],
  [/steps must be/, () => derivation({ proves: upper, steps: [lower as never] })],
  [/expected must be/, () => derivation({ proves: upper, steps: [], expected: 'held' as never })],
])('the error names the invalid input: %s', (message, define) => expect(define).toThrow(message));
