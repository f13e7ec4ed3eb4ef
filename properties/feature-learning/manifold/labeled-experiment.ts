import { computeMinCurveRisk } from '../../../oracles/manifold/best-curve.ts';
import { computeExactProbability } from '../../../oracles/manifold/exact-probability.ts';
import { computeClassifierRisk } from '../../../oracles/manifold/risks.ts';
import { type Claim, type Experiment, premiseFailed } from '../../../src/index.ts';
import { nearestAlongCurve } from '../../../src/learners/manifold/index.ts';
import { drawWorld } from './picture.ts';
import { createThreshold, Pipeline, type Threshold } from './pipeline.ts';
import { isManifoldWorld, type World, worlds } from './worlds.ts';

interface Prepared {
  pipeline: Pipeline;
  threshold: Threshold;
  R_A: number;
}

/**
 * Both samples, the curve and 1-nearest-neighbour along it, for Lemma 17 and Theorem 13. R_A, R_B and R_C occur
 * only in premises, so each is taken from the end of its interval that makes the premise harder to satisfy.
 */
export function createLabeledExperiment(
  version: 'printed' | 'repaired',
  learn = nearestAlongCurve,
): Experiment<World, Prepared> {
  return {
    worlds,
    domain: isManifoldWorld,
    picture: drawWorld,
    options: { numWorlds: 1500 },
    prepare: (world) => ({
      pipeline: new Pipeline(world),
      threshold: createThreshold(world, version),
      R_A: computeMinCurveRisk(world.atoms, world.s, world.gamma).lower,
    }),
    measure({ atoms }, rng, { pipeline, threshold, R_A }) {
      const learned = pipeline.drawCurve(rng);
      const r = learned && threshold(learned.minCount);
      if (learned === undefined || r === undefined) return premiseFailed;
      const { sample, labels } = pipeline.drawLabeled(rng);
      return {
        passed: 1,
        r,
        R_A,
        R_B: pipeline.truth.R_B(r, 'upper'),
        R_C: learned.R_C(r, 'upper'),
        R_hZ: computeClassifierRisk(atoms, learn(learned.curve, sample, labels)),
      };
    },
  };
}

/**
 * Enumerates all outcomes if the world has 2 atoms, m_u ≤ 100 and m_l ≤ 4, so that rare failures also guide the search.
 */
export function computeExactFailureRate(claim: Claim<World>, world: World): number | undefined {
  if (world.atoms.length !== 2 || world.m_u > 100 || world.m_l > 4) return undefined;
  const prepared = claim.prepare?.(world);
  return computeExactProbability((rng) => (claim.trial(world, rng, prepared) as { holds?: boolean }).holds === false);
}

const learnWithConstantFeature: typeof nearestAlongCurve = (_curve, sample, labels) =>
  nearestAlongCurve({ feature: () => 0 }, sample, labels);

/** More worlds than the entries use, so that detecting a fault does not depend on the seed. */
const options = { numWorlds: 4000 };

export const labeledFaults = {
  'no term for disagreeing labels': { where: { eps_max: 'eps_C + alpha(bins, m_l, delta / 3)' }, options },
  'no term for bins without a label': { where: { eps_max: 'eps_B + eps_C' }, options },
  'the classifier ignores the feature': {
    measure: createLabeledExperiment('repaired', learnWithConstantFeature).measure,
    options,
  },
};
