import * as fc from 'fast-check';
import type { Atom } from '../../../oracles/manifold/geometry.ts';
import { GroundTruth } from '../../../oracles/manifold/ground-truth.ts';
import { gen } from '../../../src/index.ts';
import { type AtomSpec, createRiverShapes, createWalkShapes } from './shapes.ts';

/** Lemmas 14 and 16 use only some of these fields. */
export interface World {
  n: number;
  s: number;
  gamma: number;
  j: number;
  delta: number;
  eps_B: number;
  m_u: number;
  m_l: number;
  atoms: Atom[];
}

export const limits =
  'Up to 7 atoms in 1 to 3 dimensions, or a river of up to about 80 atoms in 1 or 2. ' +
  's is at least 0.02, γ at least s/1000, δ at least 0.001, j at most 30, and each sample has at most 10⁹ points.';

/**
 * The domain of the parameters. Each statement of the manifold example includes the premises for those that it uses.
 */
export const unlabeledPremises = ['n >= 1', 's > 0', 's <= 1', 'gamma > 0', 'delta > 0', 'delta <= 1', 'm_u >= 1'];
export const labeledPremises = [...unlabeledPremises, 'j >= 1', 'm_l >= 1', 'eps_B >= 0', 'eps_B <= 1'];

export function isManifoldWorld({ n, s, gamma, j, delta, eps_B, m_u, m_l, atoms }: World): boolean {
  const isInUnitInterval = (value: number): boolean => value >= 0 && value <= 1;
  const isValidAtom = ({ x, mass, ones = 0 }: Atom): boolean =>
    x.length === n && mass > 0 && [...x, ones].every(isInUnitInterval);
  return (
    [n, j, m_u, m_l].every((count) => Number.isInteger(count) && count >= 1) &&
    [s, gamma, delta].every((value) => value > 0) &&
    [s, delta, eps_B].every(isInUnitInterval) &&
    atoms.every(isValidAtom) &&
    Math.abs(atoms.reduce((sum, { mass }) => sum + mass, 0) - 1) < 1e-9
  );
}

const delta = gen.logReal(1e-3, 1);

/** ε_B is either a number, or the minimum value that bounds R_B for every r. */
const minEpsB = fc.constant('minimum' as const);

const generalWorlds = fc.record({
  shape: fc.oneof(
    createWalkShapes(1, 7),
    createWalkShapes(2, 7),
    createWalkShapes(3, 7),
    createRiverShapes(1),
    createRiverShapes(2),
  ),
  lengthFactor: fc.oneof(
    { weight: 4, arbitrary: gen.real(0.5, 2) },
    { weight: 4, arbitrary: gen.logReal(0.1, 30) },
    { weight: 1, arbitrary: gen.logReal(1e-3, 0.1) },
  ),
  j: gen.logInt(1, 30),
  delta,
  m_u: gen.logInt(1, 1e9),
  m_l: gen.logInt(1, 1e9),
  agreement: fc.oneof(fc.constant(0), minEpsB, gen.logReal(1e-6, 1)),
});

/** Few atoms and small samples. Independent draws would seldom make all of them small at once. */
const smallWorlds = fc.record({
  shape: fc.oneof(createWalkShapes(1, 3), createWalkShapes(2, 3)),
  lengthFactor: gen.logReal(0.3, 3),
  j: gen.logInt(1, 30),
  delta,
  m_u: gen.logInt(1, 100),
  m_l: gen.logInt(1, 4),
  agreement: fc.oneof(fc.constant(0), minEpsB),
});

/** Typical parameter values, for which the bound is small. */
const ordinary = {
  lengthFactor: gen.real(1, 2),
  j: gen.int(1, 4),
  delta,
  m_u: gen.logInt(1e3, 1e9),
  m_l: gen.logInt(10, 1e6),
};
const ordinaryRiver = fc.record({
  ...ordinary,
  shape: fc.oneof(createRiverShapes(1), createRiverShapes(2)),
  agreement: minEpsB,
});
const ordinaryWalk = fc.record({
  ...ordinary,
  shape: fc.oneof(createWalkShapes(1, 7), createWalkShapes(2, 7)),
  agreement: gen.real(0, 0.1),
});

export const worlds: fc.Arbitrary<World> = fc
  .oneof(smallWorlds, ordinaryWalk, ordinaryRiver, generalWorlds)
  .map(({ shape: { s, atomSpecs, sides }, lengthFactor, j, delta, m_u, m_l, agreement }) => {
    const atoms = createAtoms(atomSpecs, m_u);
    const gamma = Number((s * Math.max(1, sides) * lengthFactor).toPrecision(13));
    const eps_B = agreement === 'minimum' ? computeMinEpsB(atoms, s, j) : agreement;
    return { n: atoms[0].x.length, s, gamma, j, delta, eps_B, m_u, m_l, atoms };
  });

/**
 * Rare atoms get their `expected` counts, scaled down if their total mass would exceed 1/2. Atoms at the same point are
 * merged.
 */
export function createAtoms(atomSpecs: readonly AtomSpec[], m_u: number): Atom[] {
  const expected = atomSpecs.reduce((sum, spec) => sum + ('expected' in spec ? spec.expected : 0), 0);
  const totalWeight = atomSpecs.reduce((sum, spec) => sum + ('weight' in spec ? spec.weight : 0), 0);
  const massPerPoint = 1 / Math.max(m_u, 2 * expected);
  const atoms = new Map<string, Required<Atom>>();
  for (const spec of atomSpecs) {
    const { x, ones } = spec;
    const added =
      'weight' in spec ? (spec.weight / totalWeight) * (1 - expected * massPerPoint) : spec.expected * massPerPoint;
    const existing = atoms.get(x.join()) ?? { mass: 0, ones };
    const mass = existing.mass + added;
    atoms.set(x.join(), { x, mass, ones: existing.ones + (ones - existing.ones) * (added / mass) });
  }
  return [...atoms.values()];
}

function computeMinEpsB(atoms: readonly Atom[], s: number, j: number): number {
  return Math.min(1, new GroundTruth(atoms, s, j).R_B(Number.MIN_VALUE, 'upper'));
}
