import type { Arbitrary } from 'fast-check';
import type { ChoiceValues } from './choices.ts';
import { tryCreateWorld, type World } from './world.ts';

/**
 * The world of every sequence of choices that `worlds` can make, however improbable, with repetitions. Undefined if
 * there are more than `maxSequenceCount` sequences, or if a filter makes some of them infinite.
 */
export function enumerateWorlds(worlds: Arbitrary<unknown>, maxSequenceCount: number): World[] | undefined {
  const prefixes: ChoiceValues[] = [[]];
  const enumerated: World[] = [];
  // The loop also visits the prefixes that it appends.
  for (const prefix of prefixes) {
    const world = tryCreateWorld(worlds, prefix);
    if (!world?.choices) return undefined;
    enumerated.push(world);
    const { values, ranges } = world.choices;
    for (let index = prefix.length; index < values.length; index++) {
      const { min, max } = ranges[index];
      if (prefixes.length + Number(max) - Number(min) > maxSequenceCount) return undefined;
      for (let value = BigInt(min); value <= max; value++) {
        if (value !== BigInt(values[index])) prefixes.push([...values.slice(0, index), value]);
      }
    }
  }
  return enumerated;
}
