import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, compareDistributions, distributedAs, gen, onAverage } from 'whp';

const drawLaplace = (rng, scale) => rng.sign() * scale * rng.exponential();
const drawId = (rng, max) => Array.from({ length: 12 }, () => 'abcdef'[rng.int(0, max) % 6]).join('');
const createPair = (baseline, candidate, fields) =>
  compareDistributions({
    id: 'pair',
    baseline: (_, rng) => baseline(rng),
    candidate: (_, rng) => candidate(rng),
    ...fields,
  });
const duplicate = (value) => [value, value];

test.each([
  [
    'numbers',
    (rng) => rng.normal(),
    (rng) => rng.normal(0, 1.1),
    /^(output ≤ -\d\.\d+ or >|-\d\.\d+ < output ≤) \d\.\d+$/,
  ],
  ['booleans', (rng) => rng() < 0.5, (rng) => rng() < 0.52, /^output = (true|false)$/],
  ['a rare value', () => 'a', (rng) => (rng() < 0.002 ? 'b' : 'a'), /^output(\[0\])? (= "b"|is none of)/],
  ['strings that never repeat', (rng) => drawId(rng, 5), (rng) => drawId(rng, 7), /^(output\[\d+\]|score)/],
  ['rounded numbers', (rng) => rng(), (rng) => Math.round(rng() * 1000) / 1000, /^output (∈|is none of)/],
  ['dependent elements', (rng) => [rng(), rng()], (rng) => duplicate(rng()), /(sum|min|max)\(output\)/],
  ['types of elements', (rng) => [rng.int(0, 1)], (rng) => [rng() < 0.5], /output/],
  ['typed arrays', (rng) => Int8Array.of(rng.int(0, 2), 1), (rng) => Int8Array.of(rng.int(0, 3) % 3, 1), /output/],
])('different distributions of %s are refuted', async (_name, baseline, candidate, outcome) => {
  const { verdict, worst } = await check(createPair(baseline, candidate), { seed: 1 });
  expect(verdict).toBe('refuted');
  expect(worst.outcome).toMatch(outcome);
  expect(worst.comparison.baseline).not.toBe(worst.comparison.candidate);
});

test('equal distributions hold, also with an async side that reuses its array', async () => {
  const buffer = [0, 0];
  const fillBuffer = async (rng) => buffer.fill(rng.int(0, 3));
  const claim = createPair((rng) => duplicate(rng.int(0, 3)), fillBuffer);
  const { verdict, worst } = await check(claim, { seed: 1, tolerance: 0.5 });
  expect(verdict).toBe('held');
  expect(worst.certifiedSummary).toMatch(/^\d+ events in both directions.* of output, output.length, sum\(output\)/);
});

test.each([
  ['baseline', [0.3, 0.1]],
  ['candidate', [0.1, 0.3]],
])('a ratio of 3 in favor of the %s refutes ε = 0.7, and bounds ε from below', async (side, [first, second]) => {
  const createClaim = (fields) =>
    createPair(
      (rng) => rng() < first,
      (rng) => rng() < second,
      fields,
    );
  const { worst } = await check(createClaim({ epsilon: 0.7 }), { seed: 1 });
  expect(worst.summary).toMatch(new RegExp(`^the event output = true has probability 0\\.[23]\\d* in the ${side}`));
  expect(worst.comparison.epsilonAtLeast).toSatisfy((epsilon) => epsilon > 0.7 && epsilon < Math.log(3));
  for (const fields of [{ epsilon: Math.log(3) }, { epsilon: 0.7, delta: 0.1 }, { delta: 0.2 }]) {
    expect((await check(createClaim(fields), { seed: 1, tolerance: 0.3 })).verdict).toBe('held');
  }
});

test('a violation that no single element has is found', async () => {
  const addNoise = (queries) => (rng) => queries.map((query) => query + drawLaplace(rng, 1 / 0.7));
  const { worst } = await check(createPair(addNoise([0, 1, 0, 1]), addNoise([1, 0, 1, 0]), { epsilon: 0.7 }), {
    seed: 1,
  });
  expect(worst.outcome).toMatch(/score\(output\)/);
});

test('a false case is refuted before the true ones are certified', async () => {
  const { smallest, trialsToRefute } = await check(
    compareDistributions({
      id: 'cases',
      cases: [0.2, 0.4, 0.6, 0.8, 1, 1.2],
      epsilon: 1,
      baseline: (_, rng) => drawLaplace(rng, 1),
      candidate: (shift, rng) => shift + drawLaplace(rng, 1),
    }),
    { seed: 1 },
  );
  expect(smallest.world).toBe(1.2);
  expect(trialsToRefute).toBeLessThan(2.5e5);
});

test('a counterexample is shrunk, stored and replayed', async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'whp-'));
  const claim = compareDistributions({
    id: 'stored',
    worlds: gen.int(1, 1000),
    baseline: (n, rng) => rng.int(0, n),
    candidate: (n, rng) => rng.int(0, n >= 700 ? n >> 1 : n),
  });
  expect((await check(claim, { seed: 1, store: directory.path })).smallest.world).toBe(700);
  const replayed = await check(claim, { seed: 2, store: directory.path });
  expect([replayed.verdict, replayed.smallest.world]).toEqual(['refuted', 700]);
  expect(replayed.trials).toBeLessThan(5000);
});

test.each([{ a: 1 }, NaN, undefined, [[1]], [null], 1n])(
  'the output %o is an error that names its side',
  async (output) => {
    const { error } = await check(
      createPair(
        () => 1,
        () => output,
      ),
      { seed: 1 },
    );
    expect(error.message).toMatch(/^the output of candidate must be .*; got ./);
  },
);

test.each([
  [{ epsilon: -1 }, 'epsilon must be a number in [0, 50]; got -1'],
  [{ delta: 2 }, 'delta must be a number in [0, 1]; got 2'],
  [{ candidate: undefined }, 'candidate must be a function'],
  [{ trial: () => 1 }, 'in place of trial'],
])('the field %o is rejected', (fields, message) => {
  expect(() => createPair(Math.random, Math.random, fields)).toThrow(message);
});

test.each([
  createPair(
    (rng) => [rng()],
    (rng) => [rng()],
  ),
  distributedAs({ id: 'cdf', cdf: (x) => x, trial: (_, rng) => rng() }),
  onAverage({ id: 'mean', mean: 0.5, varianceAtMost: 1, within: 1e-3, trial: (_, rng) => rng() }),
])('the state of $id does not grow with the trials', async (claim) => {
  let maxLength = 0;
  const mergeState = (first, second) => {
    const merged = claim.kind.mergeState(first, second);
    maxLength = Math.max(maxLength, countValues(merged));
    return merged;
  };
  const measureState = async (maxTrials) => {
    await check({ ...claim, kind: { ...claim.kind, mergeState } }, { seed: 1, maxTrials });
    return maxLength;
  };
  const smallLength = await measureState(40_000);
  expect(await measureState(200_000)).toBeLessThan(1.01 * smallLength);
});

/** The total length of the arrays in the fields of `state`, plus the number of fields. */
function countValues(state) {
  if (Array.isArray(state)) return state.length;
  return typeof state === 'object' ? Object.values(state).reduce((sum, field) => sum + countValues(field), 0) : 1;
}
