import type { Arbitrary } from 'fast-check';
import { formatCount, formatNumber } from '../common/format.ts';
import type { World } from '../generators/world.ts';
import { confirmCandidate, measureFailure, type Refutation } from './counterexample.ts';
import type { CheckState } from './phases.ts';
import { type Candidate, computeLogEValue, createCandidate, isEstimated, updateScores } from './search/candidate.ts';
import { SEARCH_BUDGET_FRACTION } from './search/candidate-runner.ts';
import { getStratum } from './search/delta-strata.ts';
import { listFewWorlds } from './search/few-worlds.ts';
import { rankListedWorlds } from './search/rank-listed-worlds.ts';
import { SCREENING_FRACTION, Screening } from './search/screening.ts';
import { REFINEMENT_START_FRACTION, type Search } from './search/search.ts';
import { SLACK_STANDARD_ERRORS } from './search/slack-search.ts';
import type { CheckContext } from './testing/check-context.ts';
import { computeSeverity } from './testing/evidence.ts';
import { describeSlack } from './testing/slack.ts';
import type { TestSettings } from './testing/test-world.ts';

/** Search pauses to test a world above this threshold. It rises with each test that passes, since a tight claim causes many. */
const INITIAL_LOG_E_VALUE_THRESHOLD = Math.log(100);
const THRESHOLD_INCREMENT = Math.log(5);
/** The advice after a cut-short search allows this factor for screening and certification. */
const ADVICE_MARGIN = 3;
/** If δ spans several orders of magnitude, the test of a world below this may stay open, unless it looks false. */
const MIN_REQUIRED_DELTA = 1e-3;
/** If sampling cannot pass such a test, it ends after this fraction of the search's trials without a failure. */
const GIVE_UP_FRACTION = 0.05;
/** The limit of a test that only enumeration or splitting can decide, and that may stay open. */
const MAX_METHOD_TRIALS = 200_000;

/** A small violation is costly to confirm, and a larger one is often near, so a test may cost a quarter of the trials so far. */
function isWorthConfirming(context: CheckContext, { statistics }: Candidate, logEValue: number): boolean {
  return (statistics.trialCount * -Math.log(context.options.falseAlarm)) / logEValue <= context.trialCount / 4;
}

function roundAdvice(value: number): string {
  return formatNumber(Math.max(1, Math.round(Number(value.toPrecision(2)))));
}

/** Decides which worlds get a full test, until one is refuted or all have passed. */
export class CounterexampleFinder {
  /** The keys of the worlds in `state.tests`. */
  private readonly testedKeys = new Set<string>();
  /** The worlds that look false, and that a limited test left open. Their full tests may be long, so they go last. */
  private readonly deferred = new Set<Candidate>();
  /** Of the last test that was dropped. */
  private lastOpenReasons: readonly string[] = [];
  private readonly context: CheckContext;
  private readonly search: Search;
  private readonly state: CheckState;

  constructor(search: Search, state: CheckState) {
    this.context = search.runner.context;
    this.search = search;
    this.state = state;
  }

  async find(worlds: Arbitrary<unknown>): Promise<Refutation | undefined> {
    const { context, search } = this;
    context.stage = 'searching';
    const early = await this.climb(REFINEMENT_START_FRACTION - SCREENING_FRACTION);
    if (early) return early;
    let listed = listFewWorlds(search, worlds);
    if (!listed) {
      const found = (await this.screen()) ?? (await this.climb(1));
      if (found) return found;
      if (!search.isComplete) this.blockIncompleteSearch();
      listed = listFewWorlds(search, worlds);
    }
    context.stage = 'certifying';
    if (search.runner.failed) return measureFailure(context, search.runner.failed);
    return (await (listed ? this.certifyAll(listed) : this.certifyFinalists())) ?? this.testDeferred();
  }

  private async testDeferred(): Promise<Refutation | undefined> {
    for (const candidate of this.deferred) {
      const found = await this.testCandidate(candidate);
      if (found) return found;
    }
    return undefined;
  }

