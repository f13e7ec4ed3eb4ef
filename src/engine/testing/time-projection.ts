import type { Options } from '../../claim/options.ts';
import { formatNumber } from '../../common/format.ts';

/** Before this, start-up and compilation dominate the time per trial. */
const MIN_ELAPSED_MS = 2000;
/** With less time left, the result itself comes soon enough. */
const MIN_REMAINING_MS = 5000;
/** The advice allows this factor for the error of the projection and for the later stages. */
const ADVICE_MARGIN = 3;

/** The work that the current stage expects. */
export interface StagePlan {
  /** The part of `timeLimit` by which the stage must end. */
  budgetFraction?: number;
  estimateRemainingTrials(): number;
  /** The option that the stage's cost is proportional to. */
  sizeOption?: 'numWorlds' | 'repeats';
}

function formatDuration(ms: number): string {
  const [unitMs, unit] =
    ms >= 7_200_000 ? [3_600_000, 'h'] : ms >= 120_000 ? [60_000, 'min'] : ms >= 1000 ? [1000, 's'] : [1, 'ms'];
  return `${formatNumber(Number((ms / unitMs).toPrecision(2)))} ${unit}`;
}

function formatOverrun(neededMs: number, msPerTrial: number, options: Options, { sizeOption }: StagePlan): string {
  const { timeLimit, concurrency } = options;
  const factor = (ADVICE_MARGIN * neededMs) / timeLimit;
  const formatAdvice = (value: number): string => Math.ceil(Number(value.toPrecision(2))).toFixed();
  const remedies = [
    `concurrency ${formatAdvice(factor * concurrency)}, if trials are async and share no state`,
    sizeOption && options[sizeOption] >= factor && `${sizeOption} ${formatAdvice(options[sizeOption] / factor)}`,
    `timeLimit ${formatAdvice(factor * timeLimit)} (${formatDuration(factor * timeLimit)})`,
  ];
  return (
    `at ${formatDuration(msPerTrial)} a trial, a pass needs about ${formatDuration(neededMs)}, and the time limit is ` +
    `${formatDuration(timeLimit)}. To fit, set one of: ${remedies.filter(Boolean).join('; ')}.`
  );
}

/** Predicts, from the rate so far, whether a check will exceed `timeLimit`. */
export class TimeProjection {
  plan: StagePlan | undefined;
  /** The worlds that must be certified after the current one. */
  pendingWorldCount = 0;
  /** An estimate can be costly, so the interval between two doubles. */
  private nextEstimateMs = MIN_ELAPSED_MS;

  /** Returns a warning at most once. */
  findOverrun(options: Options, elapsedMs: number, trialCount: number): string | undefined {
    const { plan } = this;
    const { timeLimit, maxTrials } = options;
    if (!plan || trialCount === 0 || elapsedMs < this.nextEstimateMs || timeLimit - elapsedMs < MIN_REMAINING_MS)
      return;
    const msPerTrial = elapsedMs / trialCount;
    const totalTrialCount = Math.min(maxTrials, trialCount + plan.estimateRemainingTrials());
    const neededMs = (msPerTrial * totalTrialCount) / (plan.budgetFraction ?? 1);
    const isOverrun = neededMs > timeLimit;
    this.nextEstimateMs = isOverrun ? Infinity : 2 * elapsedMs;
    return isOverrun ? formatOverrun(neededMs, msPerTrial, options, plan) : undefined;
  }
}
