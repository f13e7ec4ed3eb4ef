import { computeEigenpairs } from '../linear-algebra/eigen.ts';
import { addProduct } from '../linear-algebra/multiply.ts';
import { RankOneEigenSolver } from '../linear-algebra/rank-one-eigen.ts';
import { computeRowDotProducts } from '../linear-algebra/row-kernels.ts';
import { computeNorm } from '../linear-algebra/vectors.ts';
import { FactoredMap } from './factored-map.ts';

/**
 * Steps inside the ball need no decomposition, but the next step outside then needs a full one. Requiring this many
 * consecutive interior steps avoids repeated full decompositions near the boundary.
 */
const STEPS_BEFORE_SKIPPING = 16;

/** A matrix that takes rank-one steps from zero, and is projected back on the trace-norm ball after each. */
export class ProjectedMatrix {
  readonly map: FactoredMap;
  private readonly radius: number;
  private interiorStepCount = STEPS_BEFORE_SKIPPING;
  /** Whether the terms of `map` are a singular value decomposition, with the values in `termNorms`. */
  private isDecomposed = true;
  private readonly solver: RankOneEigenSolver;
  private readonly termNorms: Float64Array;
  private readonly coordinates: Float64Array;
  private readonly transposedProduct: Float64Array;
  private readonly scratch: Float64Array;
  private readonly rotations: Float64Array[];

  constructor(size: number, radius: number) {
    this.map = new FactoredMap(size);
    this.radius = radius;
    this.solver = new RankOneEigenSolver(size);
    this.termNorms = new Float64Array(size);
    this.coordinates = new Float64Array(size);
    this.transposedProduct = new Float64Array(size);
    this.scratch = new Float64Array(size);
    this.rotations = [0, 1, 2].map(() => new Float64Array(size * size));
  }

  /** Writes z − D z. */
  writeResidual(z: Float64Array, out: Float64Array): void {
    this.map.writeResidual(z, out, this.coordinates);
  }

  /** Sets D to the projection of D + a zᵀ on the ball. `z` must be that of the last `writeResidual` call. */
  applyStep(a: Float64Array, z: Float64Array): void {
    const { map, coordinates, termNorms, transposedProduct } = this;
    const aNorm = computeNorm(a);
    if (aNorm === 0) return;
    const previousTermCount = map.termCount;
    map.extendBasis(z, coordinates, this.scratch);
    termNorms.fill(0, previousTermCount, map.termCount);
    if (this.isDecomposed) map.applyTransposed(a, transposedProduct);
    map.addOuterProduct(a, coordinates);

    if (this.interiorStepCount >= STEPS_BEFORE_SKIPPING && this.computeTermNorms(this.scratch) <= this.radius) {
      this.isDecomposed = false;
      return;
    }
    map.rotateBasis(this.isDecomposed ? this.computeIncrementalRotation(aNorm) : this.computeFullRotation());
    this.isDecomposed = true;
    if (this.computeTermNorms(termNorms) <= this.radius) {
      this.interiorStepCount++;
    } else {
      this.interiorStepCount = 0;
      this.shrinkSingularValues();
    }
  }

  private computeTermNorms(termNorms: Float64Array): number {
    let sum = 0;
    for (let j = 0; j < this.map.termCount; j++) {
      termNorms[j] = this.map.computeTermNorm(j);
      sum += termNorms[j];
    }
    return sum;
  }

  /** With p = Dᵀa / |a|, the step turns DᵀD into DᵀD + q qᵀ − p pᵀ for q = p + |a| z: two rank-one updates. */
  private computeIncrementalRotation(aNorm: number): Float64Array {
    const { termNorms: values, coordinates: q, transposedProduct: p, scratch: rotatedP, solver } = this;
    const [first, second, combined] = this.rotations;
    const { termCount } = this.map;
    for (let j = 0; j < termCount; j++) {
      values[j] *= values[j];
      p[j] /= aNorm;
      q[j] = p[j] + aNorm * q[j];
    }
    solver.solve(values, 1, q, termCount, first);
    computeRowDotProducts(first, 0, termCount, termCount, p, termCount, rotatedP);
    solver.solve(values, -1, rotatedP, termCount, second);
    addProduct(second, first, combined.fill(0, 0, termCount * termCount), termCount, termCount, termCount);
    return combined;
  }

  private computeFullRotation(): Float64Array {
    return Float64Array.from(computeEigenpairs(this.map.computeGramMatrix()).vectors.flat());
  }

  /** The projection soft-thresholds the singular values, and removes the terms that reach zero. */
  private shrinkSingularValues(): void {
    const { map, termNorms } = this;
    const threshold = computeSoftThreshold(termNorms, map.termCount, this.radius);
    for (let j = map.termCount - 1; j >= 0; j--) {
      if (termNorms[j] > threshold) {
        map.scaleTerm(j, 1 - threshold / termNorms[j]);
        termNorms[j] -= threshold;
      } else {
        map.removeTerm(j);
        termNorms[j] = termNorms[map.termCount];
      }
    }
  }
}

/** The c with Σ max(values[j] − c, 0) = total, by Michelot's iteration, which converges from below in a few passes. */
function computeSoftThreshold(values: Float64Array, count: number, total: number): number {
  for (let threshold = 0; ;) {
    let sum = 0;
    let aboveCount = 0;
    for (let j = 0; j < count; j++) {
      if (values[j] <= threshold) continue;
      sum += values[j];
      aboveCount++;
    }
    const next = (sum - total) / aboveCount;
    if (!(next > threshold)) return threshold;
    threshold = next;
  }
}
