import { describe, expect, it } from 'vitest';
import { findClustersByBruteForce } from '../../../oracles/cluster/brute-force.ts';
import { createRng } from '../../random/rng.ts';
import { clusterKernel, clusterOf, clusterWeights, findClusters, oneHotMap, regionsOf } from './index.ts';

const clamp = (x) => Math.min(1, Math.max(0, x));

const SAMPLE_GENERATORS = {
  uniform: (rng, n) => Array.from({ length: rng.int(1, 250) }, () => Array.from({ length: n }, rng)),
  'dense clusters': (rng, n, s) => {
    const centres = Array.from({ length: 8 }, () => Array.from({ length: n }, () => rng() * Math.min(1, 5 * s)));
    return Array.from({ length: 300 }, () => rng.pick(centres).map((x) => clamp(rng.normal(x, s / 8))));
  },
  'duplicates on the faces of cubes': (rng, n, s) =>
    Array.from({ length: rng.int(1, 120) }, () => Array.from({ length: n }, () => clamp(rng.int(0, 7) * s))),
};

describe('Algorithm 2', () => {
  it.each(Object.keys(SAMPLE_GENERATORS))('matches a search over all pairs on %s', (name) => {
    const rng = createRng(name);
    let passCount = 0;
    for (let round = 0; round < 150; round++) {
      const [n, side, radius] = [
        rng.pick([1, 2, 2, 3, 5, 10]),
        0.3 * rng() ** 2 + 0.002,
        rng.pick(['printed', 'repaired']),
      ];
      const points = SAMPLE_GENERATORS[name](rng, n, side);
      const actual = findClusters(points, { s: side, radius });
      const expected = findClustersByBruteForce(
        points,
        side,
        radius === 'printed' ? side / Math.sqrt(n) : side * Math.sqrt(n),
      );
      expect([...actual.componentOfPoint]).toEqual(expected.components);
      const regions = regionsOf(actual).map((region) => region.map((cube) => actual.cubes.getPosition(cube).join()));
      expect(regions).toEqual(expected.regions.map((region) => [...region]));
      passCount += actual.passed;
    }
    expect(passCount).toBeGreaterThan(50);
  });

  it('finds the one pair that joins two dense cubes', () => {
    const rng = createRng(1);
    const drawDensePoints = (from) => Array.from({ length: 500 }, () => [from + 0.01 * rng()]);
    expect(findClusters([[0.099], [0.198], ...drawDensePoints(0), ...drawDensePoints(0.18)], { s: 0.1 }).k).toBe(1);
    expect(findClusters([[0.05], ...drawDensePoints(0), ...drawDensePoints(0.18)], { s: 0.1 }).k).toBe(2);
  });

  it('returns passed = false and a reason for one cluster', () => {
    expect(findClusters([[0.1], [0.15]], { s: 0.1 })).toMatchObject({
      passed: false,
      k: 1,
      reason: 'the sample is one cluster: steps of at most 0.1 join all its points',
    });
  });

  it('does not connect clusters through a point of weight 0', () => {
    const clusters = findClusters({ points: [[0.1], [0.2], [0.3]], weights: [3, 0, 1e9] }, { s: 0.15 });
    expect(clusterWeights(clusters)).toEqual([3, 1e9]);
  });

  it('names the invalid option in its error', () => {
    expect(() => findClusters([[0.1]])).toThrow(/the side s must be .* got undefined/);
    expect(() => findClusters([[0.1]], { s: 0.1, radius: 0.2 })).toThrow(
      /radius must be 'repaired' or 'printed'; got 0.2/,
    );
  });
});

describe('the features', () => {
  const points = [
    [0.01, 0.01],
    [0.09, 0.09],
    [0.55, 0.55],
  ];

  it('are one-hot in the regions, and zero elsewhere', () => {
    const f = oneHotMap(findClusters(points, { s: 0.1 }));
    expect(
      [
        [0.05, 0.02],
        [0.59, 0.51],
        [0.3, 0.3],
        [2, 2],
      ].map(f),
    ).toEqual([
      [1, 0],
      [0, 1],
      [0, 0],
      [0, 0],
    ]);
    expect(() => f([0.1])).toThrow(/a list of 2 finite numbers/);
  });

  it('give a shared cube to the last of its clusters', () => {
    const clusters = findClusters(points, { s: 0.1, radius: 'printed' });
    expect([clusters.k, clusterOf(clusters, points[0])]).toEqual([3, 1]);
  });

  it('have a kernel that ignores the printed radius', () => {
    const nearbyPoints = [
      [0.05, 0.05],
      [0.15, 0.05],
    ];
    const clusters = findClusters(nearbyPoints, { s: 0.1, radius: 'printed' });
    expect(nearbyPoints.map(oneHotMap(clusters))).toEqual([
      [1, 0],
      [0, 1],
    ]);
    expect([clusterKernel(clusters)(...nearbyPoints), clusterKernel(clusters)([0.9, 0.9], [0.9, 0.9])]).toEqual([1, 0]);
  });
});
