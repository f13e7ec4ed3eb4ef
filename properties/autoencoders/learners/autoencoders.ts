import { computeEigenvalues } from '../../../oracles/autoencoders/eigenvalues.ts';
import { computeMinPcaRisk, computeRisk } from '../../../oracles/autoencoders/risks.ts';
import {
  type Autoencoder,
  fitPca,
  fitSpectralAutoencoder,
  fitTracelessAutoencoder,
  lift,
  reshape,
  vMax,
} from '../../../src/learners/autoencoder/index.ts';
import {
  computeDotProduct,
  computeLinearCombination,
  computeSquaredDistance,
  scaleVector,
} from '../../../src/learners/linear-algebra/vectors.ts';
import { createLearnerEntry } from '../../learner-entry.ts';
import { drawNormalVector, drawUnitVector } from './points.ts';

const reconstructPoint = ({ encode, decode }: Autoencoder, x: number[]): number[] => decode(encode(x));

export const pca = createLearnerEntry({
  id: 'autoencoders/learners/pca',
  title: 'fitPca, against the eigenvalues',
  says: 'The components are orthonormal, and the weighted reconstruction error is the sum of the d − k smallest eigenvalues of the second moment.',
  limits: 'Up to 12 weighted points in up to 8 dimensions.',
  ranges: { d: [1, 8], m: [1, 12] },
  numWorlds: 100,
  learner: fitPca,
  outputs: ['risk', 'components'],
  compare(learn, { d, m }, rng) {
    const points = Array.from({ length: m }, () => drawNormalVector(d, rng));
    const atoms = { points, masses: points.map(() => rng.real(0.1, 5)) };
    const k = rng.int(1, d);
    const model = learn({ points, weights: atoms.masses }, { k });
    const { components } = model;
    return {
      risk: [
        computeRisk(atoms, (x) => computeSquaredDistance(x, reconstructPoint(model, x))),
        computeMinPcaRisk(atoms, k),
      ],
      components: [
        components.map((a) => components.map((b) => computeDotProduct(a, b))),
        Array.from({ length: k }, (_, i) => Array.from({ length: k }, (_, j) => Number(i === j))),
      ],
    };
  },
  faults: { 'weights are ignored': (sample, options) => fitPca({ ...sample, weights: undefined }, options) },
});

export const quadraticLift = createLearnerEntry({
  id: 'autoencoders/learners/lift',
  title: 'lift and vMax, against their definitions',
  says: 'The lift is x xᵀ in an orthonormal basis, and v_max is a unit eigenvector of the largest eigenvalue.',
  limits: 'Up to 6 dimensions.',
  ranges: { d: [1, 6] },
  numWorlds: 50,
  learner: { lift, vMax },
  outputs: ['lift', 'eigenvector'],
  compare(learner, { d }, rng) {
    const [x, y] = [drawNormalVector(d, rng), drawNormalVector(d, rng)];
    const z = drawNormalVector(learner.lift(x).length, rng);
    const v = learner.vMax(z);
    return {
      lift: [
        [reshape(learner.lift(x)), computeDotProduct(learner.lift(x), learner.lift(y))],
        [x.map((entry) => scaleVector(x, entry)), computeDotProduct(x, y) ** 2],
      ],
      eigenvector: [
        [computeLinearCombination(reshape(z), v), computeDotProduct(v, v)],
        [scaleVector(v, Math.max(...computeEigenvalues(reshape(z)))), 1],
      ],
    };
  },
  faults: { 'the smallest eigenvalue': { lift, vMax: (z) => vMax(scaleVector(z, -1)) } },
});

/** The weight of a point that the fit must ignore, beside k lines of weight 1. */
const OUTLIER_WEIGHT = 1e-12;

export const quadratic = createLearnerEntry({
  id: 'autoencoders/learners/quadratic',
  title: 'The quadratic autoencoders, on k lines',
  says: 'With a code of k numbers and a scale, both autoencoders restore points on k orthogonal lines with their sign and length, and ignore points of negligible weight.',
  limits: 'One or two lines in 3 or 4 dimensions, with 200 gradient steps.',
  ranges: { d: [3, 4], k: [1, 2] },
  numWorlds: 20,
  tolerance: 1e-6,
  learner: { fitSpectralAutoencoder, fitTracelessAutoencoder },
  outputs: ['spectral', 'traceless'],
  compare(learner, { d, k }, rng) {
    const [first, other] = [drawUnitVector(d, rng), drawUnitVector(d, rng)];
    const second = computeLinearCombination([other, first], [1, -computeDotProduct(other, first)]);
    const lines = [first, second].slice(0, k);
    const drawPoints = (): number[][] => lines.map((line) => scaleVector(line, rng.sign() * 10 ** rng.real(-2, 2)));
    const outliers = Array.from({ length: 3 }, () => drawNormalVector(d, rng));
    const sample = {
      points: [...outliers, ...drawPoints()],
      weights: [...outliers.map(() => OUTLIER_WEIGHT), ...lines.map(() => 1)],
    };
    const queries = [...drawPoints(), ...drawPoints()];
    const reconstructQueries = (model: Autoencoder): number[][] => queries.map((x) => reconstructPoint(model, x));
    return {
      spectral: [reconstructQueries(learner.fitSpectralAutoencoder(sample, { k, steps: 200 })), queries],
      traceless: [reconstructQueries(learner.fitTracelessAutoencoder(sample, { k })), queries],
    };
  },
  faults: {
    'weights are ignored': {
      fitSpectralAutoencoder: (sample, options) => fitSpectralAutoencoder({ ...sample, weights: undefined }, options),
      fitTracelessAutoencoder,
    },
  },
});
