import { type Claim, type ClaimSpec, createFieldGetter, defineClaim, type PerWorld } from '../claim/claim.ts';
import type { ClaimKind, Hypothesis, Recorder, SlackEstimate } from '../claim/claim-kind.ts';
import { rejectDiscardedFailures } from '../claim/discarded-failures.ts';
import { type Comparison, computeExcess, isFailedAssertion, type Outcome, premiseFailed } from '../claim/outcome.ts';
import type { FailingTrial } from '../claim/result.ts';
import { MAX_KEPT_SAMPLES, selectTightestSamples, type TrialStatistics } from '../claim/trial-statistics.ts';
import { createValueError } from '../common/errors.ts';
import { requireProbability } from '../common/validation.ts';
import { ABSOLUTE_TOLERANCE, ROUNDING_NOISE } from '../formula/compare.ts';
import { formatAsSource } from '../generators/world.ts';
import { createBinaryMoments } from '../stats/moments.ts';
import { describeEstimate, type Estimate, estimateMean, measureFailures } from './shared/measurement.ts';
import { RateConstraint } from './shared/rate-constraint.ts';

interface RateParameters {
  delta: number;
}

const MAX_DETAILS_LENGTH = 2000;

function truncateDetails(details: string): string {
  return details.length > MAX_DETAILS_LENGTH ? `${details.slice(0, MAX_DETAILS_LENGTH)}…` : details;
}

function describeFailure({ relation, measured, bound, label, details }: Comparison): FailingTrial {
  const source = details === undefined ? undefined : truncateDetails(formatAsSource(details));
  return { relation, measured, bound, label, details: source };
}

function requireComparison(value: unknown): asserts value is Comparison {
  const { relation, measured, bound } = (value ?? {}) as Comparison;
  if (!relation) {
    throw createValueError("a trial's outcome", 'a boolean, atMost(…), atLeast(…) or premiseFailed', value);
  }
  if (typeof measured !== 'number' || Number.isNaN(measured)) {
    throw createValueError('the measured value', 'a number', measured);
  }
  if (typeof bound !== 'number' || Number.isNaN(bound)) throw createValueError('the bound', 'a number', bound);
}

function createRecorder({ delta }: RateParameters, statistics: TrialStatistics, keepSamples: boolean): Recorder {
  const shouldDescribeFailure = keepSamples || delta === 0;
  let minKeptScore = -Infinity;
  return (value) => {
    if (value === true) return;
    if (value === false) return void statistics.failureCount++;
    if (value === premiseFailed) return void statistics.premiseFailureCount++;
    if (isFailedAssertion(value)) {
      statistics.failingTrial ??= { details: truncateDetails(value.message) };
      return void statistics.failureCount++;
    }
    requireComparison(value);
    const { relation, measured, bound, label } = value;
    if (!value.holds) {
      statistics.failureCount++;
      if (shouldDescribeFailure) statistics.failingTrial ??= describeFailure(value);
    }
    const isTrivial = value.holds && (value.informative === false || !Number.isFinite(bound));
    if (isTrivial) statistics.trivialCount++;
    const excess = computeExcess(value);
    if (!Number.isFinite(excess)) return;
    if (!isTrivial) {
      statistics.marginCount++;
      statistics.excessSum += excess;
      statistics.excessSquareSum += excess * excess;
      statistics.operandMagnitudeSum += Math.abs(measured) + Math.abs(bound);
    }
    // A trivial bound limits the slack too: divided by a larger factor, it would fail.
    const score = keepSamples ? excess / (Math.abs(bound) || 1) : -Infinity;
    if (score <= minKeptScore) return;
    if (statistics.tightestSamples.push({ relation, measured, bound, label, score }) >= 2 * MAX_KEPT_SAMPLES) {
      statistics.tightestSamples = selectTightestSamples(statistics.tightestSamples);
      minKeptScore = statistics.tightestSamples[MAX_KEPT_SAMPLES - 1].score;
    }
  };
}

/** With fewer trials expected beyond the 1 − δ quantile, the extreme sample is reported as such. */
const MIN_EXPECTED_EXCEEDANCES = 0.1;

/** With δ near 1, even the smallest sample may exceed the quantile, which would make a true bound look too low. */
const MIN_SAMPLES_BELOW_QUANTILE = 5;

