export type Coordinates = readonly number[];

/** One atom of a finite distribution. `ones` is the probability of label 1 at the atom, and defaults to 0. */
export interface Atom {
  readonly x: Coordinates;
  readonly mass: number;
  readonly ones?: number;
}

/** Bounds on the true value. They are equal where the oracle is exact. */
export interface Bracket {
  lower: number;
  upper: number;
}

/** Atoms at cube centres are often exactly a radius apart. This factor keeps rounding from breaking such a tie. */
export const TOLERANCE_FACTOR = 1 + 1e-9;

export function sumAtomMass(atoms: readonly Atom[], predicate: (atom: Atom, index: number) => boolean): number {
  let mass = 0;
  for (let i = 0; i < atoms.length; i++) if (predicate(atoms[i], i)) mass += atoms[i].mass;
  return mass;
}

export function computeDistance(a: Coordinates, b: Coordinates): number {
  let squared = 0;
  for (let axis = 0; axis < a.length; axis++) squared += (a[axis] - b[axis]) ** 2;
  return Math.sqrt(squared);
}

/** The interval of the segment within `radius` of `centre`, as distances from `from`. */
export function intersectSegmentWithBall(
  from: Coordinates,
  to: Coordinates,
  centre: Coordinates,
  radius: number,
): [number, number] | undefined {
  let length = 0;
  let projection = 0;
  let squared = 0;
  for (let axis = 0; axis < from.length; axis++) {
    length += (to[axis] - from[axis]) ** 2;
    projection += (to[axis] - from[axis]) * (centre[axis] - from[axis]);
    squared += (centre[axis] - from[axis]) ** 2;
  }
  length = Math.sqrt(length);
  projection = length > 0 ? projection / length : 0;
  const halfChord = Math.sqrt(radius ** 2 - (squared - projection ** 2));
  return projection - halfChord <= length && projection + halfChord >= 0
    ? [projection - halfChord, projection + halfChord]
    : undefined;
}

/** The minimum mass in a ball of `radius` whose centre lies on the segment. */
export function computeClearance(atoms: readonly Atom[], from: Coordinates, to: Coordinates, radius: number): number {
  const intervals = [];
  for (const { x, mass } of atoms) {
    const interval = intersectSegmentWithBall(from, to, x, radius * TOLERANCE_FACTOR);
    if (interval) intervals.push({ start: interval[0], end: interval[1], mass });
  }
  // The mass decreases only where an interval ends, so the minimum is at offset 0 or just after such an end.
  const length = computeDistance(from, to);
  let minMass = Infinity;
  for (const offset of [0, ...intervals.map(({ end }) => end)]) {
    if (offset > 0 && offset >= length) continue;
    let ballMass = 0;
    for (const { start, end, mass } of intervals) if (start <= offset && offset < end) ballMass += mass;
    minMass = Math.min(minMass, ballMass);
  }
  return minMass;
}

/** The segments of a polyline. A single point is a segment of length 0. */
export function listSegments(points: readonly Coordinates[]): [Coordinates, Coordinates][] {
  return points.length === 1 ? [[points[0], points[0]]] : points.slice(1).map((to, i) => [points[i], to]);
}
