import { Matrix } from 'ml-matrix';
import { addProduct } from './multiply.ts';

const BATCH_SIZE = 4;

/** A sum of outer products. Adding them in batches is several times faster than adding each one. */
export class OuterProductSum {
  private readonly size: number;
  private readonly sum: Float64Array;
  private readonly leftVectors: Float64Array;
  private readonly rightVectors: Float64Array;
  private pendingCount = 0;

  constructor(size: number) {
    this.size = size;
    this.sum = new Float64Array(size * size);
    this.leftVectors = new Float64Array(size * BATCH_SIZE);
    this.rightVectors = new Float64Array(BATCH_SIZE * size);
  }

  /** Adds the outer product of the vectors that start at `leftOffset` and `rightOffset` in `source`. */
  addOuterProduct(source: Float64Array, leftOffset: number, rightOffset: number): void {
    const { size, pendingCount } = this;
    for (let i = 0; i < size; i++) {
      this.leftVectors[i * BATCH_SIZE + pendingCount] = source[leftOffset + i];
      this.rightVectors[pendingCount * size + i] = source[rightOffset + i];
    }
    if (++this.pendingCount === BATCH_SIZE) this.flushPending();
  }

  toMatrix(): Matrix {
    this.flushPending();
    return Matrix.from1DArray(this.size, this.size, this.sum as unknown as number[]);
  }

  private flushPending(): void {
    addProduct(this.leftVectors, this.rightVectors, this.sum, this.size, BATCH_SIZE, this.size);
    this.leftVectors.fill(0);
    this.pendingCount = 0;
  }
}
