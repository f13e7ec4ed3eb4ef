import { getCubeKey } from '../../../oracles/cluster/fragments.ts';
import {
  computePathLength,
  computeShortestPathLength,
  computeStepLength,
  type Position,
} from '../../../oracles/manifold/literal-search.ts';
import { classifyByLinearScan } from '../../../oracles/manifold/nearest-by-scan.ts';
import { computeCubeCentres, createGrid, SIDE } from '../../../oracles/manifold/test-shapes.ts';
import type { Rng } from '../../../src/index.ts';
import { findCurve, nearestAlongCurve, nearestNeighbour } from '../../../src/learners/manifold/index.ts';
import { createLearnerEntry } from '../../learner-entry.ts';
import { createPointSampler, createUniformSampler, drawWeightedSample, removeWeights, sumWeights } from './samples.ts';

const CUBES_PER_AXIS = 6;

/** Mostly a walk between touching cubes, with branches and, rarely, a gap. */
function drawCubes(n: number, count: number, rng: Rng): Position[] {
  const walk = [Array.from({ length: n }, () => rng.int(0, CUBES_PER_AXIS - 1))];
  while (walk.length < count) {
    const from = rng() < 0.3 ? rng.pick(walk) : walk[walk.length - 1];
    const maxStep = rng() < 0.03 ? 2 : 1;
    walk.push(
      from.map((index) => rng.int(Math.max(0, index - maxStep), Math.min(CUBES_PER_AXIS - 1, index + maxStep))),
    );
  }
  return [...new Map(walk.map((cube) => [cube.join(), cube])).values()];
}

export const curve = createLearnerEntry({
  id: 'feature-learning/learners/curve',
  title: 'findCurve, against the Held-Karp algorithm',
  says: 'The test passes exactly when the shortest path through the occupied cubes is at most γ long. The feature is the Euclidean arc length, and the classifier is 1-nearest-neighbour on it.',
  limits: 'Up to 12 cubes in up to 3 dimensions, with γ near the length of the shortest path.',
  ranges: { n: [1, 3], cubeCount: [1, 12] },
  numWorlds: 200,
  learner: findCurve,
  outputs: ['test', 'curve'],
  compare(learn, { n, cubeCount }, rng) {
    const cubes = drawCubes(n, cubeCount, rng);
    const s = rng.real(0.05, 1 / CUBES_PER_AXIS);
    let drawCount = 0;
    const drawPoint = (): number[] =>
      cubes[drawCount++ % cubes.length].map((index) => (index + rng.real(0.01, 0.99)) * s);
    const sample = drawWeightedSample(2 * cubes.length, drawPoint, rng);
    const shortest = s * computeShortestPathLength(cubes);
    const gamma = Math.max(s / 2, shortest + s * rng.pick([-0.05, 0, 0, 1, 100]));
    const test = learn(sample, { s, gamma });
    const isFeasible = shortest < Infinity && shortest <= gamma;
    if (test.outcome !== 'passed')
      return {
        test: [
          [test.outcome, isFeasible],
          ['failed', false],
        ],
        curve: [0, 0],
      };

    const { centres, arcLengths, length, leastWeight, offCurve, feature } = test.curve;
    const path = centres.map((centre) => centre.map((x) => Math.round(x / s - 0.5)));
    const keys = path.map((cube) => cube.join());
    const expectedLengths = path.map((_, i) => s * computePathLength(path.slice(0, i + 1)));
    const findStep = (point: number[]): number => keys.indexOf(getCubeKey(point, s));
    const queries = [...sample.points, ...Array.from({ length: 5 }, createUniformSampler(n, rng))];
    const labeled = drawWeightedSample(4, () => rng.pick(queries), rng);
    const labeledFeatures = labeled.points.map((point) => [feature(point)]);
    return {
      test: [
        [isFeasible, keys.toSorted(), length <= gamma * (1 + 1e-9)],
        [true, cubes.map((cube) => cube.join()).sort(), true],
      ],
      curve: [
        [
          centres,
          arcLengths,
          length,
          leastWeight,
          offCurve < -2 * length,
          queries.map(feature),
          queries.map(nearestAlongCurve(test.curve, labeled, labeled.labels)),
        ],
        [
          path.map((cube) => cube.map((index) => (index + 0.5) * s)),
          expectedLengths,
          expectedLengths.at(-1),
          Math.min(...keys.map((_, step) => sumWeights(sample, (i) => findStep(sample.points[i]) === step))),
          true,
          queries.map((query) => expectedLengths[findStep(query)] ?? offCurve),
          queries.map((query) =>
            classifyByLinearScan(labeledFeatures, labeled.weights, labeled.labels, [feature(query)]),
          ),
        ],
      ],
    };
  },
  faults: { 'γ is 1% too large': (sample, { s, gamma }) => findCurve(sample, { s, gamma: 1.01 * gamma }) },
});

