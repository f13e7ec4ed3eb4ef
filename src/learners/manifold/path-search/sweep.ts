import {
  ENDS,
  FULL,
  LINKS,
  METADATA_STRIDE,
  MOVE,
  PARENT,
  PARTNER,
  StateSet,
  TERMINAL,
  UNTOUCHED,
} from './state-set.ts';
import type { StepBudget } from './step-budget.ts';
import { NO_VERTEX, type SweepPlan, type SweepStage } from './sweep-plan.ts';

export interface SweepResult {
  /** The vertices of the best path found. */
  path?: number[];
  /** A lower bound on the excess of any path. */
  lowerBound: number;
}

/** Among states of similar cost, those with fewer open segments are more likely to be completed. */
const RANK_PER_LINK = 0.05;

/**
 * Frontier dynamic programming: each vertex in order is assigned its two links, and partial paths with the same
 * frontier state are merged. At most `beamWidth` states are kept for each endpoint count, and none whose bound exceeds
 * `maxExcess`. `lowerBound` includes the bound of every dropped state, so it remains valid.
 */
export function runSweep(plan: SweepPlan, beamWidth: number, maxExcess: number, budget: StepBudget): SweepResult {
  const { stages, slotCount, fixedEndCount, lowerBound: initialBound } = plan;
  let current = new StateSet(slotCount);
  let next = new StateSet(slotCount);
  current.reset(1);
  for (let slot = 0; slot < fixedEndCount; slot++) current.writeCell(slot, TERMINAL);
  current.commitDraft(initialBound, fixedEndCount, fixedEndCount, 0, NO_VERTEX);
  let kept = [0];
  let lowerBound = Infinity;
  const backPointers: BackPointers = { parents: [0], moves: [NO_VERTEX] };
  for (let moveIndex = 0; moveIndex < 2 * stages.length; moveIndex++) {
    const stage = stages[moveIndex >> 1];
    const capacity = kept.length * (stage.links.length + 1);
    budget.spend(30 + capacity * (4 + slotCount / 4));
    if (budget.isExhausted) return { lowerBound: initialBound };
    next.reset(capacity);
    const firstParent = backPointers.parents.length - kept.length;
    for (let i = 0; i < kept.length; i++)
      expandState(current, kept[i], firstParent + i, stage, moveIndex % 2 === 1, stages.length, next);
    [current, next] = [next, current];
    const pruned = pruneStates(current, beamWidth, maxExcess);
    kept = pruned.kept;
    lowerBound = Math.min(lowerBound, pruned.minDroppedBound);
    if (kept.length === 0) return { lowerBound };
    for (const state of kept) {
      backPointers.parents.push(current.metadata[state * METADATA_STRIDE + PARENT]);
      backPointers.moves.push(current.metadata[state * METADATA_STRIDE + MOVE]);
    }
  }
  return {
    path: reconstructPath(backPointers, stages.length),
    lowerBound: Math.min(lowerBound, current.bound[kept[0]]),
  };
}

/** Adds to `next` each choice of the vertex's first link, or of its last link, after which it leaves the frontier. */
function expandState(
  current: StateSet,
  state: number,
  parent: number,
  stage: SweepStage,
  isLastLink: boolean,
  vertexCount: number,
  next: StateSet,
): void {
  const { slot } = stage;
  const row = state * current.slotCount;
  const cell = current.cells[row + slot];
  const bound = current.bound[state] + (isLastLink ? stage.discount : 0);
  const linkCount = current.metadata[state * METADATA_STRIDE + LINKS];
  const endCount = current.metadata[state * METADATA_STRIDE + ENDS];
  if (isLastLink ? cell === FULL : cell !== UNTOUCHED) {
    next.copyToDraft(current, state);
    if (isLastLink) next.writeCell(slot, UNTOUCHED);
    next.commitDraft(bound, linkCount, endCount, parent, NO_VERTEX);
    return;
  }
  const far = cell === UNTOUCHED ? PARTNER + slot : cell;
  for (const link of stage.links) {
    const isEndLink = link.slot === NO_VERTEX;
    const other = isEndLink ? TERMINAL : current.cells[row + link.slot];
    const closesLoop = other === PARTNER + slot;
    if (other === FULL || closesLoop || (isEndLink && endCount === 2)) continue;
    const otherFar = other === UNTOUCHED ? PARTNER + link.slot : other;
    const finishesEarly = far === TERMINAL && otherFar === TERMINAL && linkCount < vertexCount;
    if (finishesEarly) continue;
    next.copyToDraft(current, state);
    if (isLastLink) next.writeCell(slot, UNTOUCHED);
    if (!isEndLink && other !== UNTOUCHED) next.writeCell(link.slot, FULL);
    if (far !== TERMINAL) next.writeCell(far - PARTNER, otherFar);
    if (otherFar !== TERMINAL) next.writeCell(otherFar - PARTNER, far);
    next.commitDraft(bound + link.cost, linkCount + 1, isEndLink ? endCount + 1 : endCount, parent, link.vertex);
  }
}

function pruneStates(
  { size, bound, metadata }: StateSet,
  beamWidth: number,
  maxExcess: number,
): { kept: number[]; minDroppedBound: number } {
  const statesByEndCount: number[][] = [[], [], []];
  let minDroppedBound = Infinity;
  for (let state = 0; state < size; state++) {
    if (bound[state] <= maxExcess) statesByEndCount[metadata[state * METADATA_STRIDE + ENDS]].push(state);
    else minDroppedBound = Math.min(minDroppedBound, bound[state]);
  }
  const computeRank = (state: number): number =>
    bound[state] + RANK_PER_LINK * metadata[state * METADATA_STRIDE + LINKS];
  for (const states of statesByEndCount) {
    if (states.length <= beamWidth) continue;
    states.sort((a, b) => computeRank(a) - computeRank(b));
    for (const state of states.splice(beamWidth)) minDroppedBound = Math.min(minDroppedBound, bound[state]);
  }
  return { kept: statesByEndCount[0].concat(statesByEndCount[1], statesByEndCount[2]), minDroppedBound };
}

/** For each retained state: the index of its parent, and the vertex to which it linked. */
interface BackPointers {
  parents: number[];
  moves: number[];
}

function reconstructPath({ parents, moves }: BackPointers, vertexCount: number): number[] {
  const linked = Array.from({ length: vertexCount }, (): number[] => []);
  for (
    let moveIndex = 2 * vertexCount - 1, index = parents.length - 1;
    moveIndex >= 0;
    moveIndex--, index = parents[index]
  ) {
    if (moves[index] === NO_VERTEX) continue;
    linked[moveIndex >> 1].push(moves[index]);
    linked[moves[index]].push(moveIndex >> 1);
  }
  const path = [linked.findIndex((list) => list.length === 1)];
  for (let i = 0; i < vertexCount - 1; i++) path.push(linked[path[i]].find((next) => next !== path[i - 1]) as number);
  return path;
}
