import { expect, test } from 'vitest';
import { claimFrom } from '../catalogue/from-statement.ts';
import { compileExpression } from '../formula/compile.ts';
import { substituteNames } from '../formula/expr.ts';
import { parseFormula } from '../formula/parse.ts';
import { printFormula } from '../formula/print.ts';
import { statement } from '../formula/statement.ts';
import { createRng } from '../random/rng.ts';
import { checkProofs, cite, derivation, unionOver } from './index.ts';
import { conjoinObligations, Definedness } from './kernel/definedness.ts';
import { isDerived } from './model/result.ts';
import { buildScript } from './solver/smt-lib.ts';
import { solveScript } from './solver/z3.ts';

/*
 * Two independent samples, each uniform on four values. Quantities are random tables, and each leaf gets its exact
 * failure rate as its budget. Brute force evaluates a statement by running its claim's own trial on all 16 outcomes.
 */
const VALUES = [0, 1, 2, 3];
const SAMPLES = { U: ['early'], A: ['early'], L: ['late'], B: ['late'], P: ['early', 'late'] };
const definedness = new Definedness({ isInteger: () => false, isSequence: () => false });
const RANGE = ['t >= 0', 't <= 3'];

function createFormulaGenerator(seed) {
  const rng = createRng(seed);
  const pick = (items) => items[Math.floor(rng() * items.length)];
  const generateTerm = (names, depth) => {
    if (depth === 0 || rng() < 0.5) return pick([...names, ...names, '0', '1', '2']);
    const [a, b] = [generateTerm(names, depth - 1), generateTerm(names, depth - 1)];
    const forms = [`${a} + ${b}`, `${a} - ${b}`, `${a} * ${b}`, `${a} / ${b}`, `max(${a}, ${b})`, `floor(${a} / 2)`];
    return `(${pick([...forms, `abs(${a})`, `sqrt(${a} - 1)`, `-${a}`, `${a} ** 2`, `${a} ** -1`, `1 / ${a} > 0 || ${b} > 0 ? ${a} : ${b}`])})`;
  };
  const generateCondition = (names, depth) => {
    if (depth === 0 || rng() < 0.6)
      return `${generateTerm(names, 1)} ${pick(['<=', '>=', '!=', '<'])} ${generateTerm(names, depth)}`;
    const [a, b] = [generateCondition(names, depth - 1), generateCondition(names, depth - 1)];
    return pick([`(${a} && ${b})`, `(${a} || ${b})`, `implies(${a}, ${b})`, `!(${a})`]);
  };
  return { rng, pick, generateTerm, generateCondition };
}

function createSampleSpace({ pick }) {
  const [a, b] = [0, 1].map(() => VALUES.map(() => pick(VALUES)));
  return VALUES.flatMap((U) => VALUES.map((L) => ({ U, L, A: a[U], B: b[L], P: pick([L, L, U, 0]) })));
}

/** The value of the claim's trial on every outcome, for each t. */
function runAllTrials(spec, space) {
  let outcome = space[0];
  const claim = claimFrom(statement(spec), { measure: () => outcome });
  return VALUES.map((t) => {
    const prepared = claim.prepare?.({ t } as never);
    return space.map((each) => {
      outcome = each;
      return claim.trial({ t } as never, undefined as never, prepared) as never;
    });
  });
}

const computeMaxMean = (rows, score) =>
  Math.max(...rows.map((row) => row.reduce((sum, x) => sum + score(x), 0) / row.length));

/** Runs each conclusion as a statement of its own, so that an undefined one cannot excuse another. */
function computeFailureRate(spec, space) {
  const parts = spec.conclusions.map((conclusion) => runAllTrials({ ...spec, conclusions: [conclusion] }, space));
  const rows = VALUES.map((t) =>
    space.map((_, i) => parts.some((part) => part[t][i] === false || part[t][i].holds === false)),
  );
  return computeMaxMean(rows, Number);
}

const computeMean = (spec, space) => computeMaxMean(runAllTrials(spec, space), (x) => x);

function createSpec(id, names, fields) {
  const quantities = Object.fromEntries(names.map((name) => [name, SAMPLES[name]]));
  return { id, says: id, parameters: ['t'], integers: ['t', ...names], quantities, ...fields };
}

