import type { CubeGraph } from './cube-graph.ts';
import type { StepBudget } from './step-budget.ts';

const TOLERANCE = 1e-9;

/**
 * Returns a potential for each vertex, followed by one for the path's endpoints, that tighten the sweep's lower bounds.
 * They solve the dual of an assignment relaxation by the Hungarian method: each vertex has in-degree and out-degree 2,
 * and a dummy vertex adjacent to all others represents the free endpoints. Any potentials give valid bounds, so
 * exhausting `budget` is safe. Returns undefined if no path exists.
 */
export function computeDualPotentials(
  graph: CubeGraph,
  ends: readonly number[],
  budget: StepBudget,
): Float64Array | undefined {
  const dummyVertex = graph.cubes.length;
  const degrees = [...graph.cubes.map((_, vertex) => (ends.includes(vertex) ? 1 : 2)), 2 - ends.length];
  const assignment = new Assignment(
    [...graph.neighbours.map((list) => [...list, dummyVertex]), graph.cubes.map((_, vertex) => vertex)],
    [...graph.excess.map((list) => [...list, 0]), graph.cubes.map(() => 0)],
    degrees,
  );
  for (let vertex = 0; vertex <= dummyVertex; vertex++) {
    for (let edgeCount = 0; edgeCount < degrees[vertex] && !budget.isExhausted; edgeCount++)
      if (!assignment.augmentMatching(vertex, budget)) return undefined;
  }
  return assignment.sourcePotentials.map((potential, vertex) => (potential + assignment.targetPotentials[vertex]) / 2);
}

class Assignment {
  readonly sourcePotentials: Float64Array;
  readonly targetPotentials: Float64Array;
  private readonly neighbours: number[][];
  private readonly costs: number[][];
  private readonly degrees: number[];
  /** For each target vertex, its matched sources and their edge costs. */
  private readonly matchedSources: Map<number, number>[];

  constructor(neighbours: number[][], costs: number[][], degrees: number[]) {
    this.neighbours = neighbours;
    this.costs = costs;
    this.degrees = degrees;
    this.sourcePotentials = new Float64Array(degrees.length);
    this.targetPotentials = new Float64Array(degrees.length);
    this.matchedSources = degrees.map(() => new Map());
  }

  /**
   * Adds one outgoing edge at `start` by an augmenting path of zero reduced cost. Returns false if that is infeasible.
   */
  augmentMatching(start: number, budget: StepBudget): boolean {
    const { neighbours, costs, matchedSources, sourcePotentials, targetPotentials } = this;
    while (!budget.isExhausted) {
      const targetBySource = new Map([[start, -1]]);
      const sourceByTarget = new Map<number, number>();
      for (const source of targetBySource.keys()) {
        budget.spend(10 + 3 * neighbours[source].length);
        for (let edge = 0; edge < neighbours[source].length; edge++) {
          const vertex = neighbours[source][edge];
          if (costs[source][edge] - sourcePotentials[source] - targetPotentials[vertex] > TOLERANCE) continue;
          if (sourceByTarget.has(vertex) || matchedSources[vertex].has(source)) continue;
          sourceByTarget.set(vertex, source);
          if (matchedSources[vertex].size < this.degrees[vertex]) {
            this.flipPath(vertex, sourceByTarget, targetBySource);
            return true;
          }
          for (const [matchedSource, cost] of matchedSources[vertex]) {
            const surplus = sourcePotentials[matchedSource] + targetPotentials[vertex] - cost;
            if (surplus <= TOLERANCE && !targetBySource.has(matchedSource)) targetBySource.set(matchedSource, vertex);
          }
        }
      }
      const change = this.computeMinSlack(targetBySource, sourceByTarget);
      if (change === Infinity) return false;
      for (const source of targetBySource.keys()) sourcePotentials[source] += change;
      for (const vertex of sourceByTarget.keys()) targetPotentials[vertex] -= change;
    }
    return true;
  }

  /** The minimum change of potentials after which the search for an augmenting path reaches one more vertex. */
  private computeMinSlack(visitedSources: Map<number, number>, visitedTargets: Map<number, number>): number {
    const { neighbours, costs, matchedSources, sourcePotentials, targetPotentials } = this;
    let change = Infinity;
    for (const source of visitedSources.keys()) {
      neighbours[source].forEach((vertex, edge) => {
        if (visitedTargets.has(vertex) || matchedSources[vertex].has(source)) return;
        change = Math.min(change, costs[source][edge] - sourcePotentials[source] - targetPotentials[vertex]);
      });
    }
    for (const vertex of visitedTargets.keys()) {
      for (const [matchedSource, cost] of matchedSources[vertex]) {
        if (!visitedSources.has(matchedSource))
          change = Math.min(change, sourcePotentials[matchedSource] + targetPotentials[vertex] - cost);
      }
    }
    return change;
  }

  private flipPath(freeTarget: number, sourceByTarget: Map<number, number>, targetBySource: Map<number, number>): void {
    for (let vertex = freeTarget; vertex >= 0;) {
      const source = sourceByTarget.get(vertex) as number;
      this.matchedSources[vertex].set(source, this.costs[source][this.neighbours[source].indexOf(vertex)]);
      vertex = targetBySource.get(source) as number;
      if (vertex >= 0) this.matchedSources[vertex].delete(source);
    }
  }
}
