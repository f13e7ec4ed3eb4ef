import betainc from '@stdlib/math-base-special-betainc';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { expectDistribution } from '../../test/support/distribution.ts';
import { createRng } from './rng.ts';

const createBinomialCdf = (n, p) => (k) => (k >= n ? 1 : 1 - betainc(p, k + 1, n - k));

function computePoissonCdf(mean, k) {
  let [logMass, total] = [-mean, 0];
  for (let i = 0; i <= k; logMass += Math.log(mean / ++i)) total += Math.exp(logMass);
  return total;
}

test.each([
  [1, 0.3],
  [20, 0.5],
  [28, 0.5],
  [100, 0.1],
  [100, 0.15],
  [100, 0.97],
  [1e4, 0.4],
  [1e9, 3e-9],
  [1e9, 1e-7],
  [1e9, 0.3],
])('Bin(%s, %s) follows the incomplete beta function', (n, p) =>
  expectDistribution((rng) => rng.binomial(n, p), createBinomialCdf(n, p)),
);

test.each([0.5, 15, 17, 400])('Poisson(%s) follows its sum of masses', (mean) => {
  expectDistribution(
    (rng) => rng.poisson(mean),
    (k) => computePoissonCdf(mean, k),
  );
});

test('the continuous samplers follow their distribution functions', () => {
  expectDistribution(
    (rng) => rng.exponential(3),
    (x) => 1 - Math.exp(-3 * x),
  );
  // Student's t with a billion degrees of freedom is normal well within the test's error bound.
  expectDistribution(
    (rng) => rng.normal(1, 2),
    (x) => 0.5 + (Math.sign(x - 1) * betainc(((x - 1) / 2) ** 2 / 1e9, 0.5, 5e8)) / 2,
  );
  const sampleBeta = (rng) => 1 / (1 + rng.gamma(2.5) / rng.gamma(0.4));
  expectDistribution(sampleBeta, (x) => betainc(x, 0.4, 2.5));
});

test('integers are uniform on narrow and on huge ranges', () => {
  expectDistribution(
    (rng) => rng.int(-3, 3),
    (x) => (x + 4) / 7,
  );
  expectDistribution(
    (rng) => rng.int(1, 6e15),
    (x) => x / 6e15,
  );
});

test('a multinomial has binomial marginals, even for a mass of 1e-15 beside a mass of 1', () => {
  const weights = [2, 0, 5, 1];
  for (const bin of [0, 2, 3])
    expectDistribution((rng) => rng.multinomial(50, weights)[bin], createBinomialCdf(50, weights[bin] / 8));
  expectDistribution(
    (rng) => rng.multinomial(2e15, [1e-15, 1])[0],
    (k) => computePoissonCdf(2, k),
  );
  expect(
    createRng(1)
      .multinomial(1e9, weights)
      .reduce((a, b) => a + b),
  ).toBe(1e9);
});

test('categorical, pick and shuffle have the expected distributions', () => {
  expectDistribution(
    (rng) => rng.categorical([1, 0, 3]),
    (i) => (i < 2 ? 0.25 : 1),
  );
  expectDistribution(
    (rng) => rng.pick([0, 1, 2]),
    (i) => (i + 1) / 3,
  );
  const orders = ['012', '021', '102', '120', '201', '210'];
  expectDistribution(
    (rng) => orders.indexOf(rng.shuffle('012').join('')),
    (i) => (i + 1) / 6,
  );
});

test('a seed fixes its stream, and neighbouring seeds are uncorrelated', () => {
  expect(createRng(7)()).toBe(createRng('7')());
  let seed = 0;
  const sampleMaxOfPair = () => Math.max(createRng(`1:${seed}`)(), createRng(`1:${++seed}`)());
  expectDistribution(
    () => [sampleMaxOfPair(), seed++][0],
    (x) => x * x,
  );
});

test.each([
  [(rng) => rng.binomial(2.5, 0.5), /n of rng.binomial.*2\.5/],
  [(rng) => rng.binomial(5, NaN), /p of rng.binomial.*NaN/],
  [(rng) => rng.int(3, 1), /rng.int.*3, 1/],
  [(rng) => rng.multinomial(3, [1, -1]), /weights.*-1/],
  [(rng) => rng.pick([]), /non-empty/],
])('the error names the invalid argument (%#)', (draw, message) => {
  expect(() => draw(createRng(1))).toThrow(message);
});

test('rng.int spans all the safe integers from 0', () => {
  expectDistribution(
    (rng) => rng.int(0, Number.MAX_SAFE_INTEGER),
    (x) => x / 2 ** 53,
  );
});

test.each(['', 1, '7:12:3', 'δ'.repeat(50)])('the stream of the seed %j equals the Tyche-i of seedrandom', (seed) => {
  const [rng, reference] = [createRng(seed), seedrandom.tychei(String(seed)).double];
  expect(Array.from({ length: 1000 }, rng)).toEqual(Array.from({ length: 1000 }, reference));
});

test.each([2 ** 21 + 1, 2 ** 40 + 1, 3 * 2 ** 51, 2 ** 53 - 1])('rng.int is an exact remainder modulo %d', (count) => {
  const [rng, uniform] = [createRng(1), createRng(1)];
  const limit = 2n ** 53n - (2n ** 53n % BigInt(count));
  const words = Array.from({ length: 1000 }, () => BigInt(uniform() * 2 ** 53)).filter((word) => word < limit);
  expect(words.map(() => rng.int(0, count - 1))).toEqual(words.map((word) => Number(word % BigInt(count))));
});
