import { createValueError } from '../common/errors.ts';
import type { Point, WeightedPoints } from './points.ts';

/** Keeps each grid index within 32 bits. */
const MIN_SIDE = 1e-9;

function requireSide(side: unknown): void {
  if (!(typeof side === 'number' && side >= MIN_SIDE && side < Infinity)) {
    throw createValueError('the side s', `a positive number (at least ${MIN_SIDE})`, side);
  }
}

/** ⌈1 / side⌉, with a tolerance for rounding: 1 / (1 / 49) is slightly above 49, and must give 49. */
export function countCubesPerAxis(side: number): number {
  return Math.ceil((1 / side) * (1 - 4 * Number.EPSILON));
}

function computeAxisIndex(coordinate: number, side: number, cubesPerAxis: number): number {
  const axisIndex = (coordinate / side) | 0;
  return axisIndex < cubesPerAxis ? axisIndex : cubesPerAxis - 1;
}

/**
 * The grid cubes that contain a point of a sample in [0, 1]^n, indexed in order of first appearance. Cubes are
 * half-open, [a, a + side), except that the last on each axis includes 1. Empty cubes are not stored.
 */
export class OccupiedCubes {
  readonly side: number;
  readonly dimension: number;
  readonly cubesPerAxis: number;
  readonly count: number;
  /** The grid index of cube c on each axis is `positions[c * dimension + axis]`. */
  readonly positions: Int32Array;
  /** The weight of the sample in each cube. */
  readonly weights: Float64Array;
  readonly cubeOfPoint: Int32Array;
  /** Cube indices, with -1 for an empty slot. A small grid is indexed directly, and a large one is hashed. */
  private readonly table: Int32Array;
  private readonly isDirectlyIndexed: boolean;
  private readonly scratch: Int32Array;

  constructor(points: WeightedPoints, side: number) {
    requireSide(side);
    const { dimension, size } = points;
    this.side = side;
    this.dimension = dimension;
    this.cubesPerAxis = countCubesPerAxis(side);
    const totalCubeCount = this.cubesPerAxis ** dimension;
    const capacity = Math.min(size, totalCubeCount);
    this.isDirectlyIndexed = totalCubeCount <= 4 * size;
    this.table = new Int32Array(this.isDirectlyIndexed ? totalCubeCount : 2 ** (33 - Math.clz32(size))).fill(-1);
    this.scratch = new Int32Array(dimension);
    this.positions = new Int32Array(capacity * dimension);
    this.weights = new Float64Array(capacity);
    this.cubeOfPoint = new Int32Array(size);
    this.count = this.insertPoints(points);
    this.positions = this.positions.subarray(0, this.count * dimension);
    this.weights = this.weights.subarray(0, this.count);
  }

  /** The index of the cube that contains `point`, or -1 if that cube is empty or `point` is outside [0, 1]^n. */
  findCubeContaining(point: Point): number {
    for (let axis = 0; axis < this.dimension; axis++) if (!(point[axis] >= 0 && point[axis] <= 1)) return -1;
    return this.findCubeAtPosition(this.computePosition(point, 0));
  }

  /** The index of the cube at `position`, or -1 if that cube is empty or outside the grid. */
  findCubeAtPosition(position: Int32Array): number {
    let slot = 0;
    for (let axis = 0; axis < this.dimension; axis++) {
      if (position[axis] < 0 || position[axis] >= this.cubesPerAxis) return -1;
      slot = slot * this.cubesPerAxis + position[axis];
    }
    return this.table[this.isDirectlyIndexed ? slot : this.findHashSlot(position)];
  }

  getPosition(cube: number): number[] {
    const position: number[] = [];
    for (let axis = 0; axis < this.dimension; axis++) position.push(this.positions[cube * this.dimension + axis]);
    return position;
  }

  getCentre(cube: number): number[] {
    return this.getPosition(cube).map((axisIndex) => (axisIndex + 0.5) * this.side);
  }

  private insertPoints({ size, coordinates, weights }: WeightedPoints): number {
    const { table, cubeOfPoint, dimension, side, isDirectlyIndexed, weights: cubeWeights } = this;
    const cubesPerAxis = this.cubesPerAxis | 0;
    let count = 0;
    for (let i = 0, offset = 0; i < size; i++) {
      let slot = 0;
      if (!isDirectlyIndexed) slot = this.findHashSlot(this.computePosition(coordinates, i * dimension));
      else
        for (let axis = 0; axis < dimension; axis++)
          slot = (Math.imul(slot, cubesPerAxis) + computeAxisIndex(coordinates[offset++], side, cubesPerAxis)) | 0;
      let cube = table[slot];
      if (cube < 0) {
        cube = table[slot] = count++;
        const position = this.computePosition(coordinates, i * dimension);
        for (let axis = 0; axis < dimension; axis++) this.positions[cube * dimension + axis] = position[axis];
      }
      cubeOfPoint[i] = cube;
      cubeWeights[cube] += weights[i];
    }
    return count;
  }

  private computePosition(coordinates: ArrayLike<number>, start: number): Int32Array {
    const { scratch, side, dimension, cubesPerAxis } = this;
    for (let axis = 0; axis < dimension; axis++)
      scratch[axis] = computeAxisIndex(coordinates[start + axis], side, cubesPerAxis);
    return scratch;
  }

  /** Linear probing: returns the slot that contains `position`, or the empty slot in which to insert it. */
  private findHashSlot(position: Int32Array): number {
    const { table, positions, dimension } = this;
    let hash = 0;
    for (let axis = 0; axis < dimension; axis++) {
      hash = Math.imul(hash ^ position[axis], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const mask = table.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const cube = table[slot];
      if (cube < 0) return slot;
      let axis = 0;
      while (axis < dimension && positions[cube * dimension + axis] === position[axis]) axis++;
      if (axis === dimension) return slot;
    }
  }
}
