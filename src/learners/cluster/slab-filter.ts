import { MIN_LEAF_SIZE } from './cell-tree.ts';

const SLABS_PER_AXIS = 32;
const MAX_LEAF_SIZE = 256;
/** Exceeds the rounding error of a distance in the unit cube, so that the filter keeps every adjacent cell. */
const RADIUS_PADDING = 1e-12;

/** Leaves grow with the dimension, as the filter then costs less than the tree, unless a slab is wider than `radius`. */
export function chooseLeafSize(dimension: number, radius: number): number {
  return radius * SLABS_PER_AXIS < 1 ? MIN_LEAF_SIZE : Math.min(MAX_LEAF_SIZE, Math.max(MIN_LEAF_SIZE, 2 ** dimension));
}

function getSlab(coordinate: number): number {
  return Math.max(0, Math.min(SLABS_PER_AXIS - 1, (coordinate * SLABS_PER_AXIS) | 0));
}

/**
 * For each slab of each axis, a bit set of the cells whose boxes are within the radius of it. Intersecting these sets
 * rejects 32 cells at a time, which matters in many dimensions, where a k-d tree prunes little.
 */
export class SlabFilter {
  private readonly boxes: Float64Array;
  private readonly dimension: number;
  private readonly wordCount: number;
  private readonly bitSets: Int32Array;
  /** The offsets in `bitSets` of the slabs that contain the selected box's n minima and n maxima. */
  private readonly offsets: Int32Array;

  /** No box may be wider than twice `radius`. */
  constructor(boxes: Float64Array, dimension: number, radius: number) {
    const cellCount = boxes.length / (2 * dimension);
    this.boxes = boxes;
    this.dimension = dimension;
    this.wordCount = (cellCount + 31) >> 5;
    this.bitSets = new Int32Array(dimension * SLABS_PER_AXIS * this.wordCount);
    this.offsets = new Int32Array(2 * dimension);
    for (let cell = 0; cell < cellCount; cell++) {
      for (let axis = 0, offset = 2 * cell * dimension; axis < dimension; axis++, offset++) {
        const lastSlab = getSlab(boxes[offset + dimension] + radius + RADIUS_PADDING);
        for (let slab = getSlab(boxes[offset] - radius - RADIUS_PADDING); slab <= lastSlab; slab++)
          this.bitSets[this.getOffset(axis, slab) + (cell >> 5)] |= 1 << cell;
      }
    }
  }

  selectCell(cell: number): void {
    const { boxes, offsets, dimension } = this;
    for (let i = 0; i < offsets.length; i++)
      offsets[i] = this.getOffset(i < dimension ? i : i - dimension, getSlab(boxes[cell * offsets.length + i]));
  }

  /** Bit i is set if cell `32 * word + i` may be within the radius of the selected cell. */
  getNearMask(word: number): number {
    const { bitSets, offsets, dimension } = this;
    let mask = -1;
    // A box with its radius is wider than the selected box, so it contains an end of that box if the two intersect.
    for (let axis = 0; axis < dimension && mask !== 0; axis++)
      mask &= bitSets[(offsets[axis] + word) | 0] | bitSets[(offsets[(axis + dimension) | 0] + word) | 0];
    return mask;
  }

  private getOffset(axis: number, slab: number): number {
    return (axis * SLABS_PER_AXIS + slab) * this.wordCount;
  }
}
