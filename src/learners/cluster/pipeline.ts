import { createValueError } from '../../common/errors.ts';
import { type AffineFit, fitAffine } from '../affine/fit.ts';
import { assignCodeLabels } from '../affine/one-hot.ts';
import type { Label } from '../affine/problem.ts';
import { getPoint, type Point, readLabeledPoints, type Sample } from '../points.ts';
import { type ClusterOptions, type Clusters, findClusters } from './clusters.ts';
import { clusterOf } from './features.ts';

export interface FeatureFit {
  /** h^Z ∘ f. */
  classify: (point: Point) => Label;
  /** The label of each cluster, and of the points in none. */
  clusterLabels: Label[];
  outsideLabel: Label;
  /** The total weight of the misclassified labeled points, which is minimal over affine classifiers of the codes. */
  errors: number;
}

export interface PipelineOptions extends ClusterOptions {
  unlabeled: Sample;
  labeled: Sample;
  labels: ArrayLike<number>;
}

/** Both paths of the paper's Figure 1. If the property test fails, there are no features and no `onFeatures`. */
export type Pipeline =
  | { passed: true; clusters: Clusters; onInputs: AffineFit; onFeatures: FeatureFit }
  | { passed: false; reason: string; clusters: Clusters; onInputs: AffineFit };

/** Equivalent to `fitAffine` on the one-hot codes of `sample`, without allocating k numbers per point. */
export function fitOnFeatures(clusters: Clusters, sample: Sample, labels: ArrayLike<number>): FeatureFit {
  const labeled = readLabeledPoints(sample, labels);
  const { dimension } = clusters.points;
  if (labeled.dimension !== dimension) {
    throw createValueError(
      'the dimension of the labeled points',
      `${dimension}, the dimension of the unlabeled points`,
      labeled.dimension,
    );
  }
  const codes = Array.from(labeled.labels, (_, i) => clusterOf(clusters, getPoint(labeled, i)));
  const fit = assignCodeLabels(codes, clusters.k, labeled);
  return {
    classify: (point) => fit.labels[clusterOf(clusters, point) + 1],
    clusterLabels: fit.labels.slice(1),
    outsideLabel: fit.labels[0],
    errors: fit.errors,
  };
}

export function runPipeline({ unlabeled, labeled, labels, ...options }: PipelineOptions): Pipeline {
  const clusters = findClusters(unlabeled, options);
  const onFeatures = fitOnFeatures(clusters, labeled, labels);
  const onInputs = fitAffine(labeled, labels);
  const { reason } = clusters;
  return reason === undefined
    ? { passed: true, clusters, onInputs, onFeatures }
    : { passed: false, reason, clusters, onInputs };
}

/** ΔR = R(h) − R(h^Z ∘ f) under a distribution of weighted, labeled points. It is positive when the features help. */
export function riskGap(
  pipeline: Pipeline,
  population: Sample,
  labels: ArrayLike<number>,
): { onInputs: number; onFeatures: number; gap: number } {
  if (!pipeline.passed) throw createValueError('the pipeline', 'one whose property test passed', pipeline.reason);
  const labeledPopulation = readLabeledPoints(population, labels);
  const [onInputs, onFeatures] = [pipeline.onInputs, pipeline.onFeatures].map(({ classify }) => {
    const errorWeight = labeledPopulation.weights.reduce(
      (sum, weight, i) =>
        classify(getPoint(labeledPopulation, i)) === labeledPopulation.labels[i] ? sum : sum + weight,
      0,
    );
    return errorWeight / labeledPopulation.totalWeight;
  });
  return { onInputs, onFeatures, gap: onInputs - onFeatures };
}
