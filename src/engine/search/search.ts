import type { Arbitrary } from 'fast-check';
import type { CheckContext } from '../testing/check-context.ts';
import {
  type Candidate,
  createCandidate,
  isNoisy,
  selectBest,
  selectLeaders,
  selectMostInformative,
} from './candidate.ts';
import { BEST_SET_SIZE, CandidateGenerator } from './candidate-generator.ts';
import { CandidateRunner, SEARCH_BUDGET_FRACTION } from './candidate-runner.ts';
import { DeltaStrata } from './delta-strata.ts';
import { ExplorationPolicy } from './exploration-policy.ts';
import { countFewWorlds } from './few-worlds.ts';
import { FINALIST_COUNT, selectFinalists } from './finalists.ts';
import { RateObjective } from './rate-objective.ts';
import { ReachSurvey } from './reach.ts';
import { SlackSearch } from './slack-search.ts';

const ROUND = { minSize: 8, maxSize: 32, minCount: 24 };
/** After this fraction of `numWorlds`, search mutates the best worlds of all restarts. */
export const REFINEMENT_START_FRACTION = 0.85;
const ROUNDS_PER_CLIMB = 20;
/** A climb has converged if its exact failure rate / δ gains less than the fraction `minGain` in each of this many rounds. */
const STALL = { minGain: 0.01, roundCount: 5 };
/** One round in this many mutates the best worlds of a smaller δ. */
const STRATUM_ROUND_PERIOD = 3;
/** Search ends once `domain` has rejected this many times `numWorlds` worlds. */
const MAX_REJECTIONS_PER_WORLD = 12;

/** 1, 1, 2, 1, 1, 2, 4, …: restart lengths that suit any unknown difficulty (Luby, Sinclair and Zuckerman, 1993). */
function computeLubyTerm(i: number): number {
  const half = 2 ** Math.floor(Math.log2(i));
  return i === 2 * half - 1 ? half : computeLubyTerm(i - half + 1);
}

/** Hill-climbs towards the worlds that are nearest to violating a claim, one round of worlds at a time. */
export class Search {
  readonly runner: CandidateRunner;
  readonly generator: CandidateGenerator;
  readonly strata = new DeltaStrata();
  readonly reach: ReachSurvey;
  /** The distinct worlds that have had trials. */
  explored = 0;
  /** Whether a whole round found no new world. */
  generatorExhausted = false;
  /** The best worlds since the last restart, and of all restarts. */
  private currentBest: Candidate[] = [];
  private globalBest: Candidate[] = [];
  private restartCount = 0;
  private roundCount = 0;
  private roundsLeft = 0;
  private stalledRoundCount = 0;
  /** Counted only if the check is slow enough for a time projection. */
  private availableWorldCount: number | undefined;
  private readonly policy = new ExplorationPolicy();
  private readonly slackSearch: SlackSearch;
  private readonly rateObjective: RateObjective;
  private readonly context: CheckContext;
  private readonly worlds: Arbitrary<unknown>;

  constructor(context: CheckContext, worlds: Arbitrary<unknown>) {
    this.context = context;
    this.worlds = worlds;
    this.runner = new CandidateRunner(context);
    this.rateObjective = new RateObjective(this.runner);
    this.reach = new ReachSurvey(context.options);
    this.generator = new CandidateGenerator(context.claim, worlds, context.allocateRng());
    this.slackSearch = new SlackSearch(this.runner, this.generator);
  }

  get isComplete(): boolean {
    return this.generatorExhausted || this.explored >= this.context.options.numWorlds;
  }

  get finished(): boolean {
    return this.isComplete || this.context.isExhausted(SEARCH_BUDGET_FRACTION);
  }

  /** The world with the highest failure rate so far. */
  get leader(): Candidate | undefined {
    return selectBest('violationLowerBound', this.globalBest, 1)[0];
  }

