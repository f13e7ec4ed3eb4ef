/** After the matrix is scaled to norm 1, an entry whose square is below this threshold is treated as zero. */
const NEGLIGIBLE_SQUARE = 1e-30;
/** Replaces a zero pivot, to avoid division by zero. */
const ZERO_PIVOT_SUBSTITUTE = 1e-40;

/**
 * The eigenvalues of small symmetric matrices, without the eigenvectors that ml-matrix always computes.
 * Householder reflections make the matrix tridiagonal, and Reinsch's rational QL iteration does the rest.
 */
export class SymmetricEigenvalues {
  private readonly d: number;
  private readonly work: Float64Array;
  private readonly diagonal: Float64Array;
  /** Element i is the square of the matrix entry (i, i + 1). */
  private readonly offDiagonalSquares: Float64Array;
  private readonly image: Float64Array;
  private entrywiseNorm = 0;
  /** The number of leading diagonal entries that have converged to eigenvalues. */
  private convergedCount = 0;

  constructor(d: number) {
    this.d = d;
    this.work = new Float64Array((d * (d + 1)) / 2);
    this.diagonal = new Float64Array(d);
    this.offDiagonalSquares = new Float64Array(d);
    this.image = new Float64Array(d);
  }

  /** Loads and tridiagonalises a matrix. `lower` is its lower triangle in row-major order. */
  loadMatrix(lower: ArrayLike<number>): void {
    const { work } = this;
    let entrywiseNorm = 0;
    for (let i = 0; i < work.length; i++) entrywiseNorm += Math.abs(lower[i]);
    if (!(entrywiseNorm < Infinity)) throw new RangeError('cannot compute eigenvalues: a matrix entry is not finite');
    const scale = entrywiseNorm < 1e-300 ? 0 : 1 / entrywiseNorm;
    for (let i = 0; i < work.length; i++) work[i] = lower[i] * scale;
    this.entrywiseNorm = entrywiseNorm;
    this.convergedCount = 0;
    this.tridiagonalise();
  }

  /** Iterates to convergence and returns the eigenvalues in increasing order. `loadMatrix` overwrites the array. */
  solveEigenvalues(): Float64Array {
    const { d, diagonal, entrywiseNorm } = this;
    while (this.runSweep());
    for (let i = 0; i < d; i++) {
      const value = diagonal[i] * entrywiseNorm;
      let index = i;
      for (; index > 0 && diagonal[index - 1] > value; index--) diagonal[index] = diagonal[index - 1];
      diagonal[index] = value;
    }
    return diagonal;
  }

  private tridiagonalise(): void {
    const { d, work, diagonal, offDiagonalSquares, image } = this;
    for (let i = d - 1, row = work.length - d; i > 0; row -= i, i--) {
      diagonal[i] = work[row + i];
      let squaredLength = 0;
      for (let j = 0; j < i; j++) squaredLength += work[row + j] * work[row + j];
      offDiagonalSquares[i - 1] = squaredLength;
      if (i === 1 || squaredLength <= NEGLIGIBLE_SQUARE) continue;

      // Row i becomes the reflection's normal u, and the block above it A − u wᵀ − w uᵀ.
      const last = work[row + i - 1];
      const length = last < 0 ? -Math.sqrt(squaredLength) : Math.sqrt(squaredLength);
      const inverse = 1 / (squaredLength + last * length);
      work[row + i - 1] = last + length;
      for (let j = 0, index = 0; j < i; j++) {
        const u = work[row + j];
        let sum = 0;
        for (let l = 0; l < j; l++) {
          const entry = work[index++];
          sum += entry * work[row + l];
          image[l] += entry * u;
        }
        image[j] = sum + work[index++] * u;
      }
      let projection = 0;
      for (let j = 0; j < i; j++) projection += image[j] * work[row + j];
      projection *= inverse / 2;
      for (let j = 0, index = 0; j < i; j++) {
        const u = work[row + j];
        const w = (image[j] - projection * u) * inverse;
        image[j] = w;
        for (let l = 0; l <= j; l++) work[index++] -= u * image[l] + w * work[row + l];
      }
    }
    diagonal[0] = work[0];
    offDiagonalSquares[d - 1] = 0;
  }

  /** Runs one QL sweep. Returns false if all eigenvalues have already converged. */
  runSweep(): boolean {
    const { d, diagonal, offDiagonalSquares } = this;
    let { convergedCount } = this;
    while (convergedCount < d - 1 && offDiagonalSquares[convergedCount] <= NEGLIGIBLE_SQUARE) convergedCount++;
    this.convergedCount = convergedCount;
    if (convergedCount >= d - 1) return false;
    let end = convergedCount + 1;
    while (offDiagonalSquares[end] > NEGLIGIBLE_SQUARE) end++;

    // The eigenvalue of the leading 2 × 2 block that is nearer to its first entry.
    const half = (diagonal[convergedCount + 1] - diagonal[convergedCount]) / 2;
    const root = Math.sqrt(half * half + offDiagonalSquares[convergedCount]);
    const correction = offDiagonalSquares[convergedCount] / (half < 0 ? half - root : half + root);
    const shift = diagonal[convergedCount] - correction;
    if (end === convergedCount + 1) {
      diagonal[convergedCount] = shift;
      diagonal[end] += correction;
      this.convergedCount = convergedCount + 2;
      return true;
    }

    let g = diagonal[end] - shift || ZERO_PIVOT_SUBSTITUTE;
    let h = g;
    let sin2 = 0;
    for (let i = end - 1; i >= convergedCount; i--) {
      const p = g * h;
      const r = p + offDiagonalSquares[i];
      const shiftedDiagonal = diagonal[i] - shift;
      offDiagonalSquares[i + 1] = sin2 * r;
      sin2 = offDiagonalSquares[i] / r;
      diagonal[i + 1] = shift + h + sin2 * (h + shiftedDiagonal);
      g = shiftedDiagonal - offDiagonalSquares[i] / g || ZERO_PIVOT_SUBSTITUTE;
      h = g * (p / r);
    }
    offDiagonalSquares[convergedCount] = sin2 * g * h;
    diagonal[convergedCount] = shift + h;
    return true;
  }
}

/** The eigenvalues of a symmetric matrix, in increasing order. */
export function computeEigenvalues(symmetric: readonly (readonly number[])[]): number[] {
  const lower: number[] = [];
  for (let i = 0; i < symmetric.length; i++) for (let j = 0; j <= i; j++) lower.push(symmetric[i][j]);
  const solver = new SymmetricEigenvalues(symmetric.length);
  solver.loadMatrix(lower);
  return Array.from(solver.solveEigenvalues());
}
