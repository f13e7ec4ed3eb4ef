import { Matrix, QrDecomposition } from 'ml-matrix';
import { requireInteger } from '../../src/common/validation.ts';
import {
  computeDotProduct,
  computeMaxNorm,
  computeNorm,
  type Vector,
} from '../../src/learners/linear-algebra/vectors.ts';
import { readPoints } from '../../src/learners/points.ts';
import { computeMaxResidualTrace, type RankConstraint } from './ky-fan.ts';
import { type Atoms, enumerateSamples } from './risks.ts';
import {
  computeRademacher,
  createSequentialAccumulator,
  DEFAULT_MAX_PATTERNS,
  estimateRademacher,
  type Interval,
  type SamplingBudget,
  type SignedSum,
} from './signs.ts';
import { SpectralAccumulator } from './spectral-accumulator.ts';

export interface SampleOptions extends SamplingBudget {
  /** The multiplicity of each point in the sample. Defaults to 1. */
  counts?: readonly number[];
}

/** R_S of a finite class, given as the values of each member on the points. It includes the factor 1/m. */
export function computeFiniteRademacher(members: readonly Vector[], options: SampleOptions = {}): Interval {
  // R_S is invariant under adding a constant to all values at one point. Centring them narrows the interval.
  const features = Array.from(members[0], (_, i) => {
    const values = members.map((member) => member[i]);
    const midpoint = (Math.min(...values) + Math.max(...values)) / 2;
    return values.map((value) => value - midpoint);
  });
  const supremum = (sums: Float64Array): number => {
    let maximum = -Infinity;
    for (let j = 0; j < sums.length; j++) maximum = Math.max(maximum, sums[j]);
    return maximum;
  };
  const problem = {
    features,
    suprema: createSequentialAccumulator(supremum),
    maxMagnitudes: features.map(computeMaxNorm),
    isEven: false,
  };
  return computeRademacher(problem, options.counts ?? features.map(() => 1), options);
}

/** R_S of {x ↦ wᵀx : |w| ≤ B}. */
export function computeLinearRademacher(points: readonly Vector[], B: number, options: SampleOptions = {}): Interval {
  readPoints(points);
  const maxMagnitudes = points.map((x) => B * computeNorm(x));
  const problem = {
    features: points,
    suprema: createSequentialAccumulator((sum) => B * computeNorm(sum)),
    maxMagnitudes,
    isEven: true,
  };
  return computeRademacher(problem, options.counts ?? points.map(() => 1), options);
}

/** R_S of the squared reconstruction errors of k-PCA. */
export function computePcaRademacher(
  points: readonly Vector[],
  k: number,
  rank: RankConstraint,
  options: SampleOptions = {},
): Interval {
  requireInteger('k', k, 1, readPoints(points).dimension);
  const distinct = mergeDuplicatePoints(points, options.counts);
  return computeRademacher(createPcaClass(distinct.points, k, rank), distinct.counts, options);
}

/** Definition (3) for k-PCA: the mean of R_S over samples of size m. */
export function computeExpectedPcaRademacher(
  { points, masses }: Atoms,
  m: number,
  k: number,
  budget: SamplingBudget = {},
): Interval {
  const problem = createPcaClass(points, k, 'at-most');
  // The number of ways to distribute m draws over the (atom, sign) pairs.
  let patternCount = 1;
  for (let i = 1; i < 2 * points.length; i++) patternCount *= (m + i) / i;
  if (patternCount > (budget.maxPatterns ?? DEFAULT_MAX_PATTERNS)) {
    return estimateRademacher(
      problem,
      m,
      m * Math.max(...problem.maxMagnitudes) ** 2,
      (rng) => rng.multinomial(m, masses),
      budget,
    );
  }
  let value = 0;
  enumerateSamples(masses, m, (counts, probability) => {
    value += probability * computeRademacher(problem, counts, budget).low;
  });
  return { low: value, high: value };
}

/** Replaces the supremum by its even part, which has the same mean, so that σ and −σ need only one decomposition. */
function createPcaClass(points: readonly Vector[], k: number, rank: RankConstraint): SignedSum {
  const d = points[0].length;
  const compact = projectOntoSpan(points);
  // Directions outside the span have eigenvalue 0. At most k of them affect the supremum.
  const zeroCount = Math.min(k, d - compact[0].length);
  const padded = new Float64Array(compact[0].length + zeroCount);
  return {
    features: compact.map((x) => x.flatMap((entry, i) => x.slice(0, i + 1).map((other) => entry * other))),
    maxMagnitudes: points.map((x) => computeDotProduct(x, x)),
    isEven: true,
    suprema: new SpectralAccumulator(compact[0].length, (values) => {
      const spectrum = zeroCount > 0 ? insertZeros(values, padded) : values;
      return (computeMaxResidualTrace(spectrum, k, rank) + computeMaxResidualTrace(spectrum, k, rank, -1)) / 2;
    }),
  };
}

function insertZeros(spectrum: Float64Array, padded: Float64Array): Float64Array {
  const zeroCount = padded.length - spectrum.length;
  padded.fill(0);
  for (let i = 0; i < spectrum.length; i++) padded[spectrum[i] < 0 ? i : i + zeroCount] = spectrum[i];
  return padded;
}

/** Expresses the points in an orthonormal basis of at most `points.length` dimensions. */
function projectOntoSpan(points: readonly Vector[]): number[][] {
  const rows = points.map((x) => Array.from(x));
  if (rows.length >= rows[0].length) return rows;
  return new QrDecomposition(new Matrix(rows).transpose()).upperTriangularMatrix.transpose().to2DArray();
}

/** Merges equal and opposite points, which have the same losses, and sums their counts. */
function mergeDuplicatePoints(
  points: readonly Vector[],
  counts?: readonly number[],
): { points: Vector[]; counts: number[] } {
  const groups = new Map<string, { point: Vector; count: number }>();
  points.forEach((point, i) => {
    const entries = Array.from(point);
    const sign = Math.sign(entries.find((entry) => entry !== 0) ?? 1);
    const key = entries.map((entry) => sign * entry).join();
    groups.set(key, { point, count: (groups.get(key)?.count ?? 0) + (counts?.[i] ?? 1) });
  });
  const all = [...groups.values()];
  return { points: all.map(({ point }) => point), counts: all.map(({ count }) => count) };
}
