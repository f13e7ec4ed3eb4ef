import type { Atom, Coordinates } from '../../../oracles/manifold/geometry.ts';
import type { Layer, Picture, Rng } from '../../../src/index.ts';
import { createAxes } from '../figures/axes.ts';
import { Pipeline } from './pipeline.ts';
import type { World } from './worlds.ts';

/** Limits resampling. Most worlds that are drawn pass the test in far fewer samples. */
const MAX_DRAWS = 200;

/** Returns the first two coordinates, with y = 0.5 for n = 1. */
export const projectToPlane = ([x, y = 0.5]: Coordinates): { x: number; y: number } => ({ x, y });

/** For n = 1 a cube is drawn at full height. A curve through one cube has no length, and is not drawn. */
export function drawCurveLayers(centres: readonly Coordinates[], s: number): Layer[] {
  const boxes = centres.map(([x, y]) => ({
    x1: x - s / 2,
    x2: x + s / 2,
    ...(y === undefined ? { y1: 0, y2: 1 } : { y1: y - s / 2, y2: y + s / 2 }),
    series: centres.length > 1 ? 'cubes of the curve' : 'the one cube of the curve',
  }));
  const line = centres.map((centre) => ({ ...projectToPlane(centre), series: 'curve' }));
  return [
    { mark: 'boxes', data: boxes },
    { mark: 'line', data: centres.length > 1 ? line : [] },
  ];
}

function formatLabel({ ones = 0 }: Pick<Atom, 'ones'>): string {
  return ones === 0 || ones === 1 ? `label ${ones}` : 'either label';
}

/**
 * Draws the first sample that passes the test. With `preferLongest` it draws the longest curve of `MAX_DRAWS` samples,
 * which shows a light cube that joins the path.
 */
export function drawWorld(world: World, rng: Rng, preferLongest = false): Picture {
  const { n, s } = world;
  const pipeline = new Pipeline(world);
  let centres: readonly Coordinates[] = [];
  for (let draws = 0; draws < MAX_DRAWS && (preferLongest || centres.length === 0); draws++) {
    const drawn = pipeline.drawCurve(rng)?.curve.centres ?? [];
    if (drawn.length > centres.length) centres = drawn;
  }
  const atoms = world.atoms.map((atom) => ({
    ...projectToPlane(atom.x),
    weight: atom.mass,
    series: formatLabel(atom),
  }));
  const curveName = preferLongest ? `the longest curve of ${MAX_DRAWS} samples` : 'the curve of one sample';
  return {
    title: `The atoms, and ${curveName}${n > 2 ? ', in the first two coordinates' : ''}`,
    ...createAxes(n),
    layers: [
      ...(n > 1 ? [{ mark: 'grid', side: s } as const] : []),
      ...drawCurveLayers(centres, s),
      { mark: 'points', data: atoms },
    ],
  };
}
