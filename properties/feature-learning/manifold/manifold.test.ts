import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { computeMinCubePathRisk, computeMinCurveRisk } from '../../../oracles/manifold/best-curve.ts';
import { createRng } from '../../../src/index.ts';
import * as lemma14 from './lemma-14.ts';
import * as lemma16 from './lemma-16.ts';
import * as lemma17 from './lemma-17.ts';
import { createThreshold, Pipeline } from './pipeline.ts';
import * as theorem13 from './theorem-13.ts';
import { isManifoldWorld, worlds } from './worlds.ts';

describe('the worlds', async () => {
  const sample = await fc.sample(worlds, { numRuns: 1000, seed: 1 });

  it('lie in the domain and within the stated limits', () => {
    expect(sample.filter((world) => !isManifoldWorld(world) || world.atoms.length > 80)).toEqual([]);
  });

  it('have lower bounds at most their upper bounds, with equality for n = 1', () => {
    const rng = createRng('brackets');
    for (const world of sample.slice(0, 400)) {
      const { atoms, s, gamma, n } = world;
      const pipeline = new Pipeline(world);
      const learned = pipeline.drawCurve(rng);
      const best = computeMinCurveRisk(atoms, s, gamma);
      expect(best.lower).toBeLessThanOrEqual(best.upper);
      if (!learned) continue;
      expect(learned.massOffTube).toBeLessThanOrEqual(learned.massOffCubes);
      expect(computeMinCubePathRisk(atoms, s, gamma).lower).toBeLessThanOrEqual(learned.massOffCubes + 1e-12);
      const r = createThreshold(world, 'repaired')(learned.minCount);
      for (const risk of [(side) => pipeline.truth.R_B(r, side), (side) => learned.R_C(r, side)]) {
        if (n === 1) expect(risk('lower')).toBe(risk('upper'));
        else expect(risk('lower')).toBeLessThanOrEqual(risk('upper'));
      }
    }
  });
});

function estimateFailureRate(claim, world, trialCount) {
  const rng = createRng(claim.id);
  const prepared = claim.prepare(world);
  let failures = 0;
  for (let i = 0; i < trialCount; i++) if (claim.trial(world, rng, prepared).holds === false) failures++;
  return failures / trialCount;
}

const figure7 = { n: 2, s: 0.1, gamma: 20, j: 3, delta: 0.05, eps_B: 0.05, m_u: 1e4, m_l: 1e4 };
const coinFlips = { ...figure7, atoms: [0.01, 0.19].map((x) => ({ x: [x, x], mass: 0.5, ones: 0.5 })) };

const offCurveLabel = {
  ...{ n: 1, s: 0.1, gamma: 0.1, j: 2, delta: 0.001, eps_B: 0, m_u: 100, m_l: 1 },
  atoms: [
    { x: [0.05], mass: 0.99, ones: 0 },
    { x: [0.95], mass: 0.01, ones: 1 },
  ],
};

const lightCorners = {
  ...{ ...figure7, s: 1 / 3, gamma: 0.5, j: 2, m_u: 1000 },
  atoms: [
    { x: [0.5, 0.5], mass: 1 - 4.4e-5 },
    ...[
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ].map((x) => ({ x, mass: 1.1e-5 })),
  ],
};

// The test passes only if both points are one atom, and R_a is then at least 0.7 against an ε_A of 0.696.
const partialCubes = {
  ...{ ...figure7, s: 0.99, gamma: 0.005, delta: 0.77, m_u: 2 },
  atoms: [
    { x: [0, 0], mass: 0.3 },
    { x: [0, 1], mass: 0.3 },
    { x: [1, 0], mass: 0.3 },
    { x: [1, 1], mass: 0.1 },
  ],
};

const fractionalBins = {
  ...{ n: 1, s: 0.02, gamma: 0.82, j: 20, delta: 0.36, eps_B: 4.0001e-5, m_u: 1e8, m_l: 4 },
  atoms: Array.from({ length: 42 }, (_, i) => ({
    x: [{ 0: 0.001, 20: 0.402, 21: 0.438, 41: 0.839 }[i] ?? (i + 0.5) * 0.02],
    mass: i % 41 === 0 ? 0.49998 : 1e-6,
    ones: Number(i > 20),
  })),
};

// Each rate is a closed form, such as 0.99^100 × 0.01 for the label that comes from off the curve.
it.each([
  ['coin flips', theorem13, coinFlips, 1, 100],
  ['a label from off the curve', theorem13, offCurveLabel, 0.0036603, 40_000],
  ['partial cubes', lemma14, partialCubes, 3 * 0.3 ** 2 + 0.1 ** 2, 20_000],
  ['light corners', lemma16, lightCorners, 0.04234, 20_000],
  ['a fractional count of bins', lemma17, fractionalBins, 0.125, 3000],
])(
  '%s: the printed statement fails at the known rate, and the repaired one never',
  (_, claims, world, rate, trialCount) => {
    const deviation = Math.sqrt((rate * (1 - rate)) / trialCount);
    expect(isManifoldWorld(world)).toBe(true);
    expect(Math.abs(estimateFailureRate(claims.printed, world, trialCount) - rate)).toBeLessThanOrEqual(4 * deviation);
    expect(estimateFailureRate(claims.repaired, world, trialCount / 4)).toBe(0);
  },
);

it('computes the exact failure rate of a small world with two atoms', () => {
  expect(lemma17.printed.exactRate(offCurveLabel)).toBeCloseTo(0.99 ** 100 * 0.01, 12);
  expect(lemma17.printed.exactRate(coinFlips)).toBeUndefined();
});
