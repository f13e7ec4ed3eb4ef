import { createRng } from '../../../random/rng.ts';
import type { CubeGraph } from './cube-graph.ts';
import { buildInitialPath } from './initial-path.ts';
import type { StepBudget } from './step-budget.ts';
import { GAP_PENALTY, type StepCost } from './step-cost.ts';
import { Tour } from './tour.ts';

const MAX_EXCHANGED_EDGES = 5;
/** In high dimensions a vertex has too many neighbours to try every exchange. */
const MAX_ATTEMPTS = 500;
/** A smaller gain can be a rounding error. */
const MIN_GAIN = 1e-7;

/**
 * Lin-Kernighan-style k-opt search for a short path. It handles shapes whose frontier is too wide for the sweep, but
 * cannot prove that no path exists. Its random generator has a fixed seed.
 */
export class LocalSearch {
  private readonly graph: CubeGraph;
  private readonly ends: readonly number[];
  private readonly cost: StepCost;
  private readonly tour: Tour;
  private readonly rng = createRng('local search');
  /** Endpoints of recently exchanged edges. */
  private readonly activeVertices: Set<number>;
  /** Vertices that have been an endpoint of a gap. */
  private readonly gapCandidates: number[] = [];
  private totalCost = 0;
  private remainingAttempts = 0;

  constructor(graph: CubeGraph, ends: readonly number[], cost: StepCost) {
    this.graph = graph;
    this.ends = ends;
    this.cost = cost;
    const path = buildInitialPath(graph, ends, cost);
    this.tour = new Tour(path);
    this.activeVertices = new Set(path);
    for (let i = 1; i < path.length; i++) this.recordEdge(path[i - 1], path[i]);
  }

  /**
   * Runs until the excess is at most `targetExcess` or `budget` is exhausted. Returns the path, unless it has a gap.
   */
  improvePath(targetExcess: number, budget: StepBudget): number[] | undefined {
    const { activeVertices, rng, tour } = this;
    while (!budget.isExhausted) {
      for (const vertex of activeVertices) {
        if (budget.isExhausted) break;
        activeVertices.delete(vertex);
        this.exchangeAt(vertex, MIN_GAIN, budget);
      }
      const gap = this.findGapVertex();
      if (gap === undefined && this.totalCost <= targetExcess + MIN_GAIN) break;
      // At a local minimum, accept exchanges of equal cost, or of slightly higher cost while a gap remains.
      if (gap === undefined) this.exchangeAt(rng.int(0, tour.dummyVertex - 1), -MIN_GAIN, budget);
      else this.exchangeAt(gap, -rng.exponential(), budget);
    }
    return this.findGapVertex() === undefined ? tour.toPath() : undefined;
  }

  private findGapVertex(): number | undefined {
    const { gapCandidates, tour } = this;
    while (gapCandidates.length > 0) {
      const index = this.rng.int(0, gapCandidates.length - 1);
      const vertex = gapCandidates[index];
      if ([1, -1].some((direction) => this.cost(vertex, tour.getAdjacentVertex(vertex, direction)) >= GAP_PENALTY))
        return vertex;
      gapCandidates[index] = gapCandidates[gapCandidates.length - 1];
      gapCandidates.pop();
    }
    return undefined;
  }

  private recordEdge(a: number, b: number): void {
    this.totalCost += this.cost(a, b);
    if (this.cost(a, b) >= GAP_PENALTY) this.gapCandidates.push(a, b);
  }

  /**
   * Applies the first exchange that removes an edge at `vertex` and gains more than `minGain`, trying fewer edges
   * first.
   */
  private exchangeAt(vertex: number, minGain: number, budget: StepBudget): void {
    const first = this.rng.sign();
    budget.spend(10);
    for (const direction of [first, -first]) {
      const other = this.tour.getAdjacentVertex(vertex, direction);
      const gain = this.cost(vertex, other);
      if (gain < MIN_GAIN || this.isFixed(vertex, other)) continue;
      for (
        let edgeCount = minGain > 0 ? 2 : this.rng.int(2, MAX_EXCHANGED_EDGES);
        edgeCount <= MAX_EXCHANGED_EDGES;
        edgeCount++
      ) {
        this.remainingAttempts = MAX_ATTEMPTS;
        const endpoints = [other, vertex];
        const found = this.extendExchange(endpoints, gain, minGain, edgeCount, budget);
        budget.spend(4 * (MAX_ATTEMPTS - this.remainingAttempts));
        if (!found) continue;
        for (let i = 0; i < endpoints.length; i += 2) {
          this.totalCost -= this.cost(endpoints[i], endpoints[i + 1]);
          this.recordEdge(endpoints[i + 1], endpoints[(i + 2) % endpoints.length]);
        }
        if (gain >= GAP_PENALTY || minGain > 0)
          for (const endpoint of endpoints) if (endpoint !== this.tour.dummyVertex) this.activeVertices.add(endpoint);
        return;
      }
    }
  }

  /**
   * `endpoints` lists the ends of the edges removed so far. Adds an edge from its last vertex, and removes one more.
   */
  private extendExchange(
    endpoints: number[],
    gain: number,
    minGain: number,
    edgeCount: number,
    budget: StepBudget,
  ): boolean {
    const { tour, cost } = this;
    const from = endpoints[endpoints.length - 1];
    if (endpoints.length === 2 * edgeCount) {
      return (
        from !== endpoints[0] &&
        !this.isTourEdge(from, endpoints[0]) &&
        gain - cost(from, endpoints[0]) > minGain &&
        tour.exchangeEdges(endpoints, budget)
      );
    }
    if (from === tour.dummyVertex) return false;
    const neighbours = this.graph.neighbours[from];
    const offset = Math.floor(this.rng() * 2 * (neighbours.length + 1));
    for (let i = 0; i <= neighbours.length && this.remainingAttempts > 0; i++) {
      const edge = (i + (offset >> 1)) % (neighbours.length + 1);
      const to = edge < neighbours.length ? neighbours[edge] : tour.dummyVertex;
      const remainingGain = edge < neighbours.length ? gain - this.graph.excess[from][edge] : gain;
      if (remainingGain <= minGain || this.isTourEdge(from, to)) continue;
      for (let side = 0; side < 2; side++) {
        const next = tour.getAdjacentVertex(to, (side + offset) % 2 ? 1 : -1);
        this.remainingAttempts--;
        if (this.isFixed(to, next) || containsEdge(endpoints, to, next)) continue;
        endpoints.push(to, next);
        if (this.extendExchange(endpoints, remainingGain + cost(to, next), minGain, edgeCount, budget)) return true;
        endpoints.pop();
        endpoints.pop();
      }
    }
    return false;
  }

  private isTourEdge(a: number, b: number): boolean {
    return this.tour.getAdjacentVertex(a, 1) === b || this.tour.getAdjacentVertex(a, -1) === b;
  }

  private isFixed(a: number, b: number): boolean {
    return Math.max(a, b) === this.tour.dummyVertex && this.ends.includes(Math.min(a, b));
  }
}

function containsEdge(endpoints: readonly number[], a: number, b: number): boolean {
  for (let i = 0; i < endpoints.length; i++) if (endpoints[i] === a && endpoints[i ^ 1] === b) return true;
  return false;
}
