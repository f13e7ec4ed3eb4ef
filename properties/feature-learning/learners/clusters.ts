import { findClustersByBruteForce, minimizeErrorsInGeneralPosition } from '../../../oracles/cluster/brute-force.ts';
import { getCubeKey } from '../../../oracles/cluster/fragments.ts';
import type { Label, WeightedSample } from '../../../oracles/cluster/shapes.ts';
import {
  clusterBeta,
  clusterKernel,
  clusterWeights,
  findClusters,
  oneHotMap,
  type Radius,
  riskGap,
  runPipeline,
} from '../../../src/learners/cluster/index.ts';
import { createLearnerEntry } from '../../learner-entry.ts';
import {
  createOneHotCode,
  createPointSampler,
  createUniformSampler,
  drawWeightedSample,
  removeWeights,
  sumErrorWeights,
  sumWeights,
} from './samples.ts';

function findExpectedClusters(points: number[][], s: number, radius: Radius = 'repaired') {
  const gamma = s * points[0].length ** (radius === 'repaired' ? 0.5 : -0.5);
  const { components, regions } = findClustersByBruteForce(points, s, gamma);
  function findCluster(point: number[]): number {
    const key = getCubeKey(point, s);
    return point.every((x) => x >= 0 && x <= 1) ? regions.findLastIndex((region) => region.has(key)) : -1;
  }
  return { k: regions.length, components, findCluster };
}

export const clusters = createLearnerEntry({
  id: 'feature-learning/learners/clusters',
  title: 'findClusters, against all pairs',
  says: 'Under either radius, the components, their weights, the one-hot codes and the kernel are those of a search over all pairs of points.',
  limits: 'Up to 150 weighted points in up to 10 dimensions: uniform, on a lattice or in blobs.',
  ranges: { n: [1, 10], size: [1, 150] },
  numWorlds: 150,
  learner: findClusters,
  outputs: ['test', 'components', 'weights', 'codes', 'kernel'],
  compare(learn, { n, size }, rng) {
    const drawPoint = createPointSampler(n, rng);
    const sample = drawWeightedSample(size, drawPoint, rng);
    const s = rng.pick([2 ** -rng.int(0, 5), rng.real(0.1, 0.6) * size ** (-1 / n), 10 ** rng.real(-2, 0)]);
    const radius = rng.pick<Radius>(['repaired', 'repaired', 'printed']);
    const actual = learn(sample, { s, radius });
    const { k, components, findCluster } = findExpectedClusters(sample.points, s, radius);
    const queries = [...sample.points.slice(0, 5), drawPoint(), drawPoint(), sample.points[0].with(0, -0.001)];
    const repaired = radius === 'repaired' ? findCluster : findExpectedClusters(sample.points, s).findCluster;
    const kernel = clusterKernel(actual);
    const codes = queries.map(repaired);
    return {
      test: [
        [actual.k, actual.passed],
        [k, k >= 2],
      ],
      components: [actual.componentOfPoint, components],
      weights: [
        clusterWeights(actual),
        Array.from({ length: k }, (_, c) => sumWeights(sample, (i) => components[i] === c)),
      ],
      codes: [queries.map(oneHotMap(actual)), queries.map((query) => createOneHotCode(k, findCluster(query)))],
      kernel: [
        queries.map((a) => queries.map((b) => kernel(a, b))),
        codes.map((a) => codes.map((b) => Number(a === b && a >= 0))),
      ],
    };
  },
  faults: { 'weights are ignored': (sample, options) => findClusters(removeWeights(sample), options) },
});

