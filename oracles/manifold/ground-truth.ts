import { OccupiedCubes } from '../../src/learners/grid.ts';
import { readUnitPoints } from '../../src/learners/points.ts';
import { DensityDistance, type Route } from './density-distance.ts';
import { type Atom, type Coordinates, sumAtomMass, TOLERANCE_FACTOR } from './geometry.ts';
import { computeFeatureRisk, computeLabelRisk, computeMassOffTube } from './risks.ts';

/** Which end of a bracket to take. A premise `R <= eps` needs the upper, and a conclusion the lower. */
export type BracketEnd = 'lower' | 'upper';

/** The true risks of a curve and its feature map. */
export interface CurveTruth {
  massOffTube: number;
  massOffCubes: number;
  R_C(r: number, bracketEnd: BracketEnd): number;
}

/**
 * The paper's population quantities for a distribution of atoms. Caches the distances that are common to all samples.
 */
export class GroundTruth {
  /** The cubes that meet the support, with their masses as weights. */
  readonly cubes: OccupiedCubes;
  private readonly atoms: readonly Atom[];
  private readonly d: DensityDistance;
  private readonly j: number;
  /** Points are close when d is at most (j + 1)√n·s. */
  private readonly maxDistance: number;

  constructor(atoms: readonly Atom[], s: number, j: number) {
    const diameter = Math.sqrt(atoms[0].x.length) * s;
    this.cubes = findOccupiedCubes(atoms, s);
    this.atoms = atoms;
    this.d = new DensityDistance(atoms, diameter);
    this.j = j;
    this.maxDistance = (j + 1) * diameter * TOLERANCE_FACTOR;
  }

  R_B(r: number, bracketEnd: BracketEnd): number {
    const { d, maxDistance } = this;
    return computeLabelRisk(
      this.atoms,
      (a, b) =>
        (bracketEnd === 'upper' ? d.computeLowerBound(a, b, r, maxDistance) : d.computeUpperBound(a, b, r)) <=
        maxDistance,
    );
  }

  evaluateCurve({
    centres,
    feature,
  }: {
    centres: readonly Coordinates[];
    feature(x: Coordinates): number;
  }): CurveTruth {
    const { atoms, cubes, d, maxDistance } = this;
    const curveCubes = centres.map((centre) =>
      cubes.findCubeAtPosition(Int32Array.from(centre, (x) => x / cubes.side)),
    );
    const curveIndices = atoms.map((_, atom) => curveCubes.indexOf(cubes.cubeOfPoint[atom]));
    const features = atoms.map(({ x }) => feature(x));
    const routes = new Map<number, Route>();
    const findRouteAlongCurve = (a: number, b: number): Route | undefined => {
      if (curveIndices[a] < 0 || curveIndices[b] < 0) return undefined;
      if (curveIndices[a] > curveIndices[b]) return findRouteAlongCurve(b, a);
      const key = a * atoms.length + b;
      return routes.getOrInsertComputed(key, () =>
        d.createRoute([atoms[a].x, ...centres.slice(curveIndices[a], curveIndices[b] + 1), atoms[b].x]),
      );
    };
    return {
      massOffTube: computeMassOffTube(atoms, centres, cubes.side),
      massOffCubes: sumAtomMass(atoms, (_, atom) => curveIndices[atom] < 0),
      R_C: (r, bracketEnd) =>
        computeFeatureRisk(
          atoms,
          features,
          this.j * cubes.side,
          (a, b) =>
            (bracketEnd === 'upper'
              ? d.computeUpperBound(a, b, r, findRouteAlongCurve)
              : d.computeLowerBound(a, b, r, maxDistance)) <= maxDistance,
        ),
    };
  }
}

export function findOccupiedCubes(atoms: readonly Atom[], s: number): OccupiedCubes {
  return new OccupiedCubes(
    readUnitPoints({ points: atoms.map(({ x }) => x), weights: atoms.map(({ mass }) => mass) }),
    s,
  );
}
