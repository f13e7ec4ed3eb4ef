import type { Job } from '../../runner/runner.ts';
import type { CheckContext } from '../testing/check-context.ts';
import { addCoverage, createCoverage } from '../testing/coverage.ts';
import { verifyExactRate } from '../testing/exact-rate.ts';
import { type Candidate, getInitialTrialCount, recordTrials } from './candidate.ts';

/** The rest of `maxTrials` and `timeLimit` is reserved for certification. */
export const SEARCH_BUDGET_FRACTION = 0.75;

/** Runs the trials of search, and keeps what they show about the claim as a whole. */
export class CandidateRunner {
  readonly coverage = createCoverage();
  /** Whether any trial has returned a comparison. */
  hasMargins = false;
  /** A world with a failure, if one failure refutes. */
  failed: Candidate | undefined;
  readonly context: CheckContext;

  constructor(context: CheckContext) {
    this.context = context;
  }

  getInitialTrialCount(candidate: Candidate): number {
    return getInitialTrialCount(candidate, this.hasMargins);
  }

  /** The first trials of new worlds also give their exact rates, and the samples that estimate their slack. */
  runInitialTrials(candidates: readonly Candidate[]): Promise<void> {
    const trialCounts = candidates.map((candidate) => this.getInitialTrialCount(candidate));
    const includeExactRate = this.context.claim.exactRate !== undefined;
    return this.run(candidates, trialCounts, { includeExactRate, keepSamples: true });
  }

  /** Gives each distinct candidate `factor` times its initial trial count. */
  runMultiple(candidates: readonly Candidate[], factor: number): Promise<void> {
    const distinct = [...new Set(candidates)];
    const trialCounts = distinct.map((candidate) => Math.ceil(factor * this.getInitialTrialCount(candidate)));
    return this.run(distinct, trialCounts);
  }

  async run(
    candidates: readonly Candidate[],
    trialCounts: readonly number[],
    outputs?: Pick<Job, 'includeExactRate' | 'keepSamples'>,
  ): Promise<void> {
    const jobs = candidates.map(({ world, parameters, hypothesis, statistics }, index) => {
      const refinedParameters = hypothesis.refineParameters?.(statistics) ?? parameters;
      return { world, parameters: refinedParameters, trialCount: trialCounts[index], ...outputs };
    });
    const results = await this.context.run(jobs, SEARCH_BUDGET_FRACTION);
    candidates.forEach((candidate, index) => {
      const added = results[index];
      addCoverage(this.coverage, candidate, added, candidate.statistics);
      if (!verifyExactRate(this.context, candidate, added)) added.exactRate = undefined;
      recordTrials(this.context.claim.kind, candidate, added);
      this.hasMargins ||= added.marginCount > 0;
      if (candidate.hypothesis.refutedByOneFailure && added.failureCount > 0) this.failed ??= candidate;
    });
  }
}
