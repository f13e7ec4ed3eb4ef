import { expect, it } from 'vitest';
import { classifyByLinearScan } from '../../../oracles/manifold/nearest-by-scan.ts';
import { createRng } from '../../random/rng.ts';
import { findCurve, nearestAlongCurve, nearestNeighbour } from './index.ts';

const COORDINATES = {
  'points in general position': (rng) => rng(),
  'a lattice full of ties and repeats': (rng) => rng.int(0, 6) / 2,
  'one value nearly everywhere': (rng) => (rng() < 0.9 ? 1 : rng.normal()),
  'many orders of magnitude': (rng) => rng.sign() * 2 ** rng.int(-30, 30),
};

it.each(Object.keys(COORDINATES))('agrees with a scan of every point on %s', (name) => {
  const rng = createRng(name);
  for (const dimension of [1, 2, 3, 7]) {
    for (const size of [1, 2, 16, 17, 33, 129, 700]) {
      const drawPoint = () => Array.from({ length: dimension }, () => COORDINATES[name](rng));
      const points = Array.from({ length: size }, drawPoint);
      const weights = points.map((_, i) => rng.int(i === 0 ? 1 : 0, 3));
      const labels = points.map(() => rng.int(0, 1));
      const queries = Array.from({ length: 100 }, drawPoint);
      const expected = queries.map((query) => classifyByLinearScan(points, weights, labels, query));
      expect(queries.map(nearestNeighbour({ points, weights }, labels))).toEqual(expected);
    }
  }
});

it('agrees with a scan on coordinates that slabs of equal width separate one at a time', () => {
  const rng = createRng('exponents');
  const drawPoint = () => Array.from({ length: 2 }, () => rng.real(1, 2) * 2 ** rng.int(-500, 400));
  const [points, queries] = [2000, 300].map((length) => Array.from({ length }, drawPoint));
  const [weights, labels] = [points.map(() => 1), points.map(() => rng.int(0, 1))];
  const expected = queries.map((query) => classifyByLinearScan(points, weights, labels, query));
  expect(queries.map(nearestNeighbour(points, labels))).toEqual(expected);
});

it('accepts a sample whose width overflows', () => {
  const points = Array.from({ length: 100 }, (_, i) => [((i % 3) - 1) * 1.5e308, i]);
  const labels = points.map((_, i) => i % 2);
  expect(points.map(nearestNeighbour(points, labels))).toEqual(labels);
});

it('breaks ties by total weight, and returns 0 for equal weights', () => {
  expect(nearestNeighbour([[0], [2], [2]], [0, 1, 1])([1])).toBe(1);
  expect(nearestNeighbour([[0], [2]], [1, 0])([1])).toBe(0);
  expect(nearestNeighbour([[0], [2]], [0, 1])([1])).toBe(0);
});

it('uses arc length, not Euclidean distance, on a U-shaped curve', () => {
  const createRow = (y) => Array.from({ length: 10 }, (_, i) => [0.05 + i / 10, y]);
  const { curve } = findCurve([...createRow(0.05), [0.95, 0.15], ...createRow(0.25)], { s: 0.1, gamma: 3 });
  const [points, labels] = [
    [
      [0.45, 0.05],
      [0.05, 0.25],
      [0.5, 0.9],
    ],
    [1, 0, 1],
  ];
  expect(nearestNeighbour(points, labels)([0.05, 0.05])).toBe(0);
  expect(
    [
      [0.05, 0.05],
      [0.45, 0.25],
      [0.05, 0.35],
    ].map(nearestAlongCurve(curve, points, labels)),
  ).toEqual([1, 0, 1]);
});

it('rejects invalid labels and queries', () => {
  expect(() => nearestNeighbour([[0]], [2])).toThrow('label 0 must be 0 or 1; got 2');
  expect(() => nearestNeighbour([[0, 0]], [1])([1e200, 0])).toThrow('distances overflow');
  expect(() => nearestNeighbour([[0]], [1])([NaN])).toThrow('finite numbers; got [ NaN ]');
});
