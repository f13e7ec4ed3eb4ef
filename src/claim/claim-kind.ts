import type { Decision, ErrorRates } from '../stats/sequential-test.ts';
import type { Options } from './options.ts';
import type { Evidence, Slack } from './result.ts';
import type { TrialStatistics } from './trial-statistics.ts';

/** Validates the value that one trial returned, and adds it to the statistics. */
export type Recorder = (value: unknown) => void;

/**
 * Everything that the engine knows about a kind of claim. `Parameters` is what the claim asserts in one world, and
 * `State` is the kind's own summary of trials. Both cross threads and Redis as JSON.
 */
export interface ClaimKind<Parameters = unknown, State = unknown> {
  /** `Result.kind`: the name of the function that defines such claims. */
  name: string;
  /** The default of `says`. */
  description: string;
  /** Replaces these of `DEFAULT_OPTIONS`. */
  defaultOptions?: Partial<Options>;
  /** Called once for each job. It initializes `statistics.state`. */
  createRecorder(parameters: Parameters, statistics: TrialStatistics<State>, keepSamples: boolean): Recorder;
  /** Must not modify its arguments. A kind without state omits it. */
  mergeState?(first: State, second: State): State;
  createHypothesis(parameters: Parameters, options: Options): Hypothesis<State>;
}

/** What a claim asserts in one world, as tests that the engine can run. */
export interface Hypothesis<State = unknown> {
  constraints: readonly Constraint<State>[];
  /** Whether `failureCount > 0` refutes without a statistical test. */
  refutedByOneFailure: boolean;
  /** δ, if the hypothesis is that trials fail with probability at most δ. */
  failureBudget?: number;
  /** The trials after which a large violation usually shows. Search starts each world with at most this many. */
  initialTrialCount: number;
  /** The parameters of the next jobs, for a kind that learns from earlier trials what to record. */
  refineParameters?(statistics: TrialStatistics<State>): unknown;
  measure(test: TestOutcome<State>): Measurement;
  /** With `standardErrors`, it underestimates the measured side by that much. */
  estimateSlack?(statistics: TrialStatistics<State>, standardErrors: number): SlackEstimate | undefined;
}

/** One part of a hypothesis, with its own sequential test. */
export interface Constraint<State = unknown> {
  createTest(settings: ConstraintSettings): ConstraintTest<State>;
  /** The observed violation: 0 on the limit, at least −1, and above the limit the `tolerance` that would cover it. */
  computeViolation(statistics: TrialStatistics<State>): number;
  /** The violation minus `standardErrors`, for ranking worlds in search. −Infinity means no signal. */
  scoreViolation(statistics: TrialStatistics<State>, standardErrors: number): number;
  /** The logarithm of the evidence against the constraint. */
  computeLogEValue(statistics: TrialStatistics<State>, tolerance: number): number;
}

export interface ConstraintSettings extends ErrorRates {
  tolerance: number;
  /** Moves the limit outwards, in the unit of `tolerance`, so that only a clear violation refutes. */
  limitOffset?: number;
  /** The decision only guides search, so a test may replace a costly guarantee by an approximation. */
  isScreening?: boolean;
}

/**
 * However often it is consulted, a test refutes a true constraint with probability at most `falseAlarm`, and passes a
 * violation of `tolerance` or more with probability at most `miss`.
 */
export interface ConstraintTest<State = unknown> {
  /** With `factor` above 1: the projected decision after `factor` times as many trials. It is used for planning only. */
  decide(statistics: TrialStatistics<State>, factor: number): Decision;
  /** Whether the most favorable `trialCount` trials would pass. */
  canPassWithin(trialCount: number): boolean;
}

/** How the test of one world ended. */
export interface TestOutcome<State = unknown> {
  decision: Decision;
  settings: ConstraintSettings;
  statistics: TrialStatistics<State>;
  /** The refuted constraint, or else the one nearest to its limit. Absent if one failure refuted, or there is none. */
  decisiveConstraint?: Constraint<State>;
  /** Set if the only failure is one that search selected, so that the failure rate has no lower bound. */
  isUnreproduced?: boolean;
}

export type Measurement = Omit<Evidence, 'world' | 'code' | 'trials' | 'method'>;

export interface SlackEstimate extends Omit<Slack, 'world' | 'code' | 'factor'> {
  /** Set if `measured` does not show how far the bound could move. */
  hasNoFactor?: boolean;
}

/** Whether no sequence of trials could refute the hypothesis, as with δ = 1. */
export function isTrivial({ constraints, refutedByOneFailure }: Hypothesis): boolean {
  return constraints.length === 0 && !refutedByOneFailure;
}

/** The constraint with the largest observed violation. */
export function findNearestConstraint<State, Type extends Constraint<State>>(
  constraints: readonly Type[],
  statistics: TrialStatistics<State>,
): Type | undefined {
  const violations = constraints.map((constraint) => constraint.computeViolation(statistics));
  return constraints[violations.indexOf(violations.reduce((a, b) => Math.max(a, b), -Infinity))];
}
