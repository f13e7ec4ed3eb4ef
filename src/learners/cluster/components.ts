import type { OccupiedCubes } from '../grid.ts';
import type { WeightedPoints } from '../points.ts';
import { areBoxesWithinRadius, buildCellTree, type CellTree, createEmptyBoxes, expandBox } from './cell-tree.ts';
import { areGroupsWithinRadius, arePointsWithinRadius } from './proximity.ts';
import { chooseLeafSize, SlabFilter } from './slab-filter.ts';

/** The number of points per cell that the quick pass compares. A cell with more points is large. */
const QUICK_PASS_POINT_COUNT = 4;
/** Rounding can put a point this far outside its cube. */
const BOX_PADDING = 1e-14;

/**
 * The connected components of the graph that joins points whose squared distance is at most `squaredRadius`. Each of
 * `cells` must be a clique. Components are numbered in order of first appearance.
 */
export function findCellComponents(
  points: WeightedPoints,
  cells: OccupiedCubes,
  squaredRadius: number,
): { count: number; componentOfCell: Int32Array } {
  const graph = new CellGraph(points, cells, squaredRadius);
  // The quick pass merges most adjacent cells, which leaves few pairs for the exhaustive pass.
  graph.mergeAdjacentCells(false);
  graph.mergeAdjacentCells(true);
  return graph.listComponents();
}

/** Union-find over cells, indexed by their rank in the tree. */
class CellGraph {
  private readonly points: WeightedPoints;
  private readonly squaredRadius: number;
  private readonly tree: CellTree;
  private readonly slabFilter: SlabFilter;
  /** Each cell's points as a linked list that ends in -1. */
  private readonly head: Int32Array;
  private readonly next: Int32Array;
  private readonly parent: Int32Array;
  /** Marks the nodes whose cells are known to lie in one component. */
  private readonly isSubtreeConnected: Uint8Array;
  /** The number of large cells before each rank. */
  private readonly largeCellPrefixCounts: Int32Array;
  private readonly pointsByCell = new Map<number, number[]>();
  private isExhaustive = false;

  constructor(points: WeightedPoints, cells: OccupiedCubes, squaredRadius: number) {
    this.points = points;
    this.squaredRadius = squaredRadius;
    const { head, next, boxes, isLarge } = buildCellLists(points, cells);
    const radius = Math.sqrt(squaredRadius);
    this.tree = buildCellTree(cells, boxes, chooseLeafSize(points.dimension, radius));
    this.slabFilter = new SlabFilter(this.tree.cellBoxes, points.dimension, radius);
    this.head = this.tree.order.map((cell) => head[cell]);
    this.next = next;
    this.parent = this.head.map((_, rank) => rank);
    this.isSubtreeConnected = new Uint8Array(this.tree.start.length);
    this.largeCellPrefixCounts = new Int32Array(cells.count + 1);
    for (let rank = 0; rank < cells.count; rank++) {
      this.largeCellPrefixCounts[rank + 1] = this.largeCellPrefixCounts[rank] + isLarge[this.tree.order[rank]];
    }
  }

  mergeAdjacentCells(isExhaustive: boolean): void {
    this.isExhaustive = isExhaustive;
    for (let cell = 1; cell < this.head.length; cell++) {
      this.slabFilter.selectCell(cell);
      this.mergeWithEarlierCells(cell, 0);
    }
  }

  listComponents(): { count: number; componentOfCell: Int32Array } {
    const { order } = this.tree;
    const componentOfCell = new Int32Array(order.length);
    for (let rank = 0; rank < order.length; rank++) componentOfCell[order[rank]] = this.findRoot(rank);
    const componentOfRoot = new Int32Array(order.length).fill(-1);
    let count = 0;
    for (let cell = 0; cell < order.length; cell++) {
      if (componentOfRoot[componentOfCell[cell]] < 0) componentOfRoot[componentOfCell[cell]] = count++;
      componentOfCell[cell] = componentOfRoot[componentOfCell[cell]];
    }
    return { count, componentOfCell };
  }

  /** Visits only cells of lower rank. Most are already merged, so whole subtrees are skipped. */
  private mergeWithEarlierCells(cell: number, node: number): void {
    const { tree, isSubtreeConnected } = this;
    const start = tree.start[node];
    if (start >= cell || this.isDecidedByQuickPass(cell, start, tree.end[node])) return;
    if (isSubtreeConnected[node] && this.findRoot(start) === this.findRoot(cell)) return;
    const n = this.points.dimension;
    if (
      tree.end[node] <= cell &&
      !areBoxesWithinRadius(tree.cellBoxes, cell, tree.nodeBoxes, node, n, this.squaredRadius)
    )
      return;
    const rightChild = tree.rightChild[node];
    if (rightChild === 0) {
      this.mergeWithLeaf(cell, node);
      return;
    }
    this.mergeWithEarlierCells(cell, rightChild);
    this.mergeWithEarlierCells(cell, node + 1);
    if (
      isSubtreeConnected[node + 1] &&
      isSubtreeConnected[rightChild] &&
      this.findRoot(start) === this.findRoot(tree.start[rightChild])
    )
      isSubtreeConnected[node] = 1;
  }

