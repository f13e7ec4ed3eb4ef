import { expect } from 'vitest';
import { createRng, type Rng } from '../../src/random/rng.ts';

const SAMPLE_COUNT = 100_000;
// By the Dvoretzky–Kiefer–Wolfowitz inequality, a correct sampler exceeds this with probability at most 1e-9.
const MAX_CDF_ERROR = Math.sqrt(Math.log(2e9) / (2 * SAMPLE_COUNT));

/** Compares the empirical distribution of `draw` with `cdf` at 39 quantiles. */
export function expectDistribution(draw: (rng: Rng) => number, cdf: (x: number) => number): void {
  const rng = createRng('law');
  const sorted = Float64Array.from({ length: SAMPLE_COUNT }, () => draw(rng)).sort();
  for (let step = 1; step < 40; step++) {
    const x = sorted[(step * SAMPLE_COUNT) / 40];
    expect(Math.abs((sorted.lastIndexOf(x) + 1) / SAMPLE_COUNT - cdf(x))).toBeLessThan(MAX_CDF_ERROR);
  }
}
