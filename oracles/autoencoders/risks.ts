import { computeSecondMoment } from '../../src/learners/linear-algebra/eigen.ts';
import type { Vector } from '../../src/learners/linear-algebra/vectors.ts';
import { computeEigenvalues } from './eigenvalues.ts';
import { computeMaxResidualTrace } from './ky-fan.ts';

/** A distribution of finite support. */
export interface Atoms {
  points: number[][];
  masses: number[];
}

/** The exact mean of a loss. */
export function computeRisk({ points, masses }: Atoms, loss: (x: number[]) => number): number {
  return points.reduce((sum, x, i) => sum + masses[i] * loss(x), 0);
}

/** The minimum squared reconstruction error of a k-dimensional subspace: the sum of the d − k smallest eigenvalues. */
export function computeMinPcaRisk({ points, masses }: Atoms, k: number): number {
  const spectrum = computeEigenvalues(computeSecondMoment(points, masses));
  return spectrum.slice(0, Math.max(0, spectrum.length - k)).reduce((sum, value) => sum + Math.max(0, value), 0);
}

/** The suprema of L_D − L_S and of L_S − L_D over projectors of rank at most k, for a sample with these frequencies. */
export function computeMaxGaps(
  { points, masses }: Atoms,
  frequencies: Vector,
  k: number,
): { riskAbove: number; riskBelow: number } {
  const massDifferences = masses.map((mass, i) => mass - frequencies[i]);
  const spectrum = computeEigenvalues(computeSecondMoment(points, massDifferences));
  return {
    riskAbove: computeMaxResidualTrace(spectrum, k, 'at-most'),
    riskBelow: computeMaxResidualTrace(spectrum, k, 'at-most', -1),
  };
}

/**
 * Calls `visit` with the counts and probability of every sample of size m. The `counts` array is reused between calls.
 */
export function enumerateSamples(
  masses: Vector,
  m: number,
  visit: (counts: number[], probability: number) => void,
): void {
  const logFactorial = [0];
  for (let i = 1; i <= m; i++) logFactorial.push(logFactorial[i - 1] + Math.log(i));
  const counts = new Array<number>(masses.length).fill(0);
  const assignCounts = (atom: number, remainingCount: number, logProbability: number): void => {
    const isLast = atom === masses.length - 1;
    for (let count = isLast ? remainingCount : 0; count <= (masses[atom] > 0 ? remainingCount : 0); count++) {
      counts[atom] = count;
      const next = count === 0 ? logProbability : logProbability + count * Math.log(masses[atom]) - logFactorial[count];
      if (isLast) visit(counts, Math.exp(next));
      else assignCounts(atom + 1, remainingCount - count, next);
    }
  };
  assignCounts(0, m, logFactorial[m]);
}