export const pipeline = createLearnerEntry({
  id: 'feature-learning/learners/pipeline',
  title: 'runPipeline, against a weighted vote',
  says: 'Each one-hot code gets the label of greater weight, and a tied or unseen code gets that of the whole sample. The risks are weighted means of the errors.',
  limits: 'Up to 20 unlabeled and 20 labeled points in up to 2 dimensions.',
  ranges: { n: [1, 2], m_u: [1, 20], m_l: [1, 20] },
  numWorlds: 150,
  learner: runPipeline,
  outputs: ['test', 'labels', 'errors', 'risks'],
  compare(learn, { n, m_u, m_l }, rng) {
    const drawPoint = createPointSampler(n, rng);
    const [{ points }, labeled, population] = [m_u, m_l, 20].map((size) => drawWeightedSample(size, drawPoint, rng));
    const s = rng.real(0.02, 0.2);
    const actual = learn({ unlabeled: points, labeled, labels: labeled.labels, s });
    const { k, findCluster } = findExpectedClusters(points, s);
    const codes = labeled.points.map(findCluster);
    const sumVotes = (isVoter: (index: number) => boolean): number =>
      2 * sumWeights(labeled, (i) => isVoter(i) && labeled.labels[i] === 1) - sumWeights(labeled, isVoter);
    const getLabel = (code: number): number => Number((sumVotes((i) => codes[i] === code) || sumVotes(() => true)) > 0);
    const classify = (point: number[]): number => getLabel(findCluster(point));
    const [onInputs, onFeatures] = [actual.onInputs.classify, classify].map(
      (hypothesis) => sumErrorWeights(population, hypothesis) / sumWeights(population),
    );
    const fit = actual.passed ? actual.onFeatures : undefined;
    const risks = fit && riskGap(actual, population, population.labels);
    return {
      test: [actual.passed, k >= 2],
      labels: [
        fit && [fit.outsideLabel, ...fit.clusterLabels],
        fit && Array.from({ length: k + 1 }, (_, i) => getLabel(i - 1)),
      ],
      errors: [fit?.errors, fit && sumErrorWeights(labeled, classify)],
      risks: [
        risks && [risks.onInputs, risks.onFeatures, risks.gap],
        fit && [onInputs, onFeatures, onInputs - onFeatures],
      ],
    };
  },
  faults: { 'weights are ignored': (options) => runPipeline({ ...options, labeled: removeWeights(options.labeled) }) },
});

export const beta = createLearnerEntry({
  id: 'feature-learning/learners/beta',
  title: 'clusterBeta, against all lines',
  says: 'β is the least weight that a line misclassifies in separating two clusters, as a fraction of the whole sample.',
  limits: 'Two or three concentric rings of weighted points in the plane, whole or cut to arcs.',
  ranges: { ringCount: [2, 3] },
  numWorlds: 20,
  learner: clusterBeta,
  outputs: ['beta'],
  compare(computeBeta, { ringCount }, rng) {
    const arcFraction = rng.pick([1, rng.real(0.3, 1)]);
    const drawJitter = createUniformSampler(2, rng);
    const rings = Array.from({ length: ringCount }, (_, ring): WeightedSample => {
      const radius = 0.1 + 0.19 * ring;
      let angle = rng.real(0, 2 * Math.PI);
      function drawNextPoint(): number[] {
        angle += 0.12 / radius;
        return drawJitter().map((jitter, axis) => 0.5 + radius * Math.cos(angle - (axis * Math.PI) / 2) + jitter / 100);
      }
      return drawWeightedSample(Math.ceil((arcFraction * 2 * Math.PI * radius) / 0.12), drawNextPoint, rng);
    });
    const mergeRings = (selected: WeightedSample[]): WeightedSample => ({
      points: selected.flatMap(({ points }) => points),
      weights: selected.flatMap(({ weights }) => weights),
      labels: selected.flatMap(({ points }, i) => points.map(() => Math.min(i, 1) as Label)),
    });
    const sample = mergeRings(rings);
    const errors = rings.flatMap((a, i) =>
      rings.slice(0, i).map((b) => minimizeErrorsInGeneralPosition(mergeRings([a, b]))),
    );
    const actual = computeBeta(findClusters(sample, { s: 0.11 }), { labelBy: 'component' });
    return {
      beta: [
        [actual.beta, actual.exact],
        [Math.min(...errors) / sumWeights(sample), true],
      ],
    };
  },
  faults: {
    'the errors are divided by the number of points': (found) =>
      clusterBeta({ ...found, points: { ...found.points, totalWeight: found.points.size } }),
  },
});
