/** Entries below this are treated as 0. No certificate depends on it. */
const TOLERANCE = 1e-9;
/** Partial pricing: the number of columns priced before the best one enters the basis. */
const PRICING_BLOCK_SIZE = 32;

/**
 * Tests in floating point whether 0 lies in the convex hull of some vectors, by phase one of the revised simplex
 * method. Each column is a vector followed by a 1. The result is approximate, and the caller must verify it.
 */
export class ConvexHullTest {
  /** The column that is basic in each row, or -1 for the row's artificial variable. */
  readonly basis: Int32Array;
  readonly inverse: Float64Array;
  /** When 0 is outside the hull, these have a negative inner product with every vector. */
  readonly prices: Float64Array;
  private readonly columns: Float64Array;
  private readonly rowCount: number;
  private readonly values: Float64Array;
  private readonly direction: Float64Array;
  private cursor = 0;

  constructor(columns: Float64Array, rowCount: number) {
    this.columns = columns;
    this.rowCount = rowCount;
    this.basis = new Int32Array(rowCount);
    this.inverse = new Float64Array(rowCount * rowCount);
    [this.prices, this.values, this.direction] = [0, 1, 2].map(() => new Float64Array(rowCount));
  }

  /** A subset of the first `count` columns whose hull approximately contains 0, or [] if none is found. */
  findEnclosingColumns(count: number): number[] {
    const { rowCount, basis, inverse, values } = this;
    basis.fill(-1);
    inverse.fill(0);
    for (let row = 0; row < rowCount; row++) {
      inverse[row * rowCount + row] = 1;
      // Perturbing the right-hand side prevents cycling.
      values[row] = row === rowCount - 1 ? 1 : 1e-13 * Math.sqrt(row + 2);
    }
    for (let pivotCount = 0; pivotCount < 200 * rowCount; pivotCount++) {
      if (this.updatePrices() < TOLERANCE)
        return [...basis].filter((column, row) => column >= 0 && values[row] > TOLERANCE);
      const column = this.selectEnteringColumn(count);
      if (column < 0 || !this.applyPivot(column)) break;
    }
    return [];
  }

  /**
   * Whether the basis provably has 0 strictly inside its hull. If C B is within η < 1/2 of the identity, the true
   * weights are within 2η, relative to the largest, of the last column of C.
   */
  isBasisCertified(): boolean {
    const { rowCount, basis, inverse, columns } = this;
    if (basis.includes(-1)) return false;
    let [eta, minWeight, maxWeight] = [0, Infinity, 0];
    for (let row = 0; row < rowCount; row++) {
      let distance = 0;
      for (let other = 0; other < rowCount; other++) {
        let product = 0;
        let magnitudeSum = 0;
        for (let i = 0; i < rowCount; i++) {
          product += inverse[row * rowCount + i] * columns[basis[other] * rowCount + i];
          magnitudeSum += Math.abs(inverse[row * rowCount + i]);
        }
        // No entry of a column exceeds 1. The second term covers the rounding of those entries and of the product.
        distance += Math.abs(product - (row === other ? 1 : 0)) + (rowCount + 4) * Number.EPSILON * magnitudeSum;
      }
      eta = Math.max(eta, distance);
      minWeight = Math.min(minWeight, inverse[row * rowCount + rowCount - 1]);
      maxWeight = Math.max(maxWeight, inverse[row * rowCount + rowCount - 1]);
    }
    return eta < 0.25 && minWeight > 2 * eta * maxWeight;
  }

  /** Returns the sum of the artificial variables. */
  private updatePrices(): number {
    const { rowCount, basis, inverse, prices } = this;
    prices.fill(0);
    let infeasibility = 0;
    for (let row = 0; row < rowCount; row++) {
      if (basis[row] >= 0) continue;
      infeasibility += this.values[row];
      for (let i = 0; i < rowCount; i++) prices[i] += inverse[row * rowCount + i];
    }
    return infeasibility;
  }

  private selectEnteringColumn(count: number): number {
    const { rowCount, prices, columns } = this;
    let best = -1;
    let bestGain = TOLERANCE / 10;
    for (let pricedCount = 0; pricedCount < count && (best < 0 || pricedCount < PRICING_BLOCK_SIZE); pricedCount++) {
      if (++this.cursor >= count) this.cursor = 0;
      let gain = 0;
      for (let i = 0; i < rowCount; i++) gain += prices[i] * columns[this.cursor * rowCount + i];
      if (gain <= bestGain) continue;
      best = this.cursor;
      bestGain = gain;
    }
    return best;
  }

  private applyPivot(column: number): boolean {
    const { rowCount, inverse, values, direction, columns } = this;
    let leavingRow = -1;
    for (let row = 0; row < rowCount; row++) {
      direction[row] = 0;
      for (let i = 0; i < rowCount; i++) direction[row] += inverse[row * rowCount + i] * columns[column * rowCount + i];
      if (direction[row] <= TOLERANCE) continue;
      if (leavingRow < 0 || values[row] * direction[leavingRow] < values[leavingRow] * direction[row]) leavingRow = row;
    }
    if (leavingRow < 0) return false;
    values[leavingRow] /= direction[leavingRow];
    for (let i = 0; i < rowCount; i++) inverse[leavingRow * rowCount + i] /= direction[leavingRow];
    for (let row = 0; row < rowCount; row++) {
      if (row === leavingRow) continue;
      values[row] -= direction[row] * values[leavingRow];
      for (let i = 0; i < rowCount; i++)
        inverse[row * rowCount + i] -= direction[row] * inverse[leavingRow * rowCount + i];
    }
    this.basis[leavingRow] = column;
    return true;
  }
}
