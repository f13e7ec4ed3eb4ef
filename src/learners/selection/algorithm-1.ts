import { createValueError, InputError } from '../../common/errors.ts';
import { DEFAULT_DELTA, requireParameters } from '../bounds/parameters.ts';
import { type Point, readPoints, type Sample, type WeightedPoints } from '../points.ts';

export interface Sizes {
  m_u: number;
  m_l: number;
  delta: number;
}

/** The result of a property test that passed. */
export interface Passed<Structure = unknown> {
  outcome: 'passed';
  /** Under the assumptions, P[the test passes and the risk exceeds this value] ≤ `sizes.delta`. */
  risk(sizes: Sizes): number;
  /** The learned feature map. */
  features(point: Point): number[];
  /** The assumptions that the test cannot verify, as sentences for the user. */
  assumptions?: readonly string[];
  structure?: Structure;
}

export interface NotPassed {
  outcome: 'failed' | 'undecided';
  reason: string;
}

/** An entry of Algorithm 1's dictionary. It must be fixed before the sample is seen. */
export interface Bound<Structure = unknown> {
  featureLearner: string;
  hypothesisLearner: string;
  test(sample: WeightedPoints): Passed<Structure> | NotPassed;
}

/** A bound whose test passed. `riskAtMost` is its value, capped at 1. */
export type Certified<Structure = unknown> = Passed<Structure> & { bound: Bound<Structure>; riskAtMost: number };
export type Attempt<Structure = unknown> = Certified<Structure> | (NotPassed & { bound: Bound<Structure> });

export interface Selection<Structure = unknown> {
  /** The first attempt with the minimum `riskAtMost`, or undefined if no test passed. */
  best: Certified<Structure> | undefined;
  attempts: Attempt<Structure>[];
  /** The arguments of each bound's `risk`. Its `delta` is the total delta divided by the number of bounds. */
  sizes: Sizes;
}

export interface SelectionOptions<Structure = unknown> {
  dictionary: readonly Bound<Structure>[];
  /** m_l, the number of labeled points. */
  labels: number;
  /** The probability that the returned bound fails. */
  delta?: number;
  /** Try only the bounds of these feature learners. */
  featureLearners?: readonly string[];
  /** Try only the bounds of this hypothesis learner. */
  hypothesisLearner?: string;
}

/**
 * Algorithm 1, repaired. `delta` is divided equally among the selected bounds, whether or not their tests pass. By the
 * union bound they all hold simultaneously, so their minimum holds too.
 */
export function selectFeatureLearner<Structure>(
  sample: Sample,
  options: SelectionOptions<Structure>,
): Selection<Structure> {
  const { dictionary, labels, delta = DEFAULT_DELTA, featureLearners, hypothesisLearner } = options ?? {};
  if (!(Array.isArray(dictionary) && dictionary.length > 0 && dictionary.every(isBound))) {
    throw createValueError('the dictionary', 'a list of { featureLearner, hypothesisLearner, test }', dictionary);
  }
  requireParameters({ m_l: labels, delta });
  const selectedBounds = dictionary.filter(
    (bound) =>
      (featureLearners?.includes(bound.featureLearner) ?? true) &&
      (hypothesisLearner ?? bound.hypothesisLearner) === bound.hypothesisLearner,
  );
  if (selectedBounds.length === 0) {
    const pairs = dictionary.map((bound) => `${bound.featureLearner} with ${bound.hypothesisLearner}`);
    throw new InputError(
      `no bound matches featureLearners and hypothesisLearner (the dictionary has ${pairs.join(', ')})`,
    );
  }
  return selectSmallestBound(readPoints(sample), selectedBounds, labels, delta / selectedBounds.length);
}

/** Algorithm 1 as printed: every bound uses the same `delta`, so the minimum can fail with a higher probability. */
export function selectSmallestBound<Structure>(
  sample: WeightedPoints,
  bounds: readonly Bound<Structure>[],
  m_l: number,
  delta: number,
): Selection<Structure> {
  const sizes = { m_u: sample.totalWeight, m_l, delta };
  const attempts = bounds.map((bound) => attemptBound(bound, sample, sizes));
  return { best: findBestAttempt(attempts), attempts, sizes };
}

export function findBestAttempt<Structure>(attempts: readonly Attempt<Structure>[]): Certified<Structure> | undefined {
  let best: Certified<Structure> | undefined;
  for (const next of attempts)
    if (next.outcome === 'passed' && !(best && best.riskAtMost <= next.riskAtMost)) best = next;
  return best;
}

function attemptBound<Structure>(bound: Bound<Structure>, sample: WeightedPoints, sizes: Sizes): Attempt<Structure> {
  const result = bound.test(sample);
  if (result?.outcome === 'failed' || result?.outcome === 'undecided') return { ...result, bound };
  if (result?.outcome !== 'passed' || typeof result.risk !== 'function') {
    const expected = "{ outcome: 'passed', risk, features } or { outcome: 'failed', reason }";
    throw createValueError(`the result of the test of "${bound.featureLearner}"`, expected, result);
  }
  const risk = result.risk(sizes);
  if (!(typeof risk === 'number' && risk >= 0)) {
    throw createValueError(`the risk bound of "${bound.featureLearner}"`, 'a number of at least 0', risk);
  }
  return { ...result, bound, riskAtMost: Math.min(1, risk) };
}

function isBound(value: Partial<Bound> | undefined): boolean {
  const hasLearnerNames = typeof value?.featureLearner === 'string' && typeof value.hypothesisLearner === 'string';
  return hasLearnerNames && typeof value.test === 'function';
}
