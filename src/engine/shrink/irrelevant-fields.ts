import type { Arbitrary } from 'fast-check';
import { getSimplestValue } from '../../generators/choice-edits.ts';
import { type ChoiceRange, drawChoiceValue, NO_CHOICES } from '../../generators/choices.ts';
import { isRecord } from '../../generators/fingerprint.ts';
import { formatAsSource, tryCreateWorld, type World } from '../../generators/world.ts';
import type { Rng } from '../../random/rng.ts';
import type { ShrinkPredicate } from './shrink-predicate.ts';

const MAX_CHOICES = 400;
const RANDOM_REDRAWS = 4;
const VARIANTS_PER_FIELD = 8;

function listChangedFields(a: unknown, b: unknown, path: string[] = []): string[] {
  if (!isRecord(a) || !isRecord(b)) return formatAsSource(a) === formatAsSource(b) ? [] : [path.join('.')];
  return Object.keys({ ...a, ...b }).flatMap((name) => listChangedFields(a[name], b[name], [...path, name]));
}

/** Worlds that differ from this one in a single field, by field. The extremes come first, as they pass most often. */
function groupVariantsByField(worlds: Arbitrary<unknown>, world: World, rng: Rng): Map<string, World[]> {
  const choices = world.choices ?? NO_CHOICES;
  const redraw = (choice: ChoiceRange): number | bigint => drawChoiceValue(rng, choice);
  const extremes = [getSimplestValue, ({ max }: ChoiceRange) => max, ({ min }: ChoiceRange) => min];
  const found = new Map<string, Map<string, World>>();
  for (const pick of [...extremes, ...Array<typeof redraw>(RANDOM_REDRAWS).fill(redraw)]) {
    // A number is often two choices, either of which alone may change nothing.
    for (let start = 0; start < choices.values.length; start++) {
      for (const end of [start + 1, start + 2]) {
        const values = choices.values.map((value, i) => (i >= start && i < end ? pick(choices.ranges[i]) : value));
        const variant = tryCreateWorld(worlds, values);
        const [field, ...others] = variant ? listChangedFields(world.value, variant.value) : [];
        if (!variant || !field || others.length > 0) continue;
        found.set(field, (found.get(field) ?? new Map()).set(formatAsSource(variant.value), variant));
      }
    }
  }
  return new Map([...found].map(([field, variants]) => [field, selectVariants([...variants.values()])]));
}

function selectVariants(variants: World[]): World[] {
  if (variants.length <= VARIANTS_PER_FIELD) return variants;
  const rest = variants.slice(VARIANTS_PER_FIELD / 2);
  return [...variants.slice(0, VARIANTS_PER_FIELD / 2), ...rest.slice(-VARIANTS_PER_FIELD / 2)];
}

/** The fields of a counterexample for which every other value tried still seemed to fail. */
export async function findIrrelevantFields(
  worlds: Arbitrary<unknown>,
  world: World,
  predicate: ShrinkPredicate,
  rng: Rng,
): Promise<string[]> {
  if ((world.choices?.values.length ?? 0) > MAX_CHOICES) return [];
  const irrelevant: string[] = [];
  for (const [field, variants] of groupVariantsByField(worlds, world, rng)) {
    let hasPassingVariant = false;
    // One miss among the variants would hide an irrelevant field, so a pass is tested again.
    for (const variant of variants)
      hasPassingVariant ||= !((await predicate.testCached(variant)) || (await predicate.testStrictly(variant)));
    if (!hasPassingVariant) irrelevant.push(field);
  }
  return irrelevant;
}
