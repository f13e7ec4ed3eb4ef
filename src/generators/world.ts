import * as fc from 'fast-check';
import { tryGenerateFromChoices } from './choice-edits.ts';
import { type ChoiceSequence, type ChoiceValues, type Generated, NO_CHOICES } from './choices.ts';
import { computeFingerprint, type Fingerprint, isRecord } from './fingerprint.ts';
import { createFreshCopy } from './stateful-values.ts';

/** One world, as data and as source code. JSON reports omit `world` where JSON cannot represent it. */
export interface NamedWorld<World = unknown> {
  world: World;
  /** Absent for a claim without worlds. */
  code?: string;
}

/** The engine's representation of a world. */
export interface World {
  /** For the claim's code. If the value has hidden state, each read returns a fresh copy. */
  readonly value: unknown;
  /** The value as first generated, and the hash of its fingerprint at that time. */
  original: unknown;
  hash: string;
  hasHiddenState: boolean;
  /** Whether JSON holds the value exactly. If it does not, only the choices can carry the world elsewhere. */
  jsonSafe: boolean;
  /** Equal for equal worlds. */
  key: string;
  /** Absent for a world that was written down and not generated. */
  choices?: ChoiceSequence;
  createCopy?(): unknown;
  /** Set by `WorldGuard`. A `WeakSet` that grows during garbage collection would keep all of its worlds for a cycle. */
  isCheckedAfterOneTrial?: boolean;
}

/** The key of a larger world is a hash, since its text would cost more time and memory than the world itself. */
const MAX_ENCODED_KEY_SIZE = 64;
const HASHED_KEY_PREFIX = 'hash:';

/** The single world of a claim that has no generator. */
export const NO_WORLD: World = { ...createWorld({}), key: '' };

export function isJsonSafe(value: unknown): boolean {
  return computeFingerprint(value).jsonSafe;
}

function createKey(value: unknown, { hash, jsonSafe, size }: Fingerprint, choices = NO_CHOICES): string {
  if ((jsonSafe ? size : choices.values.length) <= MAX_ENCODED_KEY_SIZE)
    return encodeValue({ original: value, jsonSafe, choices });
  return HASHED_KEY_PREFIX + (jsonSafe ? hash : `#${computeFingerprint(choices.values).hash}`);
}

export function createWorld({ value, choices, arbitrary }: Partial<Generated<unknown>>): World {
  const fingerprint = computeFingerprint(value);
  const { hash, hasHiddenState, jsonSafe } = fingerprint;
  const key = createKey(value, fingerprint, choices);
  const createCopy = choices && arbitrary && ((): unknown => createFreshCopy({ value, choices, arbitrary }));
  const world = { value, original: value, hash, hasHiddenState, jsonSafe, key, choices, createCopy };
  return hasHiddenState && createCopy ? Object.defineProperty(world, 'value', { get: createCopy }) : world;
}

export function isMutated({ original, hash, jsonSafe }: World): boolean {
  return computeFingerprint(original, jsonSafe).hash !== hash;
}

/** A world's JSON, or else `#` and its choices. */
export function encodeWorld(world: World): string {
  return world.key.startsWith(HASHED_KEY_PREFIX) ? encodeValue(world) : world.key;
}

function encodeValue({ original, jsonSafe, choices }: Pick<World, 'original' | 'jsonSafe' | 'choices'>): string {
  return jsonSafe ? JSON.stringify(original) : `#${choices?.values.join() ?? ''}`;
}

/** Source code that can be pasted into a test. */
export function formatAsSource(value: unknown): string {
  if (Array.isArray(value) && isJsonSafe(value)) return `[${value.map(formatAsSource).join(', ')}]`;
  if (!isRecord(value)) return fc.stringify(value);
  const fields = Object.entries(value).map(([name, field]) => {
    return `${formatFieldName(name)}: ${isJsonSafe(field) ? formatAsSource(field) : fc.stringify(field)}`;
  });
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

function formatFieldName(name: string): string {
  if (name === '__proto__') return '["__proto__"]';
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
}

/** `usedCode` is the `code` of `TrialStatistics.usedWorld`. */
export function describeWorld(world: World, usedCode?: string): NamedWorld {
  if (world === NO_WORLD) return { world: undefined };
  // A world is shown as it was generated, even if a trial has mutated it.
  const current = world.createCopy && isMutated(world) ? createWorld({ value: world.createCopy() }) : world;
  const value = current.jsonSafe ? JSON.parse(encodeWorld(current)) : current.value;
  return { world: value, code: usedCode ?? formatAsSource(value) };
}

/** The world that `worlds` generates from `values`, or undefined if it rejects them or throws. */
export function tryCreateWorld(worlds: fc.Arbitrary<unknown>, values: ChoiceValues): World | undefined {
  try {
    const generated = tryGenerateFromChoices(worlds, values);
    return generated && createWorld(generated);
  } catch {
    return undefined;
  }
}
