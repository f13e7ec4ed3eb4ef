import { isDeepStrictEqual } from 'node:util';
import type { Arbitrary } from 'fast-check';
import type { Claim } from '../claim/claim.ts';
import { generateFromChoices, NO_CHOICES } from '../generators/choices.ts';
import { enumerateWorlds } from '../generators/enumerate-worlds.ts';
import { readNumber } from '../generators/number-arbitrary.ts';
import { type RecoveryTarget, recoverWorld } from '../generators/recover-choices.ts';
import { createWorld, encodeWorld, formatAsSource, tryCreateWorld, type World } from '../generators/world.ts';
import { createRng } from '../random/rng.ts';
import { type Counterexample, hashText } from './counterexample-store.ts';

/** How a stored world relates to the claim as it is now. */
export type StoredWorld =
  | { status: 'included'; world: World }
  | { status: 'excluded'; reason: string }
  /** `unverified` is the stored value, and `regenerated` is the other world that the stored choices now give. */
  | { status: 'unknown'; unverified?: World; regenerated?: World };

const MAX_ENUMERATED_WORLDS = 1000;
const MEMBERSHIP_PROBES = { maxCount: 1000, maxDraws: 200_000 };

/** The `code` of a world with hidden state may be as short as `{}`, so what its choices mean identifies it too. */
function hashDraws({ choices = NO_CHOICES }: World): string {
  return hashText(
    choices.ranges
      .map(({ min, max, numberArbitrary }, index) => (numberArbitrary ? readNumber(choices, index) : `${min}:${max}`))
      .join(),
  );
}

export function serializeWorld(claim: Claim, world: World): Partial<Counterexample> {
  return {
    ...(world.jsonSafe ? { world: JSON.parse(encodeWorld(world)) } : { code: formatAsSource(world.original) }),
    choices: world.jsonSafe && claim.domain ? undefined : world.choices?.values.join(' '),
    drawsHash: world.hasHiddenState ? hashDraws(world) : undefined,
  };
}

function createTarget(content: Counterexample): RecoveryTarget {
  if (!('world' in content)) {
    const { code = '', drawsHash } = content;
    const format = (world: World): string => formatAsSource(world.original);
    const matches = (world: World): boolean => format(world) === code && (!drawsHash || drawsHash === hashDraws(world));
    return { text: code, format, matches };
  }
  // A formatter may have sorted the file's keys, so every world is printed with its keys in the file's order.
  const keys = new Set<string>();
  JSON.stringify(content.world, (key, value) => keys.add(key) && value);
  return {
    text: JSON.stringify(content.world, [...keys]),
    format: (world) => (world.jsonSafe ? JSON.stringify(world.original, [...keys]) : ''),
    matches: (world) => world.jsonSafe && isDeepStrictEqual(JSON.parse(encodeWorld(world)), content.world),
  };
}

/** A value of an older shape may make `predicate` throw, which counts as false. */
function isAccepted(predicate: () => boolean): boolean {
  try {
    return predicate();
  } catch {
    return false;
  }
}

/**
 * Whether `canShrinkWithoutContext` accepts all that `worlds` is seen to generate. Only then does its refusal mean
 * anything: after `chain`, or `map` without an inverse, it refuses every value.
 */
function hasMembershipTest(worlds: Arbitrary<unknown>, knownWorlds: World[]): boolean {
  const isRecognized = (world: World): boolean =>
    world.jsonSafe && worlds.canShrinkWithoutContext(JSON.parse(encodeWorld(world)));
  const rng = createRng('membership');
  for (
    let count = 0, drawCount = 0;
    count < MEMBERSHIP_PROBES.maxCount && drawCount < MEMBERSHIP_PROBES.maxDraws;
    count++
  ) {
    const generated = generateFromChoices(worlds, [], rng);
    if (!isRecognized(createWorld(generated))) return false;
    drawCount += generated.choices.values.length;
  }
  return knownWorlds.every(isRecognized);
}

function locateInGenerator({ cases }: Claim, worlds: Arbitrary<unknown>, content: Counterexample): StoredWorld {
  const excluded = { status: 'excluded', reason: 'the generator no longer gives its world' } as const;
  const target = createTarget(content);
  const storedValues = content.choices?.split(' ').filter(Boolean).map(BigInt) ?? [];
  const regenerated = tryCreateWorld(worlds, storedValues);
  if (regenerated && target.matches(regenerated)) return { status: 'included', world: regenerated };

  const allWorlds = enumerateWorlds(worlds, cases?.length ?? MAX_ENUMERATED_WORLDS);
  const listed = allWorlds?.find(target.matches);
  if (listed) return { status: 'included', world: listed };
  // The `code` of a function changes with each edit of its source, so a mismatch shows nothing. Every case is
  // certified in any event.
  if (allWorlds && (cases || !allWorlds.some(({ hasHiddenState }) => hasHiddenState))) return excluded;

  const recovered = recoverWorld(worlds, storedValues, target);
  if (recovered) return { status: 'included', world: recovered };
  if (!('world' in content)) return { status: 'unknown', regenerated };
  const world = createWorld({ value: content.world });
  if (isAccepted(() => worlds.canShrinkWithoutContext(content.world))) return { status: 'included', world };
  if (isAccepted(() => hasMembershipTest(worlds, regenerated ? [regenerated] : []))) return excluded;
  return { status: 'unknown', unverified: world };
}

export function deserializeWorld(claim: Claim, content: Counterexample): StoredWorld {
  const { worlds, domain } = claim;
  if (!worlds) return { status: 'excluded', reason: 'the claim has no worlds' };
  const stored: StoredWorld =
    'world' in content && domain
      ? { status: 'included', world: createWorld({ value: content.world }) }
      : locateInGenerator(claim, worlds, content);
  const isInDomain = (world: World): boolean => isAccepted(() => domain?.(world.value) ?? true);
  if (stored.status === 'included' && !isInDomain(stored.world))
    return { status: 'excluded', reason: "its world is outside the claim's domain" };
  return stored.status === 'unknown' && stored.regenerated && !isInDomain(stored.regenerated)
    ? { status: 'unknown' }
    : stored;
}
