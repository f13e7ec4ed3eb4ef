import { Matrix } from 'ml-matrix';
import { lift } from '../../src/learners/autoencoder/lift.ts';
import type { Vector } from '../../src/learners/linear-algebra/vectors.ts';
import { computeRelaxedLoss, computeRowProjector } from './matrices.ts';
import { computeFiniteRademacher, type SampleOptions } from './rademacher.ts';

/**
 * A lower bound on R_S of the spectral losses of the projectors of rank at most k on lifts. It keeps only the
 * projectors on the spans of up to k of the points' own lifts, so it is exact on orthogonal points with k ≥ m.
 */
export function computeSpectralRademacherLowerBound(
  points: readonly Vector[],
  k: number,
  options: SampleOptions = {},
): number {
  const lifts = points.map((x) => lift(x));
  // Every span starts from the zero vector, so that the first gives the projector 0.
  let spans = [[lifts[0].map(() => 0)]];
  for (const z of lifts) spans = spans.flatMap((span) => (span.length <= k ? [span, [...span, z]] : [span]));
  const members = spans.map((span) => {
    const P = computeRowProjector(new Matrix(span));
    return points.map((x) => computeRelaxedLoss(P, x, 'spectral'));
  });
  return computeFiniteRademacher(members, options).low;
}
