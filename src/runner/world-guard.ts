import { hasCloneMethod } from 'fast-check';
import type { Recorder } from '../claim/claim-kind.ts';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { InputError } from '../common/errors.ts';
import { restoreStatelessParts } from '../generators/stateful-values.ts';
import { formatAsSource, isMutated, type World } from '../generators/world.ts';

/** Trials that change a shared world are not independent, and would be reported under the wrong world. */
export function requireUnchangedWorld(world: World): void {
  if (isMutated(world)) throw new InputError('a trial changed its world; let it work on a copy');
}

/** Gives the trials of one job their world. Outcomes must be recorded in the order in which their trials started. */
export class WorldGuard {
  private readonly world: World;
  private readonly statistics: TrialStatistics;
  private readonly recordOutcome: Recorder;
  /** The copies held by unrecorded trials, if the world is one of fast-check's stateful values. */
  private readonly pendingCopies: unknown[] | undefined;
  private isCheckDue: boolean;

  constructor(world: World, trialCount: number, statistics: TrialStatistics, recordOutcome: Recorder) {
    this.world = world;
    this.statistics = statistics;
    this.recordOutcome = recordOutcome;
    this.pendingCopies = hasCloneMethod(world.original) ? [] : undefined;
    // The check at the end of a job misses a change that an even number of trials undoes, such as `reverse()`.
    this.isCheckDue = trialCount > 1 && !world.isCheckedAfterOneTrial;
  }

  /** Whether all later trials share one value, and `record` only passes their outcomes on. */
  get isIdle(): boolean {
    return !this.isCheckDue && !this.world.hasHiddenState;
  }

  /** The first argument of the next trial. */
  takeValue(): unknown {
    const { value } = this.world;
    this.pendingCopies?.push(value);
    return value;
  }

  record(outcome: unknown): void {
    this.recordOutcome(outcome);
    if (this.pendingCopies) this.recordUsedWorld(this.statistics.failureCount > 0);
    if (!this.isCheckDue) return;
    this.isCheckDue = false;
    this.world.isCheckedAfterOneTrial = true;
    requireUnchangedWorld(this.world);
  }

  /** Prints the copy of the oldest unrecorded trial, if that is the first trial or the first that failed. */
  recordUsedWorld(hasFailed: boolean): void {
    const { statistics, world } = this;
    const copy = this.pendingCopies?.shift();
    if (copy === undefined || statistics.usedWorld?.hasFailed || (statistics.usedWorld && !hasFailed)) return;
    statistics.usedWorld = { code: formatAsSource(restoreStatelessParts(world.original, copy)), hasFailed };
  }
}