const GOAL_PREMISES = [...RANGE, ...Object.keys(SAMPLES).flatMap((name) => [`${name} >= 0`, `${name} <= 3`])];
const substituteT = (formula, value) =>
  printFormula(substituteNames(parseFormula(formula), { t: parseFormula(value) }));
const createLeaf = (spec) => claimFrom(statement(spec), { measure: () => ({}) });

async function isAccepted(spec, steps) {
  const proof = derivation({ proves: statement(spec), steps, samples: ['early', 'late'] });
  const [result] = await checkProofs([proof], () => ({ verdict: 'held' }), { solverTimeLimit: 2000 });
  return isDerived(result.verdict);
}

/** Cites a bound for each fixed value F at a quantity of the proof, which may depend on the bound's own sample. */
function generateFixedQuantityStep(generator, id) {
  const spec = createSpec(id, ['L'], { conclusions: ['L != F'], failure: '0.25' });
  const claim = createLeaf({ ...spec, quantities: { ...spec.quantities, F: [] } });
  const F = generator.pick(['U', 'A', 'B', 'P', 'P']);
  return { step: cite(claim, { reading: { F } }), stepConclusion: `L != ${F}`, stepBudget: 0.25 };
}

/** A valid or invalid step, with its conclusion and failure budget. Its readings are always correct. */
function generateStep(generator, space, id) {
  if (generator.rng() < 0.15) return generateFixedQuantityStep(generator, id);
  const names = generator.pick([['L'], ['L'], ['U'], ['L', 'B'], ['A', 'B']]);
  const plain = generator.pick([`${names[0]} != t`, `${names[0]} != t`, `${names[0]} + 0.5 != t`]);
  const conclusion = generator.rng() < 0.5 ? plain : generator.generateCondition([...names, 't'], 1);
  const premises = generator.rng() < 0.2 ? [generator.generateCondition([...names, 't'], 0)] : [];
  const spec = createSpec(id, names, { premises: [...RANGE, ...premises], conclusions: [conclusion] });
  const rate = computeFailureRate(spec, space);
  const claim = createLeaf({ ...spec, failure: rate > 0 ? String(rate) : undefined });
  const reading = Object.fromEntries(names.map((name) => [name, name]));
  const value = generator.pick(['t', '3 - t', '2', 't / 2', 't + 1', 'U', 'A', 'B', 'P']);
  const when = generator.rng() < 0.2 ? (premises[0] ?? 't > 0') : undefined;
  const stepConclusion = when && generator.rng() < 0.8 ? `implies(${when}, ${conclusion})` : conclusion;
  const use = { when: when && substituteT(when, value) };
  if (!(value in SAMPLES) || generator.rng() < 0.5) {
    return {
      step: cite(claim, { ...use, with: { t: value }, reading }),
      stepConclusion: substituteT(stepConclusion, value),
      stepBudget: rate,
    };
  }
  const family = generator.pick([
    { name: 'all values', size: '4', chosenBy: [] },
    { name: 'the value seen', size: '1', chosenBy: SAMPLES[value] },
  ]);
  const step = unionOver(family, claim, { ...use, reading: { ...reading, t: value } });
  return {
    step,
    stepConclusion: substituteT(stepConclusion, value),
    stepBudget: rate * generator.pick([1, Number(family.size), Number(family.size)]),
  };
}

test('brute force confirms every random derivation that the kernel accepts', async () => {
  const counts = { accepted: 0, tight: 0, falseGoals: 0 };
  for (let seed = 0; seed < 300; seed++) {
    const generator = createFormulaGenerator(seed);
    const space = createSampleSpace(generator);
    const parts = ['a', 'b', 'c']
      .slice(0, generator.pick([1, 1, 2, 3]))
      .map((id) => generateStep(generator, space, id));
    const names = Object.keys(SAMPLES);
    const conclusions = parts.map(({ stepConclusion }) =>
      generator.rng() < 0.1 ? generator.generateCondition(names, 1) : stepConclusion,
    );
    // The first of these is undefined exactly where the second is false.
    const name = generator.pick(names);
    if (generator.rng() < 0.1) conclusions.push(`sqrt(${name} - 1) >= 0`, `${name} >= 1`);
    const budget = parts.reduce((sum, { stepBudget }) => sum + stepBudget, 0) * generator.pick([1, 1, 1, 1, 0.75]);
    const goal = createSpec('goal', names, { premises: GOAL_PREMISES, conclusions, failure: String(budget) });
    const rate = computeFailureRate(goal, space);
    if (rate > budget) counts.falseGoals++;
    const steps = parts.map(({ step }) => step);
    if (!(await isAccepted(goal, steps))) continue;
    expect(rate, `seed ${seed}`).toBeLessThanOrEqual(budget);
    counts.accepted++;
    if (rate === budget && rate > 0) counts.tight++;
  }
  // Without these the test could pass by accepting nothing, or by never being offered a false goal.
  expect(counts.accepted).toBeGreaterThan(40);
  expect(counts.tight).toBeGreaterThan(15);
  expect(counts.falseGoals).toBeGreaterThan(40);
});

