import { formatNumber } from '../../common/format.ts';
import { type BoundName, compileBound } from '../bounds/named-bounds.ts';
import { requireParameters } from '../bounds/parameters.ts';
import { type Clusters, clusterOf, findClusters, oneHotMap } from '../cluster/index.ts';
import { type Curve, findCurve } from '../manifold/index.ts';
import type { Bound } from './algorithm-1.ts';
import { formatBound, formatFraction } from './format.ts';
import type { Partition } from './partition.ts';

/** The structure found by a built-in bound. `parameters` are the arguments of `formula`, except `Sizes`. */
export type Structure = { formula: BoundName; parameters: Readonly<Record<string, number>> } & (
  | { learner: 'identity' }
  // Only the paper's bound has a grid, and so `clusters`.
  | { learner: 'cluster'; partition: Partition; clusters?: Clusters }
  | { learner: 'manifold'; curve: Curve }
);

export interface ManifoldOptions {
  s: number;
  gamma: number;
  j?: number;
  eps_B?: number;
}

/** The values of the paper's Figure 7. */
export const MANIFOLD_DEFAULTS = { j: 3, eps_B: 0.05 };

const RISK_FORMULAS = {
  identity: compileBound('identity-risk'),
  cluster: compileBound('cluster-risk'),
  manifold: compileBound('manifold-risk'),
};

/** The raw inputs with the best linear classifier. It has no assumptions, so its bound is at least 1/2. */
export function identityBound(): Bound<Structure> {
  return {
    featureLearner: 'identity',
    hypothesisLearner: 'linear',
    test: ({ dimension: n }) => ({
      outcome: 'passed',
      structure: { learner: 'identity', formula: 'identity-risk', parameters: { n } },
      risk: (sizes) => RISK_FORMULAS.identity({ n, ...sizes }),
      features: (point) => Array.from(point),
      assumptions: [],
    }),
  };
}

/** Algorithm 2 with the repaired Lemma 7, for points in [0, 1]^n. */
export function clusterBound({ s }: { s: number }): Bound<Structure> {
  requireParameters({ s });
  return {
    featureLearner: 'cluster',
    hypothesisLearner: 'linear',
    test(sample) {
      const clusters = findClusters(sample, { s });
      if (!clusters.passed) return { outcome: 'failed', reason: String(clusters.reason) };
      const parameters = { n: sample.dimension, s, k: clusters.k };
      const partition: Partition = {
        k: clusters.k,
        coarserCounts: [],
        findCluster: (point) => clusterOf(clusters, point),
      };
      return {
        outcome: 'passed',
        structure: { learner: 'cluster', formula: 'cluster-risk', parameters, partition, clusters },
        risk: (sizes) => RISK_FORMULAS.cluster({ ...parameters, ...sizes }),
        features: oneHotMap(clusters),
        assumptions: [
          `Each cluster has one label, without exception: two points share a label whenever steps of at most ` +
            `${formatBound(clusters.gamma, 'up')} lead from one to the other through points that can occur, however rarely.`,
        ],
      };
    },
  };
}

/** The distance within which Assumption 15 requires two points to have the same label. */
export function computeLabelRadius(n: number, s: number, j: number): number {
  return (j + 1) * Math.sqrt(n) * s;
}

/** Algorithm 3 with the repaired Theorem 13, for points in [0, 1]^n. */
export function manifoldBound(options: ManifoldOptions): Bound<Structure> {
  const { s, gamma, j = MANIFOLD_DEFAULTS.j, eps_B = MANIFOLD_DEFAULTS.eps_B } = options;
  requireParameters({ s, gamma, j, eps_B });
  return {
    featureLearner: 'manifold',
    hypothesisLearner: 'nearest-neighbour',
    test(sample) {
      const curveTest = findCurve(sample, { s, gamma });
      if (curveTest.outcome !== 'passed') return { outcome: curveTest.outcome, reason: curveTest.reason };
      const { curve } = curveTest;
      const n = sample.dimension;
      const parameters = { n, s, gamma, j, eps_B };
      return {
        outcome: 'passed',
        structure: { learner: 'manifold', formula: 'manifold-risk', parameters, curve },
        risk: (sizes) => RISK_FORMULAS.manifold({ ...parameters, ...sizes }),
        features: (point) => [curve.feature(point)],
        assumptions: [
          `Labels seldom change along the curve: at most ${formatFraction(eps_B)} of all points have a point of the other ` +
            `label within ${formatBound(computeLabelRadius(n, s, j), 'up')}, by a path that may stray ` +
            `${formatNumber(Math.sqrt(n) * s)} from the data.`,
        ],
      };
    },
  };
}
