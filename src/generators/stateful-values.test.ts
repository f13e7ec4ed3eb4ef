import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { always, check, createRng, gen, probably } from 'whp';
import { generateFromChoices } from './choices.ts';

const OPTIONS = { seed: 1, numWorlds: 100, repeats: 20 };
const checkAlways = (worlds, trial) => check(always({ id: 'stateful', worlds, trial }), OPTIONS);
const infiniteIterator = fc.iterator(fc.nat(), { minLength: Infinity });

class Counter {
  #count = 0;
  increment() {
    return ++this.#count;
  }
}

function logEntry(context) {
  context.log('entry');
  return context.size() === 1;
}

test.each([
  ['fc.context', fc.context(), logEntry],
  ['fc.context from chain', fc.tuple(fc.nat().chain(() => fc.context())), ([context]) => logEntry(context)],
  ['fc.clone', fc.clone(fc.array(fc.nat()), 3), ([a, b, c]) => `${a}` === `${b}` && `${a}` === `${c}`],
  ['fc.clone of an iterator', fc.clone(infiniteIterator, 2), ([a, b]) => a.next().value === b.next().value],
  [
    'two iterators',
    fc.tuple(fc.nat(), infiniteIterator, fc.nat(), infiniteIterator),
    ([, a, , b]) => a.next().value !== b.next().value,
  ],
  ['a finite iterator', fc.iterator(fc.nat(), { minLength: 2, maxLength: 2 }), (items) => [...items].length === 2],
  ['private fields', fc.nat().map(() => new Counter()), (counter) => counter.increment() === 1],
  ['a closure', fc.nat().map((count) => [count, () => count++]), ([start, next]) => next() === start],
])('each trial gets a fresh copy: %s', async (_, worlds, trial) => {
  expect((await checkAlways(worlds, trial)).verdict).toBe('held');
});

test.each([
  ['fc.gen', fc.gen(), (generate) => generate(fc.nat, 9) !== 7, /^\[7\]$/],
  ['fc.gen in map', fc.gen().map((generate) => generate(fc.nat, 99)), (n) => n < 70, /^70$/],
  ['fc.iterator', infiniteIterator, (items) => items.next().value % 10 !== 7, /\d7\b/],
  ['fc.func', fc.func(fc.nat(9)), (compute) => compute('key') !== 7, /\["key"\] => 7/],
  [
    'fc.context beside a mutated Set',
    fc.record({ context: fc.context(), set: fc.nat(9).map((n) => new Set([n])) }),
    ({ context, set }) => logEntry(context) && !set.delete(7),
    /"entry".*new Set\(\[7\]\)/,
  ],
])('%s varies between worlds, and prints what the failing trial used', async (_, worlds, trial, code) => {
  expect(await checkAlways(worlds, trial)).toMatchObject({
    verdict: 'refuted',
    smallest: { code: expect.stringMatching(code) },
  });
});

test('fc.commands shrinks, and prints the commands that ran', async () => {
  const createCommand = (n) => ({ check: () => true, run: (_, real) => real.push(n), toString: () => `push(${n})` });
  const { smallest } = await checkAlways(fc.commands([fc.nat(9).map(createCommand)]), (commands) => {
    const real = [];
    fc.modelRun(() => ({ model: {}, real }), commands);
    return !real.includes(7);
  });
  expect(smallest.code).toMatch(/^push\(7\)( |$)/);
});

test('all trials of a world get the same draws from fc.gen', async () => {
  const trial = (generate, rng) => rng() >= generate(fc.constantFrom, 0, 0, 0, 0, 0.15);
  const { worst } = await check(probably({ id: 'rate', worlds: fc.gen(), delta: 0.05, trial }), OPTIONS);
  expect(worst.code).toBe('[0.15]');
  expect(worst.estimate).toBeCloseTo(0.15, 1);
});

test('lazy draws are uniform, and the choices reproduce them', () => {
  const { value, choices } = generateFromChoices(fc.gen(), [], createRng(1));
  const drawDigits = (generate) => Array.from({ length: 10_000 }, () => generate(fc.nat, 9));
  const digits = drawDigits(value);
  expect(drawDigits(generateFromChoices(fc.gen(), choices.values).value)).toEqual(digits);
  // Each count has a standard deviation of 30.
  for (const group of Map.groupBy(digits, (digit) => digit).values())
    expect(Math.abs(group.length - 1000)).toBeLessThan(120);
});

test('a filter that only repeats the draws of a clone is an error', async () => {
  const worlds = fc
    .gen()
    .map((generate) => generate(fc.nat))
    .filter(() => false);
  expect((await checkAlways(worlds, () => true)).error.message).toMatch(/does a filter reject/);
});

test.each([
  ['a typed array', (n) => Int32Array.of(n, -1), (items) => items.reverse()],
  ['an array', (n) => [n, -1], (items) => items.reverse()],
  ['a Set', (n) => new Set([n]), (set) => set.clear()],
  ['a Map in a record', (n) => ({ map: new Map([[n, [0]]]) }), ({ map }) => map.forEach((items) => void items[0]++)],
  ['a Date', (n) => new Date(n), (date) => date.setTime(-1)],
  [
    'a shared instance',
    (
      (shared) => () =>
        shared
    )(
      new (class {
        count = 0;
      })(),
    ),
    (instance) => instance.count++,
  ],
])('a trial that mutates %s is an error', async (_, createValue, mutate) => {
  const trial = (world) => {
    mutate(world);
    return true;
  };
  const { error } = await check(
    probably({ id: 'mutated', worlds: gen.int(0, 1000).map(createValue), delta: 0.5, trial }),
    OPTIONS,
  );
  expect(error.message).toMatch(/changed its world/);
});

test('a cyclic world is not mistaken for a mutated one', async () => {
  const worlds = fc.nat().map((n) => {
    const node = { n, weight: NaN, neighbours: [] };
    node.neighbours.push(node, node);
    return node;
  });
  expect((await checkAlways(worlds, ({ n }) => n >= 0)).verdict).toBe('held');
});
