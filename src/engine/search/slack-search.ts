import { isTrivial } from '../../claim/claim-kind.ts';
import { mergeStatistics } from '../../claim/trial-statistics.ts';
import { estimateSlack } from '../testing/slack.ts';
import { type Candidate, createCandidate, selectBest } from './candidate.ts';
import { BEST_SET_SIZE, type CandidateGenerator } from './candidate-generator.ts';
import { type CandidateRunner, SEARCH_BUDGET_FRACTION } from './candidate-runner.ts';

/** No factor is below 1, so the search ends at this one. */
const SUFFICIENT_FACTOR = 1.8;
/** The trial budget: a fraction of the main search's trials, up to a maximum. */
const BUDGET = { fraction: 0.75, max: 20_000 };
/** How many of the main search's random worlds are kept as starting points. */
const START_COUNT = 48;
/** Fewer large worlds are kept, since V8 lets its heap grow to four times what is live. */
const START_LIMIT = { choiceCount: 2 ** 16, minCount: 4 };
const ROUND_SIZE = 16;
const RANDOM_FRACTION = 0.2;
/**
 * Without a gain by this factor, a climb ends after `roundCount` rounds, or `leadingRoundCount` if it has the tightest
 * world. The search ends after `climbCount` such climbs.
 */
const STAGNATION = { roundCount: 4, leadingRoundCount: 14, climbCount: 8, gain: 1.15 };
const INITIAL_TRIAL_COUNT = 8;
const MAX_TRIAL_COUNT = 160;
/** Successive halving: the best `count` worlds are topped up to `trialCount` trials. */
const STAGES = [
  { count: 4, trialCount: 24, mustLead: false },
  { count: 2, trialCount: 64, mustLead: true },
  { count: 1, trialCount: MAX_TRIAL_COUNT, mustLead: true },
];
/** A stage is omitted if one world would take more than this fraction of the budget. */
const MAX_STAGE_FRACTION = 1 / 16;
/** Hill climbing ends at a jump in the CDF, so it reads the quantile this far below 1 − δ. */
export const SLACK_STANDARD_ERRORS = 2;

/** The inverse of the slack factor. Fewer trials get fewer standard errors, or the best worlds would not survive them. */
function scoreTightness(candidate: Candidate): number {
  if (isTrivial(candidate.hypothesis)) return -Infinity;
  const { statistics } = candidate;
  const standardErrors = SLACK_STANDARD_ERRORS * Math.sqrt(Math.min(1, statistics.trialCount / MAX_TRIAL_COUNT));
  const factor = estimateSlack(candidate, statistics, standardErrors)?.factor;
  return factor === undefined ? -Infinity : 1 / factor;
}

/** `scores` has the latest first. */
function isStagnant(scores: readonly number[], stepCount: number): boolean {
  return scores.length > stepCount && scores[0] <= STAGNATION.gain * scores[stepCount];
}

/** Where one failure refutes, new worlds are a better use of trials. */
function countMissingTrials({ hypothesis, statistics }: Candidate, trialCount: number): number {
  return (hypothesis.constraints.length > 0 ? trialCount : 1) - statistics.trialCount;
}

/**
 * Hill-climbs to the world whose measured quantile is nearest to its bound. The main search does not: its scores lose
 * their resolution where a bound is loose, and ignore a bound that is trivial. The objective is stored as
 * `relativeExcess`, which the generator climbs.
 */
export class SlackSearch {
  private starts: Candidate[] = [];
  /** The best of the worlds that have had every stage. Any other may lead by chance. */
  private tightest: Candidate | undefined;
  private readonly runner: CandidateRunner;
  private readonly generator: CandidateGenerator;

  constructor(runner: CandidateRunner, generator: CandidateGenerator) {
    this.runner = runner;
    this.generator = generator;
  }

  /** `candidates` have had their initial trials in the main search, with `keepSamples`. */
  addStarts(candidates: readonly Candidate[]): void {
    const minScore = this.starts[START_COUNT - 1]?.relativeExcess ?? -Infinity;
    const added = candidates.flatMap((candidate) => {
      const relativeExcess = scoreTightness(candidate);
      return relativeExcess > minScore ? [{ ...createCandidate(candidate), relativeExcess }] : [];
    });
    let choiceCount = 0;
    this.starts = selectBest('relativeExcess', [...this.starts, ...added], START_COUNT).filter(({ world }, index) => {
      choiceCount += world.choices?.values.length ?? 0;
      return index < START_LIMIT.minCount || choiceCount <= START_LIMIT.choiceCount;
    });
  }