  private mergeWithLeaf(cell: number, node: number): void {
    const { start, end } = this.tree;
    const limit = Math.min(cell, end[node]);
    for (let word = (limit - 1) >> 5; word >= start[node] >> 5; word--) {
      for (let mask = this.slabFilter.getNearMask(word); mask !== 0;) {
        const bit = 31 - Math.clz32(mask);
        mask ^= 1 << bit;
        const other = 32 * word + bit;
        if (other >= start[node] && other < limit) this.mergeIfAdjacent(cell, other);
      }
    }
    const root = this.findRoot(start[node]);
    for (let other = start[node] + 1; other < end[node]; other++) if (this.findRoot(other) !== root) return;
    this.isSubtreeConnected[node] = 1;
  }

  private mergeIfAdjacent(cell: number, other: number): void {
    const { cellBoxes } = this.tree;
    const cellRoot = this.findRoot(cell);
    const otherRoot = this.findRoot(other);
    if (cellRoot === otherRoot || this.isDecidedByQuickPass(cell, other, other + 1)) return;
    if (!areBoxesWithinRadius(cellBoxes, cell, cellBoxes, other, this.points.dimension, this.squaredRadius)) return;
    if (this.areCellsAdjacent(cell, other)) this.parent[Math.max(cellRoot, otherRoot)] = Math.min(cellRoot, otherRoot);
  }

  private isDecidedByQuickPass(cell: number, start: number, end: number): boolean {
    const prefixCounts = this.largeCellPrefixCounts;
    return (
      this.isExhaustive && prefixCounts[cell + 1] === prefixCounts[cell] && prefixCounts[end] === prefixCounts[start]
    );
  }

  private areCellsAdjacent(a: number, b: number): boolean {
    const { head, next, points, squaredRadius } = this;
    if (this.isExhaustive) {
      const [first, second, { cellBoxes }] = [this.loadCellPoints(a), this.loadCellPoints(b), this.tree];
      return (
        areBoxesWithinRadius(cellBoxes, a, cellBoxes, b, points.dimension, squaredRadius) &&
        areGroupsWithinRadius(points, first, second, squaredRadius)
      );
    }
    for (let i = head[a], countA = 0; i >= 0 && countA < QUICK_PASS_POINT_COUNT; i = next[i], countA++) {
      for (let j = head[b], countB = 0; j >= 0 && countB < QUICK_PASS_POINT_COUNT; j = next[j], countB++) {
        if (arePointsWithinRadius(points, i, j, squaredRadius)) return true;
      }
    }
    return false;
  }

  /** Lists and caches the points of `cell`, and shrinks its box to their bounding box. */
  private loadCellPoints(cell: number): number[] {
    const cached = this.pointsByCell.get(cell);
    if (cached) return cached;
    const { coordinates, dimension } = this.points;
    const box = createEmptyBoxes(1, dimension);
    const members: number[] = [];
    for (let i = this.head[cell]; i >= 0; i = this.next[i]) members.push(i);
    for (const i of members) expandBox(box, 0, coordinates, i * dimension, dimension);
    this.tree.cellBoxes.set(box, cell * box.length);
    this.pointsByCell.set(cell, members);
    return members;
  }

  private findRoot(cell: number): number {
    const { parent } = this;
    let node = cell;
    while (parent[node] !== node) {
      parent[node] = parent[parent[node]];
      node = parent[node];
    }
    return node;
  }
}

function buildCellLists({ size, dimension, coordinates }: WeightedPoints, cells: OccupiedCubes) {
  const { count, cubeOfPoint, positions, side } = cells;
  const head = new Int32Array(count).fill(-1);
  const next = new Int32Array(size);
  for (let i = 0; i < size; i++) {
    next[i] = head[cubeOfPoint[i]];
    head[cubeOfPoint[i]] = i;
  }
  // A large cell uses its whole cube as its box, which avoids reading all its points.
  const boxes = createEmptyBoxes(count, dimension);
  const isLarge = new Uint8Array(count);
  for (let cell = 0; cell < count; cell++) {
    let i = head[cell];
    for (let visitedCount = 0; visitedCount < QUICK_PASS_POINT_COUNT && i >= 0; visitedCount++, i = next[i])
      expandBox(boxes, cell, coordinates, i * dimension, dimension);
    if (i < 0) continue;
    isLarge[cell] = 1;
    for (let axis = 0; axis < dimension; axis++) {
      const low = positions[cell * dimension + axis] * side;
      boxes[2 * cell * dimension + axis] = low - BOX_PADDING;
      boxes[(2 * cell + 1) * dimension + axis] = low + side + BOX_PADDING;
    }
  }
  return { head, next, boxes, isLarge };
}
