import { cloneIfNeeded, hasCloneMethod } from 'fast-check';
import { type Generated, generateFromChoices } from './choices.ts';
import { isRecord } from './fingerprint.ts';

/**
 * Replaces each leaf of `copy` with `select(leaf of original, leaf of copy)`, in place. fast-check gives a clone method
 * to each array and record that contains a stateful value, so all other values are leaves.
 */
function replaceLeaves(
  original: unknown,
  copy: unknown,
  select: (original: unknown, copy: unknown) => unknown,
): unknown {
  const isContainer = (value: unknown): value is Record<string, unknown> =>
    hasCloneMethod(value) && (Array.isArray(value) || isRecord(value));
  if (original === copy || !isContainer(original) || !isContainer(copy)) return select(original, copy);
  for (const name of Object.keys(original)) Reflect.set(copy, name, replaceLeaves(original[name], copy[name], select));
  return copy;
}

/**
 * Generates the value again, which also resets private fields and closures. The clone method is only for parts that
 * the generator returns every time: the clones of two iterators in one record would yield the same items.
 */
export function createFreshCopy({ arbitrary, choices, value }: Generated<unknown>): unknown {
  const { value: copy } = generateFromChoices(arbitrary, choices.values);
  return replaceLeaves(value, copy, (original, leaf) => (original === leaf ? cloneIfNeeded(leaf) : leaf));
}

/** Undoes a trial's changes to `used`, except in fast-check's stateful values, which print only what a trial did with them. */
export function restoreStatelessParts(original: unknown, used: unknown): unknown {
  return replaceLeaves(original, used, (leaf, usedLeaf) => (hasCloneMethod(leaf) ? usedLeaf : leaf));
}
