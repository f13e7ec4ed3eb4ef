import { type Atom, type Bracket, computeDistance, sumAtomMass, TOLERANCE_FACTOR } from './geometry.ts';
import { findOccupiedCubes } from './ground-truth.ts';
import { computeStepLength } from './literal-search.ts';

/**
 * The printed R_A: the minimum mass outside the tube of any connected curve of length at most gamma that stays strictly
 * within s√n/2 of the support. Such a curve covers only atoms that are connected by steps below s√n and are pairwise at
 * most gamma + s√n apart. For n = 1 this is also sufficient, so the bracket is exact, as it is when all atoms are more
 * than s√n apart. A distance that ties with a limit counts as within it for `lower`, and as beyond it for `upper`.
 */
export function computeMinCurveRisk(atoms: readonly Atom[], s: number, gamma: number): Bracket {
  const n = atoms[0].x.length;
  const width = s * Math.sqrt(n);
  const computeMinUncoveredMass = (toleranceFactor: number, span: number): number => {
    const components = findConnectedComponents(atoms, width * toleranceFactor);
    const uncoveredMasses = atoms.map((from, a) =>
      sumAtomMass(atoms, ({ x }, b) => {
        const isBeforeStart = n === 1 && x[0] < from.x[0];
        return isBeforeStart || components[a] !== components[b] || computeDistance(from.x, x) > span * toleranceFactor;
      }),
    );
    return Math.min(...uncoveredMasses);
  };
  return {
    lower: computeMinUncoveredMass(TOLERANCE_FACTOR, gamma + width),
    upper: computeMinUncoveredMass(1 / TOLERANCE_FACTOR, n === 1 ? gamma + width : width / 2),
  };
}

/** For each atom, the lowest index in its component, where atoms at most `step` apart are adjacent. */
function findConnectedComponents(atoms: readonly Atom[], step: number): number[] {
  const components = atoms.map(() => -1);
  for (const first of atoms.keys()) {
    const members = components[first] < 0 ? [first] : [];
    for (const a of members) {
      for (const b of atoms.keys()) {
        if (components[b] >= 0 || computeDistance(atoms[a].x, atoms[b].x) > step) continue;
        components[b] = first;
        members.push(b);
      }
    }
  }
  return components;
}

/** Sufficient to enumerate every path through seven mutually adjacent cubes. */
const MAX_PATHS = 14_000;

/**
 * The repaired R_A: the minimum mass outside any path of length at most gamma through cubes that meet the support.
 * Enumerates the paths. Above MAX_PATHS, `lower` assumes that a path covers the highest-mass cubes, whatever their
 * positions.
 */
export function computeMinCubePathRisk(atoms: readonly Atom[], s: number, gamma: number): Bracket {
  const cubes = findOccupiedCubes(atoms, s);
  const masses = [...cubes.weights];
  const positions = masses.map((_, cube) => cubes.getPosition(cube));
  const steps = positions.map((a) =>
    positions.map((b, cube) => ({ cube, sides: computeStepLength(a, b) })).filter(({ sides }) => sides < Infinity),
  );
  const maxSides = (gamma / s) * TOLERANCE_FACTOR;
  const lowerBound = masses
    .toSorted((a, b) => b - a)
    .slice(1 + Math.floor(maxSides))
    .reduce((sum, mass) => sum + mass, 0);
  const visited = masses.map(() => false);
  let pathCount = 0;
  let upper = Infinity;
  const extendPath = (last: number, sides: number): void => {
    if (sides > maxSides || upper <= lowerBound || ++pathCount > MAX_PATHS) return;
    visited[last] = true;
    let uncoveredMass = 0;
    for (let cube = 0; cube < masses.length; cube++) if (!visited[cube]) uncoveredMass += masses[cube];
    upper = Math.min(upper, uncoveredMass);
    for (const step of steps[last]) if (!visited[step.cube]) extendPath(step.cube, sides + step.sides);
    visited[last] = false;
  };
  for (const start of masses.keys()) extendPath(start, 0);
  return { lower: pathCount > MAX_PATHS ? lowerBound : upper, upper };
}