/** The bound beside the 1 − δ quantile. `standardErrors` reads below it, so that a jump in the CDF cannot inflate it. */
function estimateSlack(delta: number, statistics: TrialStatistics, standardErrors: number): SlackEstimate | undefined {
  const { tightestSamples, sampledTrialCount: trials } = statistics;
  if (tightestSamples.length === 0) return undefined;
  const targetRank = Math.floor(delta * trials);
  const rankOffset = Math.ceil(standardErrors * Math.sqrt(delta * (1 - delta) * trials));
  // A failure rate of δ puts the quantile at a jump, and only the trials that passed show how far the bound can move.
  const failingCount = delta > 0 ? tightestSamples.filter(({ score }) => score > ROUNDING_NOISE).length : 0;
  const rank = Math.min(
    Math.max(targetRank + rankOffset, failingCount),
    tightestSamples.length - 1,
    MAX_KEPT_SAMPLES - 1,
  );
  // The samples of a single job are unsorted.
  const { score: _score, ...sample } = selectTightestSamples(tightestSamples)[rank];
  const isQuantile = rank === targetRank && delta * trials >= MIN_EXPECTED_EXCEEDANCES;
  const quantile = 1 - (isQuantile ? delta : rank / trials);
  // If the premise holds in fewer than δ of the trials, no bound fails.
  const isPremiseRare = rank < targetRank + rankOffset;
  const hasTooFewSamples = rankOffset === 0 && quantile < 1 && quantile * trials < MIN_SAMPLES_BELOW_QUANTILE;
  return { ...sample, quantile, trials, hasNoFactor: isPremiseRare || hasTooFewSamples };
}

/** In `DETECTION_FACTOR / δ` trials, a failure rate of 3δ usually shows. */
const DETECTION_FACTOR = 0.35;

function createHypothesis({ delta }: RateParameters): Hypothesis {
  const constraint = new RateConstraint({
    limit: delta,
    getMoments: ({ failureCount, trialCount }) => createBinaryMoments(failureCount, trialCount),
  });
  const constraints = delta > 0 && delta < 1 - ABSOLUTE_TOLERANCE ? [constraint] : [];
  return {
    constraints,
    refutedByOneFailure: delta === 0,
    failureBudget: delta,
    initialTrialCount: Math.ceil(DETECTION_FACTOR / delta),
    measure(test) {
      if (!test.decisiveConstraint) return measureFailures(test, delta === 0);
      const measured: Estimate = {
        of: 'failure rate',
        count: test.statistics.failureCount,
        ...estimateMean(test, constraint, { constraints }),
        allowed: { atMost: delta },
        failureBudget: delta,
      };
      return describeEstimate(test, measured, (estimate, limits) => {
        return `failure rate ${estimate}, against δ = ${limits.replace('at most ', '')}`;
      });
    },
    estimateSlack: (statistics, standardErrors) => estimateSlack(delta, statistics, standardErrors),
  };
}

const ALWAYS: ClaimKind<RateParameters> = {
  name: 'always',
  description: 'No trial fails.',
  createRecorder,
  createHypothesis,
};

const PROBABLY: ClaimKind<RateParameters> = {
  ...ALWAYS,
  name: 'probably',
  description: 'A trial fails with probability at most δ.',
};

/** In every world, no trial fails. */
export function always<World = undefined, Prepared = undefined>(
  spec: ClaimSpec<World, Prepared, Outcome>,
): Claim<World> {
  const claim = defineClaim(ALWAYS, spec, [], () => () => ({ delta: 0 }));
  return { ...claim, trial: rejectDiscardedFailures(claim.trial) };
}

/** In every world, a trial fails with probability at most `delta`. */
export function probably<World = undefined, Prepared = undefined>(
  spec: ClaimSpec<World, Prepared, Outcome> & { delta: PerWorld<World, number> },
): Claim<World> {
  const claim = defineClaim(PROBABLY, spec, ['delta'], () =>
    createFieldGetter(spec.delta, (delta: number): RateParameters => {
      requireProbability('delta', delta);
      return { delta };
    }),
  );
  return { ...claim, trial: rejectDiscardedFailures(claim.trial) };
}
