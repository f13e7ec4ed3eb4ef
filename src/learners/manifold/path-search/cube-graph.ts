import type { OccupiedCubes } from '../../grid.ts';
import type { StepBudget } from './step-budget.ts';

/** The adjacency graph of the occupied cubes. */
export interface CubeGraph {
  /**
   * The cube of each vertex. Vertices are in lexicographic order, so the graph is independent of the sample's order.
   */
  readonly cubes: readonly number[];
  readonly neighbours: readonly (readonly number[])[];
  /** For each neighbour, the edge length in cube sides minus 1: 0, √2 - 1, √3 - 1, ... */
  readonly excess: readonly (readonly number[])[];
}

/** An edge is stored twice and read several times. This cost also bounds the memory of a dense graph. */
const STEPS_PER_EDGE = 50;

/**
 * Joins the sorted cubes with themselves one axis at a time, which avoids enumerating the 3^n - 1 directions. The graph
 * is incomplete if `budget` is exhausted.
 */
export function buildCubeGraph({ count, dimension, positions }: OccupiedCubes, budget: StepBudget): CubeGraph {
  const cubes = Array.from({ length: count }, (_, cube) => cube).sort((a, b) => {
    let axis = 0;
    while (axis < dimension - 1 && positions[a * dimension + axis] === positions[b * dimension + axis]) axis++;
    return positions[a * dimension + axis] - positions[b * dimension + axis];
  });
  const neighbours = cubes.map((): number[] => []);
  const excess = cubes.map((): number[] => []);
  const getPosition = (vertex: number, axis: number): number => positions[cubes[vertex] * dimension + axis];
  const findRunEnd = (start: number, end: number, axis: number): number => {
    let next = start + 1;
    while (next < end && getPosition(next, axis) === getPosition(start, axis)) next++;
    budget.spend(next - start);
    return next;
  };

  // Pairs of vertex ranges that are adjacent along all axes before `axis`, and differ along `differing` of those.
  const pending = [{ a: 0, aEnd: count, b: 0, bEnd: count, axis: 0, differing: 0 }];
  for (let pair = pending.pop(); pair && !budget.isExhausted; pair = pending.pop()) {
    const { aEnd, bEnd, axis, differing } = pair;
    let { a, b } = pair;
    if (axis === dimension) {
      if (a === b) continue;
      neighbours[a].push(b);
      neighbours[b].push(a);
      excess[a].push(Math.sqrt(differing) - 1);
      excess[b].push(Math.sqrt(differing) - 1);
      budget.spend(STEPS_PER_EDGE);
      continue;
    }
    for (let aNext = a; a < aEnd; a = aNext) {
      aNext = findRunEnd(a, aEnd, axis);
      if (differing === 0) b = a;
      while (b < bEnd && getPosition(b, axis) < getPosition(a, axis) - 1) b = findRunEnd(b, bEnd, axis);
      for (let run = b, next = b; run < bEnd && getPosition(run, axis) <= getPosition(a, axis) + 1; run = next) {
        next = findRunEnd(run, bEnd, axis);
        const differs = getPosition(run, axis) === getPosition(a, axis) ? 0 : 1;
        pending.push({ a, aEnd: aNext, b: run, bEnd: next, axis: axis + 1, differing: differing + differs });
      }
    }
  }
  return { cubes, neighbours, excess };
}

/** The subgraph induced by `vertices`, renumbered in that order. */
export function buildSubgraph(graph: CubeGraph, vertices: readonly number[]): CubeGraph {
  const indexByVertex = new Map(vertices.map((vertex, index) => [vertex, index]));
  const neighbours = vertices.map((): number[] => []);
  const excess = vertices.map((): number[] => []);
  vertices.forEach((vertex, index) => {
    graph.neighbours[vertex].forEach((neighbour, edge) => {
      const neighbourIndex = indexByVertex.get(neighbour);
      if (neighbourIndex === undefined) return;
      neighbours[index].push(neighbourIndex);
      excess[index].push(graph.excess[vertex][edge]);
    });
  });
  return { cubes: vertices.map((vertex) => graph.cubes[vertex]), neighbours, excess };
}

/** Maps each vertex to its parent, in breadth-first order from `starts`. Siblings are ordered by ascending degree. */
export function searchBreadthFirst({ neighbours }: CubeGraph, starts: readonly number[]): Map<number, number> {
  const parents = new Map(starts.map((start) => [start, start]));
  for (const vertex of parents.keys()) {
    const unvisited = neighbours[vertex].filter((next) => !parents.has(next));
    for (const next of unvisited.sort((a, b) => neighbours[a].length - neighbours[b].length)) parents.set(next, vertex);
  }
  return parents;
}

export function findFarthestVertex(graph: CubeGraph, start: number): number {
  return [...searchBreadthFirst(graph, [start]).keys()].at(-1) as number;
}
