import { computeGroundTruth } from '../../../oracles/cluster/ground-truth.ts';
import { drawSample, type Shape } from '../../../oracles/cluster/shapes.ts';
import { computeClassifierRisk } from '../../../oracles/manifold/risks.ts';
import { createEvaluator, type Definitions } from '../../../src/formula/definitions.ts';
import { figure, type Layer, type Picture, type Rng } from '../../../src/index.ts';
import { functions, printedCluster, printedManifold } from '../../../src/learners/bounds/formulas.ts';
import { clusterRadius, findClusters } from '../../../src/learners/cluster/index.ts';
import { nearestAlongCurve } from '../../../src/learners/manifold/index.ts';
import { drawLabeled, measureR_h, measureR_hZ } from '../cluster/experiment.ts';
import { Pipeline } from '../manifold/pipeline.ts';
import { RIVER, riverAtoms } from './river.ts';
import { createLogSpace } from './spacing.ts';

/** The parameters in the caption of the paper's Figure 7 (right). */
export const RING = { n: 2, s: 0.1, k: 2, beta: 0.2, delta: 0.05 };

export const ringShapes: Shape[] = [
  { ring: [0.5, 0.5], radius: 0.38, atoms: 24, mass: 0.6, label: 0 },
  { atom: [0.5, 0.5], mass: 0.4, label: 1 },
];

const RUN_COUNT = 100;
const MAX_LABELED_SIZE = 1e5;
const MEASURED_UNLABELED_SIZE = 1e5;
const UNLABELED_SIZES = { '10³': 1e3, '10⁴': 1e4, '10⁵': 1e5 };

function plotBounds(name: string, where: Definitions, parameters: Record<string, number>): Layer {
  const bound = createEvaluator(name, where, functions);
  const data = Object.entries(UNLABELED_SIZES).flatMap(([sizeLabel, m_u]) =>
    createLogSpace(1, MAX_LABELED_SIZE, 101).map((m_l) => ({
      x: m_l,
      y: bound({ ...parameters, m_u, m_l }),
      series: `bound, m_u = ${sizeLabel}`,
    })),
  );
  return { mark: 'line', data };
}

/** Plots `quantile` at each m_l, over the runs whose property test passed. */
function plotQuantiles(
  series: string,
  quantile: number,
  createSampler: (m_l: number) => () => number | undefined,
): Layer[] {
  const data = createLogSpace(1, MAX_LABELED_SIZE, 11).map((size) => {
    const m_l = Math.round(size);
    const values = Array.from({ length: RUN_COUNT }, createSampler(m_l)).filter((value) => value !== undefined);
    return { x: m_l, y: values.sort((a, b) => a - b)[Math.round(quantile * (values.length - 1))], series };
  });
  return [
    { mark: 'line', data, dashed: true },
    { mark: 'points', data },
  ];
}

function plotManifoldRisk(rng: Rng): Picture {
  const risks = plotQuantiles('measured risk, 95% quantile', 1 - RIVER.delta, (m_l) => {
    const pipeline = new Pipeline({ ...RIVER, m_u: MEASURED_UNLABELED_SIZE, m_l, atoms: riverAtoms });
    return () => {
      const learned = pipeline.drawCurve(rng);
      const { sample, labels } = pipeline.drawLabeled(rng);
      return learned && computeClassifierRisk(riverAtoms, nearestAlongCurve(learned.curve, sample, labels));
    };
  });
  return {
    title: 'Manifold example: the risk, and its upper bound',
    x: { label: 'labeled points mₗ', log: true },
    y: { label: 'risk', domain: [0, 1] },
    layers: [plotBounds('eps_max', printedManifold, RIVER), ...risks],
  };
}

function plotClusterGap(rng: Rng): Picture {
  const truth = computeGroundTruth(ringShapes, RING.s, clusterRadius(RING.s, RING.n));
  const gaps = plotQuantiles('measured gap, 5% quantile', RING.delta, (m_l) => () => {
    const world = { ...RING, shapes: ringShapes, m_u: MEASURED_UNLABELED_SIZE, m_l };
    const unlabeled = drawSample(truth.pieces, world.m_u, rng);
    const run = { world, truth, unlabeled, clusters: findClusters(unlabeled, { s: RING.s }), rng };
    const labeled = drawLabeled(run);
    return run.clusters.passed ? measureR_h(run, labeled) - measureR_hZ(run, labeled) : undefined;
  });
  return {
    title: 'Cluster example: the risk gap, and its lower bound',
    x: { label: 'labeled points mₗ', log: true },
    y: { label: 'risk gap', domain: [-0.4, 0.4] },
    layers: [{ mark: 'rule', y: 0 }, plotBounds('gap', printedCluster, RING), ...gaps],
  };
}

export const figure7 = figure({
  id: 'feature-learning/figure-7',
  title: 'Figure 7: the bounds, beside what the learners achieve',
  caption:
    'The solid lines are the formulas of Theorem 13 (ε_B = 0.05, j = 3, γ = 20) and of Theorem 3 read with m_l ' +
    '(β = 0.2, k = 2), both at s = 0.1, n = 2 and δ = 0.05. The dashed lines are the matching quantiles of exact ' +
    `risks, over ${RUN_COUNT} runs at each m_l with m_u = 10⁵: on a river like that of Figure 6, and on a ring round a core. ` +
    'These two distributions meet the premises of the repaired theorems. The printed theorems fail on others.',
  draw: (rng) => [plotManifoldRisk(rng), plotClusterGap(rng)],
});
