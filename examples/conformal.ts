import * as fc from 'fast-check';
import { gen, onAverage, type Rng } from 'whp';

/** Simulates an asynchronous call to a model. */
async function sampleResiduals(count: number, skew: number, rng: Rng): Promise<number[]> {
  return Array.from({ length: count }, () => rng.exponential() ** skew);
}

export const conformal = onAverage({
  id: 'split-conformal',
  says: 'A split conformal interval covers a new point with probability at least 1 − α, on average over calibration sets.',
  worlds: fc.record({ n: gen.int(1, 40), alpha: gen.real(0.1, 0.5), skew: gen.real(0.5, 3) }),
  range: [0, 1],
  meanAtLeast: ({ alpha }) => 1 - alpha,
  trial: async ({ n, alpha, skew }, rng) => {
    const sorted = (await sampleResiduals(n, skew, rng)).sort((a, b) => a - b);
    const radius = sorted[Math.ceil((n + 1) * (1 - alpha)) - 1] ?? Infinity;
    // The exact coverage of this calibration set's interval.
    return 1 - Math.exp(-(radius ** (1 / skew)));
  },
  options: { numWorlds: 500 },
});
