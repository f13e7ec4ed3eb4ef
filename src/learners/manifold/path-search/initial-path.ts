import { type CubeGraph, findFarthestVertex, searchBreadthFirst } from './cube-graph.ts';
import type { StepCost } from './step-cost.ts';

/**
 * Starts from a shortest path between the endpoints, and adds the other vertices by cheapest insertion in breadth-first
 * order. Unlike a greedy walk, this leaves only short gaps, which local search can remove.
 */
export function buildInitialPath(graph: CubeGraph, ends: readonly number[], cost: StepCost): number[] {
  const dummyVertex = graph.cubes.length;
  const start = ends[0] ?? findFarthestVertex(graph, 0);
  const finish = ends[1] ?? findFarthestVertex(graph, start);
  const successors = new Int32Array(dummyVertex + 1).fill(-1);
  const predecessors = new Int32Array(dummyVertex + 1);
  const linkVertices = (a: number, b: number): void => {
    successors[a] = b;
    predecessors[b] = a;
  };
  const towardFinish = searchBreadthFirst(graph, [finish]);
  const basePath = [start];
  for (let current = start; current !== finish; basePath.push(current)) current = towardFinish.get(current) as number;
  [dummyVertex, ...basePath].forEach((vertex, i) => {
    linkVertices(vertex, basePath[i] ?? dummyVertex);
  });

  const isFixed = (a: number): boolean => (a === dummyVertex && ends.length > 0) || (a === finish && ends.length > 1);
  for (const vertex of searchBreadthFirst(graph, basePath).keys()) {
    if (successors[vertex] >= 0) continue;
    let best = -1;
    let minAddedCost = Infinity;
    for (const neighbour of graph.neighbours[vertex]) {
      if (successors[neighbour] < 0) continue;
      for (const a of [neighbour, predecessors[neighbour]]) {
        const addedCost = cost(a, vertex) + cost(vertex, successors[a]) - cost(a, successors[a]);
        if (addedCost < minAddedCost && !isFixed(a)) [best, minAddedCost] = [a, addedCost];
      }
    }
    linkVertices(vertex, successors[best]);
    linkVertices(best, vertex);
  }
  const path: number[] = [];
  for (let vertex = successors[dummyVertex]; vertex !== dummyVertex; vertex = successors[vertex]) path.push(vertex);
  return path;
}
