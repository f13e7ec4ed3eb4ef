import { performance } from 'node:perf_hooks';
import type { Claim } from '../../claim/claim.ts';
import type { Hypothesis } from '../../claim/claim-kind.ts';
import { type Options, resolveOptions } from '../../claim/options.ts';
import type { Result } from '../../claim/result.ts';
import type { TrialStatistics } from '../../claim/trial-statistics.ts';
import { formatAsSource, NO_WORLD, type World } from '../../generators/world.ts';
import { createRng, type Rng } from '../../random/rng.ts';
import type { Job, Runner } from '../../runner/runner.ts';
import { serializeError } from '../../runner/serialize-error.ts';
import { MAX_TIMER_WAIT_MS } from '../../runner/uncaught-errors.ts';
import { TimeProjection } from './time-projection.ts';

/** A world, with what the claim asserts in it. */
export interface ConstrainedWorld {
  world: World;
  parameters: unknown;
  hypothesis: Hypothesis;
}

/** An error in the claim's own code. It becomes the verdict `error`. */
export class UserCodeError extends Error {
  readonly world: World | undefined;
  /** See `TrialStatistics.usedWorld`. */
  readonly usedCode: string | undefined;

  constructor({ message, stack }: NonNullable<TrialStatistics['error']>, world?: World, usedCode?: string) {
    super(message);
    this.stack = stack;
    this.world = world;
    this.usedCode = usedCode;
  }
}

/** Calls `work`, which runs the claim's code, and attributes any exception to the claim. */
export function runUserCode<T>(world: World | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new UserCodeError(serializeError(error), world);
  }
}

export function isInRegion({ region }: Claim, world: World): boolean {
  return !runUserCode(world, () => region?.computeDistance(world.value));
}

export function isInDomain(claim: Claim, world: World): boolean {
  return isInRegion(claim, world) && runUserCode(world, () => claim.domain?.(world.value) ?? true);
}

export interface Progress {
  stage: 'replaying' | 'searching' | 'certifying' | 'shrinking';
  trials: number;
}

export interface ExecutionOptions {
  runner: Runner;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** How long past `timeLimit` a trial may run before it is aborted. */
const GRACE_MS = 250;

/**
 * One check in progress. It allocates random streams and the false-alarm budget, and enforces `maxTrials` and
 * `timeLimit`. A `budgetFraction` is the part of those two that may be spent by the end of the current stage.
 */
export class CheckContext {
  readonly claim: Claim;
  readonly options: Options;
  readonly notes: string[] = [];
  /** Why the verdict cannot be `held`. */
  readonly reasons = new Set<string>();
  readonly projection = new TimeProjection();
  stage: Progress['stage'] = 'certifying';
  trialCount = 0;
  stoppedBy: Result['stoppedBy'];
  hasExactRateMismatch = false;
  /** Whether the trial has made a discrete draw from `rng` in some world. */
  hasEnumeratedDraws = false;
  /** The `repeats` of a claim without worlds, which also applies if every world is certified. */
  readonly repeatsWithoutWorlds: number;
  /** Added to `maxTrials`, for the work that has a separate budget. */
  private extraTrialCount = 0;
  private streamCount = 0;
  private confirmationCount = 0;
  private readonly startTime = performance.now();
  private readonly execution: ExecutionOptions;

  constructor(claim: Claim, options: Partial<Options>, execution: ExecutionOptions) {
    this.claim = claim;
    this.options = resolveOptions(claim.worlds !== undefined, claim.options, options);
    this.repeatsWithoutWorlds = resolveOptions(false, claim.options, options).repeats;
    this.execution = execution;
  }

  constrainWorld(world: World): ConstrainedWorld {
    const parameters = runUserCode(world, () => this.claim.getParameters(world.value));
    return { world, parameters, hypothesis: this.claim.kind.createHypothesis(parameters, this.options) };
  }

  /** Makes the verdict `inconclusive` unless it is `refuted` or `error`. `reason` says what would settle it. */
  blockPass(reason: string): void {
    this.reasons.add(reason);
  }

  /** No stream is used twice, so evidence is independent of the search that selected its world. */
  allocateStream(): string {
    return `${this.options.seed}:${this.streamCount++}`;
  }

  allocateRng(): Rng {
    return createRng(this.allocateStream());
  }

  /** The fractions 1/(i(i + 1)) sum to at most 1 for any number of tests. */
  allocateFalseAlarm(): number {
    const i = ++this.confirmationCount;
    return this.options.falseAlarm / (i * (i + 1));
  }

