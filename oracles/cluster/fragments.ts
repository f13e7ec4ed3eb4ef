import { computeCartesianProduct, isAtom, type Label, type Piece } from './shapes.ts';

/** The intersection of a piece with one cube. A function that is constant on cubes can be evaluated at `point`. */
export interface Fragment {
  point: number[];
  mass: number;
  label: Label;
  component: number;
}

export function splitIntoFragments(pieces: readonly Piece[], components: readonly number[], side: number): Fragment[] {
  return pieces.flatMap((piece, i) => {
    const unsplit = { point: piece.low, mass: piece.mass, label: piece.label, component: components[i] };
    if (isAtom(piece)) return unsplit;
    return computeCartesianProduct(piece.low.map((low, axis) => splitInterval(low, piece.high[axis], side))).map(
      (sides) => ({
        ...unsplit,
        point: sides.map(({ midpoint }) => midpoint),
        mass: sides.reduce((mass, { fraction }) => mass * fraction, piece.mass),
      }),
    );
  });
}

/**
 * Splits [low, high] at the multiples of `side`. Subintervals of length at most 1e-14 are rounding error, and are
 * dropped.
 */
function splitInterval(low: number, high: number, side: number): { midpoint: number; fraction: number }[] {
  const subintervals = [];
  for (let step = Math.floor(low / side); step * side < high; step++) {
    const [from, to] = [Math.max(low, step * side), Math.min(high, (step + 1) * side)];
    if (to - from > 1e-14) subintervals.push({ midpoint: (from + to) / 2, fraction: (to - from) / (high - low) });
  }
  return subintervals;
}

/** R_A over the repaired class, two or more disjoint unions of cubes that meet the support. It is 1 if there are none. */
export function computeMinMassOutsideCubes(fragments: readonly Fragment[], side: number): number {
  return new Set(fragments.map(({ point }) => getCubeKey(point, side))).size >= 2 ? 0 : 1;
}

export function getCubeKey(point: readonly number[], side: number): string {
  const last = Math.ceil(1 / side - 1e-9) - 1;
  return point.map((value) => Math.min(last, Math.floor(value / side))).join();
}
