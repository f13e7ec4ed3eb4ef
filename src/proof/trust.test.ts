import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { catalogued } from '../catalogue/entry.ts';
import { claimFrom } from '../catalogue/from-statement.ts';
import { premiseFailed } from '../claim/outcome.ts';
import { statement } from '../formula/statement.ts';
import { gen } from '../generators/gen.ts';
import { formatProofTree } from '../report/text/proof-tree.ts';
import { assume, calculation, cite, derivation, prove, unionOver } from './index.ts';

/* Each leaf here is really tested, and each proof is one that a user could write by mistake. */

let statementCount = 0;
const createStatement = (spec) => statement({ id: `s${statementCount++}`, says: 'A statement.', ...spec });
const createClaim = (spec, experiment = {}) => claimFrom(createStatement(spec), { measure: () => ({}), ...experiment });
const proveGoal = (goal, steps, overrides = {}) =>
  prove(derivation({ proves: goal.tag ? goal : createStatement(goal), steps, ...overrides }), {
    seed: 1,
    numWorlds: 50,
  });

describe('a refuted statement supports nothing', () => {
  const small = { quantities: { X: ['s'] }, conclusions: ['X <= 0.5'] };
  const refuted = createClaim(small, { measure: (_, rng) => ({ X: rng() }) });
  const halved = createClaim(small, { measure: (_, rng) => ({ X: rng() / 2 }) });

  test('though it has a proof of its own', async () => {
    const inner = derivation({ proves: refuted, steps: [cite(halved)] });
    const middle = derivation({ proves: createStatement(small), steps: [cite(inner)] });
    const { verdict, reason } = await proveGoal(small, [cite(middle)]);
    expect([verdict, reason]).toEqual(['unsupported', `valid, but it depends on refuted statements: ${refuted.id}`]);
  });

  test('unless its proof assumes a formula, which the citing step discharges', async () => {
    const inner = derivation({ proves: refuted, steps: [assume('X <= 0.25')] });
    expect((await proveGoal({ ...small, premises: ['X <= 0'] }, [cite(inner)])).verdict).toBe('proved');
  });

  test('though it is assumed', async () => {
    expect((await proveGoal(small, [assume(refuted as never)])).verdict).toBe('unsupported');
    expect((await proveGoal(small, [assume(halved as never)])).reason).toBe('valid, given 1 assumption');
  });
});

test('no proof can expect to be unknown, which would make that a pass', () => {
  const expected = 'unknown' as never;
  expect(() => derivation({ proves: createStatement({ conclusions: ['1 > 0'] }), steps: [], expected })).toThrow(
    /expected must/,
  );
  const lines = [['a', () => 1] as const, ['=', 'b', () => 1] as const] as const;
  expect(() => calculation({ id: 'c', worlds: fc.constant(0), lines, expected })).toThrow(/expected must/);
});

describe('dependence on data', () => {
  const worlds = fc.record({ t: gen.real(0, 1) });
  const misses = createClaim(
    { parameters: ['t'], quantities: { X: ['s'] }, conclusions: ['X != t'], failure: '0.01' },
    { worlds, measure: (_, rng) => ({ X: rng() }) },
  );
  const goal = { quantities: { X: ['s'], Z: ['s'] }, conclusions: ['X != Z'], failure: '0.05' };
  const createUnionStep = (family, t = 'Z') =>
    unionOver({ name: 'points', ...family }, misses, { reading: { X: 'X', t } });

  test('a parameter that is random in the proof cannot leave a quantity fixed without a reading', async () => {
    const copy = { parameters: ['t'], quantities: { F: [] }, conclusions: ['F == t'] };
    const lemma = createClaim(copy, { worlds, measure: ({ t }) => ({ F: t }) });
    const createGoal = (F) => ({ quantities: { t: ['s'], F }, conclusions: ['F == t'] });
    expect((await proveGoal(createGoal([]), [cite(lemma)])).reason).toMatch(
      /"F" depends on the sample "s" in .*, but on no sample/,
    );
    expect((await proveGoal(createGoal(['s']), [cite(lemma)])).verdict).toBe('conditional');
  });

  test('a sample named "*" does not make a data-dependent member count as chosen earlier', async () => {
    const steps = [createUnionStep({ size: '1', chosenBy: [] }, 't'), cite(misses)];
    const withStar = { ...goal, quantities: { ...goal.quantities, W: ['*'] } };
    expect((await proveGoal(withStar, steps, { samples: ['*', 's'] })).reason).toMatch(/step 2: .* must be chosen/);
  });

  test("a family's origin is listed with its size, since neither is checked", async () => {
    const getLastLeafId = async (chosenBy) =>
      (await proveGoal(goal, [createUnionStep({ size: '5', chosenBy })], { samples: ['early', 's'] })).leaves.at(-1)
        ?.id;
    expect(await getLastLeafId(['early'])).toMatch(/the family has size 5 and is chosen by the sample "early"$/);
    expect(await getLastLeafId([])).toMatch(/the family has size 5 and depends on no sample$/);
    expect(() => createUnionStep({ name: undefined, size: '5', chosenBy: [] })).toThrow(/the name of a family/);
  });
});

