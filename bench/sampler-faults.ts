import { createRng } from 'whp';

/** The Chebyshev fit of erfc from Numerical Recipes. Its relative error is below 1.2e-7. */
const ERFC_COEFFICIENTS = [
  -1.26551223, 1.00002368, 0.37409196, 0.09678418, -0.18628806, 0.27886807, -1.13520398, 1.48851587, -0.82215223,
  0.17087277,
];

export function computeNormalCdf(z: number): number {
  const t = 1 / (1 + Math.abs(z) / (2 * Math.SQRT2));
  const tail = (t * Math.exp(ERFC_COEFFICIENTS.reduceRight((sum, term) => sum * t + term) - (z * z) / 2)) / 2;
  return z > 0 ? 1 - tail : tail;
}

/** Faults of a normal sampler, as non-decreasing maps of a correct value. Both tests are the same for any continuous CDF. */
export const CONTINUOUS_FAULTS: Record<string, (z: number) => number> = {
  'mean 0.05': (z) => z + 0.05,
  'deviation 1.03': (z) => 1.03 * z,
  'deviation 0.95': (z) => 0.95 * z,
  'positive half stretched by 5%': (z) => (z > 0 ? 1.05 * z : z),
  'skewness 0.09': (z) => z + 0.015 * (z * z - 1),
  "tails of Student's t with 30 degrees": (z) => z + (z ** 3 + z) / 120,
  'kurtosis of a sum of 6 uniforms': (z) => z - (z ** 3 - 3 * z) / 120,
  'clipped at 2.5': (z) => Math.min(2.5, Math.max(-2.5, z)),
  'top 0.5% doubled': (z) => (z > 2.576 ? 2 * z : z),
  'middle 2% set to 0': (z) => (Math.abs(z) < 0.025 ? 0 : z),
  'rounded down to a multiple of 0.02': (z) => Math.floor(50 * z) / 50,
};

function createDistribution(length: number, getWeight: (index: number) => number): number[] {
  const weights = Array.from({ length }, (_, index) => getWeight(index));
  const sum = weights.reduce((total, weight) => total + weight);
  return weights.map((weight) => weight / sum);
}

function createUniformFault(length: number, getWeight: (index: number) => number): CategoricalFault {
  return { claimed: createDistribution(length, () => 1), actual: createDistribution(length, getWeight) };
}

function createBinomial(n: number, p: number): number[] {
  let weight = 1;
  return createDistribution(n + 1, (k) => (weight *= k === 0 ? 1 : (((n - k + 1) / k) * p) / (1 - p)));
}

export interface CategoricalFault {
  claimed: number[];
  actual: number[];
}

const rng = createRng('faults');

export const CATEGORICAL_FAULTS: Record<string, CategoricalFault> = {
  'a coin at 0.52': createUniformFault(2, (index) => (index === 0 ? 52 : 48)),
  'one face of a die 5% too often': createUniformFault(6, (index) => (index === 3 ? 1.05 : 1)),
  'byte % 10': createUniformFault(10, (index) => (index < 6 ? 26 : 25)),
  'byte % 62': createUniformFault(62, (index) => (index < 8 ? 5 : 4)),
  '16 bits % 10,000': createUniformFault(10_000, (index) => (index < 5536 ? 7 : 6)),
  '16 bits % 10,000, in scrambled order': createUniformFault(10_000, (index) =>
    (index * 7919) % 10_000 < 5536 ? 7 : 6,
  ),
  '100 outcomes off by 4% at random': createUniformFault(100, () => rng.normal(1, 0.04)),
  'one of 1,000 outcomes never occurs': createUniformFault(1000, (index) => (index === 617 ? 0 : 1)),
  'Binomial(10, 0.505) for 0.5': { claimed: createBinomial(10, 0.5), actual: createBinomial(10, 0.505) },
  'Zipf exponent 1.02 for 1': {
    claimed: createDistribution(100, (index) => 1 / (index + 1)),
    actual: createDistribution(100, (index) => (index + 1) ** -1.02),
  },
};
