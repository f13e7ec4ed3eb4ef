import { ROUNDING_NOISE } from '../formula/compare.ts';
import type { EnumerationResult } from '../methods/enumeration-job.ts';
import type { SplittingResult } from '../methods/splitting.ts';
import type { Comparison } from './outcome.ts';
import type { FailingTrial } from './result.ts';

/** One comparison. `score` is its excess divided by the bound. */
export type MarginSample = Pick<Comparison, 'relation' | 'measured' | 'bound' | 'label'> & { score: number };

/** What a job with a `method` found. */
export interface MethodOutput {
  result: EnumerationResult | SplittingResult;
  /** Those of its trials that were independent samples. */
  sampled: TrialStatistics;
}

/** A summary of trials in one world. Its size does not grow with their number. */
export interface TrialStatistics<State = unknown> {
  trialCount: number;
  /** Failed outcomes. For a mean or a distribution: values that the claim gives probability 0. */
  failureCount: number;
  premiseFailureCount: number;
  /** Trials whose premise held and whose bound was trivial. */
  trivialCount: number;
  /** The summary that is particular to the claim's kind. Absent until a job has started. */
  state?: State;
  /** The first value of probability 0 that occurred. */
  impossibleOutcome?: string;
  /** The number of informative comparisons. The three sums below are over them. */
  marginCount: number;
  excessSum: number;
  excessSquareSum: number;
  /** The sum of |measured| + |bound|. */
  operandMagnitudeSum: number;
  /** The comparisons nearest to failing, if the job set `keepSamples`. */
  tightestSamples: MarginSample[];
  /** The number of trials that `tightestSamples` was selected from. */
  sampledTrialCount: number;
  failingTrial?: FailingTrial;
  /** One of fast-check's stateful values, printed after the first failing trial, or else after the first trial. */
  usedWorld?: { code: string; hasFailed: boolean };
  exactRate?: number;
  /** Set if the job's method finished. The job's other counts are then not those of independent trials. */
  method?: MethodOutput;
  /** With `isFromOtherWorld`, it comes from a callback that another job scheduled, and `message` names the world. */
  error?: { message: string; stack?: string; isFromOtherWorld?: boolean };
  /** Set if the job is unfinished. `stuck` means that a trial was still running at the time limit. */
  abortReason?: 'stopped' | 'stuck';
}

export function createStatistics(): TrialStatistics {
  return {
    trialCount: 0,
    failureCount: 0,
    premiseFailureCount: 0,
    trivialCount: 0,
    marginCount: 0,
    excessSum: 0,
    excessSquareSum: 0,
    operandMagnitudeSum: 0,
    tightestSamples: [],
    sampledTrialCount: 0,
  };
}

/** Enough to contain the 1 − δ quantile of up to `MAX_KEPT_SAMPLES / δ` trials. */
export const MAX_KEPT_SAMPLES = 256;

export function selectTightestSamples(samples: MarginSample[]): MarginSample[] {
  return samples.sort((a, b) => b.score - a.score).slice(0, MAX_KEPT_SAMPLES);
}

/** Adds `source` to `target`. `kind` is the claim's kind. */
export function mergeStatistics(
  kind: { mergeState?(first: unknown, second: unknown): unknown },
  target: TrialStatistics,
  source: TrialStatistics,
): void {
  target.trialCount += source.trialCount;
  target.failureCount += source.failureCount;
  target.premiseFailureCount += source.premiseFailureCount;
  target.trivialCount += source.trivialCount;
  target.marginCount += source.marginCount;
  target.excessSum += source.excessSum;
  target.excessSquareSum += source.excessSquareSum;
  target.operandMagnitudeSum += source.operandMagnitudeSum;
  target.sampledTrialCount += source.sampledTrialCount;
  if (source.state) target.state = target.state ? kind.mergeState?.(target.state, source.state) : source.state;
  if (source.tightestSamples.length > 0) {
    target.tightestSamples = selectTightestSamples([...target.tightestSamples, ...source.tightestSamples]);
  }
  target.impossibleOutcome ??= source.impossibleOutcome;
  target.failingTrial ??= source.failingTrial;
  if (source.usedWorld?.hasFailed && !target.usedWorld?.hasFailed) target.usedWorld = source.usedWorld;
  target.usedWorld ??= source.usedWorld;
  target.exactRate ??= source.exactRate;
}

export function countInformativeTrials(statistics: TrialStatistics): number {
  return statistics.trialCount - statistics.premiseFailureCount - statistics.trivialCount;
}

/** The mean and the standard deviation of the excess, and the mean of |measured| + |bound|. */
export function summarizeMargins(
  statistics: TrialStatistics,
): { mean: number; deviation: number; magnitude: number } | undefined {
  const { marginCount, excessSum, excessSquareSum, operandMagnitudeSum } = statistics;
  if (operandMagnitudeSum <= marginCount * ROUNDING_NOISE) return undefined;
  const mean = excessSum / marginCount;
  const deviation = Math.sqrt(Math.max(0, excessSquareSum / marginCount - mean * mean));
  return { mean, deviation, magnitude: operandMagnitudeSum / marginCount };
}
