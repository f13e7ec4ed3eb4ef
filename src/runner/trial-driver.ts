import type { Claim } from '../claim/claim.ts';
import type { Recorder } from '../claim/claim-kind.ts';
import {
  countInformativeTrials,
  createStatistics,
  type MethodOutput,
  type TrialStatistics,
} from '../claim/trial-statistics.ts';
import { startEnumeration } from '../methods/enumeration-job.ts';
import type { MethodRun, Observation, TrialType } from '../methods/method.ts';
import { startSplitting } from '../methods/splitting.ts';
import { createRng, type Rng } from '../random/rng.ts';
import type { Job } from './runner.ts';

/** Supplies the draws of a job's trials, and records their values. */
export interface TrialDriver {
  readonly rng: Rng;
  readonly record: Recorder;
  /** Set if the job ends before its `trialCount`. */
  isDone: boolean;
  /** Present while the job must be told of randomness that `rng` does not see. */
  onHiddenSource?: (source: string) => void;
}

/** Runs the method of `job`, one trial at a time. It sets `statistics.method` when the method has finished. */
function createMethodDriver({ kind }: Claim, job: Required<Pick<Job, 'method'>> & Job, statistics: TrialStatistics) {
  const { method, parameters, stream } = job;
  let hiddenSource: string | undefined;
  const run: MethodRun<MethodOutput['result']> =
    method.name === 'enumeration'
      ? startEnumeration(method, stream, () => hiddenSource)
      : startSplitting(method, stream);

  const sampled = createStatistics();
  const recordSampled = kind.createRecorder(parameters, sampled, true);
  const recordFirstFailure = kind.createRecorder(parameters, statistics, true);
  const current = createStatistics();
  const recordCurrent = kind.createRecorder(parameters, current, false);

  /** The kind's recorder validates the value, and its counts tell the outcome. */
  function observeValue(value: unknown): Observation {
    current.trialCount = 1;
    current.failureCount = current.premiseFailureCount = current.trivialCount = 0;
    current.marginCount = current.excessSum = 0;
    recordCurrent(value);
    return {
      hasFailed: current.failureCount > 0,
      excess: current.marginCount > 0 ? current.excessSum : -Infinity,
      isInformative: countInformativeTrials(current) > 0,
    };
  }

  let trialType = run.trials.next().value as TrialType;
  const driver: TrialDriver = {
    rng: run.rng,
    isDone: false,
    record(value) {
      const observation = observeValue(value);
      if (observation.hasFailed && statistics.failureCount === 0) recordFirstFailure(value);
      if (trialType === 'sampled') {
        sampled.sampledTrialCount = ++sampled.trialCount;
        recordSampled(value);
      }
      const step = run.trials.next(observation);
      if (step.done) {
        statistics.method = { result: step.value, sampled };
        driver.isDone = true;
      } else trialType = step.value;
    },
  };
  if (method.name === 'enumeration' && method.test?.fallbackSamples !== undefined) {
    driver.onHiddenSource = (source) => {
      hiddenSource = source;
      driver.onHiddenSource = undefined;
    };
  }
  return driver;
}

export function createTrialDriver(claim: Claim, job: Job, statistics: TrialStatistics): TrialDriver {
  const { method, parameters, stream, keepSamples = false } = job;
  if (method) return createMethodDriver(claim, { ...job, method }, statistics);
  return {
    rng: createRng(stream),
    record: claim.kind.createRecorder(parameters, statistics, keepSamples),
    isDone: false,
  };
}
