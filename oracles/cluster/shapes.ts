import type { Rng } from '../../src/random/rng.ts';

export type Label = 0 | 1;

/**
 * A part of a distribution, with one label. Masses are relative. A `box` is uniform, with some width on every axis.
 * The others spread their mass evenly over atoms: on the `corners` of a box, or along a `chain` of straight lines.
 */
export type Shape = { mass: number; label: Label } & (
  | { atom: number[] }
  | { box: [number[], number[]] }
  | { corners: [number[], number[]] }
  | { chain: number[][]; atoms: number }
  | { ring: number[]; radius: number; atoms: number }
);

/** A uniform box, or an atom if `low` and `high` are the same array. */
export interface Piece {
  low: number[];
  high: number[];
  mass: number;
  label: Label;
}

export function isAtom({ low, high }: Piece): boolean {
  return low === high;
}

/** The support of a distribution. The masses are positive and sum to 1. */
export function createPieces(shapes: readonly Shape[]): Piece[] {
  return createPiecesByShape(shapes).flat();
}

export function createPiecesByShape(shapes: readonly Shape[]): Piece[][] {
  const total = shapes.reduce((sum, { mass }) => sum + mass, 0);
  return shapes
    .filter(({ mass }) => mass > 0)
    .map((shape) => {
      const { label } = shape;
      const mass = shape.mass / total;
      if ('box' in shape) return [{ low: shape.box[0], high: shape.box[1], mass, label }];
      const atoms = listAtoms(shape);
      return atoms.map((point) => ({ low: point, high: point, mass: mass / atoms.length, label }));
    });
}

function listAtoms(shape: Exclude<Shape, { box: unknown }>): number[][] {
  if ('atom' in shape) return [shape.atom];
  if ('corners' in shape)
    return computeCartesianProduct(shape.corners[0].map((low, axis) => [...new Set([low, shape.corners[1][axis]])]));
  if ('chain' in shape) return interpolatePolyline(shape.chain, shape.atoms);
  const [x, y, ...rest] = shape.ring;
  return Array.from({ length: shape.atoms }, (_, i) => {
    const angle = (2 * Math.PI * i) / shape.atoms;
    return [x + shape.radius * Math.cos(angle), y + shape.radius * Math.sin(angle), ...rest];
  });
}

/** Equally spaced points along a polyline, including both endpoints. A closed polyline includes its endpoint once. */
function interpolatePolyline(vertices: number[][], atoms: number): number[][] {
  const lengths = vertices.slice(1).map((to, i) => Math.hypot(...to.map((value, axis) => value - vertices[i][axis])));
  const isClosed = vertices[0].every((value, axis) => value === vertices[vertices.length - 1][axis]);
  const step = lengths.reduce((a, b) => a + b) / Math.max(1, isClosed ? atoms : atoms - 1);
  return Array.from({ length: atoms }, (_, i) => {
    let [segment, remaining] = [0, i * step];
    while (segment < lengths.length - 1 && remaining > lengths[segment]) remaining -= lengths[segment++];
    const fraction = remaining < lengths[segment] ? remaining / lengths[segment] : 1;
    return vertices[segment].map((from, axis) => from + fraction * (vertices[segment + 1][axis] - from));
  });
}

/** All tuples with one item from each list. */
export function computeCartesianProduct<T>(lists: T[][]): T[][] {
  return lists.reduce<T[][]>((tuples, list) => tuples.flatMap((tuple) => list.map((item) => [...tuple, item])), [[]]);
}

export interface WeightedSample {
  points: number[][];
  weights: number[];
  labels: Label[];
}

/**
 * Draws m independent points. Repeats of an atom become one weighted point, so the cost grows with m only for boxes.
 */
export function drawSample(pieces: readonly Piece[], m: number, rng: Rng): WeightedSample {
  const sample: WeightedSample = { points: [], weights: [], labels: [] };
  const counts = rng.multinomial(
    m,
    pieces.map(({ mass }) => mass),
  );
  for (const [i, piece] of pieces.entries()) {
    const weight = isAtom(piece) ? counts[i] : 1;
    for (let remaining = counts[i]; remaining > 0; remaining -= weight) {
      sample.points.push(isAtom(piece) ? piece.low : piece.low.map((low, axis) => rng.real(low, piece.high[axis])));
      sample.weights.push(weight);
      sample.labels.push(piece.label);
    }
  }
  return sample;
}
