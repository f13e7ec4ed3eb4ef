import type { LabeledPoints } from '../points.ts';
import { Hyperplane } from './hyperplane.ts';
import { createIndexArray, type Label, type Solution } from './problem.ts';

export interface CodeLabels {
  /** The label of the zero vector, and then of each one-hot code. */
  labels: Label[];
  errors: number;
}

/**
 * Empirical risk minimisation on k one-hot codes, with -1 for the zero vector. These k + 1 points are affinely
 * independent, so each gets its majority label. A tied or unseen code gets the sample's majority label, or 0 on a tie.
 */
export function assignCodeLabels(codes: ArrayLike<number>, k: number, { labels, weights }: LabeledPoints): CodeLabels {
  const counts = [new Float64Array(k + 1), new Float64Array(k + 1)];
  const totals = [0, 0];
  for (let i = 0; i < codes.length; i++) {
    counts[labels[i]][codes[i] + 1] += weights[i];
    totals[labels[i]] += weights[i];
  }
  const [zeros, ones] = counts;
  const result: CodeLabels = { labels: [], errors: 0 };
  for (let code = 0; code <= k; code++) {
    result.labels.push((ones[code] - zeros[code] || totals[1] - totals[0]) > 0 ? 1 : 0);
    result.errors += Math.min(ones[code], zeros[code]);
  }
  return result;
}

/** Returns undefined unless every point of `sample` is a one-hot code or the zero vector. */
export function solveOneHotSample(sample: LabeledPoints): Solution | undefined {
  const { coordinates, dimension, size } = sample;
  if (!coordinates.every((value) => value === 0 || value === 1)) return undefined;
  const codes = new Int32Array(size).fill(-1);
  for (let offset = coordinates.indexOf(1); offset >= 0; offset = coordinates.indexOf(1, offset + 1)) {
    if (codes[Math.floor(offset / dimension)] >= 0) return undefined;
    codes[Math.floor(offset / dimension)] = offset % dimension;
  }
  const { labels, errors } = assignCodeLabels(codes, dimension, sample);
  const [zeroVectorLabel, ...codeLabels] = labels;
  const hyperplane = Hyperplane.fromCoefficients(createIndexArray(dimension), [
    ...codeLabels.map((label) => label - zeroVectorLabel),
    zeroVectorLabel - 0.5,
  ]);
  return { hyperplanes: [hyperplane], defaultLabel: 0, errors };
}
