import type { Arbitrary } from 'fast-check';
import { getChoiceSpan } from './choice-edits.ts';
import { type ChoiceSequence, type ChoiceValues, MAX_SIMPLEST_DRAWS } from './choices.ts';
import { isPrecisionChoice, readNumber, writeNumber } from './number-arbitrary.ts';
import { tryCreateWorld, type World } from './world.ts';

/** The draws that one recovery may make, which take under a second. */
const MAX_DRAWS = 1e6;
/** Every value of a choice is tried if it has at most this many. */
const MAX_ENUMERATED_SPAN = 32;

/** A world that is known only by its text. */
export interface RecoveryTarget {
  text: string;
  /** Prints a world in the notation of `text`. */
  format(world: World): string;
  matches(world: World): boolean;
}

function splitTokens(text: string): string[] {
  return text.match(/-?\d+(\.\d+)?(e[+-]?\d+)?|./gs) ?? [];
}

/**
 * Edits at `index` of `values`, which gave `choices` after clamping. `actual` and `expected` are the first tokens that differ,
 * or NaN if they are not numbers.
 */
type EditGenerator = (
  choices: ChoiceSequence,
  values: ChoiceValues,
  index: number,
  actual: number,
  expected: number,
) => Iterable<ChoiceValues>;

/** Before an array in a recursive arbitrary, fast-check 5 makes a draw that version 4 did not. 0 keeps the array. */
const generateInsertions: EditGenerator = (choices, values, index) =>
  choices.ranges[index].min === 0 ? [values.toSpliced(index, 0, 0)] : [];

/** For a range or a list of constants that has changed. */
const generateReplacements: EditGenerator = function* (choices, values, index, actual, expected) {
  if (isPrecisionChoice(choices, index)) return;
  const choice = choices.ranges[index];
  const drawn = readNumber(choices, index);
  // The generator may shift or scale the number that it draws.
  for (const number of new Set([expected, drawn + expected - actual, (drawn * expected) / actual])) {
    if (Number.isFinite(number)) yield writeNumber(choices, index, number);
  }
  if (getChoiceSpan(choice) > MAX_ENUMERATED_SPAN) return;
  for (let value = BigInt(choice.min); value <= choice.max; value++) yield values.toSpliced(index, 1, value);
};

/**
 * Finds choices from which `worlds` generates `target`, by a depth-first search from `storedValues` over the edits that
 * lengthen the common prefix of the two texts. A result is always a match, but failure does not show that none exists.
 */
export function recoverWorld(
  worlds: Arbitrary<unknown>,
  storedValues: ChoiceValues,
  target: RecoveryTarget,
): World | undefined {
  const expectedTokens = splitTokens(target.text);
  let remainingDraws = MAX_DRAWS;

  function searchEdits(
    generateEdits: EditGenerator,
    values: ChoiceValues,
    parentPrefixLength = -1,
    firstIndex = 0,
  ): World | undefined {
    const world = tryCreateWorld(worlds, values);
    remainingDraws -= world?.choices?.values.length ?? MAX_SIMPLEST_DRAWS;
    if (!world?.choices) return undefined;
    const { choices } = world;
    const tokens = splitTokens(target.format(world));
    const prefixLength = expectedTokens.findIndex((token, index) => token !== tokens[index]);
    if (prefixLength < 0) return target.matches(world) ? world : undefined;
    if (prefixLength <= parentPrefixLength) return undefined;
    const [actual, expected] = [
      Number.parseFloat(tokens[prefixLength]),
      Number.parseFloat(expectedTokens[prefixLength]),
    ];
    for (let offset = 0; offset < choices.values.length; offset++) {
      const index = (firstIndex + offset) % choices.values.length;
      for (const edited of generateEdits(choices, values, index, actual, expected)) {
        if (remainingDraws <= 0) return undefined;
        const found = searchEdits(generateEdits, edited, prefixLength, index);
        if (found) return found;
      }
    }
    return undefined;
  }

  return searchEdits(generateInsertions, storedValues) ?? searchEdits(generateReplacements, storedValues);
}
