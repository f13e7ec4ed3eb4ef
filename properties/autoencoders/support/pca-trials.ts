import { computeExpectedPcaRademacher } from '../../../oracles/autoencoders/rademacher.ts';
import type { Atoms } from '../../../oracles/autoencoders/risks.ts';
import { computeMinPcaRisk, computeRisk } from '../../../oracles/autoencoders/risks.ts';
import type { SamplingBudget } from '../../../oracles/autoencoders/signs.ts';
import { createRng, gen } from '../../../src/index.ts';
import { type Autoencoder, fitPca } from '../../../src/learners/autoencoder/pca.ts';
import { computeSquaredDistance } from '../../../src/learners/linear-algebra/vectors.ts';
import {
  createChoiceArbitrary,
  createDistributions,
  deltas,
  isCount,
  isDistribution,
  type Points,
  withFields,
  withRank,
} from './worlds.ts';

export type PcaWorld = Points & Atoms & { k: number; m: number; delta: number };

/**
 * The excess risk of PCA is largest where eigenvalues differ by about 1/√m, which is rare if masses are generated
 * independently of m. So in half of the worlds, the masses are shrunk to within a few 1/√m of uniform.
 */
export function createPcaWorlds(limits: { d: number; points: number; m: number }, getMaxRank?: (d: number) => number) {
  const fields = {
    m: gen.logInt(1, limits.m),
    delta: deltas,
    nearTie: createChoiceArbitrary([false, true]),
    width: gen.real(0, 8),
  };
  return withFields(withRank(createDistributions(limits), getMaxRank), fields).map(
    ({ nearTie, width, ...world }): PcaWorld => {
      const retainedFraction = nearTie ? Math.min(1, width / Math.sqrt(world.m)) : 1;
      return {
        ...world,
        masses: world.masses.map((mass) => retainedFraction * mass + (1 - retainedFraction) / world.masses.length),
      };
    },
  );
}

export function isPcaWorld(world: PcaWorld): boolean {
  return isDistribution(world) && isCount(world.k, world.d) && isCount(world.m) && world.delta > 0 && world.delta < 1;
}

export type PcaLearner = (points: number[][], counts: number[], k: number) => Autoencoder;

export const fitWeightedPca: PcaLearner = (points, weights, k) => fitPca({ points, weights }, { k });

/** A planted fault: PCA that counts each distinct point once. */
export const fitPcaIgnoringRepeats: PcaLearner = (points, counts, k) =>
  fitWeightedPca(points, counts.map(Math.sign), k);

export function createSquaredErrorLoss(model: Autoencoder): (x: number[]) => number {
  return (x) => computeSquaredDistance(x, model.decode(model.encode(x)));
}

/** The risks of PCA on a sample with these counts, and of the best subspace. */
export function computePcaRisks(world: Atoms & { k: number }, counts: number[], learner: PcaLearner = fitWeightedPca) {
  return {
    LD_hat: computeRisk(world, createSquaredErrorLoss(learner(world.points, counts, world.k))),
    LD_star: computeMinPcaRisk(world, world.k),
  };
}

/** R_m is a property of the world, not of a trial, so its Monte Carlo estimate is seeded by the world. */
export function createSamplingBudget(world: object): SamplingBudget {
  return { maxPatterns: 2000, drawCount: 300, rng: createRng(JSON.stringify(world)) };
}

/**
 * R_m for the two leaves that Theorem 2.1 chains, which must measure the same number. The confidence interval is wider than
 * the slack of either bound, so neither of its ends serves both.
 */
export function estimateExpectedRademacher(world: PcaWorld): number {
  const { low, estimate = low } = computeExpectedPcaRademacher(world, world.m, world.k, createSamplingBudget(world));
  return estimate;
}
