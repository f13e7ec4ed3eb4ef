import type { OccupiedCubes } from '../../grid.ts';
import type { Block } from './blocks.ts';
import { buildSubgraph, type CubeGraph } from './cube-graph.ts';
import { computeDualPotentials } from './dual-potentials.ts';
import { LocalSearch } from './local-search.ts';
import type { StepBudget } from './step-budget.ts';
import { createStepCost, type StepCost } from './step-cost.ts';
import { runSweep } from './sweep.ts';
import { chooseSweepOrder } from './sweep-order.ts';
import { planSweep, type SweepPlan } from './sweep-plan.ts';

/** Sums of potentials have rounding errors, so each lower bound is reduced by this many cube sides. */
const TOLERANCE = 1e-9;

/** Up to this many vertices, a sweep in arbitrary order with zero potentials is fastest, because it has few states. */
const MAX_SMALL_BLOCK_SIZE = 12;

/**
 * The search for the shortest Hamiltonian path of one block. A path's excess is its length in cube sides minus its
 * number of edges.
 */
export class BlockSearch {
  /** The cubes of the best path so far, from the block's entry to its exit. */
  path?: number[];
  excess = Infinity;
  /** A lower bound on the excess of any path. Infinity means that no path exists. */
  lowerBound = 0;
  /** Whether the path is known to be the shortest. */
  isOptimal = false;
  private readonly graph: CubeGraph;
  private readonly entry?: number;
  private readonly exit?: number;
  private readonly ends: number[];
  private readonly cost: StepCost;
  private search?: LocalSearch;
  private orderedPlan?: { order: number[]; buildPlan: SweepPlan };

  constructor(cubes: OccupiedCubes, fullGraph: CubeGraph, { vertices, entry, exit }: Block) {
    const sortedVertices = vertices.toSorted((a, b) => a - b);
    this.graph = vertices.length === fullGraph.cubes.length ? fullGraph : buildSubgraph(fullGraph, sortedVertices);
    this.cost = createStepCost(cubes, this.graph);
    [this.entry, this.exit] = [entry, exit].map((end) => (end === undefined ? end : sortedVertices.indexOf(end)));
    this.ends = [this.entry, this.exit].filter((end) => end !== undefined);
    const order = vertices.map((_, vertex) => vertex);
    if (order.length <= 2) {
      this.updateBestPath(order);
      this.raiseLowerBound(this.excess);
    } else if (order.length <= MAX_SMALL_BLOCK_SIZE) {
      this.orderedPlan = { order, buildPlan: planSweep(this.graph, this.ends, new Float64Array(order.length + 1)) };
    }
  }

  /** Runs local search until it has reduced the excess by `surplus`, or used `stepsPerVertex` steps for each vertex. */
  runLocalSearch(surplus: number, stepsPerVertex: number, budget: StepBudget): void {
    if (this.graph.cubes.length <= MAX_SMALL_BLOCK_SIZE) return;
    this.search ??= new LocalSearch(this.graph, this.ends, this.cost);
    const targetExcess = this.path === undefined ? Infinity : Math.max(this.lowerBound, this.excess - surplus);
    this.updateBestPath(
      this.search.improvePath(targetExcess, budget.createChild(stepsPerVertex * this.graph.cubes.length)),
    );
  }

  /** Searches for paths whose excess is within `slack` of `lowerBound`, and raises `lowerBound`. */
  runBeamSearch(slack: number, beamWidth: number, budget: StepBudget): void {
    this.orderedPlan ??= this.buildPlan(budget);
    if (this.orderedPlan === undefined) {
      this.raiseLowerBound(Infinity);
      return;
    }
    const { order, buildPlan } = this.orderedPlan;
    const maxExcess = Math.min(this.lowerBound + slack + 4 * TOLERANCE, this.excess - TOLERANCE);
    const { path, lowerBound } = runSweep(buildPlan, beamWidth, maxExcess, budget);
    this.updateBestPath(path?.map((index) => order[index]));
    this.raiseLowerBound(lowerBound);
  }

  /** Returns undefined if the assignment relaxation is infeasible, which proves that no path exists. */
  private buildPlan(budget: StepBudget): BlockSearch['orderedPlan'] {
    const order = chooseSweepOrder(this.graph, budget);
    const ordered = buildSubgraph(this.graph, order);
    const ends = this.ends.map((end) => order.indexOf(end));
    const potentials = computeDualPotentials(ordered, ends, budget);
    return potentials && { order, buildPlan: planSweep(ordered, ends, potentials) };
  }

  private raiseLowerBound(bound: number): void {
    this.isOptimal = this.path !== undefined && bound >= this.excess - 2 * TOLERANCE;
    this.lowerBound = this.isOptimal ? this.excess : Math.max(this.lowerBound, bound - TOLERANCE);
  }

  private updateBestPath(path: number[] | undefined): void {
    if (path === undefined) return;
    let excess = 0;
    for (let i = 1; i < path.length; i++) excess += this.cost(path[i - 1], path[i]);
    if (excess >= this.excess) return;
    if (path[0] === this.exit || path.at(-1) === this.entry) path.reverse();
    this.path = path.map((vertex) => this.graph.cubes[vertex]);
    this.excess = excess;
  }
}
