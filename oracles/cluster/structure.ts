import { isAtom, type Piece } from './shapes.ts';

export type Box = Pick<Piece, 'low' | 'high'>;

/** Exact up to `limit`. A larger distance may be underestimated, but not to `limit`. */
export function computeBoxDistance(a: Box, b: Box, limit = Infinity): number {
  let sum = 0;
  for (let axis = 0; axis < a.low.length && sum <= 2 * limit * limit; axis++) {
    sum += Math.max(0, a.low[axis] - b.high[axis], b.low[axis] - a.high[axis]) ** 2;
  }
  return Math.sqrt(sum);
}

/**
 * The equivalence classes of d_γ, by pairwise comparison, numbered in order of first appearance. Boxes at distance γ,
 * up to rounding, are adjacent.
 */
export function findGammaComponents(boxes: readonly Box[], gamma: number): number[] {
  const limit = gamma * (1 + 5e-13);
  const component = boxes.map(() => -1);
  for (let count = 0, unvisited = [...boxes.keys()]; unvisited.length > 0; count++) {
    const reached = unvisited.splice(0, 1);
    for (const i of reached) {
      component[i] = count;
      const far: number[] = [];
      for (const j of unvisited) (computeBoxDistance(boxes[i], boxes[j], limit) > limit ? far : reached).push(j);
      unvisited = far;
    }
  }
  return component;
}

/**
 * The same classes for pieces grouped by shape. Skips pairs of shapes whose bounding boxes are in different classes.
 */
export function findShapeComponents(shapes: readonly Piece[][], gamma: number): number[] {
  const computeExtremeCorner = (
    pieces: Piece[],
    end: 'low' | 'high',
    pick: (a: number, b: number) => number,
  ): number[] =>
    pieces[0][end].map((first, axis) => pieces.reduce((best, piece) => pick(best, piece[end][axis]), first));
  const boundingBoxes = shapes.map((pieces) => ({
    low: computeExtremeCorner(pieces, 'low', Math.min),
    high: computeExtremeCorner(pieces, 'high', Math.max),
  }));
  const groups = findGammaComponents(boundingBoxes, gamma);
  const componentIterators = shapes.map((_, group) =>
    findGammaComponents(shapes.filter((_, i) => groups[i] === group).flat(), gamma).values(),
  );
  return shapes.flatMap((pieces, i) =>
    pieces.map(() => groups[i] + shapes.length * (componentIterators[groups[i]].next().value as number)),
  );
}

type Part = Pick<Piece, 'label' | 'mass'>;

function sumMassesByLabel(pieces: readonly Part[]): [number, number] {
  const masses: [number, number] = [0, 0];
  for (const { label, mass } of pieces) masses[label] += mass;
  return masses;
}

/** R_B: the probability that two independent draws lie in one component and differ in label. */
export function computeLabelDisagreement(pieces: readonly Piece[], components: readonly number[]): number {
  return [...new Set(components)]
    .map((component) => sumMassesByLabel(pieces.filter((_, i) => components[i] === component)))
    .reduce((sum, [zeros, ones]) => sum + 2 * zeros * ones, 0);
}

/** R_E: the mass of the rarer label. */
export function computeMinorityMass(parts: readonly Part[]): number {
  const [zeros, ones] = sumMassesByLabel(parts);
  return Math.min(zeros, ones) / (zeros + ones);
}

/**
 * R_A over the printed class: the minimum mass outside two or more non-empty regions that are more than γ apart and lie
 * within γ of the support. Returns undefined for one component and n ≥ 2, where no exact value is available.
 */
export function computeMinMassOutside(
  pieces: readonly Piece[],
  components: readonly number[],
  gamma: number,
): number | undefined {
  if (components.some((component) => component > 0)) return 0;
  return pieces[0].low.length === 1 ? computeMinGapMass(pieces, gamma) : undefined;
}

/**
 * In one dimension, two regions exclude a gap of length γ and at least one of its endpoints. The gap's mass is
 * piecewise linear in its position, so the infimum is at a breakpoint, where one of its endpoints meets that of a
 * piece. Returns 1 if no gap fits.
 */
function computeMinGapMass(pieces: readonly Piece[], gamma: number): number {
  const ends = pieces.flatMap(({ low, high }) => [low[0], high[0]]);
  const first = Math.max(0, Math.min(...ends) - gamma);
  const last = Math.min(1, Math.max(...ends) + gamma) - gamma;
  const breakpoints = [...new Set([first, last, ...ends, ...ends.map((end) => end - gamma)])]
    .filter((start) => start >= first && start <= last)
    .sort((a, b) => a - b);
  const computeGapMass = (start: number, atoms: boolean): number =>
    pieces.reduce(
      (sum, piece) =>
        isAtom(piece) === atoms ? sum + piece.mass * computeOverlapFraction(piece, start, start + gamma) : sum,
      0,
    );
  const gapMasses = breakpoints
    .slice(1)
    .map(
      (to, i) =>
        computeGapMass((breakpoints[i] + to) / 2, true) +
        Math.min(computeGapMass(breakpoints[i], false), computeGapMass(to, false)),
    );
  return Math.min(1, ...gapMasses);
}

function computeOverlapFraction(piece: Piece, from: number, to: number): number {
  const [low, high] = [piece.low[0], piece.high[0]];
  if (isAtom(piece)) return low >= from && low <= to ? 1 : 0;
  return Math.max(0, Math.min(high, to) - Math.max(low, from)) / (high - low);
}
