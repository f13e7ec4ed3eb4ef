import { describe, expect, it } from 'vitest';
import {
  computePathLength,
  computeShortestPathLength,
  searchPathAsPrinted,
} from '../../../oracles/manifold/literal-search.ts';
import { computeCubeCentres, createGrid, SHAPES, SIDE } from '../../../oracles/manifold/test-shapes.ts';
import { createRng } from '../../random/rng.ts';
import { findCurve } from './index.ts';

/** Runs `findCurve` on `cubes`, validates any returned curve, and returns the outcome or the obstacle. */
function getOutcome(cubes, maxSides, workLimit = undefined) {
  const test = findCurve(computeCubeCentres(cubes), { s: SIDE, gamma: maxSides * SIDE, workLimit });
  if (test.outcome !== 'passed') return test.obstacle ?? test.outcome;
  const path = test.curve.centres.map((centre) => centre.map((x) => x / SIDE - 0.5));
  expect(path.map(String).sort().join(' ')).toBe([...new Set(cubes.map(String))].sort().join(' '));
  expect(computePathLength(path)).toBeCloseTo(test.curve.length / SIDE, 6);
  expect(computePathLength(path)).toBeLessThanOrEqual(maxSides + 1e-6);
  return 'passed';
}

describe('against the printed search', () => {
  it('agrees on every subset of a 3 by 3 grid, at tight and loose lengths', () => {
    for (let subset = 1; subset < 512; subset++) {
      const cubes = createGrid([3, 3]).filter((_, i) => subset & (1 << i));
      for (const slack of [0.01, Math.SQRT2 - 1, 0.9, 10]) {
        const maxSides = cubes.length - 1 + slack;
        expect(getOutcome(cubes, maxSides) === 'passed').toBe(searchPathAsPrinted(cubes, maxSides) !== undefined);
      }
    }
  });

  it('passes at exactly the shortest length and fails just below it, in up to four dimensions', () => {
    const rng = createRng('shortest');
    const seen = new Set();
    for (let iteration = 0; iteration < 150; iteration++) {
      const grid = createGrid(
        rng.pick([
          [4, 4],
          [4, 5],
          [3, 7],
          [3, 3, 3],
          [2, 2, 2, 3],
        ]),
      );
      const cubes = rng.shuffle(grid).slice(0, rng.int(8, 15));
      const shortest = computeShortestPathLength(cubes);
      const below = getOutcome(cubes, Math.min(shortest - 1e-6, 1000));
      seen.add(below);
      expect(['too-long', 'branching', 'disconnected']).toContain(below);
      if (shortest < Infinity) expect(getOutcome(cubes, shortest)).toBe('passed');
    }
    expect(seen.size).toBe(3);
  });
});

describe('large shapes', () => {
  it.each(Object.keys(SHAPES))('finds a curve through %s', (name) => {
    expect(getOutcome(SHAPES[name](), Infinity)).toBe('passed');
  });

  it('fits a full 10 by 10 grid into 99 sides and no fewer', () => {
    const points = createGrid([10, 10]).map((cube) => cube.map((steps) => (steps + 0.5) / 10));
    expect(findCurve(points, { s: 0.1, gamma: 9.9 }).outcome).toBe('passed');
    expect(findCurve(points, { s: 0.1, gamma: 9.899 }).obstacle).toBe('too-long');
  });

  it('finds that a chessboard without two opposite corners needs one diagonal step', () => {
    const cubes = createGrid([30, 30]).filter(([x, y]) => x + y > 0 && x + y < 58);
    expect(getOutcome(cubes, 897.4)).toBe('too-long');
    expect(getOutcome(cubes, 896 + Math.SQRT2)).toBe('passed');
  });

  it('passes a thick band with two spurs, and fails it with three', () => {
    const createSpur = (x) => [
      [x, 8],
      [x, 9],
    ];
    const band = [...createGrid([400, 8]), ...createSpur(100), ...createSpur(200)];
    expect(getOutcome(band, Infinity)).toBe('passed');
    expect(getOutcome([...band, ...createSpur(300)], Infinity)).toBe('branching');
  });

  it('detects branching in a graph with no cut vertex', () => {
    // Four long chains connect the same two cubes, and a path can cover at most three of them.
    const createChain = (y, z) => Array.from({ length: 500 }, (_, x) => [x + 1, y, z]);
    const chains = [createChain(0, 0), createChain(0, 2), createChain(2, 0), createChain(2, 2)];
    const hubs = [
      [0, 1, 1],
      [501, 1, 1],
    ];
    expect(getOutcome([...hubs, ...chains.slice(1).flat()], Infinity)).toBe('passed');
    expect(getOutcome([...hubs, ...chains.flat()], Infinity)).toBe('branching');
  });

  it('handles 40 dimensions without listing the directions', () => {
    const diagonal = Array.from({ length: 500 }, (_, i) => new Array(40).fill(i));
    expect(getOutcome(diagonal, 499 * Math.sqrt(40))).toBe('passed');
    expect(getOutcome(diagonal, 498.9 * Math.sqrt(40))).toBe('too-long');
  });
});

