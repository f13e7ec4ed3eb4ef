import * as fc from 'fast-check';
import { type Experiment, entry, gen, type Statement, theorems } from '../../src/index.ts';
import { isDistribution } from '../feature-learning/support/bins.ts';

const delta = gen.logReal(0.05, 1);
const isProbability = (p: number): boolean => p >= 0 && p <= 1;

/** The planted fault replaces `from` with `to` in the conclusion and in the failure probability. */
function createEntry<World>(
  theorem: Statement,
  title: string,
  { limits, ...experiment }: Experiment<World> & { limits: string },
  [from, to]: [string, string],
) {
  const [failure, ...conclusions] = [theorem.failure ?? '', ...theorem.conclusions].map((text) =>
    text.replace(from, to),
  );
  const faults = { [`${to} in place of ${from}`]: { conclusions, failure } };
  const options = { numWorlds: 100 };
  return entry(theorem, { ...experiment, options }, { expected: 'held', role: 'support', title, limits, faults });
}

type Atoms = { masses: number[]; values: number[]; level: number };

function computeMoments({ masses, values }: Atoms): { mu: number; v: number } {
  const mu = masses.reduce((sum, mass, i) => sum + mass * values[i], 0);
  return { mu, v: masses.reduce((sum, mass, i) => sum + mass * (values[i] - mu) ** 2, 0) };
}

const atoms: Experiment<Atoms> & { limits: string } = {
  limits: 'Up to 3 atoms in [0, 1], which include the extremal distributions, and a threshold of at least 0.01.',
  worlds: fc.record({
    masses: gen.simplex(1, 3),
    values: fc.array(gen.real(0, 1), { minLength: 3, maxLength: 3 }),
    level: gen.real(0.01, 1),
  }),
  domain: ({ masses, values }) => isDistribution(masses) && values.every((value) => value >= 0),
  parameters: (world) => ({ ...computeMoments(world), threshold: world.level, eps: world.level }),
  measure: ({ masses, values }, rng) => ({ X: values[rng.categorical(masses)] }),
};

export const markov = createEntry(theorems.markov, "Markov's inequality", atoms, ['mu /', 'mu / 2 /']);
export const chebyshev = createEntry(theorems.chebyshev, "Chebyshev's inequality", atoms, ['v /', 'v / 3 /']);

/** Each of the n values is a + width with probability p, and otherwise a. */
type Coins = { n: number; p: number; a: number; width: number };

function createAverageExperiment(worlds: fc.Arbitrary<Coins>, limits: string): Experiment<Coins> & { limits: string } {
  return {
    limits: `Values on the two ends of their range, which is the extremal case. ${limits}`,
    worlds,
    domain: ({ p, width }) => isProbability(p) && width >= 0,
    parameters: ({ n, p, a, width }) => ({
      mu: a + p * width,
      b: a + width,
      v: p * (1 - p) * width ** 2,
      c: width / n,
    }),
    measure: ({ n, p, a, width }, rng) => ({ X: a + (width * rng.binomial(n, p)) / n }),
  };
}

const average = createAverageExperiment(
  fc.record({ n: gen.logInt(1, 1e6), p: gen.real(0, 1), a: gen.real(-2, 2), width: gen.real(0.1, 3), delta }),
  'n ≤ 10⁶ and δ ≥ 0.05.',
);
const smallerRadius: [string, string] = ['sqrt(', '0.5 * sqrt('];

export const hoeffdingUpper = createEntry(theorems.hoeffdingUpper, 'Hoeffding, upper tail', average, smallerRadius);
export const hoeffdingLower = createEntry(theorems.hoeffdingLower, 'Hoeffding, lower tail', average, smallerRadius);
export const bernsteinUpper = createEntry(theorems.bernsteinUpper, 'Bernstein, upper tail', average, smallerRadius);
export const bernsteinLower = createEntry(theorems.bernsteinLower, 'Bernstein, lower tail', average, smallerRadius);
export const mcDiarmidUpper = createEntry(theorems.mcDiarmidUpper, 'McDiarmid, upper tail', average, smallerRadius);
export const mcDiarmidLower = createEntry(theorems.mcDiarmidLower, 'McDiarmid, lower tail', average, smallerRadius);

const relativeError = createAverageExperiment(
  fc
    .record({ p: gen.logReal(1e-3, 1), eps: gen.real(0.02, 1), exponent: gen.real(0.1, 6) })
    .map(({ p, eps, exponent }) => ({ n: Math.ceil(exponent / (p * eps ** 2)), p, eps, a: 0, width: 1 })),
  'μ ≥ 0.001, ε ≥ 0.02, and nμε² up to about 6.',
);
const fasterDecay: [string, string] = ['exp(-n', 'exp(-6 * n'];

export const chernoffUpper = createEntry(theorems.chernoffUpper, 'Chernoff, upper tail', relativeError, fasterDecay);
export const chernoffLower = createEntry(theorems.chernoffLower, 'Chernoff, lower tail', relativeError, fasterDecay);

export const chiSquareTail = createEntry(
  theorems.chiSquareTail,
  'The χ² tail',
  {
    limits: 'ε ≥ 0.01, and a failure probability of at least about 0.05.',
    worlds: fc
      .record({ eps: gen.real(0.01, 0.999), delta })
      .map(({ eps, delta }) => ({ eps, k: Math.ceil((8 * Math.log(2 / delta)) / eps ** 2) })),
    domain: ({ k }) => k >= 1,
    measure: ({ k }, rng) => ({ X: rng.gamma(k / 2, 2) }),
  },
  ['<= eps', '<= eps / 3'],
);

export const vcBound = createEntry(
  theorems.vcBound,
  'The VC bound',
  {
    limits: 'The class of all subsets of d ≤ 12 atoms, n ≤ 10⁶ and δ ≥ 0.05.',
    worlds: fc.record({ masses: gen.simplex(1, 12), n: gen.logInt(1, 1e6), delta }),
    domain: ({ masses }) => isDistribution(masses),
    parameters: ({ masses }) => ({ d: masses.length }),
    measure: ({ masses, n }, rng) => ({
      X: rng.multinomial(n, masses).reduce((sum, count, i) => sum + Math.max(0, count / n - masses[i]), 0),
    }),
  },
  ['2 * d', '0 * d'],
);

export const missedEvent = createEntry(
  theorems.missedEvent,
  'The probability that m draws miss an event',
  {
    limits: 'p from 10⁻⁶ to 0.9, and mp up to about 3.',
    worlds: fc
      .record({ p: gen.logReal(1e-6, 0.9), delta })
      .map(({ p, delta }) => ({ p, m: Math.floor(-Math.log(delta) / p) + 1 })),
    domain: ({ p }) => isProbability(p),
    measure: ({ m, p }, rng) => ({ X: rng.binomial(m, p) }),
  },
  ['** m', '** (2 * m)'],
);
