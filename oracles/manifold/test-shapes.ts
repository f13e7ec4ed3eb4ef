import { createRng } from '../../src/random/rng.ts';
import type { Coordinates } from './geometry.ts';
import type { Position } from './literal-search.ts';

/** A power of two, so that centres are exact. */
export const SIDE = 1 / 1024;

export function computeCubeCentres(cubes: readonly Position[], side = SIDE): Coordinates[] {
  return cubes.map((position) => position.map((steps) => (steps + 0.5) * side));
}

/** Every cube of a grid with these sizes. */
export function createGrid(sizes: readonly number[]): Position[] {
  if (sizes.length === 0) return [[]];
  return createGrid(sizes.slice(1)).flatMap((rest) => Array.from({ length: sizes[0] }, (_, steps) => [steps, ...rest]));
}

/** The cubes, in a grid of width `gridSize`, that `curve` intersects when jittered by up to `thickness` cubes. */
function rasterizeCurve(curve: (t: number) => number[], gridSize: number, thickness: number): Position[] {
  const rng = createRng('band');
  const cubes = new Map<string, Position>();
  for (let i = 0; i < 60_000; i++) {
    const cube = curve(i / 60_000).map((x) => Math.floor(x * gridSize + thickness * rng()));
    cubes.set(cube.join(), cube);
  }
  return [...cubes.values()];
}

const evaluateSpiral = (t: number): number[] => {
  const radius = Math.sqrt(0.02 + 0.98 * t);
  return [0.5 + 0.45 * radius * Math.cos(25 * radius), 0.5 + 0.45 * radius * Math.sin(25 * radius)];
};
const evaluateSineWave = (t: number): number[] => [t, 0.5 + 0.4 * Math.sin(12 * t)];
const evaluateCircle = (t: number): number[] => [
  0.5 + 0.4 * Math.cos(2 * Math.PI * t),
  0.5 + 0.4 * Math.sin(2 * Math.PI * t),
];

/** Cube sets that have a Hamiltonian path and are too large for the printed search. For tests and benchmarks. */
export const SHAPES: Readonly<Record<string, () => Position[]>> = {
  'a thin spiral': () => rasterizeCurve(evaluateSpiral, 500, 0),
  'a spiral three cubes thick': () => rasterizeCurve(evaluateSpiral, 200, 3),
  'a river ten cubes thick': () => rasterizeCurve(evaluateSineWave, 100, 10),
  'a ring eight cubes thick': () => rasterizeCurve(evaluateCircle, 100, 8),
  'a thick helix in three dimensions': () => rasterizeCurve((t) => [...evaluateCircle(2.5 * t), t], 50, 2),
  'a full 100 by 100 grid': () => createGrid([100, 100]),
  'a full 10 by 10 by 10 grid': () => createGrid([10, 10, 10]),
  'a grid with a tenth of its cubes missing': () => {
    const rng = createRng('holes');
    return createGrid([50, 50]).filter(() => rng() > 0.1);
  },
};
