import betainc from '@stdlib/math-base-special-betainc';
import { describe, expect, it } from 'vitest';
import { CLUSTERED_SETS, evaluateDataSet, UNSTRUCTURED_SETS } from '../../../../bench/select-data.ts';
import { createRng } from '../../../random/rng.ts';
import { computeBinomialUpperLimit } from '../../bounds/holdout-formulas.ts';
import { readPoints } from '../../points.ts';
import {
  createHoldoutBound,
  evaluateBound,
  identityBound,
  recommend,
  selectFeatureLearner,
  sizeNeeded,
} from '../index.ts';
import { PointTree } from './point-tree.ts';
import { buildSpanningTree } from './spanning-tree.ts';

function drawPoints(size, draw, seed = 0) {
  const rng = createRng(seed);
  return Array.from({ length: size }, (_, row) => draw(rng, row));
}

const getSummary = (points, options) => recommend(points, { labels: 200, ...options }).summary;
const computeDistance = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));

describe.each([1, 2, 5])('a tree of points in %i dimensions, with duplicates and ties', (dimension) => {
  const drawPoint = (rng) => Array.from({ length: dimension }, () => (rng() < 0.5 ? rng.int(0, 4) / 4 : rng()));
  const points = drawPoints(300, drawPoint);
  const distinct = [...new Map(points.map((point) => [String(point), point])).values()];
  const tree = new PointTree(readPoints(points));

  it('answers queries as brute force does', () => {
    for (const query of drawPoints(100, drawPoint, 1)) {
      const distances = distinct.map((point) => computeDistance(point, query));
      expect(computeDistance(points[tree.findNearestRow(query)], query)).toBeCloseTo(Math.min(...distances), 12);
      const count = distances.filter((distance) => distance <= 0.31).length;
      expect(tree.findNearestRow(query, 0.31) >= 0).toBe(count > 0);
      expect([count, count + 1].map((n) => tree.hasPointsWithin(query, 0.31, n))).toEqual([true, false]);
    }
  });

  it("has the spanning tree of Prim's algorithm", () => {
    const remaining = distinct.map((point) => ({ point, distance: Infinity }));
    const expected = [];
    for (let last = remaining.pop(); remaining.length > 0; expected.push(last.distance)) {
      for (const item of remaining) item.distance = Math.min(item.distance, computeDistance(item.point, last.point));
      last = remaining.sort((a, b) => b.distance - a.distance).pop();
    }
    const lengths = buildSpanningTree(tree).map(({ length }) => length);
    expect(lengths).toEqual(expected.sort((a, b) => a - b).map((length) => expect.closeTo(length, 12)));
  });
});

describe('the holdout formula', () => {
  it.each([
    [0, 141, 0.01],
    [5, 100, 0.025],
    [84, 5200, 0.008],
    [9, 10, 0.3],
  ])('inverts the binomial tail at %i of %i', (count, size, delta) => {
    expect(betainc(computeBinomialUpperLimit(count, size, delta), count + 1, size - count)).toBeCloseTo(1 - delta, 8);
  });

  it('solves for the rows, and rejects more outside rows than rows', () => {
    expect(sizeNeeded('holdout-eps-a', { outside: 0, delta: 0.15 }, 0.01).size).toBe(299);
    expect(evaluateBound('holdout-eps-a', { outside: 5, m_u: 5 })).toBe(1);
    expect(() => evaluateBound('holdout-eps-a', { outside: 6, m_u: 5 })).toThrow(/outside must be at most m_u = 5/);
  });

  it("is an entry of Algorithm 1's dictionary, and counts the rows that the held-out rows do not cover", () => {
    const drawPoint = (rng) => [rng.pick([0, 0.5]) + rng.real(0, 0.1), rng.real(0, 0.1)];
    const dictionary = [identityBound(), createHoldoutBound(drawPoints(500, drawPoint))];
    const sample = [...drawPoints(297, drawPoint, 1), [1, 1], [0, 1], [0.3, 0.7]];
    const { best } = selectFeatureLearner(sample, { dictionary, labels: 200 });
    expect(best.riskAtMost).toBe(evaluateBound('holdout-risk', { k: 2, outside: 3, m_u: 300, m_l: 200, delta: 0.025 }));
  });
});

