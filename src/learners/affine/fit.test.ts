import { describe, expect, it } from 'vitest';
import { minimizeErrorsByBruteForce } from '../../../oracles/cluster/brute-force.ts';
import { createRng } from '../../random/rng.ts';
import { readLabeledPoints } from '../points.ts';
import { computeErrorBounds } from './error-bounds.ts';
import { exactFitLimit, fitAffine } from './fit.ts';
import { Incumbent } from './plane.ts';
import { sweepRegion } from './plane-sweep.ts';
import { createIndexArray, mergeDuplicatePoints } from './problem.ts';

const POINT_GENERATORS = {
  'general position': (rng, n) => Array.from({ length: n }, () => rng.normal()),
  'a small lattice': (rng, n) => Array.from({ length: n }, () => rng.int(0, n > 2 ? 2 : 5)),
  'a lattice with rounding error': (rng, n) => Array.from({ length: n }, () => 0.125 + 0.05 * rng.int(0, 6)),
  'one line': (rng, n) => ((t) => Array.from({ length: n }, (_, axis) => 3 - axis * t + t / 4))(rng.int(0, 30)),
  'a line with rounding error': (rng, n) =>
    ((t) => Array.from({ length: n }, (_, axis) => 0.1 + (0.3 + axis) * t))(rng()),
  'clusters of adjacent doubles': (rng, n) => Array.from({ length: n }, () => rng.int(1, 2) + rng.int(0, 3) * 2 ** -51),
  'magnitudes from 1e-30 to 1e30': (rng, n) => Array.from({ length: n }, () => rng.sign() * 10 ** rng.int(-30, 30)),
  'extreme doubles': (rng, n) =>
    Array.from({ length: n }, () => rng.pick([0, 5e-324, -1e-200, 1, 1e200, -1e308, 1e308])),
  'one-hot codes': (rng, n) =>
    ((hotIndex) => Array.from({ length: n }, (_, axis) => Number(axis === hotIndex)))(rng.int(-1, n - 1)),
};

function drawLabeledSample(rng, size, point, drawLabel = () => rng.int(0, 1)) {
  const points = Array.from({ length: size }, point);
  const maxWeight = rng.pick([1, 1, 5, 1e9]);
  return { points, weights: points.map(() => rng.int(1, maxWeight)), labels: points.map(drawLabel) };
}

const countErrors = ({ classify }, { points, weights, labels }) =>
  weights.reduce((sum, weight, i) => sum + weight * Math.abs(classify(points[i]) - labels[i]), 0);

describe.each([
  [1, 8, 20],
  [2, 26, 14],
  [3, 8, 12],
  [4, 6, 8],
])('in dimension %i', (n, size, roundCount) => {
  it.each(Object.keys(POINT_GENERATORS))(
    'finds the brute-force minimum on %s, and a classifier that attains it',
    (name) => {
      const rng = createRng(`${name} ${n}`);
      for (let round = 0; round < roundCount; round++) {
        const sample = drawLabeledSample(rng, round % 3 ? size : rng.int(1, size), () =>
          POINT_GENERATORS[name](rng, n),
        );
        const fit = fitAffine(sample, sample.labels);
        const minErrors = minimizeErrorsByBruteForce(sample);
        expect([fit.errors, fit.errorsAtLeast, countErrors(fit, sample), fit.exact]).toEqual([
          minErrors,
          minErrors,
          minErrors,
          true,
        ]);
      }
    },
  );
});

describe('in the plane', () => {
  it.each([
    ['noise', (rng) => [rng(), rng()], 0.5],
    ['a noisy boundary', (rng) => [rng.normal(), rng.normal()], 0.15],
    ['a lattice', (rng) => [rng.int(0, 20) / 16, rng.int(0, 20) / 16], 0.4],
    ['a line with rounding error', (rng) => POINT_GENERATORS['a line with rounding error'](rng, 2), 0.5],
    ['narrow clusters', (rng) => [rng.int(0, 1) + 1e-7 * rng(), rng.int(0, 1) + 1e-7 * rng()], 0.4],
  ])('prunes nothing that a full sweep finds on %s', (name, point, noise) => {
    const rng = createRng(name);
    for (let round = 0; round < 3; round++) {
      const sample = drawLabeledSample(
        rng,
        300,
        () => point(rng),
        ([x, y]) => Number(x > y !== rng.bernoulli(noise)),
      );
      const { problem, unavoidableErrors } = mergeDuplicatePoints(readLabeledPoints(sample, sample.labels));
      const [exactX, exactY] = [0, 1].map((axis) => problem.coordinates.filter((_, index) => index % 2 === axis));
      // With all scaled coordinates 0, nothing is pruned, so the exact sweep evaluates every line.
      const chart = { x: exactX.map(() => 0), y: exactX.map(() => 0), exactX, exactY };
      const best = new Incumbent(problem.signedWeights);
      sweepRegion(
        { chart, slopeFrom: -1, slopeTo: 1, offsetFrom: -2, offsetTo: 2, ids: best.ids, weightAbove: 0 },
        best,
      );
      const fit = fitAffine(sample, sample.labels);
      expect([
        best.canImprove(fit.errors - unavoidableErrors),
        best.canImprove(fit.errors - unavoidableErrors - 1),
      ]).toEqual([false, true]);
      expect(countErrors(fit, sample)).toBe(fit.errors);
    }
  });

  it('accepts fractional weights', () => {
    const rng = createRng('fractions');
    for (let round = 0; round < 10; round++) {
      const sample = drawLabeledSample(rng, 24, () => [rng(), rng()]);
      sample.weights = sample.weights.map(() => rng());
      expect(fitAffine(sample, sample.labels).errors).toBeCloseTo(minimizeErrorsByBruteForce(sample), 12);
    }
  });
});