/** A walk between touching cubes that visits none twice. It ends early if it has no free neighbour. */
function drawSelfAvoidingWalk(n: number, maxCount: number, rng: Rng): Position[] {
  const unvisited = rng.shuffle(createGrid(new Array<number>(n).fill(CUBES_PER_AXIS)));
  const walk: Position[] = [];
  for (let next = 0; next >= 0 && walk.length < maxCount;) {
    const [cube] = unvisited.splice(next, 1);
    walk.push(cube);
    next = unvisited.findIndex((other) => computeStepLength(cube, other) < Infinity);
  }
  return walk;
}

export const plantedCurve = createLearnerEntry({
  id: 'feature-learning/learners/planted-curve',
  title: 'findCurve, against a planted path',
  says: 'Given the cubes of a path and its length as γ, the test passes, with a path through the same cubes that is no longer.',
  limits: 'Up to 30 cubes in 2 or 3 dimensions, where local search and dual bounds replace the exhaustive sweep.',
  ranges: { n: [2, 3], cubeCount: [13, 30] },
  numWorlds: 30,
  learner: findCurve,
  outputs: ['test'],
  compare(learn, { n, cubeCount }, rng) {
    const walk = drawSelfAvoidingWalk(n, cubeCount, rng);
    const [points, gamma] = [computeCubeCentres(walk), SIDE * computePathLength(walk)];
    const test = learn(points, { s: SIDE, gamma });
    const centres = test.outcome === 'passed' ? test.curve.centres : [];
    const length = SIDE * computePathLength(centres.map((centre) => centre.map((x) => x / SIDE)));
    return {
      test: [
        [centres.map(String).sort(), Math.max(length, gamma)],
        [points.map(String).sort(), gamma],
      ],
    };
  },
  faults: { 'γ is 30% too small': (sample, { s, gamma }) => findCurve(sample, { s, gamma: 0.7 * gamma }) },
});

export const nearest = createLearnerEntry({
  id: 'feature-learning/learners/nearest-neighbour',
  title: 'nearestNeighbour, against a linear scan',
  says: 'A query gets the label of greater weight among its nearest points, or 0 if the weights are equal. Points of weight 0 are ignored.',
  limits: 'Up to 300 weighted points in up to 4 dimensions: uniform, on a lattice or in blobs.',
  ranges: { n: [1, 4], size: [1, 300] },
  numWorlds: 120,
  learner: nearestNeighbour,
  outputs: ['labels'],
  compare(learn, { n, size }, rng) {
    const drawPoint = createPointSampler(n, rng);
    const { points, labels, ...sample } = drawWeightedSample(size, drawPoint, rng);
    const weights = sample.weights.map((weight, i) => (i > 0 && rng() < 0.1 ? 0 : weight));
    const drawMidpoint = (other: number[]): number[] => drawPoint().map((x, axis) => (x + other[axis]) / 2);
    const queries = Array.from({ length: 8 }, drawPoint).flatMap((x) => [
      x,
      drawMidpoint(x),
      x.map((value) => 2 * value - 0.5),
    ]);
    return {
      labels: [
        queries.map(learn({ points, weights }, labels)),
        queries.map((query) => classifyByLinearScan(points, weights, labels, query)),
      ],
    };
  },
  faults: { 'weights are ignored': (sample, labels) => nearestNeighbour(removeWeights(sample), labels) },
});
