import type { Rng } from '../random/rng.ts';

/** What a method learns from one trial. */
export interface Observation {
  hasFailed: boolean;
  /** How far the measurement is past its bound. It is −Infinity if the trial gave no margin. */
  excess: number;
  /** False if the premise failed or the bound was trivial. */
  isInformative: boolean;
}

/** A `sampled` trial is an independent Monte-Carlo trial. The draws of a `controlled` one were chosen by the method. */
export type TrialType = 'sampled' | 'controlled';

/** Each `yield` runs one trial. The caller runs it, so the same code serves synchronous and asynchronous trials. */
export type TrialSequence<Result> = Generator<TrialType, Result, Observation>;

/** One run of a method in one world. Every trial of `trials` must draw from `rng`. */
export interface MethodRun<Result> {
  rng: Rng;
  trials: TrialSequence<Result>;
}
