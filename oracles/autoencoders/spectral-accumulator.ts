import { SymmetricEigenvalues } from './eigenvalues.ts';
import type { SupremumAccumulator } from './signs.ts';

const BATCH_SIZE = 2;

/**
 * Accumulates suprema that are a function of a matrix's eigenvalues. A QL sweep is a serial dependency chain of
 * divisions, so interleaving two matrices gives instruction-level parallelism.
 */
export class SpectralAccumulator implements SupremumAccumulator {
  private readonly solvers: SymmetricEigenvalues[];
  private readonly weights = new Float64Array(BATCH_SIZE);
  private readonly supremum: (eigenvalues: Float64Array) => number;
  private pendingCount = 0;
  private total = 0;

  constructor(d: number, supremum: (eigenvalues: Float64Array) => number) {
    this.solvers = Array.from({ length: BATCH_SIZE }, () => new SymmetricEigenvalues(d));
    this.supremum = supremum;
  }

  add(lower: Float64Array, weight: number): void {
    this.solvers[this.pendingCount].loadMatrix(lower);
    this.weights[this.pendingCount++] = weight;
    if (this.pendingCount === BATCH_SIZE) this.flush();
  }

  flushTotal(): number {
    this.flush();
    const { total } = this;
    this.total = 0;
    return total;
  }

  private flush(): void {
    const { solvers, pendingCount } = this;
    for (let isIterating = true; isIterating;) {
      isIterating = false;
      for (let i = 0; i < pendingCount; i++) isIterating = solvers[i].runSweep() || isIterating;
    }
    for (let i = 0; i < pendingCount; i++) this.total += this.weights[i] * this.supremum(solvers[i].solveEigenvalues());
    this.pendingCount = 0;
  }
}
