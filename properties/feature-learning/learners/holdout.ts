import { computeBoundDirectly } from '../../../oracles/bounds.ts';
import { listSpanningTreeLengths } from '../../../oracles/cluster/spanning-tree.ts';
import { computeDistance } from '../../../oracles/manifold/geometry.ts';
import { readPoints } from '../../../src/learners/points.ts';
import { createCoverBound } from '../../../src/learners/selection/holdout/holdout-bound.ts';
import { PointTree } from '../../../src/learners/selection/holdout/point-tree.ts';
import { buildSpanningTree } from '../../../src/learners/selection/holdout/spanning-tree.ts';
import { createLearnerEntry } from '../../learner-entry.ts';
import { createOneHotCode, createPointSampler, createUniformSampler, sumWeights } from './samples.ts';

export const spanningTree = createLearnerEntry({
  id: 'feature-learning/learners/spanning-tree',
  title: "The holdout bound's spanning tree, against Prim's algorithm",
  says: 'The tree whose gaps separate the clusters is a minimum spanning tree of the distinct points.',
  limits: 'Up to 100 points in up to 4 dimensions: uniform, on a lattice or in blobs.',
  ranges: { n: [1, 4], size: [1, 100] },
  numWorlds: 50,
  tolerance: 1e-8,
  learner: buildSpanningTree,
  outputs: ['lengths'],
  compare(build, { n, size }, rng) {
    // The tree merges points that are nearer than 10⁻⁹, so the coordinates are multiples of a larger step.
    const points = Array.from({ length: size }, createPointSampler(n, rng)).map((point) =>
      point.map((x) => Math.round(x * 2 ** 20) / 2 ** 20),
    );
    return {
      lengths: [
        build(new PointTree(readPoints(points))).map(({ length }) => length),
        listSpanningTreeLengths(points).filter((length) => length > 0),
      ],
    };
  },
  faults: {
    'the lengths are squared': (tree) => buildSpanningTree(tree).map((edge) => ({ ...edge, length: edge.length ** 2 })),
  },
});

export const cover = createLearnerEntry({
  id: 'feature-learning/learners/cover',
  title: "The holdout bound's cover, against a linear scan",
  says: 'The bound counts the weight that is farther than the radius from every centre, and a point within the radius gets the code of its nearest centre.',
  limits: 'Up to 60 centres and 30 weighted points in up to 4 dimensions.',
  ranges: { n: [1, 4], centreCount: [1, 60] },
  numWorlds: 60,
  learner: createCoverBound,
  outputs: ['risk', 'codes'],
  compare(createBound, { n, centreCount }, rng) {
    const centreRows = Array.from({ length: centreCount }, createUniformSampler(n, rng));
    const [k, radius] = [rng.int(2, 5), rng.real(0.1, 0.8) * centreCount ** (-1 / n)];
    const clusterOfCentre = Int32Array.from(centreRows, () => rng.int(0, k - 1));
    const points = Array.from({ length: 30 }, createPointSampler(n, rng));
    const sample = { points, weights: points.map(() => rng.int(1, 3)) };
    const centres = readPoints(centreRows);
    const regions = { centres, clusterOfCentre, k, coarserCounts: [], unclusteredFraction: 0 };
    const test = createBound({ centres, radius }, () => regions).test(readPoints(sample));

    const clusters = points.map((point) => {
      const distances = centreRows.map((centre) => computeDistance(centre, point));
      return Math.min(...distances) <= radius ? clusterOfCentre[distances.indexOf(Math.min(...distances))] : -1;
    });
    const sizes = { m_u: sumWeights(sample), m_l: rng.int(1, 1000), delta: rng.real(0.001, 0.5) };
    const outside = sumWeights(sample, (i) => clusters[i] < 0);
    const passed = test.outcome === 'passed' ? test : undefined;
    return {
      risk: [passed?.risk(sizes), computeBoundDirectly('holdout-risk', { ...sizes, k, outside })],
      codes: [passed && points.map(passed.features), clusters.map((cluster) => createOneHotCode(k, cluster))],
    };
  },
  faults: {
    'the radius is 10% too large': ({ centres, radius }, findRegions) =>
      createCoverBound({ centres, radius: 1.1 * radius }, findRegions),
  },
});
