import {
  type Atom,
  type Coordinates,
  computeClearance,
  computeDistance,
  listSegments,
  TOLERANCE_FACTOR,
} from './geometry.ts';

/** A path between two atoms. It is feasible for every r ≤ `clearance`, the minimum ball mass along it. */
export interface Route {
  length: number;
  clearance: number;
}

/**
 * The paper's d between atoms: the length of the shortest path along which every ball of `radius` has mass at least r.
 * An atom whose own ball has less mass is at infinite distance even from itself. In one dimension the lower and upper
 * bounds agree. Otherwise they agree if the straight path is feasible, an endpoint is infeasible, or no chain of balls
 * connects the endpoints.
 */
export class DensityDistance {
  private readonly atoms: readonly Atom[];
  private readonly radius: number;
  private readonly distances: number[][];
  private readonly straightClearances: (number | undefined)[][];
  private readonly detourBounds: (number | undefined)[][];

  constructor(atoms: readonly Atom[], radius: number) {
    this.atoms = atoms;
    this.radius = radius;
    this.distances = atoms.map((a) => atoms.map((b) => computeDistance(a.x, b.x)));
    this.straightClearances = atoms.map(() => new Array(atoms.length));
    this.detourBounds = atoms.map(() => new Array(atoms.length));
  }

  /** A lower bound on d for r > 0. It is not refined once it exceeds `cutoff`. */
  computeLowerBound(a: number, b: number, r: number, cutoff = Infinity): number {
    if (this.distances[a][b] > cutoff || this.getStraightClearance(a, b) >= r) return this.distances[a][b];
    const isOneDimensional = this.atoms[a].x.length === 1;
    if (isOneDimensional || this.getStraightClearance(a, a) < r || this.getStraightClearance(b, b) < r) return Infinity;
    this.detourBounds[a][b] ??= this.detourBounds[b][a] ?? this.computeMinDetour(a, b);
    return this.detourBounds[a][b];
  }

  /** An upper bound on d: the length of the straight path if it is feasible, or else of the fallback route. */
  computeUpperBound(
    a: number,
    b: number,
    r: number,
    findFallbackRoute?: (a: number, b: number) => Route | undefined,
  ): number {
    if (this.getStraightClearance(a, b) >= r) return this.distances[a][b];
    const route = findFallbackRoute?.(a, b);
    return route && route.clearance >= r ? route.length : Infinity;
  }

  createRoute(points: readonly Coordinates[]): Route {
    const segments = listSegments(points);
    return {
      length: segments.reduce((sum, [from, to]) => sum + computeDistance(from, to), 0),
      clearance: Math.min(...segments.map(([from, to]) => computeClearance(this.atoms, from, to, this.radius))),
    };
  }

  private getStraightClearance(a: number, b: number): number {
    const { atoms, straightClearances } = this;
    straightClearances[a][b] ??=
      straightClearances[b][a] ??
      computeClearance(atoms, atoms[Math.min(a, b)].x, atoms[Math.max(a, b)].x, this.radius);
    return straightClearances[a][b];
  }

  /**
   * A path stays within `radius` of some atom, so it follows a chain of overlapping balls. To intersect the ball around
   * c, it must have length at least |a - c| + |c - b| - 2·radius. Returns the minimax of that length over chains.
   */
  private computeMinDetour(a: number, b: number): number {
    const { distances } = this;
    const diameter = 2 * this.radius * TOLERANCE_FACTOR;
    const reached = new Set([a]);
    const frontier = new Set<number>();
    let bottleneck = distances[a][b];
    for (let last = a; last !== b; reached.add(last)) {
      distances[last].forEach((gap, c) => {
        if (gap <= diameter && !reached.has(c)) frontier.add(c);
      });
      let minLength = Infinity;
      for (const c of frontier) {
        if (distances[a][c] + distances[c][b] >= minLength) continue;
        minLength = distances[a][c] + distances[c][b];
        last = c;
      }
      if (minLength === Infinity) return Infinity;
      bottleneck = Math.max(bottleneck, minLength - diameter);
      frontier.delete(last);
    }
    return bottleneck;
  }
}
