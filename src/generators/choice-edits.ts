import type { Arbitrary } from 'fast-check';
import {
  type Choice,
  type ChoiceRange,
  type ChoiceSequence,
  type ChoiceValues,
  DrawLimitError,
  type Generated,
  generateFromChoices,
  getChoice,
  hasSameRange,
  NO_CHOICES,
} from './choices.ts';
import { isPrecisionChoice } from './number-arbitrary.ts';

/* Edits of a list of choices that both search and shrinking make. */

export function getChoiceSpan({ min, max }: ChoiceRange): number {
  return Number(max) - Number(min);
}

/** The value nearest to 0. By fast-check's convention it is the simplest. */
export function getSimplestValue({ min, max }: ChoiceRange): number | bigint {
  if (min > 0) return min;
  return max < 0 ? max : 0;
}

export function hasSameShape({ ranges: a }: ChoiceSequence, { ranges: b }: ChoiceSequence): boolean {
  return a === b || (a.length === b.length && a.every((range, index) => hasSameRange(range, b[index])));
}

/** The world of these choices, padded with the simplest ones. Undefined if a filter rejects it. */
export function tryGenerateFromChoices(
  worlds: Arbitrary<unknown>,
  values: ChoiceValues,
): Generated<unknown> | undefined {
  try {
    return generateFromChoices(worlds, values);
  } catch (error) {
    if (error instanceof DrawLimitError) return undefined;
    throw error;
  }
}

/** A draw with more values than this is taken not to be the length of a list. */
const MAX_LIST_LENGTH = 4096;
/** The most draws that one item of a list is taken to make. */
const MAX_DRAWS_PER_ITEM = 48;

function canBeListLength(choice: Choice): boolean {
  return (
    typeof choice.value === 'number' && choice.min >= 0 && getChoiceSpan(choice) > 0 && choice.value <= MAX_LIST_LENGTH
  );
}

/** The choices with the length at `index` lowered by `count`, and `count * size` choices cut out at `from`. */
export function removeListItem(
  { values, ranges }: ChoiceSequence,
  index: number,
  from: number,
  size: number,
  count = 1,
): ChoiceSequence {
  return {
    values: values.with(index, Number(values[index]) - count).toSpliced(from, count * size),
    ranges: ranges.toSpliced(from, count * size),
  };
}

/** The choices with the length at `index` raised by one and the `size` choices at `from` doubled. */
export function duplicateListItem(
  { values, ranges }: ChoiceSequence,
  index: number,
  from: number,
  size: number,
): ChoiceSequence {
  const duplicateItem = <T>(items: readonly T[]): T[] => items.toSpliced(from, 0, ...items.slice(from, from + size));
  return { values: duplicateItem(values.with(index, Number(values[index]) + 1)), ranges: duplicateItem(ranges) };
}

/**
 * If the choice at `index` is the length of a list that follows it: how many draws the first item takes.
 * Arbitraries do not tell their structure, so this tries sizes until the later draws line up again.
 */
export function findItemDrawCount(
  worlds: Arbitrary<unknown>,
  choices: ChoiceSequence,
  index: number,
): number | undefined {
  const length = getChoice(choices, index);
  if (!canBeListLength(length) || isPrecisionChoice(choices, index)) return undefined;
  const edit = length.value > length.min ? removeListItem : duplicateListItem;
  for (let size = 0; size <= MAX_DRAWS_PER_ITEM && index + size < choices.values.length; size++) {
    const edited = edit(choices, index, index + 1, size);
    if (hasSameShape(edited, tryGenerateFromChoices(worlds, edited.values)?.choices ?? NO_CHOICES))
      return size || undefined;
  }
  return undefined;
}
