/** A cube's integer grid coordinates. */
export type Position = readonly number[];

/** The distance between two cubes in units of the cube side, or Infinity unless they are distinct and adjacent. */
export function computeStepLength(a: Position, b: Position): number {
  const offsets = a.map((steps, axis) => Math.abs(steps - b[axis]));
  return Math.max(...offsets) === 1 ? Math.hypot(...offsets) : Infinity;
}

export function computePathLength(path: readonly Position[]): number {
  return path.slice(1).reduce((sum, to, i) => sum + computeStepLength(path[i], to), 0);
}

/** Steps between touching cubes can cross only at their midpoints. */
export function countCrossings(path: readonly Position[]): number {
  const midpoints = path.slice(1).map((to, i) => to.map((steps, axis) => steps + path[i][axis]).join());
  return midpoints.length - new Set(midpoints).size;
}

/**
 * Algorithm 3 as printed: depth-first search from each cube, pruned only by length. Neighbours are tried in the order
 * of `cubes`, which the paper leaves unspecified. The printed call that omits the distance argument receives it here.
 * The check for a repeated cube is omitted, because neighbours on the path are never tried.
 */
export function searchPathAsPrinted(cubes: readonly Position[], maxSides: number): Position[] | undefined {
  const steps = cubes.map((a) => cubes.map((b) => computeStepLength(a, b)));
  const extendPath = (path: number[], distance: number): number[] | undefined => {
    if (distance > maxSides * (1 + 1e-12)) return undefined;
    if (path.length === cubes.length) return path;
    for (const [neighbour, stepLength] of steps[path[path.length - 1]].entries()) {
      if (stepLength === Infinity || path.includes(neighbour)) continue;
      const found = extendPath([...path, neighbour], distance + stepLength);
      if (found) return found;
    }
    return undefined;
  };
  for (const start of cubes.keys()) {
    const found = extendPath([start], 0);
    if (found) return found.map((cube) => cubes[cube]);
  }
  return undefined;
}

/**
 * The minimum length, in cube sides, of a path through all cubes, by the Held-Karp algorithm. For up to about 18 cubes.
 */
export function computeShortestPathLength(cubes: readonly Position[]): number {
  const count = cubes.length;
  const steps = cubes.map((a) => cubes.map((b) => computeStepLength(a, b)));
  const minLengths = new Float64Array(count << count).fill(Infinity);
  for (let cube = 0; cube < count; cube++) minLengths[(count << cube) + cube] = 0;
  for (let visited = 1; visited < 1 << count; visited++) {
    for (let last = 0; last < count; last++) {
      const length = minLengths[visited * count + last];
      for (let next = 0; length < Infinity && next < count; next++) {
        if (visited & (1 << next)) continue;
        const index = (visited | (1 << next)) * count + next;
        minLengths[index] = Math.min(minLengths[index], length + steps[last][next]);
      }
    }
  }
  return Math.min(...minLengths.subarray(-count));
}
