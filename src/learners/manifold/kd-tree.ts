import { createValueError } from '../../common/errors.ts';
import type { LabeledPoints, Point } from '../points.ts';
import { AXIS, buildKdNodes, END, NO_AXIS, NODE_STRIDE, START } from './kd-nodes.ts';

/** Exceeds the relative rounding error of a lower bound on a squared distance, so that no tie is pruned. */
const BOUND_TOLERANCE = 1e-12;

/** Nearest-neighbour search in a multiway k-d tree, which is as shallow as a grid on evenly spread points. */
export class KdTree {
  private readonly dimension: number;
  private readonly rows: Float64Array;
  private readonly nodes: Int32Array;
  private readonly boxes: Float64Array;
  private readonly query: Float64Array;
  private minSquaredDistance = Infinity;
  private vote = 0;

  constructor(points: LabeledPoints) {
    this.dimension = points.dimension;
    ({ rows: this.rows, nodes: this.nodes, boxes: this.boxes } = buildKdNodes(points));
    this.query = new Float64Array(points.dimension);
  }

  /** The total vote of all points at the minimum distance from `query`. */
  sumNearestVotes(query: Point): number {
    this.minSquaredDistance = Infinity;
    this.vote = 0;
    for (let axis = 0; axis < this.dimension; axis++) this.query[axis] = query[axis];
    this.searchNode(0);
    if (this.minSquaredDistance === Infinity)
      throw createValueError('the point', 'within 1e154 of the sample, or distances overflow', query);
    return this.vote;
  }

  private searchNode(node: number): void {
    const { nodes, boxes, query, dimension } = this;
    const boxStride = 2 * dimension;
    let boxBound = 0;
    for (let axis = 0, offset = node * boxStride; axis < dimension; axis++, offset += 2)
      boxBound += computeSquaredGap(query[axis], boxes[offset], boxes[offset + 1]);
    if (boxBound > this.minSquaredDistance) return;
    const start = nodes[node * NODE_STRIDE + START];
    const end = nodes[node * NODE_STRIDE + END];
    const axis = nodes[node * NODE_STRIDE + AXIS];
    if (axis === NO_AXIS) {
      this.scanLeaf(start, end);
      return;
    }
    const x = query[axis];
    const low = boxes[node * boxStride + 2 * axis];
    const high = boxes[node * boxStride + 2 * axis + 1];
    const otherAxesBound = boxBound * (1 - BOUND_TOLERANCE) - computeSquaredGap(x, low, high);
    // Interpolation finds the slab of x if none is empty, and the loops correct it otherwise.
    let nearest = start + (Math.max(0, Math.min(end - start - 1, ((x - low) / (high - low)) * (end - start))) | 0);
    while (nearest + 1 < end && boxes[(nearest + 1) * boxStride + 2 * axis] < x) nearest++;
    while (nearest > start && boxes[(nearest - 1) * boxStride + 2 * axis + 1] > x) nearest--;
    this.searchNode(nearest);
    for (let child = nearest - 1; child >= start; child--) {
      const gap = x - boxes[child * boxStride + 2 * axis + 1];
      if (otherAxesBound + gap * gap > this.minSquaredDistance) break;
      this.searchNode(child);
    }
    for (let child = nearest + 1; child < end; child++) {
      const gap = boxes[child * boxStride + 2 * axis] - x;
      if (otherAxesBound + gap * gap > this.minSquaredDistance) break;
      this.searchNode(child);
    }
  }

  /** Four rows at a time, for instruction-level parallelism. `| 0` avoids the overflow check on each index. */
  private scanLeaf(start: number, end: number): void {
    const { rows, query, dimension } = this;
    const stride = dimension + 1;
    for (let row = start; row < end; row += 4) {
      let sum0 = 0;
      let sum1 = 0;
      let sum2 = 0;
      let sum3 = 0;
      for (let axis = 0, offset = row * stride; axis < dimension; axis++, offset = (offset + 1) | 0) {
        const x = query[axis];
        const gap0 = rows[offset] - x;
        const gap1 = rows[(offset + stride) | 0] - x;
        const gap2 = rows[(offset + 2 * stride) | 0] - x;
        const gap3 = rows[(offset + 3 * stride) | 0] - x;
        sum0 += gap0 * gap0;
        sum1 += gap1 * gap1;
        sum2 += gap2 * gap2;
        sum3 += gap3 * gap3;
      }
      this.addCandidate(row, end, sum0);
      this.addCandidate(row + 1, end, sum1);
      this.addCandidate(row + 2, end, sum2);
      this.addCandidate(row + 3, end, sum3);
    }
  }

  private addCandidate(row: number, end: number, squaredDistance: number): void {
    if (squaredDistance > this.minSquaredDistance || row >= end) return;
    const vote = this.rows[(row + 1) * (this.dimension + 1) - 1];
    this.vote = squaredDistance < this.minSquaredDistance ? vote : this.vote + vote;
    this.minSquaredDistance = squaredDistance;
  }
}

/** The squared distance from `x` to the interval [low, high], with no branch to mispredict. */
function computeSquaredGap(x: number, low: number, high: number): number {
  const below = low - x;
  const above = x - high;
  const gap = (below + Math.abs(below) + (above + Math.abs(above))) / 2;
  return gap * gap;
}
