import type { NamedWorld } from '../generators/world.ts';
import type { Options } from './options.ts';
import type { Comparison } from './outcome.ts';
import type { Picture } from './picture.ts';

export type Verdict = 'refuted' | 'held' | 'inconclusive' | 'vacuous' | 'error';

/** The level of every reported interval. It holds however the trials were stopped. */
export const CONFIDENCE = 0.99;

export type Method = 'sampling' | 'enumeration' | 'splitting';

/** What fresh trials showed in one world. */
export interface Evidence<World = unknown> extends NamedWorld<World> {
  /** What was estimated. A `frequency` is that of `outcome`: the value, or the set of values, that is furthest off. */
  of: 'failure rate' | 'mean' | 'variance' | 'frequency';
  outcome?: string;
  /** What gave `estimate` and `interval`. A report of release 0.1.0 omits it, and means sampling. */
  method: Method;
  /** The independent trials, or if there were none, the trials of `method`. */
  trials: number;
  /** How many trials failed, or gave `outcome`. Absent for a mean. */
  count?: number;
  estimate: number;
  interval: [number, number];
  /** What the claim allowed the true value to be. */
  allowed: { atMost?: number; atLeast?: number };
  /** For a world that passed: a true value outside these limits passes with probability at most `miss`. */
  certified?: { atMost?: number; atLeast?: number };
  /** For a distribution that held: the certified rate of outcomes that have probability 0. */
  impossibleAtMost?: number;
  /** For `compareDistributions`: each side's frequency of `outcome`, and for a refutation a lower bound on ε. */
  comparison?: { baseline: number; candidate: number; epsilonAtLeast?: number };
  /** The measurement as a sentence, which every report format shows. */
  summary: string;
  /** `certified` as a phrase. */
  certifiedSummary?: string;
  /** δ, for evidence about a failure rate. */
  failureBudget?: number;
  /** The failure rate from a complete enumeration, or else from the claim's `exactRate`. */
  exact?: number;
  /** Bounds on the failure rate from enumeration. */
  bounds?: [number, number];
  /** For a counterexample: whether search found it or analysis constructed it. */
  origin?: 'search' | 'constructed';
  /** The stored file that it came from or went to. */
  file?: string;
  /** The `note` of the stored file. */
  note?: string;
  failingTrial?: FailingTrial;
  /** Paths in the world, such as `n` or `noise.scale`, that were redrawn several times and still failed. */
  irrelevant?: string[];
  picture?: Picture;
}

export interface FailingTrial extends Partial<Pick<Comparison, 'relation' | 'measured' | 'bound' | 'label'>> {
  /** The trial's `details` as source code, or the message of its failed assertion. */
  details?: string;
}

/** The bound beside what it needed to be, in the tightest world found. */
export interface Slack<World = unknown> extends NamedWorld<World> {
  relation: Comparison['relation'];
  label?: string;
  bound: number;
  /** The measured quantile, or the mean for `onAverage`. */
  measured: number;
  /** 1 − δ, or the nearest one that the trials resolve. It is 1 for the extreme of all trials, and absent for a mean. */
  quantile?: number;
  trials: number;
  /** How many times looser the bound is than it needs to be. Absent unless both numbers are positive. */
  factor?: number;
}

/** How much of the check had a chance to fail. Counted over the search, or over all trials where there was none. */
export interface Coverage {
  trials: number;
  premiseHeld: number;
  /** Trials whose premise held and whose bound was not trivial. */
  informative: number;
  /** Worlds with at least one informative trial. */
  informativeWorlds: number;
}

export interface Result<World = unknown> {
  id: string;
  /** The function that defined the claim, such as `probably`. */
  kind: string;
  /** The claim in words. */
  says: string;
  verdict: Verdict;
  seed: number;
  options: Options;
  /** All calls of the trial: search, evidence and shrinking. */
  trials: number;
  worlds: {
    explored: number;
    certified: number;
    /** The random worlds that got a screening test. Absent if every world was certified. */
    screened?: number;
    /** The smallest positive δ of a certified world. */
    minCertifiedDelta?: number;
  };
  coverage: Coverage;
  /** The world nearest to breaking the claim, or furthest beyond it. Absent if no world was measured. */
  worst?: Evidence<World>;
  /** For `refuted`: the simplest counterexample. */
  smallest?: Evidence<World>;
  /** For `refuted`: the confirmed counterexamples besides `worst` and `smallest`, such as other stored ones. */
  others?: Evidence<World>[];
  /** For `refuted`: the trials spent when the first counterexample was confirmed. */
  trialsToRefute?: number;
  /** For `held`. */
  slack?: Slack<World>;
  /** For `inconclusive`: about how many trials a verdict would take. */
  trialsNeeded?: number;
  /** For `inconclusive`: what prevented a pass besides an undecided test, and what would settle it. */
  reasons?: string[];
  /** For `error`. */
  error?: { message: string; stack?: string } & Partial<NamedWorld<World>>;
  /** The limit that ended the check early, or shortened its search or shrinking. */
  stoppedBy?: 'maxTrials' | 'timeLimit' | 'interrupt';
  /** What the user should know besides, such as a stored counterexample that no longer applies. */
  notes: string[];
}
