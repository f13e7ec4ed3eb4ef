import { type CubeGraph, findFarthestVertex, searchBreadthFirst } from './cube-graph.ts';
import type { StepBudget } from './step-budget.ts';

/** At least one greedy order is tried, and more start vertices while the orders' total length is at most this. */
const MAX_GREEDY_VERTICES = 3000;

/**
 * Chooses a vertex order of a connected graph with a narrow frontier between processed and unprocessed vertices.
 * Lexicographic order suits a filled shape, breadth-first order a winding one, and a greedy order one with holes.
 */
export function chooseSweepOrder(graph: CubeGraph, budget: StepBudget): number[] {
  const lexicographicOrder = graph.cubes.map((_, vertex) => vertex);
  const breadthFirstOrder = [...searchBreadthFirst(graph, [findFarthestVertex(graph, 0)]).keys()];
  const stride = Math.ceil(breadthFirstOrder.length ** 2 / MAX_GREEDY_VERTICES);
  const greedyOrders = breadthFirstOrder
    .filter((_, i) => i % stride === 0)
    .map((start) => buildGreedyOrder(graph, start, budget) ?? lexicographicOrder);
  const orders = [lexicographicOrder, breadthFirstOrder, ...greedyOrders];
  const costs = orders.map((order) => computeFrontierCost(graph, order));
  return orders[costs.indexOf(Math.min(...costs))];
}

/** Repeatedly selects the vertex that adds the fewest vertices to the frontier. Ties go to the earliest added. */
function buildGreedyOrder({ neighbours }: CubeGraph, start: number, budget: StepBudget): number[] | undefined {
  const untouchedNeighbourCounts = neighbours.map((list) => list.length);
  const touched = new Uint8Array(neighbours.length);
  const frontier: number[] = [];
  const addToFrontier = (vertex: number): void => {
    if (touched[vertex]) return;
    touched[vertex] = 1;
    frontier.push(vertex);
    for (const next of neighbours[vertex]) untouchedNeighbourCounts[next]--;
  };
  const order: number[] = [];
  for (addToFrontier(start); frontier.length > 0;) {
    budget.spend(frontier.length / 2);
    if (budget.isExhausted) return undefined;
    let best = 0;
    for (let i = 1; i < frontier.length; i++)
      if (untouchedNeighbourCounts[frontier[i]] < untouchedNeighbourCounts[frontier[best]]) best = i;
    const [vertex] = frontier.splice(best, 1);
    order.push(vertex);
    neighbours[vertex].forEach(addToFrontier);
  }
  return order;
}

/** The maximum frontier width dominates the cost of a sweep, so widths are raised to a high power. */
function computeFrontierCost({ neighbours }: CubeGraph, order: readonly number[]): number {
  const touched = new Uint8Array(neighbours.length);
  let width = 0;
  let cost = 0;
  for (const vertex of order) {
    for (const next of [vertex, ...neighbours[vertex]]) {
      width += 1 - touched[next];
      touched[next] = 1;
    }
    cost += (width--) ** 8;
  }
  return cost;
}