  /** With `mayStayOpen`, an undecided test is dropped, and does not make the verdict `inconclusive`. */
  private async testCandidate(
    candidate: Candidate,
    overrides?: Partial<TestSettings>,
    mayStayOpen = false,
  ): Promise<Refutation | undefined> {
    const { hypothesis, statistics, world } = candidate;
    if (hypothesis.refutedByOneFailure && statistics.failureCount > 0) return measureFailure(this.context, candidate);
    if (this.testedKeys.has(world.key)) return undefined;
    const test = await confirmCandidate(this.context, candidate, overrides);
    if (test.decision === 'refuted') return { test };
    if (test.decision === 'open' && mayStayOpen) {
      this.lastOpenReasons = test.reasons ?? [];
      // The pilot estimate must not propose this world again.
      candidate.estimatedRate &&= test.measured?.rate;
      updateScores(candidate);
      // A world that looks false is never dropped.
      if (computeSeverity(test) > test.settings.tolerance) this.deferred.add(candidate);
      return undefined;
    }
    this.state.tests.push(test);
    this.testedKeys.add(world.key);
    return undefined;
  }

  /** Hill-climbs until `fraction` of `numWorlds` is explored. */
  private async climb(fraction: number): Promise<Refutation | undefined> {
    const { context, search, testedKeys } = this;
    while (!search.finished && search.explored < fraction * context.options.numWorlds) {
      const [suspect] = (await search.runRound())
        .filter((candidate) => !testedKeys.has(candidate.world.key) && !this.deferred.has(candidate))
        .map((candidate) => ({ candidate, logEValue: computeLogEValue(candidate, context.options.tolerance) }))
        .filter(({ logEValue }) => logEValue > INITIAL_LOG_E_VALUE_THRESHOLD + testedKeys.size * THRESHOLD_INCREMENT)
        .filter(({ candidate, logEValue }) => isWorthConfirming(context, candidate, logEValue))
        .sort((a, b) => b.logEValue - a.logEValue || b.candidate.violationEstimate - a.candidate.violationEstimate);
      if (!suspect) continue;
      const limits = isEstimated(suspect.candidate) ? { maxTrials: MAX_METHOD_TRIALS, isRefutationOnly: true } : {};
      const settings = { budgetFraction: SEARCH_BUDGET_FRACTION, ...limits };
      const found = await this.testCandidate(suspect.candidate, settings, true);
      if (found) return found;
    }
    return undefined;
  }

  private async screen(): Promise<Refutation | undefined> {
    const screening = new Screening(this.search);
    for await (const suspect of screening.findSuspects()) {
      const found = await this.testCandidate(suspect);
      if (found) return found;
    }
    this.state.screened = screening.screenedCount;
    if (screening.isCutShort && this.search.isComplete) this.blockIncompleteSearch(screening.screenedCount);
    return undefined;
  }

  private blockIncompleteSearch(screenedCount = 0): void {
    const { options, stoppedBy, trialCount } = this.context;
    if (stoppedBy === 'interrupt') return;
    const worldCount = Math.min(options.numWorlds, this.search.explored + screenedCount);
    const growth = (ADVICE_MARGIN * options.numWorlds) / Math.max(1, worldCount);
    const [limit, largerLimit] =
      stoppedBy === 'maxTrials'
        ? ['maxTrials', `maxTrials to about ${roundAdvice(growth * trialCount)}`]
        : [
            'the time limit',
            `timeLimit (or the test's timeout) to about ${roundAdvice(growth * this.context.getElapsedMs())} ms`,
          ];
    this.context.blockPass(
      `${limit} ended the search after ${formatNumber(worldCount)} of ${formatCount(options.numWorlds, 'world')}: ` +
        `lower numWorlds to about ${roundAdvice(worldCount / ADVICE_MARGIN)}, or raise ${largerLimit}`,
    );
  }

