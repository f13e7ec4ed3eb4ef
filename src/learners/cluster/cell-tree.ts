import type { OccupiedCubes } from '../grid.ts';

export const MIN_LEAF_SIZE = 12;

/**
 * A k-d tree over occupied cells. Node v contains `order[start[v]]` to `order[end[v] - 1]`. Its children are v + 1 and
 * `rightChild[v]`, which is 0 in a leaf. A box is stored as n minima followed by n maxima.
 */
export interface CellTree {
  order: Int32Array;
  start: number[];
  end: number[];
  rightChild: number[];
  /** The bounding box of each cell's points, indexed by rank in `order`. */
  cellBoxes: Float64Array;
  nodeBoxes: Float64Array;
}

export function buildCellTree(cells: OccupiedCubes, boxes: Float64Array, leafSize = MIN_LEAF_SIZE): CellTree {
  const { dimension, count } = cells;
  const order = new Int32Array(count);
  for (let cell = 0; cell < count; cell++) order[cell] = cell;
  const nodes = { order, start: [], end: [], rightChild: [] };
  addNode(nodes, cells.positions.slice(), dimension, leafSize, 0, count);
  const width = 2 * dimension;
  const cellBoxes = new Float64Array(count * width);
  for (let rank = 0; rank < count; rank++) {
    for (let offset = 0; offset < width; offset++)
      cellBoxes[rank * width + offset] = boxes[order[rank] * width + offset];
  }
  return { ...nodes, cellBoxes, nodeBoxes: computeNodeBoxes(nodes, cellBoxes, dimension) };
}

type Nodes = Omit<CellTree, 'cellBoxes' | 'nodeBoxes'>;

function addNode(nodes: Nodes, positions: Int32Array, n: number, leafSize: number, start: number, end: number): void {
  const node = nodes.start.push(start) - 1;
  nodes.end.push(end);
  nodes.rightChild.push(0);
  if (end - start <= leafSize) return;
  const split = bisectLongestSide(nodes.order, positions, n, start, end);
  addNode(nodes, positions, n, leafSize, start, split);
  nodes.rightChild[node] = nodes.start.length;
  addNode(nodes, positions, n, leafSize, split, end);
}

/**
 * Partitions the cells from `start` to `end`, and returns the rank at which the upper half starts. Positions are
 * distinct 30-bit integers, so both halves are non-empty and depth is bounded.
 */
function bisectLongestSide(order: Int32Array, positions: Int32Array, n: number, start: number, end: number): number {
  let maxExtent = 0;
  let splitAxis = 0;
  let middle = 0;
  for (let axis = 0; axis < n; axis++) {
    let low = positions[start * n + axis];
    let high = low;
    for (let offset = start * n + axis; offset < end * n; offset += n) {
      if (positions[offset] < low) low = positions[offset];
      if (positions[offset] > high) high = positions[offset];
    }
    if (high - low > maxExtent) [maxExtent, splitAxis, middle] = [high - low, axis, (low + high) >> 1];
  }
  let split = start;
  for (let last = end - 1; ;) {
    while (positions[split * n + splitAxis] <= middle) split++;
    while (positions[last * n + splitAxis] > middle) last--;
    if (split > last) return split;
    swapEntries(order, last, split);
    for (let axis = 0; axis < n; axis++) swapEntries(positions, last * n + axis, split * n + axis);
  }
}

function swapEntries(values: Int32Array, i: number, j: number): void {
  const temporary = values[i];
  values[i] = values[j];
  values[j] = temporary;
}

function computeNodeBoxes({ start, end, rightChild }: Nodes, cellBoxes: Float64Array, n: number): Float64Array {
  const boxes = createEmptyBoxes(start.length, n);
  const includeBox = (node: number, source: Float64Array, box: number): void => {
    expandBox(boxes, node, source, 2 * n * box, n);
    expandBox(boxes, node, source, 2 * n * box + n, n);
  };
  for (let node = start.length - 1; node >= 0; node--) {
    if (rightChild[node] === 0)
      for (let rank = start[node]; rank < end[node]; rank++) includeBox(node, cellBoxes, rank);
    else for (const child of [node + 1, rightChild[node]]) includeBox(node, boxes, child);
  }
  return boxes;
}

export function createEmptyBoxes(count: number, n: number): Float64Array {
  const boxes = new Float64Array(count * 2 * n).fill(Infinity);
  for (let box = 0; box < count; box++)
    for (let axis = 0; axis < n; axis++) boxes[(2 * box + 1) * n + axis] = -Infinity;
  return boxes;
}

/** Expands `box` to contain the point whose coordinates begin at `start`. */
export function expandBox(boxes: Float64Array, box: number, coordinates: Float64Array, start: number, n: number): void {
  for (let axis = 0, offset = 2 * n * box; axis < n; axis++, offset++) {
    const value = coordinates[start + axis];
    if (value < boxes[offset]) boxes[offset] = value;
    if (value > boxes[offset + n]) boxes[offset + n] = value;
  }
}

/** Whether the squared distance between box i of `a` and box j of `b` is at most `squaredRadius`. */
export function areBoxesWithinRadius(
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
  n: number,
  squaredRadius: number,
): boolean {
  let sum = 0;
  for (let p = 2 * n * i, q = 2 * n * j, end = p + n; p < end; p++, q = (q + 1) | 0) {
    const gap = computeDoubledGap(a[p] - b[(q + n) | 0], b[q] - a[(p + n) | 0]);
    sum += gap * gap;
  }
  return sum <= 4 * squaredRadius;
}

/** Twice the distance between two intervals, without branches. Each gap is one's minimum minus the other's maximum. */
export function computeDoubledGap(firstGap: number, secondGap: number): number {
  return firstGap + Math.abs(firstGap) + (secondGap + Math.abs(secondGap));
}
