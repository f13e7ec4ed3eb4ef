import type { ConstraintTest } from '../../claim/claim-kind.ts';
import { DEFAULT_OPTIONS, type Options } from '../../claim/options.ts';
import { type Candidate, createCandidate } from './candidate.ts';
import { SEARCH_BUDGET_FRACTION } from './candidate-runner.ts';
import type { Search } from './search.ts';

/*
 * Hill climbing cannot find a violation that has no gradient and is too small to show in a world's first few trials.
 * So each of many random worlds gets a cheap sequential test. A world that is false by twice the tolerance survives it
 * with probability at least 0.4. If 1% of the worlds are, 1,200 tests all pass with probability below 0.01.
 */
const SCREENING_ERROR_RATES = { miss: 0.6, falseAlarm: 1e-3 };
const TOLERANCE_FACTOR = 2;
const MAX_TOLERANCE = 0.95;
/**
 * Where one failure refutes, a screened world gets this fraction of `repeats`: 5 trials by default. `repeats` grows with
 * `numWorlds`, so the fraction falls beyond the default `numWorlds`, which keeps the cost linear.
 */
const REPEATS_FRACTION = 1 / 120;
/** Each step adds this fraction to a world's trials. */
const STEP_FRACTION = 0.3;

/** The screening test of one world. */
class ScreeningTest {
  readonly candidate: Candidate;
  private openTests: ConstraintTest[];
  private readonly minStep: number;

  constructor(candidate: Candidate, { tolerance, repeats, numWorlds }: Options) {
    const { constraints, initialTrialCount } = candidate.hypothesis;
    const settings = {
      miss: SCREENING_ERROR_RATES.miss,
      falseAlarm: SCREENING_ERROR_RATES.falseAlarm / constraints.length,
      tolerance: Math.max(tolerance, Math.min(MAX_TOLERANCE, TOLERANCE_FACTOR * tolerance)),
      isScreening: true,
    };
    this.candidate = candidate;
    this.openTests = constraints.map((constraint) => constraint.createTest(settings));
    const repeatsFraction = REPEATS_FRACTION * Math.min(1, DEFAULT_OPTIONS.numWorlds / numWorlds);
    this.minStep = constraints.length > 0 ? initialTrialCount : repeatsFraction * repeats;
  }

  canPassWithin(trialCount: number): boolean {
    return this.openTests.every((test) => test.canPassWithin(trialCount));
  }

  getNextStep(): number {
    return Math.ceil(Math.max(this.minStep, STEP_FRACTION * this.candidate.statistics.trialCount));
  }

  /** `suspect` means that the world needs a full test. */
  decide(): 'passed' | 'suspect' | 'open' {
    const { hypothesis, statistics } = this.candidate;
    if (hypothesis.refutedByOneFailure && statistics.failureCount > 0) return 'suspect';
    if (statistics.trialCount === 0) return 'open';
    const decisions = this.openTests.map((test) => test.decide(statistics, 1));
    if (decisions.includes('refuted')) return 'suspect';
    this.openTests = this.openTests.filter((_, index) => decisions[index] === 'open');
    return this.openTests.length > 0 ? 'open' : 'passed';
  }
}

/** The fraction of `numWorlds` that is screened. */
export const SCREENING_FRACTION = 0.2;
/** Screening may cost this many times the trials that hill climbing spends on as many worlds. */
const COST_FACTOR = 100;
const MAX_CONCURRENT_TESTS = 32;

/** Screens independent random worlds. They may repeat, so a generator with few values has each one screened often. */
export class Screening {
  /** The tests that have reached a decision. */
  screenedCount = 0;
  /** Whether `maxTrials` or `timeLimit` ended it. */
  isCutShort = false;
  private readonly search: Search;

  constructor(search: Search) {
    this.search = search;
  }

  /** Yields each world that needs a full test. */
  async *findSuspects(): AsyncIterable<Candidate> {
    const { search } = this;
    const { runner, generator } = search;
    const { context } = runner;
    const { options } = context;
    // An exhausted generator leaves the rest of `numWorlds` unused.
    const unusedCount = options.numWorlds - search.explored;
    const worldCount = search.generatorExhausted
      ? unusedCount
      : Math.min(unusedCount, Math.ceil(SCREENING_FRACTION * options.numWorlds));
    const trialsPerWorld = (COST_FACTOR * runner.coverage.trials) / Math.max(1, search.explored);
    const maxTrialCount = runner.coverage.trials + trialsPerWorld * SCREENING_FRACTION * options.numWorlds;
    let running: ScreeningTest[] = [];
    for (let drawCount = 0, skippedCount = 0; runner.coverage.trials < maxTrialCount;) {
      // If the first worlds are all too costly to screen, the others will be.
      while (
        running.length < MAX_CONCURRENT_TESTS &&
        drawCount < worldCount &&
        (skippedCount < MAX_CONCURRENT_TESTS || skippedCount < drawCount)
      ) {
        const drawn = generator.drawRandomWorld();
        const test = drawn && new ScreeningTest(createCandidate(context.constrainWorld(drawn)), options);
        drawCount++;
        if (!test?.canPassWithin(trialsPerWorld / 4)) skippedCount++;
        else {
          running.push(test);
          if (generator.markSeen(test.candidate.world)) search.explored++;
        }
      }
      if (running.length === 0) return;
      this.isCutShort = context.isExhausted(SEARCH_BUDGET_FRACTION);
      if (this.isCutShort) return;
      const candidates = running.map(({ candidate }) => candidate);
      await runner.run(
        candidates,
        running.map((test) => test.getNextStep()),
      );
      const decisions = running.map((test) => test.decide());
      running = running.filter((_, index) => decisions[index] === 'open');
      this.screenedCount += candidates.length - running.length;
      search.rankCandidates(candidates.filter((_, index) => decisions[index] !== 'open'));
      yield* candidates.filter((_, index) => decisions[index] === 'suspect');
    }
    search.rankCandidates(running.map(({ candidate }) => candidate));
  }
}
