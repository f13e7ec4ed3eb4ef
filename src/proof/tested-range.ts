import type { AuditedClaim } from '../catalogue/entry.ts';
import type { Claim } from '../claim/claim.ts';
import { generateFromChoices } from '../generators/choices.ts';
import { createRng } from '../random/rng.ts';

/** Enough for `gen`, which generates each endpoint of a range about once in 50 draws. */
const WORLD_SAMPLE_COUNT = 500;
/** This many of the sampled worlds are also generated with all choices at their minimum, and at their maximum. */
const EXTREME_WORLD_COUNT = 10;
const SIGNIFICANT_DIGITS = 3;

/** Where a claim is tested, as estimated from a sample of its worlds. */
export interface TestedRange {
  /** The worlds in the claim's domain, each with the values of the statement's parameters. */
  points: { world: unknown; parameters: Record<string, number> }[];
  /** The minimum and maximum of each parameter. */
  bounds: Map<string, [min: number, max: number]>;
}

/** The claim's own check reports user code that throws. Here it must not abort the proof check. */
export function tryUserCode<Value>(compute: () => Value): Value | undefined {
  try {
    return compute();
  } catch {
    return undefined;
  }
}

function sampleWorlds({ worlds, cases }: Claim): readonly unknown[] {
  if (cases || !worlds) return cases ?? [undefined];
  const rng = createRng(0);
  const generateWorld = (values: (number | bigint)[]) =>
    tryUserCode(() => generateFromChoices(worlds, values, rng)) ?? [];
  const sampled = Array.from({ length: WORLD_SAMPLE_COUNT }).flatMap(() => generateWorld([]));
  const extremes = sampled
    .slice(0, EXTREME_WORLD_COUNT)
    .flatMap(({ choices }) =>
      (['min', 'max'] as const).flatMap((end) => generateWorld(choices.ranges.map((range) => range[end]))),
    );
  return [...sampled, ...extremes].map(({ value }) => value);
}

export function computeTestedRange(claim: Claim): TestedRange {
  const points = sampleWorlds(claim).flatMap((world) => {
    const values = tryUserCode(() => (claim.domain?.(world) ?? true) && claim.getStatementParameters?.(world));
    if (!values) return [];
    const parameters = Object.entries(values).map(([name, value]) => [name, Number(value)]);
    return { world, parameters: Object.fromEntries(parameters.filter(([, value]) => Number.isFinite(value))) };
  });
  const bounds: TestedRange['bounds'] = new Map();
  for (const [name, value] of points.flatMap(({ parameters }) => Object.entries<number>(parameters))) {
    const [min, max] = bounds.get(name) ?? [value, value];
    bounds.set(name, [Math.min(min, value), Math.max(max, value)]);
  }
  return { points, bounds };
}

export function roundForDisplay(value: number): number {
  return Number.isSafeInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS));
}

/** Describes the parameter ranges on which `claim` is tested. Reports show it, since a proof uses all values. */
export function describeTestedRange(claim: AuditedClaim, { bounds }: TestedRange): string | undefined {
  if (claim.entry) return `limits: ${claim.entry.limits}`;
  const ranges = [...bounds].map(([name, ends]) => {
    const [min, max] = ends.map(roundForDisplay);
    return min === max ? `${name} = ${min}` : `${name} from ${min} to ${max}`;
  });
  if (ranges.length === 0) return undefined;
  return `tested on ${ranges.join(', ')}${claim.domain ? ', within its domain' : ''}`;
}
