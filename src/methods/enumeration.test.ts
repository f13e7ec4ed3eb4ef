import { randomInt } from 'node:crypto';
import betainc from '@stdlib/math-base-special-betainc';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { always, computeExactRate, createRng, gen, onAverage, probably } from 'whp';
import reference from '../../test/reference/feature-learning.json' with { type: 'json' };

const boundRate = (isFailure, options) =>
  computeExactRate(always({ id: 'event', trial: (_, rng) => !isFailure(rng) }), undefined, options);

async function expectRate(isFailure, expected) {
  const { lower, upper } = await boundRate(isFailure);
  expect(Math.abs(lower - expected)).toBeLessThanOrEqual(1e-10 * expected);
  expect(Math.abs(upper - expected)).toBeLessThanOrEqual(1e-10 * expected);
}

function computePoissonTail(mean, first) {
  let [mass, tail] = [Math.exp(-mean), 0];
  for (let k = 0; k < 2000; mass *= mean / ++k) if (k >= first) tail += mass;
  return tail;
}

test.each([
  ['int', (rng) => rng.int(1, 6) + rng.int(1, 6) === 7, 1 / 6],
  ['bernoulli', (rng) => rng.bernoulli(1e-150) && rng.bernoulli(1e-150), 1e-300],
  ['bernoulli at 0 and 1', (rng) => rng.bernoulli(0) || !rng.bernoulli(1), 0],
  ['sign', (rng) => rng.sign() + rng.sign() + rng.sign() === 1, 3 / 8],
  ['pick', (rng) => rng.pick('aab') === 'a', 2 / 3],
  ['shuffle', (rng) => rng.shuffle([0, 1, 2, 3, 4, 5]).every((item, index) => item !== index), 265 / 720],
  ['categorical', (rng) => rng.categorical([3, 0, 1e-200, 1]) === 2, 2.5e-201],
  ['poisson', (rng) => rng.poisson(3) >= 100, computePoissonTail(3, 100)],
  ['poisson with a large mean', (rng) => rng.poisson(400) >= 700, computePoissonTail(400, 700)],
  ['binomial', (rng) => rng.binomial(500, 0.5) >= 350, betainc(0.5, 350, 151)],
  ['binomial in its lower tail', (rng) => rng.binomial(990, 0.5) === 0, 2 ** -990],
  ['binomial with a large n', (rng) => rng.binomial(1e9, 1e-9) === 1, Math.exp((1e9 - 1) * Math.log1p(-1e-9))],
  ['multinomial', (rng) => rng.multinomial(6, [1, 2, 0, 3]).join() === '1,2,0,3', (60 * 4 * 27) / 6 ** 6],
  [
    'a draw that depends on an earlier one',
    (rng) => rng.binomial(rng.poisson(20), 0.1) >= 30,
    computePoissonTail(2, 30),
  ],
])('the rate of an event of %s matches its closed form', (_, isFailure, expected) => expectRate(isFailure, expected));

test('an infinite tree is resolved to the precision of its failure rate', () => {
  return expectRate((rng) => {
    let count = 0;
    while (rng.bernoulli(0.9)) count++;
    return count >= 300;
  }, 0.9 ** 300);
});

test('random decision trees match a recursive sum over their branches', async () => {
  const { tree } = fc.letrec((link) => ({
    tree: fc.oneof(
      { maxDepth: 4, depthSize: 'max' },
      fc.boolean(),
      fc.array(fc.tuple(gen.logReal(1e-30, 1), link('tree')), { minLength: 1, maxLength: 4 }),
    ),
  }));
  const walkTree = (node, rng) =>
    Array.isArray(node) ? walkTree(node[rng.categorical(node.map(([weight]) => weight))][1], rng) : node;
  const sumBranches = (node) =>
    Array.isArray(node)
      ? node.reduce((sum, [weight, child]) => sum + weight * sumBranches(child), 0) /
        node.reduce((sum, [weight]) => sum + weight, 0)
      : Number(node);
  const property = fc.asyncProperty(tree, (root) => expectRate((rng) => walkTree(root, rng), sumBranches(root)));
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

const parseFraction = (text) => text.split('/').reduce((quotient, part) => quotient / part);

test.each(reference.lemma10_exact.filter(({ p }) => p.length <= 5))(
  'the missing mass of $m points in the bins $p has its reference rate',
  ({ p, m, alpha, failure }) => {
    const masses = p.map((text) => Number(parseFraction(text)));
    const sumMissing = (counts) => masses.reduce((sum, mass, bin) => sum + (counts[bin] === 0 ? mass : 0), 0);
    return expectRate((rng) => sumMissing(rng.multinomial(m, masses)) > alpha, Number(failure));
  },
);

describe('a tree that cannot be resolved gives valid bounds', () => {
  const countHeads = (rng, count) => Array.from({ length: count }, () => rng.sign()).filter((sign) => sign > 0).length;

  test.each([
    ['a wide draw', (rng) => rng.int(1, 1e15) <= 3e14, 0.3],
    ['many draws', (rng) => countHeads(rng, 9) >= 5, 0.5],
    ['a path longer than the limit on memory', (rng) => countHeads(rng, 1001) > 500, 0.5],
  ])('%s', async (_, isFailure, rate) => {
    const { lower, upper, pathCount } = await boundRate(isFailure, { maxPaths: 300 });
    expect(pathCount).toBeLessThanOrEqual(300);
    expect(lower).toBeLessThan(rate);
    expect(upper).toBeGreaterThan(rate);
  });

  test('a continuous draw leaves only its own branch unresolved', async () => {
    const isFailure = (rng) => [true, false, false][rng.int(0, 3)] ?? Math.random() < 0.5;
    expect(await boundRate(isFailure)).toEqual({ lower: 0.25, upper: 0.5, pathCount: 4 });
  });
});

test('computeExactRate takes a world, and an async trial', async () => {
  const claim = probably({ id: 'coin', worlds: gen.real(0, 1), delta: 0.5, trial: async (p, rng) => rng.bernoulli(p) });
  expect(await computeExactRate(claim, 0.75)).toEqual({ lower: 0.25, upper: 0.25, pathCount: 2 });
  await expect(computeExactRate(claim)).rejects.toThrow('has worlds: pass one of them');
});

test('computeExactRate rejects bad input with its cause', async () => {
  const hidden = createRng(1);
  await expect(boundRate(() => randomInt(2) === 0)).rejects.toThrow('different outcomes for the same draws');
  await expect(boundRate((rng) => rng.bernoulli(hidden()))).rejects.toThrow('different outcomes for the same draws');
  await expect(boundRate((rng) => rng.bernoulli(2))).rejects.toThrow('p of rng.bernoulli');
  await expect(boundRate(() => true, { maxPaths: 0 })).rejects.toThrow('maxPaths');
  await expect(computeExactRate({})).rejects.toThrow('a claim');
  const mean = onAverage({ id: 'mean', range: [0, 1], meanAtMost: 0.5, trial: () => 0 });
  await expect(computeExactRate(mean)).rejects.toThrow('has no failure rate');
});