describe('recommend', () => {
  const isSmall = ({ rowCount }) => rowCount <= 3000;

  it('finds the cluster count of 90% of the clustered data sets, with bounds that hold', () => {
    const results = CLUSTERED_SETS.filter(isSmall).map((dataSet) => ({ ...dataSet, ...evaluateDataSet(dataSet, 0) }));
    const missed = results.filter(
      ({ summary, clusterCount }) => !summary.certified || summary.parameters.k !== clusterCount,
    );
    expect(results.length).toBeGreaterThan(20);
    expect(missed.length, missed.map(({ name }) => name).join()).toBeLessThanOrEqual(0.1 * results.length);
    expect(results.filter(({ summary, risk }) => risk > summary.riskAtMost).map(({ name }) => name)).toEqual([]);
  });

  it.each(UNSTRUCTURED_SETS.filter(isSmall))('finds nothing in $name from $rowCount rows', (dataSet) => {
    expect(evaluateDataSet(dataSet, 0).summary.learner).toBe('identity');
  });

  it('takes the finest of nested clusterings, lists the coarser one, and merges on request', () => {
    const points = drawPoints(2000, (rng) => [rng.normal(rng.pick([0, 12, 100, 112, 200, 212])), rng.normal()]);
    const options = { range: [[-10, 222]] };
    const finest = getSummary(points, options);
    const merged = recommend(points, { labels: 200, maxClusters: 3, ...options });
    expect(finest.parameters.k).toBe(6);
    expect(finest.coarser).toEqual([{ clusters: 3, riskAtMost: merged.summary.riskAtMost }]);
    const getCluster = (x) => merged.features([x, 0]).indexOf(1);
    expect([0, 100, 200].map(getCluster)).toEqual([12, 112, 212].map(getCluster));
    expect([0, 100, 200].map(getCluster).sort()).toEqual([0, 1, 2]);
  });

  it.each([{}, { s: 0.1 }])('reports a marker, and accepts its clusters only from a named column (%o)', (options) => {
    const points = drawPoints(2000, (rng) => [rng(), rng() < 0.1 ? -999 : rng()]);
    const codedColumns = [{ column: 1, value: -999 }];
    expect(getSummary(points, options)).toMatchObject({ certified: false, codedColumns });
    expect(getSummary(points, { ...options, discreteColumns: [1] })).toMatchObject({ certified: true, codedColumns });
  });

  it('certifies no rare marker that lies just outside the range', () => {
    const points = drawPoints(2000, (rng) => [rng(), rng() < 0.02 ? -1 : rng()]);
    expect(getSummary(points)).toMatchObject({ certified: false, codedColumns: [{ column: 1, value: -1 }] });
  });

  it('finds no clusters in rows that are each repeated, or in a tail that clamping compresses', () => {
    const repeated = drawPoints(60, (rng) => [rng(), rng()]).flatMap((point) => Array(20).fill(point));
    expect(getSummary(repeated).learner).toBe('identity');
    const drawSkewedPoint = (rng) => [0, 1].map(() => Math.exp(rng.normal(0, 1.5)));
    for (let seed = 0; seed < 40; seed++)
      expect(getSummary(drawPoints(300, drawSkewedPoint, seed)).learner).toBe('identity');
  });

  it('names clusters that too few rows leave uncertified, and a number of rows that certifies them', () => {
    const drawPoint = (rng, row) => [rng.normal(row % 3, 0.01), rng.normal(Math.floor(row / 3) % 3, 0.01)];
    const { certified, found, advice } = getSummary(drawPoints(63, drawPoint), { labels: 100 });
    expect([certified, found]).toEqual([false, expect.stringMatching(/^9 clusters/)]);
    const rowCount = Number(/About (\d+) rows would .* if each of the 9 clusters has one label/.exec(advice.join())[1]);
    expect(getSummary(drawPoints(rowCount, drawPoint), { labels: 100 }).certified).toBe(true);
  });
});
