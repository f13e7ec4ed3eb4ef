import type { Matrix } from 'ml-matrix';
import { addProduct } from '../linear-algebra/multiply.ts';
import { OuterProductSum } from '../linear-algebra/outer-product-sum.ts';
import { computeRowDotProducts, subtractRows } from '../linear-algebra/row-kernels.ts';
import { computeNorm, type Vector } from '../linear-algebra/vectors.ts';

/** The offset of each vector of a term within its row, in multiples of `size`. */
const V = 0;
const W = 1;
const G = 2;

/** An orthogonal component below this fraction of the vector's norm is treated as rounding error. */
const SPAN_TOLERANCE = 1e-13;

/**
 * A square matrix D = Σ w_j v_jᵀ with orthonormal v_j, and a running total Σ g_j v_jᵀ + `removedTotal` of its past
 * values. Term j is one row [v_j, w_j, g_j], so that one matrix product changes the basis of all three.
 */
export class FactoredMap {
  termCount = 0;
  readonly size: number;
  private rows: Float64Array;
  private rowBuffer: Float64Array;
  private readonly orthogonalComponent: Float64Array;
  /** The part of the total along directions that were removed from the basis. */
  private readonly removedTotal: OuterProductSum;

  constructor(size: number) {
    this.size = size;
    this.rows = new Float64Array(3 * size * size);
    this.rowBuffer = new Float64Array(3 * size * size);
    this.orthogonalComponent = new Float64Array(size);
    this.removedTotal = new OuterProductSum(size);
  }

  /** Writes z − D z, and the coordinates of z in the basis. */
  writeResidual(z: Float64Array, out: Float64Array, coordinates: Float64Array): void {
    out.set(z);
    this.computeDotProducts(V, z, coordinates);
    this.subtractCombination(W, coordinates, out);
  }

  /** The coordinates of Dᵀ a. */
  applyTransposed(a: Float64Array, coordinates: Float64Array): void {
    this.computeDotProducts(W, a, coordinates);
  }

  /** Adds a zero term if the basis does not span `z`, and completes the `coordinates` from `writeResidual`. */
  extendBasis(z: Float64Array, coordinates: Float64Array, scratch: Float64Array): void {
    const { size, termCount, rows, orthogonalComponent } = this;
    if (termCount === size) return;
    orthogonalComponent.set(z);
    this.subtractCombination(V, coordinates, orthogonalComponent);
    // A second Gram–Schmidt pass removes the rounding error that the first leaves along the basis.
    this.computeDotProducts(V, orthogonalComponent, scratch);
    this.subtractCombination(V, scratch, orthogonalComponent);
    for (let j = 0; j < termCount; j++) coordinates[j] += scratch[j];
    const length = computeNorm(orthogonalComponent);
    if (length <= SPAN_TOLERANCE * computeNorm(z)) return;
    const offset = this.getOffset(termCount, V);
    rows.fill(0, offset, offset + 3 * size);
    for (let i = 0; i < size; i++) rows[offset + i] = orthogonalComponent[i] / length;
    coordinates[this.termCount++] = length;
  }

  /** Adds a zᵀ to D, for z with these coordinates. */
  addOuterProduct(a: Float64Array, coordinates: Float64Array): void {
    const { rows, size } = this;
    for (let j = 0; j < this.termCount; j++) {
      const w = this.getOffset(j, W);
      const factor = coordinates[j];
      for (let i = 0; i < size; i++) rows[(w + i) | 0] += factor * a[i];
    }
  }

  addToTotal(): void {
    const { rows, size } = this;
    for (let j = 0; j < this.termCount; j++) {
      for (let i = this.getOffset(j, W), end = i + size; i < end; i++) rows[(i + size) | 0] += rows[i];
    }
  }

  /** Multiplies the basis by the orthogonal matrix `rotation`. D and the total are unchanged. */
  rotateBasis(rotation: Float64Array): void {
    this.rowBuffer.fill(0, 0, this.getOffset(this.termCount, V));
    addProduct(rotation, this.rows, this.rowBuffer, this.termCount, this.termCount, 3 * this.size);
    [this.rows, this.rowBuffer] = [this.rowBuffer, this.rows];
  }

  /** |w_j|. These are D's singular values once the w_j are orthogonal, and their sum is never below its trace norm. */
  computeTermNorm(j: number): number {
    const { rows } = this;
    let squaredNorm = 0;
    for (let i = this.getOffset(j, W), end = i + this.size; i < end; i++) squaredNorm += rows[i] * rows[i];
    return Math.sqrt(squaredNorm);
  }

  scaleTerm(j: number, factor: number): void {
    const { rows } = this;
    for (let i = this.getOffset(j, W), end = i + this.size; i < end; i++) rows[i] *= factor;
  }

  /** Removes term j from D, and moves the last term to index j. */
  removeTerm(j: number): void {
    this.removedTotal.addOuterProduct(this.rows, this.getOffset(j, G), this.getOffset(j, V));
    this.termCount--;
    this.rows.copyWithin(
      this.getOffset(j, V),
      this.getOffset(this.termCount, V),
      this.getOffset(this.termCount + 1, V),
    );
  }

  /** The inner products of the w_j. */
  computeGramMatrix(): Vector[] {
    return Array.from({ length: this.termCount }, (_, j) => {
      const row = new Float64Array(this.termCount);
      this.computeDotProducts(W, this.rows.subarray(this.getOffset(j, W), this.getOffset(j, G)), row);
      return row;
    });
  }

  toMatrix(): Matrix {
    return this.toDenseMatrix(W);
  }

  computeTotal(): Matrix {
    return this.toDenseMatrix(G).add(this.removedTotal.toMatrix());
  }

  private getOffset(j: number, part: number): number {
    return (3 * j + part) * this.size;
  }

  private toDenseMatrix(part: number): Matrix {
    const sum = new OuterProductSum(this.size);
    for (let j = 0; j < this.termCount; j++)
      sum.addOuterProduct(this.rows, this.getOffset(j, part), this.getOffset(j, V));
    return sum.toMatrix();
  }

  private computeDotProducts(part: number, x: Float64Array, out: Float64Array): void {
    computeRowDotProducts(this.rows, this.getOffset(0, part), 3 * this.size, this.termCount, x, this.size, out);
  }

  private subtractCombination(part: number, weights: Float64Array, out: Float64Array): void {
    subtractRows(this.rows, this.getOffset(0, part), 3 * this.size, this.termCount, weights, out);
  }
}
