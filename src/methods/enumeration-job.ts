import { SeededSource } from '../random/seeded-source.ts';
import { createBinaryMoments } from '../stats/moments.ts';
import type { Decision, ErrorRates } from '../stats/sequential-test.ts';
import { createBernoulliMartingale } from '../stats/test-martingales.ts';
import { Enumeration, type EnumerationLimits, type RateBounds } from './enumeration.ts';
import type { MethodRun, TrialSequence } from './method.ts';

/** Decides "the failure rate is at most `failureBudget`" from the bounds and from replays. */
export interface EnumerationTest extends ErrorRates {
  failureBudget: number;
  /** A failure rate of this or more passes with probability at most `miss`. */
  toleratedRate: number;
  /** The most replays of failing paths. It must be below 1e10, so that a rounding error of the masses cannot refute. */
  maxReplays: number;
  /** The most sampled trials for a pass that holds for any trial, hidden randomness included. */
  maxSamples: number;
  /** If that takes more, a pass rests on this many, and assumes that the trial has no hidden randomness. */
  fallbackSamples?: number;
  /** Whether a trial without any draw is taken to be constant. Otherwise its randomness is taken to be hidden. */
  canOmitDraws: boolean;
}

export interface EnumerationRequest extends EnumerationLimits {
  name: 'enumeration';
  /** Where no test decides: the replays of failing paths, and the sampled trials, that look for hidden randomness. */
  checks: { replayCount: number; sampleCount: number; minPathCount?: number };
  test?: EnumerationTest;
}

export interface EnumerationResult extends RateBounds {
  decision: Decision;
  /** False if a replay disagreed with the tree. The bounds are then invalid. */
  isConsistent: boolean;
  informativeMass: number;
  /** For `refuted`: the replays of failing paths, and how many of them failed again. */
  replays?: { count: number; failureCount: number };
  /** For `passed`: whether `fallbackSamples` applied. */
  assumesNoHiddenRandomness?: boolean;
  /** What prevented a pass by `fallbackSamples`, as a clause about the trial. */
  hiddenRandomnessSign?: string;
}

/** Replays that do not all fail again go on to `min`, and to `max` while they fail more often than δ allows. */
const INCONSISTENT_REPLAYS = { min: 200, max: 20_000 };

/** The replays that refute if each fails again. The martingale has about a quarter of its weight on that alternative. */
function estimateReplayCount(lower: number, failureBudget: number, falseAlarm: number): number {
  return Math.ceil(Math.log(4 / falseAlarm) / Math.log(lower / failureBudget));
}

/**
 * If the failing paths weigh W, and one drawn from them fails again with probability q, then the failure rate is at
 * least Wq for any trial. So a test of q ≤ δ / W is sound, hidden randomness included.
 */
function* testFailingPaths(
  enumeration: Enumeration,
  limit: number,
  { falseAlarm, maxReplays }: EnumerationTest,
): TrialSequence<EnumerationResult['replays']> {
  const computeLogWealth = createBernoulliMartingale(limit, Math.min(2 * limit, (1 + limit) / 2));
  for (let count = 1, failureCount = 0, nextCheck = 1; count <= maxReplays; count++) {
    if (yield* enumeration.replayFailure()) failureCount++;
    if (count < nextCheck) continue;
    nextCheck = Math.min(maxReplays, 1.05 * count);
    if (computeLogWealth(createBinaryMoments(failureCount, count)) >= -Math.log(falseAlarm)) {
      return { count, failureCount };
    }
    const { min, max } = INCONSISTENT_REPLAYS;
    if (failureCount < count && count >= (failureCount > limit * count ? max : min)) break;
  }
  return undefined;
}

type Verdict = Omit<EnumerationResult, keyof RateBounds | 'isConsistent' | 'informativeMass'>;

function* testPassingPaths(
  enumeration: Enumeration,
  upper: number,
  { miss, toleratedRate, maxSamples, fallbackSamples, canOmitDraws }: EnumerationTest,
  getHiddenSource: () => string | undefined,
): TrialSequence<Verdict | undefined> {
  const { tree } = enumeration;
  // The failure rate is at most `upper` plus the probability that a sampled trial disagrees with the tree.
  const sampleCount = Math.ceil(Math.log(miss) / Math.log1p(upper - toleratedRate));
  if (sampleCount <= maxSamples) {
    yield* enumeration.compareSamples(sampleCount);
    return { decision: tree.isConsistent ? 'passed' : 'open' };
  }
  if (fallbackSamples === undefined) return undefined;
  const findSign = (): string | undefined => {
    if (!tree.isConsistent) return 'gave different outcomes for the same draws';
    if (tree.root.observation && !canOmitDraws) return 'makes no draw from rng';
    return getHiddenSource() && `uses ${getHiddenSource()}`;
  };
  // Sampled trials never take the rare paths, so each path is also replayed.
  if (!findSign()) yield* enumeration.replayPaths(Math.ceil(fallbackSamples / 4));
  if (!findSign()) yield* enumeration.compareSamples(fallbackSamples);
  const hiddenRandomnessSign = findSign();
  if (hiddenRandomnessSign) return { decision: 'open', hiddenRandomnessSign };
  return { decision: 'passed', assumesNoHiddenRandomness: true };
}

function* runTest(
  enumeration: Enumeration,
  { lower, upper }: RateBounds,
  test: EnumerationTest,
  getHiddenSource: () => string | undefined,
): TrialSequence<Verdict | undefined> {
  const { failureBudget, toleratedRate, falseAlarm, maxReplays } = test;
  // Where no trial may fail, the failure that was observed refutes.
  if (failureBudget === 0) return lower > 0 ? { decision: 'refuted' } : { decision: 'open' };
  if (lower > failureBudget && estimateReplayCount(lower, failureBudget, falseAlarm) <= maxReplays) {
    const replays = yield* testFailingPaths(enumeration, failureBudget / lower, test);
    return { decision: replays ? 'refuted' : 'open', replays };
  }
  if (upper > (failureBudget + toleratedRate) / 2) return undefined;
  return yield* testPassingPaths(enumeration, upper, test, getHiddenSource);
}

/** `getHiddenSource` names a source of randomness other than `rng` that the trials so far have used. */
export function startEnumeration(
  request: EnumerationRequest,
  stream: string,
  getHiddenSource: () => string | undefined,
): MethodRun<EnumerationResult> {
  const enumeration = new Enumeration(request, new SeededSource(stream));
  function* runTrials(): TrialSequence<EnumerationResult> {
    const bounds = yield* enumeration.visitPaths();
    const { test, checks } = request;
    const verdict = test && (yield* runTest(enumeration, bounds, test, getHiddenSource));
    if (!verdict && bounds.upper - bounds.lower < 1 / 2 && bounds.pathCount >= (checks.minPathCount ?? 0)) {
      for (let index = 0; index < checks.replayCount && bounds.lower > 0; index++) yield* enumeration.replayFailure();
      yield* enumeration.compareSamples(checks.sampleCount);
    }
    const { tree, informativeMass } = enumeration;
    return { ...bounds, decision: 'open', ...verdict, isConsistent: tree.isConsistent, informativeMass };
  }
  return { rng: enumeration.tree.rng, trials: runTrials() };
}
