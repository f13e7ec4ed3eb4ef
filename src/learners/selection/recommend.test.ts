import { describe, expect, it } from 'vitest';
import { createRng } from '../../random/rng.ts';
import { fitAffine } from '../cluster/index.ts';
import { nearestNeighbour } from '../manifold/index.ts';
import { formatBound } from './format.ts';
import { evaluateBound, recommend } from './index.ts';

const TWO_PI = 2 * Math.PI;
const fromPolar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];
const drawRingPoint = (rng) => fromPolar(rng.pick([18, 42]) + rng.real(-2, 2), TWO_PI * rng());
const drawSinePoint = (rng, t = rng()) => [t, 0.4 * Math.sin(TWO_PI * t)].map((x) => x + rng.real(-0.01, 0.01));
const drawBlobPoint = (rng) =>
  rng
    .pick([
      [0, 0],
      [10, 0],
      [30, 20],
    ])
    .map((x) => rng.normal(x, 0.7));
const drawSquarePoint = (rng) => [rng(), rng()];

function drawPoints(shape, size, seed = 0) {
  const rng = createRng(`${shape.name}:${seed}`);
  return Array.from({ length: size }, () => shape(rng));
}

const getSummary = (points, options = {}) => recommend(points, { labels: 500, ...options }).summary;
const computeErrorRate = (classify, points, getLabel) =>
  points.filter((x) => classify(x) !== getLabel(x)).length / points.length;

