export { type BoundName, evaluateBound, type SizeNeeded, sizeNeeded } from '../bounds/named-bounds.ts';
export {
  type Attempt,
  type Bound,
  type Certified,
  type NotPassed,
  type Passed,
  type Selection,
  type SelectionOptions,
  type Sizes,
  selectFeatureLearner,
} from './algorithm-1.ts';
export { clusterBound, identityBound, type ManifoldOptions, manifoldBound, type Structure } from './dictionary.ts';
export { createHoldoutBound } from './holdout/holdout-bound.ts';
export { type Recommendation, type RecommendOptions, recommend, type Summary } from './recommend.ts';
