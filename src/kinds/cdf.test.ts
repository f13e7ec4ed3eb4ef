import { expect, test } from 'vitest';
import { check, distributedAs, gen } from 'whp';

const cdf = (x) => 1 / (1 + Math.exp(-x));
const drawLogistic = (rng) => -Math.log(1 / rng() - 1);
const checkSampler = (fields, options) => check(distributedAs({ id: 'sampler', ...fields }), { seed: 1, ...options });

test.each([
  ['location', (x) => x + 0.1, /^values (up to|from) -?[01]\.\d+/],
  ['scale', (x) => 1.05 * x, /^values outside -\d\.\d+ to \d\.\d+/],
  [
    'a missing tail',
    (x) => (x > 6.9 ? 0.1 * x - 3 : x),
    /^values above 6\.\d+ \(claimed quantiles 0\.999\d* to 1\) have frequency 0 /,
  ],
  ['a far tail', (x) => (x > 9 ? 100 : x), /^values from 100 up/],
  ['a gap', (x) => (x > 1 && x < 1.1 ? x + 0.1 : x), /^values strictly between (1|0\.99\d) and 1\.1 /],
  ['resolution', (x) => Math.round(x * 1e4) / 1e4, /^values repeat as if there were only about \d0,000 of them/],
])('a fault of %s is refuted, and named', async (_name, distort, summary) => {
  const { verdict, worst } = await checkSampler({ cdf, trial: (_, rng) => distort(drawLogistic(rng)) });
  expect(verdict).toBe('refuted');
  expect(worst.summary).toMatch(summary);
  expect(worst.picture.layers[0].data.flatMap(({ x, y }) => [x, y]).every(Number.isFinite)).toBe(true);
});

test.each([
  ['float32 values', { cdf, trial: (_, rng) => Math.fround(drawLogistic(rng)) }],
  [
    'values 2^-23 apart, near 1e9',
    { cdf: (x) => cdf((x - 1e9) * 1e3), trial: (_, rng) => 1e9 + drawLogistic(rng) / 1e3 },
  ],
  ['values that underflow to 0', { cdf: (x) => Math.max(0, x) ** 0.005, trial: (_, rng) => rng() ** 200 }],
  ['values that round to 1', { cdf: (x) => 1 - (1 - x) ** 0.05, trial: (_, rng) => 1 - rng() ** 20 }],
  [
    'timestamps that round to their minimum',
    { cdf: (x) => 1 - Math.exp(-Math.max(0, x - 1.7e12)), trial: (_, rng) => 1.7e12 + rng.exponential() },
  ],
  ['a constant', { cdf: (x) => Number(x >= 3), trial: () => 3 }],
  [
    'a geometric count',
    { discrete: true, cdf: (k) => 1 - Math.exp(-k - 1), trial: async (_, rng) => Math.floor(rng.exponential()) },
  ],
])('%s hold', async (_name, fields) => {
  expect((await checkSampler(fields, { tolerance: 0.1 })).verdict).toBe('held');
});

test('a fault in some worlds is found and shrunk', async () => {
  const { smallest } = await checkSampler({
    worlds: gen.int(1, 1000),
    discrete: true,
    cdf: (k, mean) => 1 - Math.exp(-(k + 1) / mean),
    trial: (mean, rng) => Math.floor(rng.exponential() * mean * (mean >= 600 ? 1.3 : 1)),
  });
  expect(smallest.world).toBe(600);
});

test.each([
  [{ cdf: () => NaN }, /^cdf\(0\.\d+\) must be a number in \[0, 1\]; got NaN$/],
  [{ cdf: (x) => x + 1 }, /^cdf\(0\.\d+\) must be a number in \[0, 1\]; got 1\.\d+$/],
  [{ cdf: (x) => 1 - x }, /^cdf must not decrease; got cdf\(0\.\d+\) = 0\.\d+ and cdf\(0\.\d+\) = 0\.\d+$/],
  [{ cdf, discrete: true }, /an integer, as discrete is true; got 0\.\d+$/],
  [{ cdf, trial: () => '1' }, /a finite number; got '1'$/],
])('bad input is an error that shows the value (%#)', async (fields, message) => {
  expect((await checkSampler({ trial: (_, rng) => rng(), ...fields })).error.message).toMatch(message);
});

test('a refutation points out a missing `discrete`', async () => {
  const { worst } = await checkSampler({
    cdf: (k) => 1 - Math.exp(-k - 1),
    trial: (_, rng) => Math.floor(rng.exponential()),
  });
  expect(worst.summary).toMatch(/^the values are integers, and discrete is not set/);
});

test('exactly one of probabilities and cdf is required', () => {
  const trial = () => 0;
  expect(() => distributedAs({ id: 'a', trial })).toThrow('either probabilities or cdf');
  expect(() => distributedAs({ id: 'a', trial, cdf, probabilities: { 0: 1 } })).toThrow('either probabilities or cdf');
});