  /** `leaders` are the best worlds of the main search. */
  async findTightestWorld(leaders: readonly Candidate[]): Promise<Candidate | undefined> {
    const { runner } = this;
    const { context, coverage } = runner;
    const isMainSearchExact =
      coverage.informative === coverage.premiseHeld &&
      leaders.every(({ hypothesis }) => hypothesis.refutedByOneFailure);
    const hasFactor = this.starts.length > 0 || leaders.some((leader) => scoreTightness(leader) > 0);
    if (!hasFactor || isMainSearchExact) return undefined;
    const budget = Math.min(BUDGET.max, BUDGET.fraction * coverage.trials);
    const lastTrialCount = context.trialCount + budget;
    const stages = STAGES.filter(({ trialCount }) => trialCount <= MAX_STAGE_FRACTION * budget);
    const isFinished = (): boolean =>
      this.bestScore >= 1 / SUFFICIENT_FACTOR ||
      context.trialCount >= lastTrialCount ||
      context.isExhausted(SEARCH_BUDGET_FRACTION) ||
      runner.failed !== undefined;
    const otherLeaders = leaders.filter(({ world }) => this.starts.every((start) => start.world !== world));
    const scores: number[] = [];
    for (const pool of [
      [...otherLeaders.map(createCandidate), ...this.starts],
      ...this.starts.map((start) => [start]),
    ]) {
      await this.climb(pool, stages, isFinished);
      scores.unshift(this.bestScore);
      if (isFinished() || isStagnant(scores, STAGNATION.climbCount)) break;
    }
    return this.tightest;
  }

  private get bestScore(): number {
    return this.tightest?.relativeExcess ?? 0;
  }

  private async climb(starts: Candidate[], stages: typeof STAGES, isFinished: () => boolean): Promise<void> {
    const { context } = this.runner;
    const finalTrialCount = stages.at(-1)?.trialCount ?? INITIAL_TRIAL_COUNT;
    const scores: number[] = [];
    for (let pool = starts; ;) {
      await this.topUpTrials(pool, INITIAL_TRIAL_COUNT);
      for (const { count, trialCount, mustLead } of stages) {
        const best = selectBest('relativeExcess', pool, count);
        await this.topUpTrials(
          mustLead ? best.filter((each) => each.relativeExcess > this.bestScore) : best,
          trialCount,
        );
      }
      const verified = pool.filter((candidate) => countMissingTrials(candidate, finalTrialCount) <= 0);
      [this.tightest] = selectBest('relativeExcess', this.tightest ? [this.tightest, ...verified] : verified, 1);
      const parents = selectBest('relativeExcess', pool, BEST_SET_SIZE);
      scores.unshift(parents[0]?.relativeExcess ?? 0);
      const roundCount = scores[0] >= this.bestScore ? STAGNATION.leadingRoundCount : STAGNATION.roundCount;
      if (isFinished() || isStagnant(scores, roundCount)) return;
      const proposals = this.generator.propose(ROUND_SIZE, parents, RANDOM_FRACTION);
      pool = [...parents, ...proposals.map(({ world }) => createCandidate(context.constrainWorld(world)))];
    }
  }

  private async topUpTrials(candidates: readonly Candidate[], trialCount: number): Promise<void> {
    const { runner } = this;
    const selected = candidates.filter((candidate) => countMissingTrials(candidate, trialCount) > 0);
    const jobs = selected.map((candidate) => {
      const { world, parameters } = candidate;
      return { world, parameters, trialCount: countMissingTrials(candidate, trialCount), keepSamples: true };
    });
    const results = await runner.context.run(jobs, SEARCH_BUDGET_FRACTION);
    selected.forEach((candidate, index) => {
      mergeStatistics(runner.context.claim.kind, candidate.statistics, results[index]);
      candidate.relativeExcess = scoreTightness(candidate);
      if (candidate.hypothesis.refutedByOneFailure && results[index].failureCount > 0) runner.failed ??= candidate;
    });
  }
}
