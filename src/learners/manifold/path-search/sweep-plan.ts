import type { CubeGraph } from './cube-graph.ts';

/** The `vertex` and `slot` of the link that makes a vertex an end of the path. */
export const NO_VERTEX = -1;

/** An edge to an unprocessed vertex. `cost` is its reduced cost: the excess minus the potentials of both vertices. */
export interface Link {
  readonly vertex: number;
  readonly slot: number;
  readonly cost: number;
}

/** The precomputed data for processing one vertex. A vertex keeps the same slot while it is on the frontier. */
export interface SweepStage {
  readonly slot: number;
  /** In ascending order of cost. */
  readonly links: readonly Link[];
  /** The maximum total by which `links` can reduce a path's cost. */
  readonly discount: number;
}

export interface SweepPlan {
  readonly stages: readonly SweepStage[];
  readonly slotCount: number;
  /** The number of fixed path endpoints. Their vertices occupy the first slots from the start. */
  readonly fixedEndCount: number;
  /** A lower bound on the excess of any path. */
  readonly lowerBound: number;
}

/** Each vertex has the same degree in every path, so any `potentials` shift the costs of all paths equally. */
export function planSweep(graph: CubeGraph, ends: readonly number[], potentials: Float64Array): SweepPlan {
  const slotByVertex = new Int32Array(graph.cubes.length).fill(-1);
  const freeSlots: number[] = [];
  let slotCount = 0;
  const allocateSlot = (vertex: number): number => {
    if (slotByVertex[vertex] < 0) slotByVertex[vertex] = freeSlots.pop() ?? slotCount++;
    return slotByVertex[vertex];
  };
  ends.forEach(allocateSlot);
  const endPotential = potentials[graph.cubes.length];
  let lowerBound = (2 - ends.length) * endPotential;
  const stages = graph.neighbours.map((neighbours, swept): SweepStage => {
    const slot = allocateSlot(swept);
    const links: Link[] = [];
    for (const [edge, vertex] of neighbours.entries()) {
      const cost = graph.excess[swept][edge] - potentials[swept] - potentials[vertex];
      if (vertex > swept) links.push({ vertex, slot: allocateSlot(vertex), cost });
    }
    if (ends.length < 2) links.push({ vertex: NO_VERTEX, slot: NO_VERTEX, cost: -potentials[swept] - endPotential });
    freeSlots.push(slot);
    const discount = links.reduce((sum, { cost }) => sum - Math.min(0, cost), 0);
    lowerBound += (ends.includes(swept) ? 1 : 2) * potentials[swept] - discount;
    return { slot, links: links.sort((a, b) => a.cost - b.cost), discount };
  });
  return { stages, slotCount, fixedEndCount: ends.length, lowerBound };
}