describe('recommend', () => {
  it.each([
    ['two rings', drawRingPoint, 'cluster'],
    ['a sine curve', drawSinePoint, 'manifold'],
    ['a helix', (rng, t = 2 * TWO_PI * rng()) => [...fromPolar(1, t), t], 'manifold'],
    ['a filled square', drawSquarePoint, 'identity'],
    ['a filled interval', (rng) => [rng()], 'identity'],
    ['a normal distribution', (rng) => [rng.normal()], 'identity'],
    ['a 3-dimensional normal distribution', (rng) => [rng.normal(), rng.normal(), rng.normal()], 'identity'],
    ['a square and a few outliers', (rng) => (rng() < 0.002 ? [9, 9] : drawSquarePoint(rng)), 'identity'],
  ])('selects the expected learner for %s on every seed', (_, shape, learner) => {
    for (let seed = 0; seed < 5; seed++) {
      expect(getSummary(drawPoints(shape, 3000, seed))).toMatchObject({ learner, certified: learner !== 'identity' });
    }
  });

  it('finds three blobs, though merging two would give a smaller bound', () => {
    expect(getSummary(drawPoints(drawBlobPoint, 3000)).parameters.k).toBe(3);
  });

  it('separates intervals, and assigns no cluster to the middle of a gap', () => {
    const { summary, features } = recommend(
      drawPoints((rng) => [rng() + 2 * rng.int(0, 2)], 3000),
      { labels: 500 },
    );
    expect(summary.parameters.k).toBe(3);
    expect(features([1.5])).toEqual([0, 0, 0]);
  });

  it('is robust to sorted rows, outliers and extreme units', () => {
    const points = drawPoints(drawRingPoint, 3000);
    expect(getSummary(points.toSorted((a, b) => a[0] - b[0])).parameters.k).toBe(2);
    expect(getSummary(points.map(([x, y]) => [x * 4e306, y * 1e-300])).parameters.k).toBe(2);
    const outlierSummary = getSummary(points.map((point, i) => (i % 500 === 0 ? [1e9, -1e9] : point)));
    expect(outlierSummary).toMatchObject({ learner: 'cluster', certified: true });
    expect(outlierSummary.rows.outsideRange).toBeGreaterThan(0);
  });

  it('fixes the range, the dictionary and the cover independently of the certifying rows', () => {
    const points = drawPoints(drawRingPoint, 3000);
    const before = recommend(points, { labels: 500 });
    const certifying = new Set(before.selection.raw.coordinates);
    const after = getSummary(points.map((point) => (certifying.has(point[0]) ? [100, 100] : point)));
    expect(after).toMatchObject({ range: before.summary.range, boundsTried: before.summary.boundsTried });
    expect(after).toMatchObject({ certified: false, parameters: { outside: 2400 } });
  });

  it('holds out nothing when the range and the side are given', () => {
    const given = { range: [[-50, 50]], s: 0.1 };
    expect(getSummary(drawPoints(drawRingPoint, 2000), given)).toMatchObject({
      learner: 'cluster',
      rows: { certifying: 2000 },
    });
    expect(
      getSummary(drawPoints(drawSinePoint, 2000), {
        range: [
          [0, 1],
          [-0.5, 0.5],
        ],
        s: 0.1,
      }).learner,
    ).toBe('manifold');
    expect(getSummary(drawPoints(drawSquarePoint, 2000), { range: [[0, 1]], s: 0.1 }).learner).toBe('identity');
  });

  it.each([drawRingPoint, drawSinePoint, drawSquarePoint])(
    'reports the repaired formula, at delta / boundsTried (%#)',
    (shape) => {
      const { bound, parameters, riskAtMost, boundsTried } = getSummary(drawPoints(shape, 3000), {
        labels: 5000,
        delta: 0.1,
      });
      expect(parameters.delta).toBe(0.1 / boundsTried);
      expect(riskAtMost).toBe(evaluateBound(bound, parameters));
    },
  );

  it('satisfies the risk bound and the gap bound on two rings', () => {
    const { summary, features } = recommend(drawPoints(drawRingPoint, 12_000), { labels: 200 });
    const getLabel = (point) => Number(Math.hypot(...point) > 30);
    const [labeled, testPoints] = [drawPoints(drawRingPoint, 200, 1), drawPoints(drawRingPoint, 4000, 2)];
    const learned = fitAffine(labeled.map(features), labeled.map(getLabel));
    const risk = computeErrorRate((point) => learned.classify(features(point)), testPoints, getLabel);
    const bestLine = fitAffine(testPoints, testPoints.map(getLabel)).errors / testPoints.length;
    expect(risk).toBeLessThan(summary.riskAtMost);
    expect(summary.gapAtLeast).toBeGreaterThan(0);
    expect(bestLine - risk).toBeGreaterThan(summary.gapAtLeast);
    expect(summary.raw.eps_E).toBe(evaluateBound('holdout-eps-a', summary.parameters));
  });

  it("uses the paper's bounds on a given grid", () => {
    const { bound, raw, parameters } = getSummary(drawPoints(drawRingPoint, 12_000), { s: 0.1 });
    expect(bound).toBe('cluster-risk');
    expect(raw.eps_E).toBe(Math.log(4 / parameters.delta) / raw.m_u);
  });

  it('learns a feature that follows a sine curve', () => {
    const { summary, features } = recommend(drawPoints(drawSinePoint, 3000), { labels: 500 });
    const getLabel = ([x]) => Number(x > 0.5);
    const labeled = drawPoints(drawSinePoint, 500, 1);
    const classify = nearestNeighbour(labeled.map(features), labeled.map(getLabel));
    expect(
      computeErrorRate((point) => classify(features(point)), drawPoints(drawSinePoint, 2000, 2), getLabel),
    ).toBeLessThan(summary.riskAtMost);
  });

  it('maps a helix to a monotone arc length', () => {
    const getHelixPoint = (turns) => [...fromPolar(1, TWO_PI * turns), turns];
    const { features } = recommend(
      drawPoints((rng) => getHelixPoint(2 * rng()).map((x) => x + rng.real(0, 0.02)), 5000),
      { labels: 500 },
    );
    const arcLengths = [0.1, 0.4, 0.7, 1, 1.3, 1.6, 1.9].map(
      (turns) => features(getHelixPoint(turns).map((x) => x + 0.01))[0],
    );
    const ascending = arcLengths.toSorted((a, b) => a - b);
    expect([ascending, ascending.toReversed()]).toContainEqual(arcLengths);
  });

  it('reports no gap if the clusters are linearly separable', () => {
    expect(getSummary(drawPoints(drawBlobPoint, 12_000))).toMatchObject({ learner: 'cluster', gapAtLeast: null });
  });

  it('returns the minimum number of labels for the target', () => {
    const points = drawPoints(drawRingPoint, 3000);
    const { labels } = getSummary(points, { target: 0.07 }).target;
    expect(getSummary(points, { labels }).riskAtMost).toBeLessThanOrEqual(0.07);
    expect(getSummary(points, { labels: labels - 1 }).riskAtMost).toBeGreaterThan(0.07);
  });

  it('reports the required sample sizes if there are too few labels or rows', () => {
    const points = drawPoints(drawRingPoint, 3000);
    expect(getSummary(points, { labels: 3 })).toMatchObject({
      certified: false,
      advice: [expect.stringMatching(/^\d+ labels/)],
    });
    const { target, parameters } = getSummary(points, { target: 0.001 });
    expect(target.labels).toBeNull();
    const sufficientParameters = { ...parameters, m_u: target.withMoreRows.rows, m_l: target.withMoreRows.labels };
    expect(evaluateBound('holdout-risk', sufficientParameters)).toBeLessThanOrEqual(0.001);
  });

  it('handles very small, constant and high-dimensional samples', () => {
    const drawWidePoint = (rng) => Array.from({ length: 1200 }, () => rng());
    for (const points of [
      drawPoints(drawSquarePoint, 2),
      drawPoints(drawSquarePoint, 7),
      Array(100).fill([1, 1]),
      drawPoints(drawWidePoint, 40),
    ]) {
      expect(getSummary(points)).toMatchObject({ learner: 'identity', certified: false });
    }
  });

  it.each([
    [{ labels: 1.5 }, /labeled points.* 1\.5/],
    [{ maxClusters: 1 }, /number of clusters.* 1/],
    [{ maxClusters: 2, s: 0.1 }, /cannot be combined with a side/],
    [{ target: 10 }, /target .* 10/],
    [{ s: 0 }, /side of a cube.* 0/],
    [{ range: [[1, 0]] }, /the lower first/],
    [
      {
        range: [
          [0, 1],
          [0, 1],
          [0, 1],
        ],
      },
      /one for each of the 2/,
    ],
  ])('rejects %o', (options, message) => {
    expect(() => getSummary(drawPoints(drawSquarePoint, 50), options)).toThrow(message);
  });
});

it('formatBound rounds in the given direction', () => {
  expect([formatBound(0.12341, 'up'), formatBound(0.12399, 'down'), formatBound(0.25, 'up')]).toEqual([
    '0.124',
    '0.123',
    '0.25',
  ]);
  expect([formatBound(0.09991, 'up'), formatBound(0.09999, 'down'), formatBound(0, 'down')]).toEqual([
    '0.1',
    '0.0999',
    '0',
  ]);
});
