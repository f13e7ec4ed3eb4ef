import type { OccupiedCubes } from '../../grid.ts';
import { BlockSearch } from './block-search.ts';
import { buildBlockChain } from './blocks.ts';
import { buildCubeGraph } from './cube-graph.ts';
import type { StepBudget } from './step-budget.ts';

export type Obstacle = 'disconnected' | 'branching' | 'too-long';

/** Charged before the graph is built, so that the budget also bounds memory and oversized inputs return immediately. */
const STEPS_PER_CUBE = 400;

/** Local search steps per vertex and per state in the beam. This gives the two methods about equal time. */
const LOCAL_STEPS_PER_STATE = 500;

/**
 * Returns the cubes of a Hamiltonian path of at most `maxSides` cube sides. Each block alternates local search and beam
 * search with growing budgets, until the total excess is at most `maxExcess` or the total lower bound exceeds it.
 */
export function searchPath(
  cubes: OccupiedCubes,
  maxSides: number,
  budget: StepBudget,
): number[] | Obstacle | 'undecided' {
  const maxExcess = maxSides - (cubes.count - 1);
  if (maxExcess < 0) return 'too-long';
  budget.spend(STEPS_PER_CUBE * cubes.count);
  if (budget.isExhausted) return 'undecided';
  const graph = buildCubeGraph(cubes, budget);
  if (budget.isExhausted) return 'undecided';
  const chain = buildBlockChain(graph);
  if (!Array.isArray(chain)) return chain;
  const blockSearches = chain.map((block) => new BlockSearch(cubes, graph, block));
  const sumOverBlocks = (getValue: (search: BlockSearch) => number): number =>
    blockSearches.reduce((sum, search) => sum + getValue(search), 0);

  for (let round = 0; ; round++) {
    const surplus = sumOverBlocks(({ path, excess, lowerBound }) => (path ? excess : lowerBound)) - maxExcess;
    let slack = maxExcess - sumOverBlocks(({ lowerBound }) => lowerBound);
    if (surplus <= 0 && blockSearches.every(({ path }) => path)) {
      return blockSearches.flatMap(({ path = [] }, i) => path.slice(i === 0 ? 0 : 1));
    }
    if (slack < 0) return 'too-long';
    if (budget.isExhausted) return 'undecided';
    const beamWidth = 4 ** (1 + (round >> 1));
    for (const search of blockSearches) {
      if (slack < 0 || budget.isExhausted) break;
      if (search.isOptimal || (search.path && surplus <= 0)) continue;
      const previousBound = search.lowerBound;
      if (round % 2 === 0) search.runLocalSearch(surplus, LOCAL_STEPS_PER_STATE * beamWidth, budget);
      else search.runBeamSearch(slack, beamWidth, budget);
      if (search.lowerBound === Infinity) return 'branching';
      slack -= search.lowerBound - previousBound;
    }
  }
}
