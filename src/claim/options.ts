import { createValueError, InputError } from '../common/errors.ts';
import { requireInteger } from '../common/validation.ts';

export interface Options {
  /** Fresh by default. The result reports it. */
  seed: number;
  /** The maximum probability that a true claim is refuted, over the whole check (type I error rate). */
  falseAlarm: number;
  /** The maximum probability that a world beyond the tolerance is certified (type II error rate). */
  miss: number;
  /** A fraction of the distance from the bound to the nearer end of its range. */
  tolerance: number;
  /** How many worlds the search tries. */
  numWorlds: number;
  /** Trials for each certified world where one failure refutes. By default 7,000, or `numWorlds / 10` with many worlds. */
  repeats: number;
  maxTrials: number;
  /** Milliseconds. Search stops at three quarters of it, to leave time for a verdict. */
  timeLimit: number;
  /** Milliseconds after which a trial that has not returned is an error. */
  trialTimeLimit: number;
  /** How many async trials may be pending at once on each thread. It does not change the evidence. */
  concurrency: number;
  /** Lets a world pass on an estimate by splitting, where no method can certify it. */
  acceptEstimate: boolean;
}

export const DEFAULT_OPTIONS: Omit<Options, 'seed' | 'repeats'> = {
  falseAlarm: 1e-9,
  miss: 1e-3,
  tolerance: 0.1,
  numWorlds: 6000,
  // Certifying a claim that sits on δ = 1e-4 takes about 2e7 trials a world, with a long tail.
  maxTrials: 1e9,
  timeLimit: 600_000,
  trialTimeLimit: 30_000,
  // Trials may share state, such as a database.
  concurrency: 1,
  acceptEstimate: false,
};

/** At the default `miss`, this many trials without a failure exclude a failure rate of 1 in 1,000. */
const REPEATS_WITHOUT_WORLDS = 7000;
const MIN_REPEATS = 20;

function requireOpenUnitInterval(name: string, value: unknown): void {
  if (!(typeof value === 'number' && value > 0 && value < 1))
    throw createValueError(name, 'above 0 and below 1', value);
}

function requireDuration(name: string, value: unknown): void {
  if (!(typeof value === 'number' && value > 0))
    throw createValueError(name, 'a positive number of milliseconds', value);
}

function requireBoolean(name: string, value: unknown): void {
  if (typeof value !== 'boolean') throw createValueError(name, 'true or false', value);
}

const VALIDATORS: Record<keyof Options, (name: string, value: unknown) => void> = {
  seed: (name, value) => requireInteger(name, value, Number.MIN_SAFE_INTEGER),
  falseAlarm: requireOpenUnitInterval,
  miss: requireOpenUnitInterval,
  tolerance: requireOpenUnitInterval,
  numWorlds: (name, value) => requireInteger(name, value, 1),
  repeats: (name, value) => requireInteger(name, value, 1),
  maxTrials: (name, value) => requireInteger(name, value, 1),
  timeLimit: requireDuration,
  trialTimeLimit: requireDuration,
  acceptEstimate: requireBoolean,
  concurrency: (name, value) => requireInteger(name, value, 1),
};

/** Validates the options, and drops those that are undefined. */
export function validateOptions(options: Partial<Options> = {}): Partial<Options> {
  const definedEntries = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of definedEntries) {
    if (!Object.hasOwn(VALIDATORS, name)) {
      throw new InputError(`unknown option "${name}" (known: ${Object.keys(VALIDATORS).join(', ')})`);
    }
    VALIDATORS[name as keyof Options](name, value);
  }
  return Object.fromEntries(definedEntries);
}

export function createSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** Later layers win. */
export function resolveOptions(hasWorlds: boolean, ...layers: (Partial<Options> | undefined)[]): Options {
  const merged = Object.assign(
    { seed: createSeed(), ...DEFAULT_OPTIONS },
    ...layers.map((layer) => validateOptions(layer)),
  );
  const repeats = hasWorlds ? Math.max(MIN_REPEATS, Math.ceil(merged.numWorlds / 10)) : REPEATS_WITHOUT_WORLDS;
  return { ...merged, repeats: merged.repeats ?? repeats };
}
