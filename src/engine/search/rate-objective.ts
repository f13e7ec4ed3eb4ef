import type { ConstrainedWorld } from '../testing/check-context.ts';
import { runEnumerations } from '../testing/enumeration.ts';
import { getSplittingResult, needsSplitting, runSplitting } from '../testing/splitting.ts';
import { type Candidate, isNoisy, selectBest, updateScores } from './candidate.ts';
import { type CandidateRunner, SEARCH_BUDGET_FRACTION } from './candidate-runner.ts';

/** Sampling gives a world about 40 trials, which show no failure at a small δ. So more paths pay off there. */
const MAX_PATHS = { sampledDelta: 96, smallDelta: 512 };
const MIN_SAMPLED_DELTA = 1e-3;
/** The bounds must agree to this fraction of the larger of the failure rate and δ / 2. */
const PRECISION = 0.05;
const CHECKS = { replayCount: 1, sampleCount: 0 };
/** After each round in which enumeration did not pay off, the number of rounds without it is multiplied by this. */
const BACKOFF_FACTOR = 4;
/** A round pays off if its useless enumerations cost at most this many times the useful ones. */
const MAX_WASTE_FACTOR = 3;

const PILOT = { particleCount: 32, minRateFraction: 0.1, maxTrials: 20_000 };
/** Splitting may cost this many times the sampled trials of the worlds that need it. */
const SPLITTING_COST_FACTOR = 2;

function getDelta({ hypothesis }: ConstrainedWorld): number {
  return hypothesis.failureBudget ?? 0;
}

/** Gives search failure rates that sampling is too noisy to measure: exact ones, or else estimates by splitting. */
export class RateObjective {
  /** Infinity once a replay has shown hidden randomness, which makes enumerated rates meaningless. */
  private roundsToSkip = 0;
  private backoff = 1;
  private splittingBudget = 0;
  private pilotCount = 0;
  private readonly runner: CandidateRunner;

  constructor(runner: CandidateRunner) {
    this.runner = runner;
  }

  /** `candidates` are new, and have had their initial trials. */
  async measureRates(candidates: readonly Candidate[]): Promise<void> {
    const eligible = candidates.filter((candidate) => isNoisy(candidate) && getDelta(candidate) > 0);
    if (eligible.length === 0) return;
    const unresolved = this.roundsToSkip-- > 0 ? eligible : await this.enumerate(eligible);
    await this.split(unresolved.filter((candidate) => needsSplitting(candidate) && candidate.excess > -Infinity));
  }

  /** Returns the candidates whose failure rate is still unknown. */
  private async enumerate(candidates: readonly Candidate[]): Promise<Candidate[]> {
    const { context } = this.runner;
    const runs = await runEnumerations(
      context,
      candidates.map((candidate) => {
        const delta = getDelta(candidate);
        const maxPaths = delta < MIN_SAMPLED_DELTA ? MAX_PATHS.smallDelta : MAX_PATHS.sampledDelta;
        return [candidate, { maxPaths, precision: PRECISION, minRate: delta / 2, canAbandon: true, checks: CHECKS }];
      }),
      SEARCH_BUDGET_FRACTION,
    );
    if (runs.some((run) => run?.enumeration.isConsistent === false)) {
      this.roundsToSkip = Infinity;
      return [...candidates];
    }
    let usefulTrialBalance = 0;
    const unresolved = candidates.filter((candidate, index) => {
      const run = runs[index];
      if (!run) return true;
      const { lower, upper } = run.enumeration;
      const delta = getDelta(candidate);
      const isResolved = upper - lower <= 2 * PRECISION * Math.max(lower, delta);
      candidate.isEnumerated = isResolved;
      if (isResolved && lower > 0) {
        candidate.statistics.exactRate = lower;
        updateScores(candidate);
      }
      // A rate of 0 gives no gradient. It is news only where sampling could not have shown it.
      usefulTrialBalance +=
        (isResolved && (lower > 0 || delta < MIN_SAMPLED_DELTA) ? MAX_WASTE_FACTOR : -1) * run.trialCount;
      return !isResolved;
    });
    this.backoff = usefulTrialBalance > 0 ? 1 : BACKOFF_FACTOR * this.backoff;
    this.roundsToSkip = this.backoff - 1;
    return unresolved;
  }

  /** Estimates one failure rate. The margins assume a normal tail, so every second choice ignores them. */
  private async split(candidates: readonly Candidate[]): Promise<void> {
    for (const { statistics } of candidates) this.splittingBudget += SPLITTING_COST_FACTOR * statistics.trialCount;
    if (candidates.length === 0 || this.splittingBudget <= 0) return;
    const [candidate] = this.pilotCount++ % 2 === 0 ? selectBest('relativeExcess', candidates, 1) : candidates;
    const request = { particleCount: PILOT.particleCount, minRate: PILOT.minRateFraction * getDelta(candidate) };
    const limits = { trialCount: PILOT.maxTrials, budgetFraction: SEARCH_BUDGET_FRACTION };
    const [statistics] = await runSplitting(this.runner.context, candidate, request, limits);
    this.splittingBudget -= statistics.trialCount;
    candidate.estimatedRate = getSplittingResult(statistics)?.failureRate || undefined;
    updateScores(candidate);
  }
}