describe('ties', () => {
  it('go to the constant 0, and then to the constant 1', () => {
    expect(
      fitAffine(
        [
          [2, 2],
          [2, 2],
        ],
        [1, 0],
      ),
    ).toMatchObject({ weights: [0, 0], bias: -1, errors: 1 });
    expect(fitAffine([[2], [3], [4]], [1, 0, 1])).toMatchObject({ weights: [0], bias: 1, errors: 1 });
  });

  it('give an unseen code the overall majority', () => {
    const { classify } = fitAffine(
      [
        [1, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
      [1, 1, 0],
    );
    expect(
      [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
        [0, 0, 0],
      ].map(classify),
    ).toEqual([1, 0, 1, 1]);
  });

  it.each([2, 3])('do not depend on the order of the rows in dimension %i', (n) => {
    const rng = createRng(n);
    for (let round = 0; round < 10; round++) {
      const rows = Array.from({ length: 80 / n ** 1.5 }, () => [
        POINT_GENERATORS['a small lattice'](rng, n),
        rng.int(0, 1),
      ]);
      const [original, shuffled] = [rows, rng.shuffle(rows)].map((order) =>
        fitAffine(
          order.map(([x]) => x),
          order.map(([, y]) => y),
        ),
      );
      expect([shuffled.weights, shuffled.bias]).toEqual([original.weights, original.bias]);
    }
  });
});

describe('above exactFitLimit', () => {
  const rng = createRng('large');

  it('has the documented limits', () => {
    expect([2, 3, 4, 5, 10].map(exactFitLimit)).toEqual([Infinity, 77, 30, 20, 14]);
  });

  it('rejects more than 300 varying axes, unless the points are one-hot codes', () => {
    const codes = [0, 1].map((hotIndex) => Array.from({ length: 5000 }, (_, axis) => Number(axis === hotIndex)));
    expect(codes.map(fitAffine(codes, [0, 1]).classify)).toEqual([0, 1]);
    expect(() => fitAffine([Array(301).fill(2), Array(301).fill(3)], [0, 1])).toThrow(/at most 300, .* got 301/);
  });

  it('separates a separable sample', () => {
    const sample = drawLabeledSample(
      rng,
      2000,
      () => POINT_GENERATORS['general position'](rng, 10),
      (x) => Number(x[0] + 2 * x[7] > 0.3),
    );
    const fit = fitAffine(sample, sample.labels);
    expect([fit.errors, countErrors(fit, sample), fit.exact]).toEqual([0, 0, true]);
  });

  it('returns bounds on the minimum, with exact = false', () => {
    const sample = drawLabeledSample(
      rng,
      1000,
      () => POINT_GENERATORS['general position'](rng, 3),
      (x) => Number(Math.hypot(...x) < 1.5),
    );
    const fit = fitAffine(sample.points, sample.labels);
    expect(fit.exact).toBe(false);
    expect(fit.errorsAtLeast).toBeGreaterThan(150);
    expect(fit.errors).toBe(countErrors(fit, { ...sample, weights: sample.weights.map(() => 1) }));
  });

  it.each(Object.keys(POINT_GENERATORS))('never certifies more errors than the true minimum on %s', (name) => {
    for (let round = 0; round < 20; round++) {
      const sample = drawLabeledSample(rng, rng.pick([6, 12, 60]), () => POINT_GENERATORS[name](rng, 2));
      if (name === 'extreme doubles') for (const list of Object.values(sample)) list.length = 6;
      const { problem, unavoidableErrors } = mergeDuplicatePoints(readLabeledPoints(sample, sample.labels));
      const { lowerBound, best } = computeErrorBounds(problem, createIndexArray(2));
      const { errors } = fitAffine(sample, sample.labels);
      expect(lowerBound + unavoidableErrors).toBeLessThanOrEqual(errors);
      expect(best.errors + unavoidableErrors).toBeGreaterThanOrEqual(errors);
    }
  });
});
