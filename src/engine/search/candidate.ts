import { type ClaimKind, isTrivial } from '../../claim/claim-kind.ts';
import {
  createStatistics,
  mergeStatistics,
  summarizeMargins,
  type TrialStatistics,
} from '../../claim/trial-statistics.ts';
import { computeRelativeViolation } from '../../stats/sequential-test.ts';
import type { ConstrainedWorld } from '../testing/check-context.ts';
import { countInformative } from '../testing/coverage.ts';

/** The rankings of worlds. −Infinity means no signal. */
export interface Scores {
  /** A cautious estimate of the violation. It is constant until trials start to fail. */
  violationLowerBound: number;
  /** The 1 − δ quantile of the excess over the bound. It favors worlds in which both operands are tiny. */
  excess: number;
  /** `excess` divided by the magnitude of the operands. It is constant where the bound is 0. */
  relativeExcess: number;
  violationEstimate: number;
}

/** Each objective is uninformative for some claims, so search climbs all three. */
export const OBJECTIVES = ['violationLowerBound', 'relativeExcess', 'excess'] as const;

/** A world under search. Selection biases its statistics, so they guide search and are never evidence. */
export interface Candidate extends ConstrainedWorld, Scores {
  statistics: TrialStatistics;
  /** Whether enumeration resolved the failure rate. A positive one is then `statistics.exactRate`. */
  isEnumerated?: boolean;
  /** The failure rate that a pilot run of splitting estimated. */
  estimatedRate?: number;
}

export function createCandidate({ world, parameters, hypothesis }: ConstrainedWorld): Candidate {
  return {
    world,
    parameters,
    hypothesis,
    statistics: createStatistics(),
    violationLowerBound: -Infinity,
    violationEstimate: -Infinity,
    excess: -Infinity,
    relativeExcess: -Infinity,
  };
}

/** Subtracted for `violationLowerBound`. It is below 1, so that the first failure already raises the score. */
const LOWER_BOUND_STANDARD_ERRORS = 0.8;

/** Whether the violation score comes from splitting. A sampled failure overrides the estimate. */
export function isEstimated({ estimatedRate, statistics }: Candidate): boolean {
  return estimatedRate !== undefined && statistics.failureCount === 0;
}

function scoreViolation(candidate: Candidate, standardErrors: number): number {
  const { hypothesis, statistics, estimatedRate } = candidate;
  const { constraints, failureBudget } = hypothesis;
  const rate = statistics.exactRate ?? (isEstimated(candidate) ? estimatedRate : undefined);
  if (rate !== undefined && failureBudget) {
    return rate > 0 ? computeRelativeViolation(failureBudget, rate) : -Infinity;
  }
  return constraints.reduce(
    (max, constraint) => Math.max(max, constraint.scoreViolation(statistics, standardErrors)),
    -Infinity,
  );
}

/** An approximation of the normal quantile at 1 − δ, which suffices for ranking. */
function estimateTailQuantile({ hypothesis }: Candidate): number {
  return Math.max(0, Math.sqrt(-2 * Math.log(hypothesis.failureBudget || 0.01)) - 0.8);
}

/** Adds trials to `candidate`, and updates its scores. */
export function recordTrials(kind: ClaimKind, candidate: Candidate, added: TrialStatistics): void {
  mergeStatistics(kind, candidate.statistics, added);
  updateScores(candidate);
}

export function updateScores(candidate: Candidate): void {
  const { statistics, hypothesis } = candidate;
  if (statistics.trialCount === 0 || isTrivial(hypothesis)) return;
  // The expected maximum of many noisy constraints, in standard errors.
  const selectionBias = Math.sqrt(2 * Math.log(Math.max(1, hypothesis.constraints.length / 2)));
  candidate.violationEstimate = scoreViolation(candidate, selectionBias);
  candidate.violationLowerBound = scoreViolation(candidate, selectionBias + LOWER_BOUND_STANDARD_ERRORS);
  if (hypothesis.failureBudget === 0 && statistics.exactRate) candidate.violationLowerBound = statistics.exactRate;
  const margins = summarizeMargins(statistics);
  if (!margins) return;
  candidate.excess = margins.mean + estimateTailQuantile(candidate) * margins.deviation;
  candidate.relativeExcess = candidate.excess / (margins.magnitude + margins.deviation);
}

/** An enumerated violation is confirmed by about 20 / violation replays, so even a small one is worth a test. */
const MIN_ENUMERATED_VIOLATION = 0.01;
/** The estimate of a pilot run is often off by this factor. */
const MIN_ESTIMATED_VIOLATION = 3;

/** The logarithm of the evidence that the search's own trials give against the claim in this world. */
export function computeLogEValue(candidate: Candidate, tolerance: number): number {
  const { hypothesis, statistics, violationEstimate, isEnumerated } = candidate;
  const { constraints, refutedByOneFailure } = hypothesis;
  if (refutedByOneFailure && statistics.failureCount > 0) return Infinity;
  if (statistics.exactRate !== undefined) {
    return violationEstimate >= (isEnumerated ? MIN_ENUMERATED_VIOLATION : tolerance) ? Infinity : -Infinity;
  }
  if (isEstimated(candidate)) return violationEstimate >= MIN_ESTIMATED_VIOLATION ? Infinity : -Infinity;
  if (violationEstimate <= 0) return -Infinity;
  const logEValues = constraints.map((constraint) => constraint.computeLogEValue(statistics, tolerance));
  return logEValues.reduce((max, value) => Math.max(max, value), -Infinity) - Math.log(constraints.length);
}

const INITIAL_TRIALS = { min: 4, maxWithMargins: 10, max: 100 };

/** The trials that each new world gets. Margins carry more information than failures, so they need fewer. */
export function getInitialTrialCount({ hypothesis }: ConstrainedWorld, hasMargins: boolean): number {
  if (hypothesis.constraints.length === 0) return 1;
  const max = hasMargins ? INITIAL_TRIALS.maxWithMargins : INITIAL_TRIALS.max;
  return Math.max(INITIAL_TRIALS.min, Math.min(hypothesis.initialTrialCount, max));
}

/** The best `count` candidates by `score`, without those that have no signal. Ties keep their order. */
export function selectBest(score: keyof Scores, candidates: readonly Candidate[], count: number): Candidate[] {
  return candidates
    .filter((candidate) => candidate[score] > -Infinity)
    .sort((a, b) => b[score] - a[score])
    .slice(0, count);
}

/** The best `count` candidates by each objective. */
export function selectLeaders(candidates: readonly Candidate[], count: number): Candidate[] {
  return [...new Set(OBJECTIVES.flatMap((score) => selectBest(score, candidates, count)))];
}

/** The `count` candidates with the largest fraction of informative trials. */
export function selectMostInformative(candidates: readonly Candidate[], count: number): Candidate[] {
  const getFraction = (candidate: Candidate): number =>
    countInformative(candidate, candidate.statistics) / Math.max(1, candidate.statistics.trialCount);
  return candidates.toSorted((a, b) => getFraction(b) - getFraction(a)).slice(0, count);
}

/** Whether more trials would improve its score's precision. If one failure refutes, new worlds are a better use of them. */
export function isNoisy({ hypothesis, statistics }: Candidate): boolean {
  return hypothesis.constraints.length > 0 && statistics.exactRate === undefined;
}
