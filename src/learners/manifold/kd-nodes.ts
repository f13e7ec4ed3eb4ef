import type { LabeledPoints } from '../points.ts';

/** The mean number of points in a leaf that a split aims for. */
const TARGET_LEAF_SIZE = 10;
const MAX_LEAF_SIZE = 24;
/** A query that is far from the points tests most children of each node that it visits. */
const MAX_CHILD_COUNT = 16;
/** Slabs of equal width can be arbitrarily unbalanced, so from this depth on they have equal numbers of rows. */
const MAX_EQUAL_WIDTH_DEPTH = 24;

/** The offsets of a node's fields in `KdNodes.nodes`. */
export const START = 0;
export const END = 1;
export const AXIS = 2;
export const NODE_STRIDE = 3;
/** The `AXIS` of a leaf. */
export const NO_AXIS = -1;

/** A k-d tree in which a node is split into several slabs along one axis. The root is node 0. */
export interface KdNodes {
  /** Each point's coordinates and then its vote, followed by 3 spare rows. A vote is a weight, negated for label 0. */
  rows: Float64Array;
  /** `START` and `END` delimit the rows of a leaf, or the children of an inner node in increasing order on `AXIS`. */
  nodes: Int32Array;
  /** For each node and axis, the minimum and the maximum coordinate. */
  boxes: Float64Array;
}

/** A node of identical points becomes one row with their total vote, so duplicates add no query time. */
export function buildKdNodes(points: LabeledPoints): KdNodes {
  const { dimension, size } = points;
  const stride = dimension + 1;
  const rows = packRows(points);
  const sorter = new SlabSorter(rows, stride);
  const nodes = [0, size, NO_AXIS];
  const depths = [0];
  const boxes: number[] = [];
  const widths = new Float64Array(dimension);
  for (let node = 0; node < depths.length; node++) {
    const offset = node * NODE_STRIDE;
    const start = nodes[offset + START];
    const end = nodes[offset + END];
    const axis = appendBoundingBox(rows, start, end, boxes, widths);
    if (widths[axis] === 0) {
      for (let row = start + 1; row < end; row++) rows[start * stride + dimension] += rows[row * stride + dimension];
      nodes[offset + END] = start + 1;
    } else if (end - start > MAX_LEAF_SIZE) {
      const slabCount = chooseSlabCount(widths, axis, (end - start) / TARGET_LEAF_SIZE);
      if (depths[node] < MAX_EQUAL_WIDTH_DEPTH)
        sorter.assignByWidth(start, end, axis, slabCount, boxes[2 * (node * dimension + axis)], widths[axis]);
      else sorter.assignByRank(start, end, axis, slabCount);
      const slabEnds = sorter.sortRows(start, end);
      nodes[offset + AXIS] = axis;
      nodes[offset + START] = depths.length;
      for (let slab = 0, slabStart = start; slab < slabCount; slabStart = slabEnds[slab++]) {
        if (slabEnds[slab] === slabStart) continue;
        nodes.push(slabStart, slabEnds[slab], NO_AXIS);
        depths.push(depths[node] + 1);
      }
      nodes[offset + END] = depths.length;
    }
  }
  return { rows, nodes: new Int32Array(nodes), boxes: new Float64Array(boxes) };
}

function packRows({ dimension, size, coordinates, weights, labels }: LabeledPoints): Float64Array {
  const rows = new Float64Array((size + 3) * (dimension + 1));
  for (let i = 0, offset = 0; i < size; i++) {
    for (let axis = 0; axis < dimension; axis++) rows[offset++] = coordinates[i * dimension + axis];
    rows[offset++] = (2 * labels[i] - 1) * weights[i];
  }
  return rows;
}

/** Appends the rows' bounding box to `boxes`, writes its `widths`, and returns its widest axis. */
function appendBoundingBox(
  rows: Float64Array,
  start: number,
  end: number,
  boxes: number[],
  widths: Float64Array,
): number {
  const stride = widths.length + 1;
  let widestAxis = 0;
  for (let axis = 0; axis < widths.length; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let offset = start * stride + axis; offset < end * stride; offset += stride) {
      const value = rows[offset];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    boxes.push(low, high);
    widths[axis] = high - low;
    if (widths[axis] > widths[widestAxis]) widestAxis = axis;
  }
  return widestAxis;
}

/** The number of cubes along `widestAxis`, if a box of these `widths` is cut into about `leafCount` cubes. */
function chooseSlabCount(widths: Float64Array, widestAxis: number, leafCount: number): number {
  let slabCount = 2;
  for (; slabCount < MAX_CHILD_COUNT; slabCount++) {
    const inverseSide = (slabCount + 0.5) / widths[widestAxis];
    let cubeCount = 1;
    for (let axis = 0; axis < widths.length; axis++) cubeCount *= Math.max(1, widths[axis] * inverseSide);
    if (cubeCount > leafCount) break;
  }
  return slabCount;
}

/** A counting sort of a range of rows by slab. */
class SlabSorter {
  private readonly rows: Float64Array;
  private readonly stride: number;
  private readonly buffer: Float64Array;
  private readonly slabOfRow: Uint8Array;
  private readonly cursors = new Int32Array(MAX_CHILD_COUNT);

  constructor(rows: Float64Array, stride: number) {
    this.rows = rows;
    this.stride = stride;
    this.buffer = new Float64Array(rows.length);
    this.slabOfRow = new Uint8Array(rows.length / stride);
  }

  assignByWidth(start: number, end: number, axis: number, slabCount: number, low: number, width: number): void {
    const { rows, stride, slabOfRow } = this;
    for (let row = start; row < end; row++)
      slabOfRow[row] = Math.min(slabCount - 1, (((rows[row * stride + axis] - low) / width) * slabCount) | 0);
  }

  assignByRank(start: number, end: number, axis: number, slabCount: number): void {
    const { rows, stride, slabOfRow } = this;
    const order = Array.from({ length: end - start }, (_, i) => start + i);
    order.sort((a, b) => rows[a * stride + axis] - rows[b * stride + axis]);
    for (const [rank, row] of order.entries()) slabOfRow[row] = (rank * slabCount) / order.length;
  }

  /** Returns the end row of each slab, in an array that the next call overwrites. */
  sortRows(start: number, end: number): Int32Array {
    const { rows, stride, buffer, slabOfRow, cursors } = this;
    cursors.fill(0);
    for (let row = start; row < end; row++) cursors[slabOfRow[row]]++;
    for (let slab = 0, slabStart = start; slab < cursors.length; slab++) {
      const rowCount = cursors[slab];
      cursors[slab] = slabStart;
      slabStart += rowCount;
    }
    for (let row = start, source = start * stride; row < end; row++) {
      const target = cursors[slabOfRow[row]]++ * stride;
      for (let column = 0; column < stride; column++) buffer[target + column] = rows[source++];
    }
    rows.set(buffer.subarray(start * stride, end * stride), start * stride);
    return cursors;
  }
}