  /** Tries one round of worlds, and returns every candidate that got trials in it. */
  async runRound(
    isRefining = this.explored >= REFINEMENT_START_FRACTION * this.context.options.numWorlds,
  ): Promise<Candidate[]> {
    const { numWorlds } = this.context.options;
    const stratumBest = ++this.roundCount % STRATUM_ROUND_PERIOD === 0 ? this.strata.selectParents() : undefined;
    if (isRefining) this.currentBest = this.globalBest;
    else if (!stratumBest && this.roundsLeft-- === 0) {
      this.roundsLeft = ROUNDS_PER_CLIMB * computeLubyTerm(++this.restartCount);
      this.currentBest = [];
    }
    const parents = stratumBest ?? this.currentBest;
    const size = Math.max(ROUND.minSize, Math.min(ROUND.maxSize, Math.floor(numWorlds / ROUND.minCount)));
    const previousRejectedCount = this.generator.rejectedCount;
    const randomFraction = this.policy.getRandomFraction(this.runner.hasMargins);
    const proposals = this.generator.propose(Math.min(size, numWorlds - this.explored), parents, randomFraction);
    const fresh = proposals.map(({ world }) => createCandidate(this.context.constrainWorld(world)));
    this.planSearch(this.explored + fresh.length);
    // A round that `domain` emptied does not mean that the generator is exhausted.
    const { rejectedCount } = this.generator;
    const hasMore = rejectedCount > previousRejectedCount && rejectedCount < MAX_REJECTIONS_PER_WORLD * numWorlds;
    this.generatorExhausted = fresh.length === 0 && !hasMore;
    await this.runner.runInitialTrials(fresh);
    const random = fresh.filter((_, index) => !proposals[index].isMutated);
    this.slackSearch.addStarts(random);
    await this.rateObjective.measureRates(fresh);
    this.policy.update(fresh, proposals);
    await this.runSuccessiveHalving(fresh, parents);
    this.explored += fresh.filter(({ statistics }) => statistics.trialCount > 0).length;

    this.reach.add(random);
    const tried = [...fresh, ...parents];
    if (!stratumBest) this.advanceClimb(selectLeaders(tried, BEST_SET_SIZE));
    this.rankCandidates(tried);
    return tried;
  }

  private planSearch(worldCount: number): void {
    const { context } = this;
    if (worldCount === 0) return;
    const { numWorlds } = context.options;
    const countWorlds = (): number => {
      this.availableWorldCount ??= countFewWorlds(context.claim, this.worlds);
      return Math.min(numWorlds, Math.max(worldCount, this.availableWorldCount));
    };
    context.projection.plan = {
      budgetFraction: SEARCH_BUDGET_FRACTION,
      estimateRemainingTrials: () => context.trialCount * (countWorlds() / worldCount - 1),
      get sizeOption() {
        return countWorlds() === numWorlds ? 'numWorlds' : undefined;
      },
    };
  }

  /** Exact scores show when a climb has converged, so it then restarts early. */
  private advanceClimb(best: Candidate[]): void {
    const [previous, current] = [this.currentBest, best].map((each) => selectBest('violationLowerBound', each, 1)[0]);
    const gain = (1 + current?.violationLowerBound) / (1 + previous?.violationLowerBound) - 1;
    const isStalled = previous?.isEnumerated && gain < STALL.minGain;
    this.stalledRoundCount = isStalled ? this.stalledRoundCount + 1 : 0;
    if (this.stalledRoundCount >= STALL.roundCount) this.roundsLeft = 0;
    this.currentBest = best;
  }

  /** Lets `candidates` compete to be parents and finalists. */
  rankCandidates(candidates: readonly Candidate[]): void {
    const all = [...new Set([...candidates, ...this.globalBest])];
    // Without any score, a claim still needs worlds to certify.
    this.globalBest = [
      ...new Set([...selectLeaders(all, BEST_SET_SIZE), ...selectMostInformative(all, FINALIST_COUNT)]),
    ];
    this.strata.add(candidates);
  }

  /** After the initial trials of all worlds, ever fewer of the best get ever more trials. */
  private async runSuccessiveHalving(fresh: Candidate[], parents: Candidate[]): Promise<void> {
    const { runner } = this;
    const noisy = fresh.filter(isNoisy);
    const all = [...fresh, ...parents];
    const freshLeaders = selectLeaders(all, 3).filter((leader) => noisy.includes(leader));
    await runner.runMultiple(
      [...selectBest('violationEstimate', noisy, Math.ceil(fresh.length / 4)), ...freshLeaders],
      3,
    );
    const medianParent = selectBest('violationLowerBound', parents, BEST_SET_SIZE / 2)[BEST_SET_SIZE / 2 - 1];
    const promising = selectBest('violationEstimate', noisy, Math.ceil(fresh.length / 16)).filter(
      ({ violationEstimate }) => violationEstimate > (medianParent?.violationLowerBound ?? -Infinity),
    );
    // More trials correct the score of a leader that leads by chance.
    const uncertain = selectLeaders(all, 2).filter((leader) => {
      const maxTrialCount = runner.getInitialTrialCount(leader) * (leader.violationEstimate > 0 ? 256 : 12);
      return isNoisy(leader) && leader.statistics.trialCount < maxTrialCount;
    });
    await runner.runMultiple([...promising, ...uncertain], 10);
  }

  findTightestWorld(): Promise<Candidate | undefined> {
    return this.slackSearch.findTightestWorld(this.globalBest);
  }

  selectFinalists(tightest: Candidate | undefined): Promise<Candidate[]> {
    return selectFinalists(this.runner, this.globalBest, tightest);
  }
}
