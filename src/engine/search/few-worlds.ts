import type { Arbitrary } from 'fast-check';
import type { Claim } from '../../claim/claim.ts';
import { NO_CHOICES } from '../../generators/choices.ts';
import { enumerateWorlds } from '../../generators/enumerate-worlds.ts';
import { tryCreateWorld, type World } from '../../generators/world.ts';
import { createRng } from '../../random/rng.ts';
import { isInDomain, UserCodeError } from '../testing/check-context.ts';
import { CandidateGenerator } from './candidate-generator.ts';
import type { Search } from './search.ts';

/** A generator with at most this many distinct worlds has every one certified. */
const MAX_LISTED_WORLDS = 256;
/** Several sequences of choices can give one world, so enumeration goes further. */
const MAX_CHOICE_SEQUENCES = 4096;
/** Sampling ends after this many draws without a new world, plus this many for each world found. */
const FRUITLESS_DRAWS = { base: 1000, perWorld: 50 };

/** The worlds that differ from `world` by one choice at an end of its range, where rare alternatives usually are. */
function listBoundaryVariants(worlds: Arbitrary<unknown>, { choices = NO_CHOICES }: World): World[] {
  const { values, ranges } = choices;
  return ranges.flatMap(({ min, max }, index) =>
    [min, max].flatMap((end) => tryCreateWorld(worlds, values.with(index, end)) ?? []),
  );
}

/** Ends when new worlds stop appearing, or when there are more than `MAX_LISTED_WORLDS`. */
function drawDistinctWorlds(generator: CandidateGenerator): World[] {
  const worldsByKey = new Map<string, World>();
  let remainingDraws = FRUITLESS_DRAWS.base;
  while (remainingDraws > 0 && worldsByKey.size <= MAX_LISTED_WORLDS) {
    const world = generator.drawRandomWorld();
    // A draw that `domain` rejects to the end has cost many attempts.
    remainingDraws -= world ? 1 : FRUITLESS_DRAWS.perWorld;
    if (!world || worldsByKey.has(world.key)) continue;
    worldsByKey.set(world.key, world);
    remainingDraws = FRUITLESS_DRAWS.base + FRUITLESS_DRAWS.perWorld * worldsByKey.size;
  }
  return [...worldsByKey.values()];
}

/**
 * The number of worlds at which search will run out, or Infinity if there are too many to list. It has its own random
 * stream and ignores the generator's errors, so that the evidence does not depend on whether it is called.
 */
export function countFewWorlds(claim: Claim, worlds: Arbitrary<unknown>): number {
  try {
    const { length } = drawDistinctWorlds(new CandidateGenerator(claim, worlds, createRng('world count')));
    return length <= MAX_LISTED_WORLDS ? length : Infinity;
  } catch (error) {
    if (error instanceof UserCodeError) return Infinity;
    throw error;
  }
}

/** For a generator whose choices are many and whose values are few, such as `fc.nat().map((n) => n % 3)`. */
function sampleDistinctWorlds({ generator, runner }: Search, worlds: Arbitrary<unknown>): World[] {
  const sampled = drawDistinctWorlds(generator);
  const variants = sampled.flatMap((world) => listBoundaryVariants(worlds, world));
  return [...sampled, ...variants.filter((world) => isInDomain(runner.context.claim, world))];
}

/** Every world in the claim's domain, if it has `cases` or if search has run out of worlds early. */
export function listFewWorlds(search: Search, worlds: Arbitrary<unknown>): World[] | undefined {
  const { claim } = search.runner.context;
  if (!claim.cases && !(search.generatorExhausted && search.explored <= MAX_LISTED_WORLDS)) return undefined;
  const enumerated = enumerateWorlds(worlds, claim.cases ? Infinity : MAX_CHOICE_SEQUENCES);
  const listed = enumerated?.filter((world) => isInDomain(claim, world)) ?? sampleDistinctWorlds(search, worlds);
  const distinct = [...new Map(listed.map((world) => [world.key, world])).values()];
  return claim.cases || distinct.length <= MAX_LISTED_WORLDS ? distinct : undefined;
}
