import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { computeGroundTruth } from '../../../oracles/cluster/ground-truth.ts';
import { drawSample } from '../../../oracles/cluster/shapes.ts';
import { GroundTruth } from '../../../oracles/manifold/ground-truth.ts';
import { createRng } from '../../../src/index.ts';
import { clusterBeta, clusterRadius, findClusters } from '../../../src/learners/cluster/index.ts';
import { figure3 } from './figure-3.ts';
import { figure5 } from './figure-5.ts';
import { figure6 } from './figure-6.ts';
import { figure7, RING, ringShapes } from './figure-7.ts';
import { RIVER, riverAtoms } from './river.ts';

const SEEDS = Array.from({ length: 30 }, (_, i) => i);
const reference = JSON.parse(readFileSync('test/reference/feature-learning.json', 'utf8'));

test('Figure 3: on every seed, a line separates the codes and is far from separating the inputs', () => {
  for (const seed of SEEDS) {
    const [inputs, features] = figure3.draw(createRng(seed)).map(({ title }) => Number(/errs on (\d+)/.exec(title)[1]));
    expect(inputs).toBeGreaterThan(15);
    expect(features).toBe(0);
  }
});

test('Figure 5: α is the maximum of each curve', () => {
  const [curves, peaks] = figure5.draw(createRng(1))[0].layers;
  expect(peaks.data).toHaveLength(3);
  for (const { series, y } of peaks.data) {
    const maximum = Math.max(...curves.data.filter((point) => point.series === series).map((point) => point.y));
    expect(maximum).toBeCloseTo(y, 3);
  }
});

test('Figure 6: on every seed, only the feature gives x its true label', () => {
  for (const seed of SEEDS) expect(figure6.draw(createRng(seed)).map(({ title }) => title.at(-1))).toEqual(['1', '0']);
});

test("Figure 7's distributions meet the premises of the repaired theorems", () => {
  expect(riverAtoms.reduce((sum, { mass }) => sum + mass, 0)).toBeCloseTo(1, 12);
  expect(new GroundTruth(riverAtoms, RIVER.s, RIVER.j).R_B(Number.MIN_VALUE, 'upper')).toBeLessThanOrEqual(RIVER.eps_B);
  const truth = computeGroundTruth(ringShapes, RING.s, clusterRadius(RING.s, RING.n));
  const clusters = findClusters(drawSample(truth.pieces, 1e5, createRng(1)), { s: RING.s });
  expect([truth.R_B, truth.R_E, clusters.k]).toEqual([0, expect.closeTo(0.4), RING.k]);
  expect(clusterBeta(clusters).beta).toBeGreaterThan(RING.beta);
});

test('Figure 7: the bounds match the reference values, and the measurements satisfy them', () => {
  const [left, right] = figure7.draw(createRng(1)).map(({ layers }) => layers.flatMap(({ data = [] }) => data));
  const getValueAt = (data, series, m_l) =>
    data.find((point) => point.series.startsWith(series) && Math.abs(point.x / m_l - 1) < 1e-9).y;
  const findReferencePoint = (side, m_u, m_l) => reference[side].points.find(({ mu, ml }) => mu === m_u && ml === m_l);
  const { epsMin, epsMaxZ } = findReferencePoint('figure7_right', 1e5, 1000);
  expect(getValueAt(right, 'bound, m_u = 10⁵', 1000)).toBeCloseTo(epsMin - epsMaxZ, 9);
  expect(getValueAt(left, 'bound, m_u = 10⁴', 1000)).toBeCloseTo(
    Number(findReferencePoint('figure7_left', 1e4, 1000).epsMaxZ),
    9,
  );
  for (const m_l of [1, 10, 100, 1000, 1e4, 1e5]) {
    expect(getValueAt(left, 'measured', m_l)).toBeLessThan(getValueAt(left, 'bound, m_u = 10⁵', m_l));
    expect(getValueAt(right, 'measured', m_l)).toBeGreaterThan(getValueAt(right, 'bound, m_u = 10⁵', m_l));
  }
  // One label gives a constant classifier, which errs on about half of the river and gains nothing on the ring.
  expect([getValueAt(left, 'measured', 1), getValueAt(right, 'measured', 1)]).toEqual([
    expect.closeTo(0.5, 1),
    expect.closeTo(0, 9),
  ]);
});