it('returns undecided or passed, never failed, at every workLimit', () => {
  const cubes = createGrid([9, 9]).filter(([x, y]) => (x * 5 + y * 3) % 7 > 0);
  const outcomes = new Set();
  for (let limit = 1; limit < 1e7; limit *= 1.5) outcomes.add(getOutcome(cubes, cubes.length + 1, limit));
  expect(outcomes).toEqual(new Set(['undecided', 'passed']));
});

it('returns undecided if the cube count alone exceeds workLimit', () => {
  const coordinates = Float64Array.from({ length: 600_000 }, (_, i) => (i + 0.5) / 600_000);
  const test = findCurve({ dimension: 1, coordinates }, { s: 1 / 600_000, gamma: 1 });
  expect(test).toMatchObject({ outcome: 'undecided', cubes: 600_000, reason: expect.stringContaining('work limit') });
});

it('returns the same curve for any order and weights of the sample', () => {
  const points = computeCubeCentres(createGrid([9, 7]).filter(([x, y]) => (x + 2 * y) % 9 > 0));
  const shuffled = { points: createRng(1).shuffle(points), weights: points.map((_, i) => i + 2) };
  const [plain, weighted] = [points, shuffled].map((sample) => findCurve(sample, { s: SIDE, gamma: 1 }).curve);
  expect(weighted.centres).toEqual(plain.centres);
  expect([plain.leastWeight, weighted.leastWeight]).toEqual([1, 2]);
});

it('maps a point to the arc length of its cube, and all other points to offCurve', () => {
  const { curve } = findCurve(
    [
      [0.01, 0.02],
      [0.15, 0.09],
      [0.29, 0.11],
    ],
    { s: 0.1, gamma: 1 },
  );
  const features = [
    [0.09, 0.09],
    [0.1, 0],
    [0.25, 0.19],
  ].map(curve.feature);
  const forward = [0, 0.1, 0.1 + 0.1 * Math.SQRT2];
  const expected = features[0] === 0 ? forward : forward.map((length) => forward[2] - length);
  expect(features).toEqual(expected.map((length) => expect.closeTo(length, 12)));
  expect(
    [
      [0.5, 0.5],
      [-1, 0],
    ].map(curve.feature),
  ).toEqual([curve.offCurve, curve.offCurve]);
  expect(curve.offCurve).toBeLessThan(-1e6);
  expect(() => curve.feature([0.5])).toThrow('a list of 2 finite numbers');
});

it.each([
  [[[0.5]], undefined, 'the options must be { s, gamma }'],
  [[[0.5]], { s: 0.1 }, 'gamma must be a positive number; got undefined'],
  [[[0.5]], { s: 0.1, gamma: NaN }, 'gamma must be a positive number; got NaN'],
  [[[0.5]], { s: 0, gamma: 1 }, 'the side s'],
  [[[0.5]], { s: 0.1, gamma: 1, workLimit: -1 }, 'workLimit must be a positive number; got -1'],
  [[[1.5]], { s: 0.1, gamma: 1 }, 'got 1.5'],
  [[], { s: 0.1, gamma: 1 }, 'no points'],
])('rejects %j with %j', (sample, options, message) => {
  expect(() => findCurve(sample, options)).toThrow(message);
});