test('brute force confirms every random bound on a mean that the kernel accepts', async () => {
  let accepted = 0;
  for (let seed = 0; seed < 120; seed++) {
    const generator = createFormulaGenerator(seed);
    const space = createSampleSpace(generator);
    const createMeanSpec = (id, value, bound, premises: string[] = []) =>
      createSpec(id, ['L', 'B', 'A'], { premises, conclusions: [`mean(${value}) <= ${bound}`], range: ['-99', '99'] });
    const parts = ['a', 'b'].map((id) => {
      const value = generator.pick(['L', 'B - L', 'A * B', 'max(A, L)', '-L']);
      const bound = computeMean(createMeanSpec(id, value, 0), space) + generator.pick([0, 0, 1]);
      const weight = generator.pick(['1', '1', '2', '0.5', '-1', 'abs(L)']);
      return {
        step: cite(createLeaf(createMeanSpec(id, value, bound)), { weight }),
        term: `${weight} * (${value} - (${bound}))`,
      };
    });
    const value = `${parts[0].term} + ${parts[1].term} + ${generator.pick(['0', '0', '-abs(A)', '0.25', 'A'])}`;
    const goal = createMeanSpec('goal', value, 0, generator.pick([[], [], ['L > 1']]));
    const steps = parts.map(({ step }) => step);
    if (!(await isAccepted(goal, steps))) continue;
    const jointMean = computeMaxMean(runAllTrials(goal, space), (x) => (typeof x === 'number' ? x : 0));
    expect(jointMean, `seed ${seed}`).toBeLessThanOrEqual(0);
    accepted++;
  }
  expect(accepted).toBeGreaterThan(10);
});

test('the kernel, the printer and the evaluator agree on random formulas', async () => {
  const observedValues = new Set();
  for (let seed = 0; seed < 120; seed++) {
    const generator = createFormulaGenerator(seed);
    const expr = parseFormula(generator.generateCondition(['x', 'y'], 2));
    expect(parseFormula(printFormula(expr))).toEqual(expr);
    const [x, y] = [0, 1].map(() => generator.pick([-2, 0, 0.5, 1, 2]));
    const value = compileExpression(expr)({ x, y });
    const isSatisfiable = async (...conditions) => {
      const point = parseFormula(`x == ${x} && y == ${y}`);
      const script = buildScript([point, ...conditions], () => false);
      return (await solveScript(script, 10_000)).status === 'sat';
    };
    const isTrue = await isSatisfiable(definedness.buildIsTrue(expr));
    const solved = isTrue ? 1 : (await isSatisfiable(definedness.buildIsNotFalse(expr))) ? NaN : 0;
    expect(solved, `${printFormula(expr)} at ${x}, ${y}`).toBe(value);
    observedValues.add(value);
  }
  expect(observedValues).toEqual(new Set([0, 1, NaN]));
});

test.each([
  'log(0)',
  'log(-1)',
  '0 ** -1',
  '(-8) ** 0.5',
  '(1 / 0) ** 0',
  'log(2)',
  '0 ** 0',
  '(-2) ** 31',
  '0 ** 0.5',
])('the kernel and the evaluator agree on whether %s is defined', (text) => {
  const expr = parseFormula(text);
  expect(compileExpression(conjoinObligations(definedness.listObligations(expr)))({}) === 1).toBe(
    !Number.isNaN(compileExpression(expr)({})),
  );
});
