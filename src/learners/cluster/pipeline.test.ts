import { describe, expect, it } from 'vitest';
import { minimizeErrorsByBruteForce } from '../../../oracles/cluster/brute-force.ts';
import { createRng } from '../../random/rng.ts';
import { clusterBeta, findClusters, fitAffine, fitOnFeatures, oneHotMap, riskGap, runPipeline } from './index.ts';

const createCirclePoints = (radius, count) =>
  Array.from({ length: count }, (_, i) =>
    [Math.cos, Math.sin].map((trigFunction) => 0.5 + radius * trigFunction((2 * Math.PI * i) / count + 0.1)),
  );

/** Any half-plane that contains the core also contains at least 10 of the 21 ring points. */
const ringAndCore = { points: [...createCirclePoints(0.3, 21), [0.5, 0.5]], weights: [...Array(21).fill(1), 19] };
const labels = [...Array(21).fill(0), 1];

describe('beta', () => {
  it('is the minimum error fraction of a line between a ring and its core', () => {
    expect(clusterBeta(findClusters(ringAndCore, { s: 0.1 }))).toEqual({ beta: 10 / 40, exact: true, pair: [0, 1] });
  });

  it('is the minimum over all pairs of clusters', () => {
    const rings = [
      createCirclePoints(0.45, 15),
      createCirclePoints(0.22, 8),
      [
        [0.5, 0.5],
        [0.5, 0.5],
        [0.5, 0.51],
        [0.5, 0.5],
        [0.5, 0.5],
      ],
    ];
    const errors = [
      [0, 1],
      [0, 2],
      [1, 2],
    ].map(([i, j]) => {
      const points = [...rings[i], ...rings[j]];
      return minimizeErrorsByBruteForce({
        points,
        weights: points.map(() => 1),
        labels: points.map((_, index) => Number(index < rings[i].length)),
      });
    });
    const clusters = findClusters(rings.flat(), { s: 0.14 });
    expect([clusters.k, clusterBeta(clusters).beta]).toEqual([3, Math.min(...errors) / 28]);
  });

  it('is 0 for more than 19,000 clusters', () => {
    const rng = createRng(1);
    const clusters = findClusters(
      Array.from({ length: 20_000 }, () => [rng(), rng(), rng()]),
      { s: 1e-4 },
    );
    expect(clusters.k).toBeGreaterThan(19_000);
    expect(clusterBeta(clusters)).toMatchObject({ beta: 0, exact: true });
  });

  it('counts a shared cube on both sides with labelBy = region', () => {
    const sample = {
      points: [
        [0.01, 0.01],
        [0.09, 0.09],
        [0.14, 0.11],
      ],
      weights: [4, 4, 2],
    };
    const clusters = findClusters(sample, { s: 0.1, radius: 'printed' });
    expect([clusterBeta(clusters, { labelBy: 'region' }).beta, clusterBeta(clusters).beta]).toEqual([0.8, 0]);
  });

  it('is a positive lower bound, with exact = false, for a ball in a shell', () => {
    const rng = createRng(2);
    const drawSpherePoint = (radius) =>
      ((x) => x.map((value) => 0.5 + (radius * value) / Math.hypot(...x)))([0, 1, 2].map(() => rng.normal()));
    const { beta, exact } = clusterBeta(
      findClusters(
        Array.from({ length: 2000 }, (_, i) => drawSpherePoint(i % 2 ? 0.45 : 0.05)),
        { s: 0.1 },
      ),
    );
    expect(exact).toBe(false);
    expect(beta).toBeGreaterThan(0.1);
    // A plane tangent to the ball misclassifies about 4/9 of the shell.
    expect(beta).toBeLessThan(0.22);
  });

  it('throws if the property test failed', () => {
    expect(() => clusterBeta(findClusters([[0.5]], { s: 0.1 }))).toThrow(
      /beta needs two clusters, but the sample is one cluster/,
    );
  });
});

describe('the pipeline', () => {
  it('computes the risk gap', () => {
    const pipeline = runPipeline({ unlabeled: ringAndCore, labeled: ringAndCore, labels, s: 0.1 });
    expect(riskGap(pipeline, ringAndCore, labels)).toEqual({ onInputs: 0.25, onFeatures: 0, gap: 0.25 });
  });

  it('fits the features as fitAffine fits their codes', () => {
    const rng = createRng(3);
    const drawPoints = (count) => Array.from({ length: count }, () => [rng(), rng()]);
    for (let round = 0; round < 30; round++) {
      const clusters = findClusters(drawPoints(8), { s: 0.2, radius: 'printed' });
      const [points, testPoints, f] = [drawPoints(20), drawPoints(30), oneHotMap(clusters)];
      const randomLabels = points.map(() => rng.int(0, 1));
      const [direct, onCodes] = [fitOnFeatures(clusters, points, randomLabels), fitAffine(points.map(f), randomLabels)];
      expect(testPoints.map(direct.classify)).toEqual(testPoints.map((x) => onCodes.classify(f(x))));
    }
  });

  it('returns onInputs when the test fails', () => {
    const pipeline = runPipeline({ unlabeled: ringAndCore, labeled: ringAndCore, labels, s: 0.5 });
    expect(pipeline).toMatchObject({
      passed: false,
      reason: expect.stringContaining('one cluster'),
      onInputs: { errors: 10 },
    });
    expect(() => riskGap(pipeline, ringAndCore, labels)).toThrow(/property test passed/);
  });

  it('rejects samples of different dimensions', () => {
    expect(() => runPipeline({ unlabeled: ringAndCore, labeled: [[0.5]], labels: [1], s: 0.1 })).toThrow(
      /must be 2, the dimension of the unlabeled points; got 1/,
    );
  });
});
