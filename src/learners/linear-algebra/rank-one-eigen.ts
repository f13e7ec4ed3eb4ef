import { solveSecularEquation } from './secular-root.ts';

/** Off-diagonal entries below this, relative to the matrix's norm, are treated as rounding error. */
const DEFLATION_TOLERANCE = 4 * Number.EPSILON;
/** A smaller matrix is treated as one of this norm, so that deflation's products do not underflow. */
const MIN_NORM = 1e-100;

interface Rotation {
  from: number;
  to: number;
  cos: number;
  sin: number;
}

/**
 * Diagonalises diag(values) ± u uᵀ in O(size²), where a general routine takes O(size³). The method is that of Bunch,
 * Nielsen and Sorensen, with Gu and Eisenstat's recomputed u, which keeps the eigenvectors orthogonal.
 */
export class RankOneEigenSolver {
  /** The coordinates that take part in the secular equation, by increasing pole. */
  private readonly active: Int32Array;
  private readonly poles: Float64Array;
  private readonly weights: Float64Array;
  private readonly gaps: Float64Array;

  constructor(capacity: number) {
    this.active = new Int32Array(capacity);
    this.poles = new Float64Array(capacity);
    this.weights = new Float64Array(capacity);
    this.gaps = new Float64Array(capacity * capacity);
  }

  /**
   * Overwrites `values` with the eigenvalues and row j of `vectors` with the eigenvector of `values[j]`. Mutates `u`.
   */
  solve(values: Float64Array, sign: 1 | -1, u: Float64Array, size: number, vectors: Float64Array): void {
    const { active, poles, weights, gaps } = this;
    const rotations: Rotation[] = [];
    let squaredNorm = 0;
    let scale = MIN_NORM;
    for (let j = 0; j < size; j++) {
      squaredNorm += u[j] * u[j];
      scale = Math.max(scale, squaredNorm, Math.abs(values[j]));
    }
    this.sortPoles(values, sign, size);
    const count = this.deflate(values, u, size, Math.sqrt(squaredNorm), DEFLATION_TOLERANCE * scale, rotations);
    // The equation is solved at norm 1, where the cubes of its inverse gaps cannot overflow.
    const inverseScale = 1 / scale;
    for (let i = 0; i < count; i++) {
      poles[i] = sign * values[active[i]] * inverseScale;
      weights[i] = u[active[i]] * u[active[i]] * inverseScale;
    }
    for (let i = 0; i < count; i++) {
      solveSecularEquation(poles, weights, count, i, gaps, i * count);
      values[active[i]] -= sign * scale * gaps[i * count + i];
    }

    vectors.fill(0, 0, size * size);
    for (let j = 0; j < size; j++) vectors[j * size + j] = 1;
    this.writeVectors(u, count, size, vectors);
    for (const { from, to, cos, sin } of rotations.reverse()) {
      for (let row = 0; row < size * size; row += size) {
        const first = vectors[row + from];
        vectors[row + from] = cos * first + sin * vectors[row + to];
        vectors[row + to] = cos * vectors[row + to] - sin * first;
      }
    }
  }

  /** Insertion sort by `sign * values`, in linear time when `values` is decreasing. */
  private sortPoles(values: Float64Array, sign: number, size: number): void {
    const { active } = this;
    for (let j = 0; j < size; j++) {
      const index = sign > 0 ? size - 1 - j : j;
      let insertionIndex = j;
      for (; insertionIndex > 0 && sign * values[active[insertionIndex - 1]] > sign * values[index]; insertionIndex--) {
        active[insertionIndex] = active[insertionIndex - 1];
      }
      active[insertionIndex] = index;
    }
  }

  /**
   * Removes the coordinates where `u` is negligible, after Givens rotations that zero `u` at all but one of each set of
   * equal poles. Returns the number of remaining coordinates.
   */
  private deflate(
    values: Float64Array,
    u: Float64Array,
    size: number,
    uNorm: number,
    tolerance: number,
    rotations: Rotation[],
  ): number {
    const { active } = this;
    let count = 0;
    for (let j = 0; j < size; j++) {
      const to = active[j];
      if (Math.abs(u[to]) * uNorm <= tolerance) continue;
      if (count > 0) {
        const from = active[count - 1];
        const pairSquaredNorm = u[from] * u[from] + u[to] * u[to];
        const gap = values[to] - values[from];
        if (Math.abs(gap * u[from] * u[to]) <= tolerance * pairSquaredNorm) {
          const pairNorm = Math.sqrt(pairSquaredNorm);
          const sin = u[from] / pairNorm;
          rotations.push({ from, to, cos: u[to] / pairNorm, sin });
          values[from] += gap * sin * sin;
          values[to] -= gap * sin * sin;
          u[to] = pairNorm;
          count--;
        }
      }
      active[count++] = to;
    }
    return count;
  }

  private writeVectors(u: Float64Array, count: number, size: number, vectors: Float64Array): void {
    const { active, poles, gaps, weights: exactU } = this;
    // Löwner's formula gives the u for which the computed roots are exact.
    for (let j = 0; j < count; j++) {
      const pole = poles[j];
      let product = -gaps[j * count + j];
      for (let i = 0, offset = j; i < count; i++, offset += count)
        if (i !== j) product *= gaps[offset] / (pole - poles[i]);
      exactU[j] = Math.sign(u[active[j]]) * Math.sqrt(product);
    }
    for (let i = 0; i < count; i++) {
      const offset = i * count;
      let squaredNorm = 0;
      for (let j = 0; j < count; j++) {
        const entry = exactU[j] / gaps[offset + j];
        gaps[offset + j] = entry;
        squaredNorm += entry * entry;
      }
      const scale = 1 / Math.sqrt(squaredNorm);
      const row = active[i] * size;
      for (let j = 0; j < count; j++) vectors[row + active[j]] = gaps[offset + j] * scale;
    }
  }
}
