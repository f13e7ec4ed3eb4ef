import type { Coverage, FailingTrial, Result, Slack } from '../../claim/result.ts';
import { createNumberFormatter, formatCount, formatNumber, formatPercent } from '../../common/format.ts';

/* Sentences shared by all report formats. They are plain text, which each format must escape. */

export function formatFailingTrial({ relation, measured, bound, label }: FailingTrial): string {
  if (!relation) return 'failed an assertion:';
  const formatValue = createNumberFormatter(measured, bound);
  const limit = `${relation === 'atMost' ? 'at most' : 'at least'} ${formatValue(bound ?? NaN)}`;
  return `measured ${formatValue(measured ?? NaN)}, where ${limit} was claimed${label ? ` (${label})` : ''}`;
}

/** A slack factor below this is within the sampling error of the measured quantile. */
const MAX_TIGHT_FACTOR = 1.05;

export function formatSlackFactor({ factor }: Slack): string | undefined {
  if (factor === undefined) return undefined;
  return factor < MAX_TIGHT_FACTOR
    ? 'tight'
    : `about ${formatNumber(factor, 2)} times looser than it needs to be, in the tightest world found`;
}

export function formatSlack(slack: Slack): string {
  const { relation, bound, measured, quantile, trials } = slack;
  let statistic = 'mean';
  if (quantile === 1) statistic = relation === 'atMost' ? 'maximum' : 'minimum';
  else if (quantile !== undefined) {
    const level = relation === 'atMost' ? quantile : 1 - quantile;
    statistic = `${createNumberFormatter(level, 1)(level)} quantile`;
  }
  const comparison = `bound ${formatNumber(bound)}, measured ${statistic} ${formatNumber(measured)} in ${formatCount(trials, 'trial')}`;
  const looseness = formatSlackFactor(slack);
  return looseness ? `${looseness}: ${comparison}` : comparison;
}

export function formatCoverage({ trials, premiseHeld, informative }: Coverage): string {
  return `the premise held in ${formatPercent(premiseHeld, trials)} of trials, and the claim said something in ${formatPercent(informative, trials)}`;
}

export function formatSearchCounts({ worlds, trials, worst }: Result): string {
  const trialCountText = formatCount(trials, 'trial');
  if (worlds.explored <= 1 && worst?.code === undefined) return trialCountText;
  const certified = worlds.certified > 0 ? `, ${formatNumber(worlds.certified)} certified` : '';
  const minDelta = worlds.minCertifiedDelta ? ` (smallest δ ${formatNumber(worlds.minCertifiedDelta)})` : '';
  return `${formatCount(worlds.explored, 'world')} explored${certified}${minDelta}, ${trialCountText}`;
}

const STOP_REASONS = {
  maxTrials: 'the trial budget (maxTrials)',
  timeLimit: 'the time limit',
  interrupt: 'an interruption',
};

/** The reason for an `error`, `vacuous` or `inconclusive` verdict, or for a search that stopped early. */
export function formatStopReason(result: Result): string | undefined {
  const { verdict, stoppedBy, trialsNeeded, reasons = [], coverage, error } = result;
  if (verdict === 'error') return error?.message;
  if (verdict === 'vacuous') {
    if (coverage.trials === 0) return "no generated world was in the claim's domain";
    return `the claim had next to no chance to fail: ${formatCoverage(coverage)}`;
  }
  if (verdict !== 'inconclusive') return stoppedBy && `the search was shortened by ${STOP_REASONS[stoppedBy]}`;
  if (stoppedBy === 'interrupt') return 'interrupted before a verdict';
  if (trialsNeeded === undefined) return reasons.join('; ');
  const estimatedTrialCount = formatNumber(Number(trialsNeeded.toPrecision(2)));
  if (!stoppedBy) return [...reasons, `sampling would need about ${estimatedTrialCount} trials`].join('; ');
  const cost = `stopped by ${STOP_REASONS[stoppedBy]}; a verdict needs about ${estimatedTrialCount} trials`;
  return [cost, ...reasons].join('; ');
}
