import type { Fragment } from './fragments.ts';
import { scaleToIntegers } from './integers.ts';
import { computeCartesianProduct, isAtom, type Piece } from './shapes.ts';

/** Returns the index of the one-hot code of `point`, or -1 for the zero vector. */
export type PointEncoder = (point: number[]) => number;

function sumMassWhere<Part extends { mass: number }>(
  parts: readonly Part[],
  predicate: (part: Part, i: number) => boolean,
): number {
  return parts.reduce((sum, part, i) => (predicate(part, i) ? sum + part.mass : sum), 0);
}

/** R_a: the mass outside every region. */
export function computeMassOutside(fragments: readonly Fragment[], encodePoint: PointEncoder): number {
  return sumMassWhere(fragments, ({ point }) => encodePoint(point) < 0);
}

/** R_C: the mass of the points that share their code with a supported point of another component. */
export function computeConfusedMass(fragments: readonly Fragment[], encodePoint: PointEncoder): number {
  const codes = fragments.map(({ point }) => encodePoint(point));
  const componentOfCode = new Map(codes.map((code, i) => [code, fragments[i].component]));
  const mixed = new Set(codes.filter((code, i) => componentOfCode.get(code) !== fragments[i].component));
  return sumMassWhere(fragments, (_, i) => mixed.has(codes[i]));
}

/** R(h^Z ∘ f), and the risk of any other classifier that is constant on cubes. */
export function computeRiskOnCubes(fragments: readonly Fragment[], classify: (point: number[]) => number): number {
  return sumMassWhere(fragments, ({ point, label }) => classify(point) !== label);
}

export interface Halfspace {
  weights: readonly number[];
  bias: number;
  classify(point: number[]): number;
}

/** R(h) of an affine classifier. */
export function computeHalfspaceRisk(pieces: readonly Piece[], halfspace: Halfspace): number {
  return pieces.reduce((risk, piece) => {
    const positiveFraction = isAtom(piece) ? halfspace.classify(piece.low) : computePositiveFraction(piece, halfspace);
    return risk + piece.mass * Math.abs(piece.label - positiveFraction);
  }, 0);
}

/**
 * Over a box, w · x + b is its maximum minus a sum of independent uniforms, whose distribution function is an
 * alternating sum over the corners. That sum suffers catastrophic cancellation, so it is computed in integers.
 */
function computePositiveFraction({ low, high }: Piece, { weights, bias }: Halfspace): number {
  const spans = weights.map((weight, axis) => Math.abs(weight) * (high[axis] - low[axis])).filter((span) => span > 0);
  const maxValue = weights.reduce((sum, weight, axis) => sum + weight * (weight > 0 ? high : low)[axis], bias);
  if (maxValue <= 0) return 0;
  if (maxValue >= spans.reduce((a, b) => a + b, 0)) return 1;
  const [top, ...widths] = scaleToIntegers([maxValue, ...spans]);
  let volume = 0n;
  for (const corner of computeCartesianProduct(widths.map((width) => [0n, width]))) {
    const height = corner.reduce((remainder, width) => remainder - width, top);
    const sign = corner.filter((width) => width > 0n).length % 2 === 0 ? 1n : -1n;
    if (height > 0n) volume += sign * height ** BigInt(widths.length);
  }
  const denominator = widths.reduce((all, width, i) => all * width * BigInt(i + 1), 1n);
  return Number((volume << 64n) / denominator) / 2 ** 64;
}
