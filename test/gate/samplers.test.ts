import betainc from '@stdlib/math-base-special-betainc';
import { test } from 'vitest';
import { assertClaim, distributedAs, gen } from 'whp';
import { computeLogFactorial } from '../../src/common/math.ts';

/* Each sampler of `rng`, on both sides of every switch between its algorithms. The seed is fresh in each run. */

/** The regularized lower incomplete gamma function by its power series, for a `shape` that is a multiple of 1/2. */
function computeGammaCdf(x, shape) {
  if (x <= 0) return 0;
  const whole = Math.ceil(shape);
  const logGamma =
    whole === shape
      ? computeLogFactorial(shape)
      : computeLogFactorial(2 * whole) - computeLogFactorial(whole) - whole * Math.log(4) + Math.log(Math.PI) / 2;
  let sum = 0;
  for (let term = 1, k = 1; term > 1e-15 * sum; term *= x / (shape + k++)) sum += term;
  return sum * Math.exp(shape * Math.log(x) - x - logGamma);
}

/** A `cdf` of an integer that computes each of its values once. */
function memoizeCdf(cdf) {
  const tables = new Map();
  return (k, world) => tables.getOrInsertComputed(world, () => new Map()).getOrInsertComputed(k, () => cdf(k, world));
}

const createUniform = (outcomes) => new Map(outcomes.map((outcome) => [outcome, 1 / outcomes.length]));
const ORDERS = Array.from({ length: 4 ** 4 }, (_, index) => index.toString(4).padStart(4, '0')).filter(
  (order) => new Set(order).size === 4,
);

/** Three draws from the weights 5, 0, 3 and 2. */
const MULTINOMIAL_MASSES = [0, 1, 2, 3].flatMap((a) =>
  Array.from({ length: 4 - a }, (_, b) => {
    const c = 3 - a - b;
    const logCount = [a, b, c].reduce((sum, count) => sum - computeLogFactorial(count), Math.log(6));
    return [[a, 0, b, c].join(), Math.exp(logCount) * 0.5 ** a * 0.3 ** b * 0.2 ** c];
  }),
);

const SAMPLERS = {
  'rng()': { cdf: (x) => x, trial: (_, rng) => rng() },
  real: { cdf: (x) => (x + 2) / 7, trial: (_, rng) => rng.real(-2, 5) },
  int: {
    cases: [6, 2 ** 21 - 1, 6e15],
    discrete: true,
    cdf: (k, count) => (k + 3) / count,
    trial: (count, rng) => rng.int(-2, count - 3),
  },
  bernoulli: {
    cases: [0.001, 0.3],
    probabilities: (p) => ({ true: p, false: 1 - p }),
    trial: (p, rng) => rng.bernoulli(p),
  },
  sign: { probabilities: createUniform([-1, 1]), trial: (_, rng) => rng.sign() },
  normal: {
    cdf: (x) => (1 + Math.sign(x - 1) * computeGammaCdf((x - 1) ** 2 / 8, 0.5)) / 2,
    trial: (_, rng) => rng.normal(1, 2),
  },
  exponential: { cdf: (x) => -Math.expm1(-3 * x), trial: (_, rng) => rng.exponential(3) },
  gamma: {
    cases: [0.5, 1, 7.5],
    cdf: (x, shape) => computeGammaCdf(x / 2, shape),
    trial: (shape, rng) => rng.gamma(shape, 2),
  },
  poisson: {
    cases: [0.5, 16, 17, 400],
    discrete: true,
    cdf: memoizeCdf((k, mean) => (k < 0 ? 0 : 1 - computeGammaCdf(mean, k + 1))),
    trial: (mean, rng) => rng.poisson(mean),
  },
  binomial: {
    cases: [
      [20, 0.5],
      [30, 0.5],
      [100, 0.97],
      [1e9, 3e-9],
      [1e4, 0.4],
    ],
    discrete: true,
    cdf: memoizeCdf((k, [n, p]) => (k < 0 ? 0 : k >= n ? 1 : 1 - betainc(p, k + 1, n - k))),
    trial: ([n, p], rng) => rng.binomial(n, p),
  },
  categorical: {
    worlds: gen.simplex(2, 6),
    options: { numWorlds: 500 },
    probabilities: (weights) => new Map(weights.entries()),
    trial: (weights, rng) => rng.categorical(weights),
  },
  multinomial: {
    probabilities: new Map(MULTINOMIAL_MASSES),
    trial: (_, rng) => rng.multinomial(3, [5, 0, 3, 2]).join(),
  },
  pick: { probabilities: createUniform([...'abc']), trial: (_, rng) => rng.pick('abc') },
  shuffle: { probabilities: createUniform(ORDERS), trial: (_, rng) => rng.shuffle('0123').join('') },
};

test.each(Object.entries(SAMPLERS))('%s has its distribution', (id, fields) =>
  assertClaim(distributedAs({ id, ...fields })),
);
