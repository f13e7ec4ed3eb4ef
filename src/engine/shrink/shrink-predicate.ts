import { mayDifferByRounding } from '../../formula/compare.ts';
import type { World } from '../../generators/world.ts';
import { type CheckContext, isInDomain, UserCodeError } from '../testing/check-context.ts';
import { computeSeverity, countTestTrials } from '../testing/evidence.ts';
import { type TestSettings, testWorld, type WorldTestResult } from '../testing/test-world.ts';

/** Shrinking leaves the rest of the budget for confirming where it ends. */
const SHRINK_BUDGET_FRACTION = 0.85;
/** A simpler world must keep this part of the violation, so that confirming it stays affordable. */
const MIN_SEVERITY_FRACTION = 0.6;
const MAX_TOLERANCE = 0.9;
/** Trial limit per shrink candidate, as a multiple of `options.numWorlds`. */
const TRIALS_PER_SEARCHED_WORLD = 1 / 3;
const SENSITIVE_FACTORS = { toleranceDivisor: 3, trialMultiplier: 4 };
/** As a multiple of the trials that refuted the known world. Splitting needs far fewer at this test's `falseAlarm`. */
const TRIAL_FACTORS = { sampling: 4, enumeration: 4, splitting: 0.5 };
const STRICT_TEST = { miss: 1e-3, repeatsMultiplier: 10 };

/** Enough trials to see a failure with probability 1 − e⁻³, at the rate that `statistics` measured. */
function computeRepeats({ statistics: { trialCount, failureCount } }: ShrinkTest): number {
  return Math.ceil((3 * trialCount) / Math.max(1, failureCount));
}

function mayFailByRounding({ statistics: { failingTrial } }: ShrinkTest): boolean {
  return mayDifferByRounding(failingTrial?.measured ?? NaN, failingTrial?.bound ?? NaN);
}

/** Without its world, which may be large. */
type ShrinkTest = Omit<WorldTestResult, 'world'>;

/** A cheap test of whether a world is a clear counterexample. Its error rates are high, so its results are never reported. */
export class ShrinkPredicate {
  /** The most trials that one world gets. */
  readonly maxTrialsPerWorld: number;
  private readonly cache = new Map<string, ShrinkTest | undefined>();
  private readonly context: CheckContext;
  private readonly settings: TestSettings;
  /** Shrinking ends where the two sides cross, and a clear failure must not end as one that looks like rounding. */
  private readonly needsClearFailure: boolean;
  private remainingTrials = 0;
  private remainingWorlds = 0;

  /** With `isSensitive`, it accepts smaller violations, and runs more trials in each world. */
  constructor(context: CheckContext, known: WorldTestResult, isSensitive = false) {
    this.context = context;
    this.needsClearFailure = !mayFailByRounding(known);
    const baseTolerance = known.violatedConstraint
      ? Math.min(MAX_TOLERANCE, MIN_SEVERITY_FRACTION * computeSeverity(known))
      : MAX_TOLERANCE;
    const tolerance = isSensitive ? baseTolerance / SENSITIVE_FACTORS.toleranceDivisor : baseTolerance;
    this.maxTrialsPerWorld = Math.max(
      context.options.numWorlds * (isSensitive ? SENSITIVE_FACTORS.trialMultiplier : 1) * TRIALS_PER_SEARCHED_WORLD,
      TRIAL_FACTORS[known.method] * countTestTrials(known),
    );
    this.settings = {
      falseAlarm: 0.01,
      miss: 0.1,
      tolerance,
      limitOffset: tolerance / 3,
      repeats: computeRepeats(known),
      maxTrials: Math.ceil(this.maxTrialsPerWorld),
      budgetFraction: SHRINK_BUDGET_FRACTION,
      knownMethod: known.method,
      isRefutationOnly: true,
    };
    this.cache.set(known.world.key, known);
  }

  /** Allows `factor * maxTrialsPerWorld` trials, in a number of worlds that is proportional to `factor`. */
  setBudget(factor: number): void {
    this.remainingTrials = factor * this.maxTrialsPerWorld;
    this.remainingWorlds = factor * Math.max(10, this.context.options.numWorlds / 100);
  }

  get isBudgetExhausted(): boolean {
    return this.remainingTrials <= 0 || this.remainingWorlds <= 0 || this.context.isExhausted(SHRINK_BUDGET_FRACTION);
  }

  /** The screening trials, if the world seems to be a counterexample. */
  async testCached(world: World): Promise<ShrinkTest | undefined> {
    const { key } = world;
    if (!this.cache.has(key) && !this.isBudgetExhausted)
      this.cache.set(key, await this.testUncached(world, this.settings));
    return this.cache.get(key);
  }

  /** Whether the world seems to be a counterexample, at a far lower miss rate. If it does, cached passes are discarded. */
  async testStrictly(world: World): Promise<boolean> {
    if (this.isBudgetExhausted) return false;
    const { settings, cache } = this;
    const repeats = STRICT_TEST.repeatsMultiplier * settings.repeats;
    const test = await this.testUncached(world, { ...settings, miss: STRICT_TEST.miss, repeats });
    if (!test) return false;
    for (const [key, cached] of cache) if (!cached) cache.delete(key);
    cache.set(world.key, test);
    settings.repeats = Math.max(settings.repeats, computeRepeats(test));
    return true;
  }

  private async testUncached(world: World, settings: TestSettings): Promise<ShrinkTest | undefined> {
    const { context } = this;
    const before = context.trialCount;
    try {
      if (!isInDomain(context.claim, world)) return undefined;
      const { world: _, ...test } = await testWorld(context, context.constrainWorld(world), settings);
      return test.decision === 'refuted' && !(this.needsClearFailure && mayFailByRounding(test)) ? test : undefined;
    } catch (error) {
      // The claim is refuted already. An exception is a different fault, not a simpler case of this one.
      if (error instanceof UserCodeError) return undefined;
      throw error;
    } finally {
      this.remainingTrials -= context.trialCount - before;
      this.remainingWorlds--;
    }
  }
}
