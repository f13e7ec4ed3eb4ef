import type { Measurement } from '../../claim/claim-kind.ts';
import type { Evidence } from '../../claim/result.ts';
import { createNumberFormatter, formatCount, formatNumber } from '../../common/format.ts';
import type { EnumerationResult } from '../../methods/enumeration-job.ts';
import { offsetLimit } from '../../stats/sequential-test.ts';
import type { SplittingEstimate } from './splitting.ts';
import type { WorldTestResult } from './test-world.ts';

/** Bounds that differ by less than this fraction give an exact rate, to 11 digits. */
const EXACT_PRECISION = 2e-12;
/** For a 99% interval, if the mean of the runs were normal. */
const INTERVAL_STANDARD_ERRORS = 2.58;

type MethodMeasurement = Pick<Measurement, 'estimate' | 'interval' | 'certified' | 'certifiedSummary'> & {
  rateText: string;
  details: string[];
};

/** The fields of evidence that valid bounds from enumeration give. */
export function describeBounds({ enumeration }: WorldTestResult): Pick<Evidence, 'bounds' | 'exact'> {
  if (!enumeration?.isConsistent) return {};
  const { lower, upper } = enumeration;
  const isExact = upper - lower <= EXACT_PRECISION * lower;
  return { bounds: [lower, upper], exact: isExact ? Number(lower.toPrecision(11)) : undefined };
}

/** The bounds from enumeration as a phrase. */
export function formatBounds(test: WorldTestResult): string | undefined {
  const { bounds, exact } = describeBounds(test);
  if (!bounds) return undefined;
  const format = createNumberFormatter(bounds[0], test.hypothesis.failureBudget);
  const [lower, upper] = bounds.map((bound) => format(bound));
  if (exact !== undefined) return `exactly ${format(exact)}`;
  if (bounds[0] === 0) return `at most ${upper}`;
  return lower === upper ? lower : `${lower} to ${upper}`;
}

function measureEnumeration(test: WorldTestResult, enumeration: EnumerationResult, rate: number): MethodMeasurement {
  const { lower, upper, pathCount, replays, isConsistent, assumesNoHiddenRandomness } = enumeration;
  const delta = test.hypothesis.failureBudget as number;
  const details = [formatCount(pathCount, 'path')];
  if (replays && !isConsistent) {
    details.push(`${formatNumber(replays.failureCount)} of ${formatCount(replays.count, 'replay')} failed again`);
  }
  const measurement: MethodMeasurement = {
    estimate: rate,
    interval: isConsistent ? [lower, upper] : [delta, 1],
    rateText: formatBounds(test) ?? `at least about ${formatNumber(rate, 2)}`,
    details,
  };
  if (test.decision !== 'passed') return measurement;
  const atMost = offsetLimit(delta, test.settings.tolerance);
  const assumption = assumesNoHiddenRandomness ? ', if the trial takes all of its randomness from rng' : '';
  const certifiedSummary = `failure rate at most ${createNumberFormatter(atMost, delta)(atMost)}${assumption}`;
  return { ...measurement, certified: { atMost }, certifiedSummary };
}

function measureSplitting({ decision, hypothesis }: WorldTestResult, splitting: SplittingEstimate): MethodMeasurement {
  const { rate, standardError, runCount, levelCount, isUpperEstimate } = splitting;
  const radius = INTERVAL_STANDARD_ERRORS * standardError;
  const minRate = decision === 'refuted' ? Math.min(rate, hypothesis.failureBudget as number) : 0;
  return {
    estimate: rate,
    interval: [isUpperEstimate ? 0 : Math.max(minRate, rate - radius), rate + radius],
    rateText: `${isUpperEstimate ? 'below ' : ''}about ${formatNumber(rate, 2)}`,
    details: [
      `${formatCount(runCount, 'run')} over ${formatCount(levelCount, 'level')}`,
      ...(runCount > 1 ? [`standard error ${formatNumber(standardError, 2)}`] : []),
    ],
    certifiedSummary: decision === 'passed' ? 'nothing: acceptEstimate accepted the estimate' : undefined,
  };
}

/** The measurement of a test that enumeration or splitting decided. `count` and `trials` are those of sampling. */
export function measureByMethod(test: WorldTestResult, rate: number): Measurement {
  const { enumeration, splitting, statistics, hypothesis } = test;
  const { failureCount, trialCount } = statistics;
  const delta = hypothesis.failureBudget as number;
  const { rateText, details, ...measurement } = splitting
    ? measureSplitting(test, splitting)
    : measureEnumeration(test, enumeration as EnumerationResult, rate);
  if (trialCount > 0) {
    const sampledRate = failureCount > 0 ? `, a rate of ${formatNumber(failureCount / trialCount)}` : '';
    details.push(`${formatNumber(failureCount)} of ${formatCount(trialCount, 'sampled trial')} failed${sampledRate}`);
  }
  const limit = delta > 0 ? `against δ = ${createNumberFormatter(rate, delta)(delta)}` : 'where none may fail';
  return {
    of: 'failure rate',
    count: trialCount > 0 ? failureCount : undefined,
    ...measurement,
    allowed: { atMost: delta },
    failureBudget: delta,
    summary: `failure rate ${rateText} (${details.join('; ')}), ${limit}`,
  };
}
