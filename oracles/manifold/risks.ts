import {
  type Atom,
  type Coordinates,
  intersectSegmentWithBall,
  listSegments,
  sumAtomMass,
  TOLERANCE_FACTOR,
} from './geometry.ts';

/** Whether the atoms at indices a and b are near each other. */
export type ProximityPredicate = (a: number, b: number) => boolean;

/** The printed R_a: the mass farther than s√n/2 from the polyline. */
export function computeMassOffTube(atoms: readonly Atom[], centres: readonly Coordinates[], s: number): number {
  const radius = ((s * Math.sqrt(centres[0].length)) / 2) * TOLERANCE_FACTOR;
  const segments = listSegments(centres);
  return sumAtomMass(atoms, ({ x }) => !segments.some(([from, to]) => intersectSegmentWithBall(from, to, x, radius)));
}

/** R_B: the mass of labeled points that are near a supported point of the other label. Non-decreasing in `isNear`. */
export function computeLabelRisk(atoms: readonly Atom[], isNear: ProximityPredicate): number {
  let risk = 0;
  for (let a = 0; a < atoms.length; a++) {
    const { mass, ones = 0 } = atoms[a];
    if (ones < 1 && atoms.some((other, b) => (other.ones ?? 0) > 0 && isNear(a, b))) risk += mass * (1 - ones);
    if (ones > 0 && atoms.some((other, b) => (other.ones ?? 0) < 1 && isNear(a, b))) risk += mass * ones;
  }
  return risk;
}

/**
 * R_C: the mass of atoms whose feature is within `maxFeatureDistance` of that of an atom that is not near.
 * Non-increasing in `isNear`.
 */
export function computeFeatureRisk(
  atoms: readonly Atom[],
  features: readonly number[],
  maxFeatureDistance: number,
  isNear: ProximityPredicate,
): number {
  return sumAtomMass(atoms, (_, a) => {
    for (let b = 0; b < atoms.length; b++) {
      if (Math.abs(features[a] - features[b]) <= maxFeatureDistance * TOLERANCE_FACTOR && !isNear(a, b)) return true;
    }
    return false;
  });
}

/** The 0/1 risk of any classifier, so both R(h) and R(h^Z ∘ f). */
export function computeClassifierRisk(atoms: readonly Atom[], classify: (x: Coordinates) => number): number {
  return atoms.reduce((risk, { x, mass, ones = 0 }) => risk + mass * (classify(x) === 1 ? 1 - ones : ones), 0);
}