  getRemainingTrials(budgetFraction = 1): number {
    return Math.floor(this.options.maxTrials * budgetFraction) + this.extraTrialCount - this.trialCount;
  }

  /** Lets `work` run up to `budgetFactor * maxTrials` trials, which leave the budget of later stages as it is. */
  async runOnSeparateBudget<T>(budgetFactor: number, work: () => Promise<T>): Promise<T> {
    const { trialCount, extraTrialCount, stoppedBy } = this;
    this.extraTrialCount = trialCount + (budgetFactor - 1) * this.options.maxTrials;
    try {
      return await work();
    } finally {
      this.extraTrialCount = extraTrialCount + this.trialCount - trialCount;
      if (this.stoppedBy === 'maxTrials') this.stoppedBy = stoppedBy;
    }
  }

  private getRemainingMs(budgetFraction: number): number {
    return this.options.timeLimit * budgetFraction - this.getElapsedMs();
  }

  getElapsedMs(): number {
    return performance.now() - this.startTime;
  }

  /** Whether the stage must end. It records the reason in `stoppedBy`. */
  isExhausted(budgetFraction = 1): boolean {
    let reason: Result['stoppedBy'];
    if (this.execution.signal?.aborted) reason = 'interrupt';
    else if (this.getRemainingMs(budgetFraction) <= 0) reason = 'timeLimit';
    else if (this.getRemainingTrials(budgetFraction) <= 0) reason = 'maxTrials';
    this.stoppedBy = reason ?? this.stoppedBy;
    return reason !== undefined;
  }

  /** The check continues, since it may still find a counterexample. Replay and shrinking expect no pass. */
  private warnOfOverrun(): void {
    if (this.stage === 'shrinking' || this.stage === 'replaying') return;
    const warning = this.projection.findOverrun(this.options, this.getElapsedMs(), this.trialCount);
    if (warning) console.warn(`warning: claim ${JSON.stringify(this.claim.id)}: ${warning}`);
  }

  /** Returns the statistics of each job. A job is shortened at the stage's trial budget, and aborted at its deadline. */
  async run(requests: readonly Omit<Job, 'stream'>[], budgetFraction = 1): Promise<TrialStatistics[]> {
    if (requests.length === 0) return [];
    this.warnOfOverrun();
    let remainingTrials = Math.max(0, this.getRemainingTrials(budgetFraction));
    const jobs = requests.map((request): Job => {
      const trialCount = Math.min(request.trialCount, remainingTrials);
      remainingTrials -= trialCount;
      return { ...request, trialCount, stream: this.allocateStream() };
    });
    const { runner, signal, onProgress } = this.execution;
    const { timeLimit, trialTimeLimit, concurrency } = this.options;
    const remainingMs = this.getRemainingMs(budgetFraction);
    const graceMs = GRACE_MS + (remainingMs < Infinity ? timeLimit * (1 - budgetFraction) : 0);
    const results = await runner.run(this.claim, jobs, { remainingMs, graceMs, trialTimeLimit, concurrency, signal });
    results.forEach(({ trialCount, error, abortReason, usedWorld }, index) => {
      const { world } = jobs[index];
      this.trialCount += trialCount;
      if (error?.isFromOtherWorld) throw new UserCodeError(error);
      if (error) throw new UserCodeError(error, world, usedWorld?.code);
      if (abortReason) this.stoppedBy = signal?.aborted ? 'interrupt' : 'timeLimit';
      if (abortReason !== 'stuck') return;
      const location = world === NO_WORLD ? '' : `, in the world ${formatAsSource(world.value)}`;
      this.notes.push(`A trial was still running when time ran out${location}.`);
    });
    onProgress?.({ stage: this.stage, trials: this.trialCount });
    return results;
  }

  /** Throws if a callback that a trial left behind fails. It must precede a pass. */
  async waitForCallbacks(): Promise<void> {
    const { runner, signal } = this.execution;
    const { trialTimeLimit, concurrency } = this.options;
    const limits = {
      remainingMs: MAX_TIMER_WAIT_MS,
      graceMs: trialTimeLimit + MAX_TIMER_WAIT_MS,
      trialTimeLimit,
      concurrency,
      signal,
    };
    const error = (await runner.run(this.claim, [], limits)).find((statistics) => statistics.error)?.error;
    if (error) throw new UserCodeError(error);
    if (signal?.aborted) this.stoppedBy = 'interrupt';
  }
}