describe('the values at which a leaf is cited are compared with those at which it was tested', () => {
  const spec = { parameters: ['x', 'y'], quantities: { X: ['s'] }, conclusions: ['X <= x + y'] };
  const worlds = fc.record({ x: gen.real(1, 9), y: gen.real(1, 9) });
  const createLeaf = (experiment = {}) => createClaim(spec, { worlds, measure: () => ({ X: 0 }), ...experiment });
  const proveWithPremises = (source, premises) => proveGoal({ ...spec, premises }, [cite(source)]);
  const isOrdered = ({ x, y }) => x <= y;
  const excludesUnordered = [
    { domain: isOrdered },
    { measure: (world) => (isOrdered(world) ? { X: 0 } : premiseFailed) },
  ];

  test('wholly outside the range is no pass, also through another derivation', async () => {
    const inner = derivation({ proves: createStatement(spec), steps: [cite(createLeaf())] });
    for (const source of [createLeaf(), inner]) {
      expect(await proveWithPremises(source, ['x > 10'])).toMatchObject({
        verdict: 'unknown',
        reason: expect.stringMatching(/outside its tested range, which needs x <= 9$/),
      });
    }
  });

  test.each(excludesUnordered)('wholly outside what %o accepts is no pass', async (experiment) => {
    const leaf = createLeaf(experiment);
    expect((await proveWithPremises(leaf, ['x > y'])).reason).toMatch(/its domain or its measure excludes/);
    expect((await proveWithPremises(leaf, ['x == 3', 'y == 4'])).verdict).toBe('conditional');
  });

  test('two leaves with disjoint ranges are no pass', async () => {
    const other = createLeaf({ worlds: fc.record({ x: gen.real(20, 30), y: gen.real(1, 9) }) });
    expect((await proveGoal(spec, [cite(createLeaf()), cite(other)])).reason).toMatch(/no parameters have all leaves/);
  });

  test('a partial overlap is stated, without the bounds that the premises imply', async () => {
    const result = await proveWithPremises(createLeaf(), ['x >= 2', 'y == 9']);
    expect(result).toMatchObject({ verdict: 'conditional', testedFor: ['x <= 9'] });
    expect(formatProofTree(result)).toMatch(/tested on x from 1 to 9, y from 1 to 9\n +tested +only where x <= 9$/);
  });

  test('an entry of an audit shows its `limits`', async () => {
    const entry = { expected: 'held', title: 'A', role: 'support', limits: 'x ≤ 9.', faults: { none: createLeaf() } };
    expect(formatProofTree(await proveWithPremises(catalogued(createLeaf(), entry as never), []))).toMatch(
      /limits: x ≤ 9/,
    );
  });
});

test('a refuted goal is shown with its counterexample', async () => {
  const spec = { parameters: ['x'], quantities: { X: ['s'] }, conclusions: ['X <= 1'] };
  const worlds = fc.record({ x: gen.int(0, 9) });
  const goal = createClaim(spec, { worlds, measure: ({ x }) => ({ X: x }) });
  const result = await proveGoal(goal, [cite(createClaim(spec, { worlds, measure: () => ({ X: 0 }) }))]);
  expect(formatProofTree(result)).toMatch(
    new RegExp(`smallest +\\{ x: 2 \\}.*"${goal.id}" is derived, and yet refuted`, 's'),
  );
});
