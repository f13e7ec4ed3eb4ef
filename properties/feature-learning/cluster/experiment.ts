import type * as fc from 'fast-check';
import { type ClusterGroundTruth, computeGroundTruth } from '../../../oracles/cluster/ground-truth.ts';
import {
  computeConfusedMass,
  computeHalfspaceRisk,
  computeMassOutside,
  computeRiskOnCubes,
} from '../../../oracles/cluster/risks.ts';
import { drawSample, type WeightedSample } from '../../../oracles/cluster/shapes.ts';
import { computeMinorityMass } from '../../../oracles/cluster/structure.ts';
import type { Values } from '../../../src/formula/compile.ts';
import { type Experiment, premiseFailed, type Rng } from '../../../src/index.ts';
import {
  type Clusters,
  clusterOf,
  clusterRadius,
  findClusters,
  fitAffine,
  fitOnFeatures,
  type Radius,
} from '../../../src/learners/cluster/index.ts';
import { drawClusters } from './picture.ts';
import { type ClusterWorld, isClusterWorld } from './world.ts';

/** A trial in which Algorithm 2 has passed on a fresh unlabeled sample. */
export interface ClusterRun<World = ClusterWorld> {
  world: World;
  truth: ClusterGroundTruth;
  unlabeled: WeightedSample;
  clusters: Clusters;
  rng: Rng;
}

export type Measure<World = ClusterWorld> = (run: ClusterRun<World>) => Values;

/**
 * Runs Algorithm 2 and calls `measure` if its test passes, with up to `maxAttempts` unlabeled samples. ε_E is set to
 * the world's R_E: no conclusion depends on it, and no other value satisfies the premises more often.
 */
export function createClusterExperiment<World extends ClusterWorld>(
  radius: Radius | ((world: World) => Radius),
  worlds: fc.Arbitrary<World>,
  measure: Measure<World>,
  { numWorlds = 800, maxAttempts = 1 } = {},
): Experiment<World, ClusterGroundTruth> {
  const getRadius = (world: World): Radius => (typeof radius === 'function' ? radius(world) : radius);
  const computeGamma = (world: World): number => clusterRadius(world.s, world.n, getRadius(world));
  return {
    worlds,
    domain: isClusterWorld,
    options: { numWorlds },
    parameters: (world) => ({ gamma: computeGamma(world), eps_E: computeMinorityMass(world.shapes) }),
    prepare: (world) => computeGroundTruth(world.shapes, world.s, computeGamma(world)),
    picture: (world, rng) => drawClusters(world, getRadius(world), rng),
    measure(world, rng, truth) {
      for (let attempt = 0; attempt < maxAttempts; attempt++) {
        const unlabeled = drawSample(truth.pieces, world.m_u, rng);
        const clusters = findClusters(unlabeled, { s: world.s, radius: getRadius(world) });
        if (clusters.passed)
          return { passed: 1, k: clusters.k, ...measure({ world, truth, unlabeled, clusters, rng }) };
      }
      return premiseFailed;
    },
  };
}

export function drawLabeled({ world, truth, rng }: ClusterRun): WeightedSample {
  return drawSample(truth.pieces, world.m_l, rng);
}

export function measureR_a({ truth, clusters }: ClusterRun): number {
  return computeMassOutside(truth.fragments, (point) => clusterOf(clusters, point));
}

/**
 * Returns 0 if R_A is unknown. That satisfies Lemma 4 and the antecedent of Assumption 5, so it cannot cause a
 * refutation.
 */
export function measureR_A({ truth }: ClusterRun): number {
  return truth.R_A ?? 0;
}

export function measureR_C({ truth, clusters }: ClusterRun): number {
  return computeConfusedMass(truth.fragments, (point) => clusterOf(clusters, point));
}

export function measureR_hZ({ truth, clusters }: ClusterRun, labeled: WeightedSample): number {
  return computeRiskOnCubes(truth.fragments, fitOnFeatures(clusters, labeled, labeled.labels).classify);
}

export function measureR_h({ truth }: ClusterRun, labeled: WeightedSample): number {
  const fit = fitAffine(labeled, labeled.labels);
  if (!fit.exact)
    throw new Error(`The labeled sample is too large for exact risk minimisation: ${labeled.points.length} points.`);
  return computeHalfspaceRisk(truth.pieces, fit);
}
