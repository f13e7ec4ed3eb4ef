export { type AffineFit, exactFitLimit, fitAffine } from '../affine/fit.ts';
export type { Label } from '../affine/problem.ts';
export type { PackedPoints, Point, Sample } from '../points.ts';
export { type Beta, type BetaOptions, clusterBeta } from './beta.ts';
export {
  type ClusterOptions,
  type Clusters,
  clusterRadius,
  clusterWeights,
  findClusters,
  type Radius,
  regionsOf,
} from './clusters.ts';
export { clusterKernel, clusterOf, oneHotMap } from './features.ts';
export {
  type FeatureFit,
  fitOnFeatures,
  type Pipeline,
  type PipelineOptions,
  riskGap,
  runPipeline,
} from './pipeline.ts';