  /** Each world is tested as a claim without worlds would be. The worst of the search goes first. */
  private async certifyAll(worlds: readonly World[]): Promise<Refutation | undefined> {
    const { context, search, state } = this;
    context.options.repeats = context.repeatsWithoutWorlds;
    search.explored = Math.max(search.explored, worlds.length);
    // A world with a small δ may use up the budget, so it goes last.
    const candidates = worlds
      .map((world) => createCandidate(context.constrainWorld(world)))
      .sort((a, b) => (b.hypothesis.failureBudget || 1) - (a.hypothesis.failureBudget || 1));
    if (search.leader) candidates.unshift(search.leader);
    for await (const candidate of rankListedWorlds(search.runner, candidates)) {
      context.projection.pendingWorldCount = Math.max(0, worlds.length - this.testedKeys.size - 1);
      const found = await this.testCandidate(candidate);
      if (found) return found;
    }
    if (state.tests.some(({ decision, hypothesis }) => decision === 'open' && hypothesis.constraints.length === 0)) {
      const cost = `each of ${formatCount(worlds.length, 'world')} needs ${formatCount(context.options.repeats, 'trial')}`;
      context.blockPass(`${cost}: lower repeats, to 1 if the trial is not random`);
    }
    return undefined;
  }

  /** The settings of a test that may stay open. It costs at most as much as the search. */
  private getOptionalSettings(): Partial<TestSettings> {
    const maxTrials = this.search.runner.coverage.trials;
    return { maxTrials, giveUpCount: Math.ceil(GIVE_UP_FRACTION * maxTrials) };
  }

  /** The worst worlds of the search, then the worst of each order of magnitude of δ. */
  private async certifyFinalists(): Promise<Refutation | undefined> {
    const { context, search, state } = this;
    const tightest = await search.findTightestWorld();
    state.slack = tightest && describeSlack(tightest, SLACK_STANDARD_ERRORS);
    const finalists = await search.selectFinalists(tightest);
    if (search.runner.failed) return measureFailure(context, search.runner.failed);
    const stratumLeaders = search.strata.listStrata().map(([best]) => best);
    const topStratum = stratumLeaders.map(getStratum)[0];
    const isCostly = ({ hypothesis }: Candidate): boolean => (hypothesis.failureBudget || 1) < MIN_REQUIRED_DELTA;
    const required = finalists.filter(
      (finalist) => topStratum === undefined || !isCostly(finalist) || getStratum(finalist) === topStratum,
    );
    if (required.length === 0) required.push(...stratumLeaders.slice(0, 1));
    const coveredStrata = new Set(finalists.map(getStratum));
    const uncovered = stratumLeaders.filter((leader) => !coveredStrata.has(getStratum(leader)));
    for (const candidate of new Set([...finalists, ...uncovered])) {
      const found = required.includes(candidate)
        ? await this.testCandidate(candidate)
        : await this.testCandidate(candidate, this.getOptionalSettings(), true);
      if (found) return found;
    }
    for (const stratum of search.strata.listStrata()) {
      const isCertified = state.tests.some((test) => getStratum(test) === getStratum(stratum[0]));
      const enumerated = isCertified ? undefined : stratum.find(({ isEnumerated }) => isEnumerated);
      const found = enumerated && (await this.testCandidate(enumerated, this.getOptionalSettings(), true));
      if (found) return found;
    }
    return state.tests.some(({ decision }) => decision === 'open') ? undefined : this.probeReach();
  }

  /** Blocks a pass if no method can certify most of the generated worlds. */
  private async probeReach(): Promise<Refutation | undefined> {
    const { context, search, testedKeys } = this;
    const probes = search.reach.listProbes();
    for (const probe of probes) {
      const found = await this.testCandidate(probe, { maxTrials: MAX_METHOD_TRIALS, giveUpCount: 0 }, true);
      if (found) return found;
    }
    const shortfall = search.reach.describeShortfall(probes.filter(({ world }) => !testedKeys.has(world.key)).length);
    if (shortfall) context.blockPass([shortfall, ...this.lastOpenReasons].join('; '));
    return undefined;
  }
}
