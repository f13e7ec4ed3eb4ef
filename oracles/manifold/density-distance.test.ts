import { expect, it } from 'vitest';
import { createRng } from '../../src/random/rng.ts';
import { DensityDistance } from './density-distance.ts';
import { computeDistance, sumAtomMass } from './geometry.ts';

const isDense = (atoms, x, radius, r) => sumAtomMass(atoms, (atom) => computeDistance(atom.x, x) <= radius) >= r;

function sampleAtoms(rng, count, n) {
  return Array.from({ length: count }, () => ({
    x: Array.from({ length: n }, () => rng.int(0, 40) / 40),
    mass: rng(),
  }));
}

it('is exact on a line, by a scan between the breakpoints', () => {
  const rng = createRng('line');
  const seen = new Set();
  for (let round = 0; round < 200; round++) {
    const atoms = sampleAtoms(rng, 6, 1);
    const [radius, r] = [(rng.int(2, 10) + 0.25) / 40, rng()];
    const [low, high] = [atoms[0].x[0], atoms[1].x[0]].sort((a, b) => a - b);
    const scan = Array.from({ length: Math.round(320 * (high - low)) + 1 }, (_, i) => [low + i / 320]);
    const expected = scan.every((x) => isDense(atoms, x, radius + 1e-12, r)) ? high - low : Infinity;
    const d = new DensityDistance(atoms, radius);
    expect([d.computeLowerBound(0, 1, r), d.computeUpperBound(1, 0, r)]).toEqual([expected, expected]);
    seen.add(expected < Infinity);
  }
  expect(seen.size).toBe(2);
});

/** The shortest path from the first atom to the second on a lattice, whose paths are up to 8.3% too long. */
function computeLatticeDistance(atoms, radius, r) {
  const [start, goal] = atoms.map(({ x }) => Math.round(x[0] * 40 + 20) * 100 + Math.round(x[1] * 40 + 20));
  const isAllowed = (node) => isDense(atoms, [(Math.floor(node / 100) - 20) / 40, ((node % 100) - 20) / 40], radius, r);
  if (!isAllowed(start)) return Infinity;
  const lengths = new Map([[start, 0]]);
  const queue = [start];
  for (const node of queue) {
    for (const step of [1, -1, 100, -100, 99, -99, 101, -101]) {
      const length = lengths.get(node) + (Math.abs(step) % 2 === 1 && Math.abs(step) > 1 ? Math.SQRT2 : 1) / 40;
      if (length > (lengths.get(node + step) ?? Infinity) - 1e-9 || !isAllowed(node + step)) continue;
      lengths.set(node + step, length);
      queue.push(node + step);
    }
  }
  return lengths.get(goal) ?? Infinity;
}

it('brackets the shortest path on a lattice in the plane', () => {
  const rng = createRng('plane');
  const kinds = new Set();
  for (let round = 0; round < 120; round++) {
    const atoms = sampleAtoms(rng, 12, 2);
    const [radius, r] = [rng.real(0.1, 0.2), rng() ** 3];
    const d = new DensityDistance(atoms, radius);
    const [lower, upper] = [d.computeLowerBound(0, 1, r), d.computeUpperBound(0, 1, r)];
    // The lattice can cross a narrow gap or miss a narrow passage, so each comparison adjusts the radius by one cell.
    expect(lower).toBeLessThanOrEqual(computeLatticeDistance(atoms, radius - 1 / 40, r) + 1e-9);
    expect(upper * 1.083).toBeGreaterThanOrEqual(computeLatticeDistance(atoms, radius + 1 / 40, r));
    kinds.add(lower === Infinity ? 'disconnected' : lower === upper ? 'exact' : 'inexact');
  }
  expect(kinds.size).toBe(3);
});

it('measures a large distance between the two legs of a U-shaped curve', () => {
  const createLeg = (y) => Array.from({ length: 10 }, (_, i) => [i / 10, y]);
  const polyline = [...createLeg(0), [0.9, 0.1], [0.9, 0.2], ...createLeg(0.3).reverse()];
  const atoms = polyline.map((x) => ({ x, mass: 1 / 22 }));
  const d = new DensityDistance(atoms, 0.06);
  expect(d.computeLowerBound(0, 21, 0.01)).toBeGreaterThan(1.7);
  expect(d.computeUpperBound(0, 21, 0.01)).toBe(Infinity);
  expect(d.computeUpperBound(0, 21, 0.01, () => d.createRoute(polyline))).toBeCloseTo(2.1);
  expect(d.computeUpperBound(0, 21, 0.05, () => d.createRoute(polyline))).toBe(Infinity);
});
