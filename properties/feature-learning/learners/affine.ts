import { minimizeErrorsByBruteForce, minimizeErrorsInGeneralPosition } from '../../../oracles/cluster/brute-force.ts';
import type { Label, WeightedSample } from '../../../oracles/cluster/shapes.ts';
import type { Rng } from '../../../src/index.ts';
import { type AffineFit, fitAffine } from '../../../src/learners/cluster/index.ts';
import { computeDotProduct } from '../../../src/learners/linear-algebra/vectors.ts';
import { createLearnerEntry, type Pair } from '../../learner-entry.ts';
import {
  createOneHotCode,
  createPointSampler,
  createUniformSampler,
  drawWeightedSample,
  removeWeights,
  sumErrorWeights,
} from './samples.ts';

/** Nearer to the boundary than this, the rounded coefficients do not determine the label. */
const MIN_MARGIN = 1e-9;

const sharedFields = {
  learner: fitAffine,
  outputs: ['minimum', 'errors', 'coefficients'],
  faults: {
    'weights are ignored': (sample: unknown, labels: ArrayLike<number>) => fitAffine(removeWeights(sample), labels),
  },
} as const;

/** `errors` must be that of `classify`, and the coefficients must describe `classify`. */
function compareWithClassifier({ weights, bias, classify, errors }: AffineFit, sample: WeightedSample) {
  const computeMargin = (point: number[]): number => computeDotProduct(weights, point) + bias;
  const queries = sample.points.filter((point) => Math.abs(computeMargin(point)) > MIN_MARGIN);
  return {
    errors: [errors, sumErrorWeights(sample, classify)] as Pair,
    coefficients: [queries.map((point) => Number(computeMargin(point) > 0)), queries.map(classify)] as Pair,
  };
}

function compareWithMinimum(learn: typeof fitAffine, sample: WeightedSample, minErrors: number) {
  const fit = learn(sample, sample.labels);
  const minimum: Pair = [
    [fit.errors, fit.errorsAtLeast, fit.exact],
    [minErrors, minErrors, true],
  ];
  return { minimum, ...compareWithClassifier(fit, sample) };
}

/** Labels uniform points by a random hyperplane, and keeps a random fraction of the coin-flip labels. */
function drawNoisySample(n: number, size: number, rng: Rng): WeightedSample & { plantedErrors: number } {
  const sample = drawWeightedSample(size, createUniformSampler(n, rng), rng);
  const normal = Array.from({ length: n }, () => rng.normal());
  const threshold = computeDotProduct(normal, sample.points[0]);
  const classify = (point: number[]): Label => (computeDotProduct(normal, point) > threshold ? 1 : 0);
  const noise = rng.pick([0, 0.1, 0.4, 1]);
  sample.labels = sample.labels.map((label, i) => (rng() < noise ? label : classify(sample.points[i])));
  return { ...sample, plantedErrors: sumErrorWeights(sample, classify) };
}

export const affine = createLearnerEntry({
  ...sharedFields,
  id: 'feature-learning/learners/affine',
  title: 'fitAffine, against all labellings',
  says: 'The affine classifier misclassifies the least possible weight, also on duplicates, collinear points and one-hot codes.',
  limits: 'Up to 7 weighted points in up to 3 dimensions.',
  ranges: { n: [1, 3], size: [1, 7] },
  numWorlds: 400,
  compare(learn, { n, size }, rng) {
    const drawPoint = rng() < 0.2 ? () => createOneHotCode(n, rng.int(-1, n - 1)) : createPointSampler(n, rng);
    const sample = drawWeightedSample(size, drawPoint, rng);
    return compareWithMinimum(learn, sample, minimizeErrorsByBruteForce(sample));
  },
});

export const halfplane = createLearnerEntry({
  ...sharedFields,
  id: 'feature-learning/learners/halfplane',
  title: 'fitAffine in the plane, against all lines',
  says: 'The branch and bound search in the plane finds the least error among the lines through two points.',
  limits: 'Up to 70 weighted points in general position, with labels from separable to coin flips.',
  ranges: { size: [8, 70] },
  numWorlds: 100,
  compare(learn, { size }, rng) {
    const sample = drawNoisySample(2, size, rng);
    return compareWithMinimum(learn, sample, minimizeErrorsInGeneralPosition(sample));
  },
});

export const affineLowerBound = createLearnerEntry({
  ...sharedFields,
  id: 'feature-learning/learners/affine-lower-bound',
  title: 'fitAffine on large samples, against a planted hyperplane',
  says: 'The certified lower bound is at most the errors of the hyperplane that gave the labels, and a separable sample is separated.',
  limits: '60 to 120 weighted points in 4 to 6 dimensions, which is past the limit of the exact search.',
  ranges: { n: [4, 6], size: [60, 120] },
  numWorlds: 30,
  compare(learn, { n, size }, rng) {
    const sample = drawNoisySample(n, size, rng);
    const fit = learn(sample, sample.labels);
    const { errors, errorsAtLeast, exact } = fit;
    return {
      minimum: [
        [errorsAtLeast <= sample.plantedErrors, errors === 0 || sample.plantedErrors > 0, exact],
        [true, true, errors === errorsAtLeast],
      ],
      ...compareWithClassifier(fit, sample),
    };
  },
});
