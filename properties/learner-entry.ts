import * as fc from 'fast-check';
import type { AuditedClaim, Entry } from '../src/catalogue/entry.ts';
import { createRng, entry, gen, type Rng, statement } from '../src/index.ts';

/** The least and the greatest value of each integer parameter of a world. */
type Ranges<Name extends string> = Readonly<Record<Name, readonly [min: number, max: number]>>;
type SeededWorld<Name extends string> = Readonly<Record<Name | 'seed', number>>;

/** A number or a Boolean, or nested lists of them. Any other value must be identical. */
export type Pair = readonly [actual: unknown, expected: unknown];

interface LearnerEntrySpec<Name extends string, Output extends string, Learner>
  extends Pick<Entry, 'title' | 'covers' | 'limits'> {
  id: string;
  says: string;
  ranges: Ranges<Name>;
  numWorlds: number;
  /** The accepted difference, as a fraction of the larger of 1 and the expected magnitude. */
  tolerance?: number;
  learner: Learner;
  outputs: readonly Output[];
  /** Draws an input from `rng`, and pairs each output of `learner` with its expected value. */
  compare(learner: Learner, world: SeededWorld<Name>, rng: Rng): Record<NoInfer<Output>, Pair>;
  faults: Readonly<Record<string, NoInfer<Learner>>>;
}

const DEFAULT_TOLERANCE = 1e-9;
const MAX_SEED = 1e9;

/** NaN is a mismatch. In a formula it would be undefined, and the trial would not fail. */
function countMismatches([actual, expected]: Pair, tolerance: number): number {
  if (Array.isArray(expected)) {
    const values = actual as ArrayLike<unknown> | undefined;
    if (values?.length !== expected.length) return 1;
    return expected.reduce((sum, value, i) => sum + countMismatches([values[i], value], tolerance), 0);
  }
  if (actual === expected) return 0;
  if (typeof actual !== 'number' || typeof expected !== 'number' || !Number.isFinite(expected)) return 1;
  return Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)) ? 0 : 1;
}

/**
 * An entry that holds a learner or a bound to its oracle. The quantity `wrong_OUTPUT` counts the mismatches in an
 * output. The world's seed fixes the input, so one trial per world is enough.
 */
export function createLearnerEntry<Name extends string, Output extends string, Learner>(
  spec: LearnerEntrySpec<Name, Output, Learner>,
): AuditedClaim<SeededWorld<Name>> {
  const {
    id,
    says,
    ranges,
    numWorlds,
    tolerance = DEFAULT_TOLERANCE,
    learner,
    outputs,
    compare,
    faults,
    ...fields
  } = spec;
  const worldRanges = Object.entries<readonly [number, number]>({ ...ranges, seed: [0, MAX_SEED] });
  const worlds = fc.record(Object.fromEntries(worldRanges.map(([name, [min, max]]) => [name, gen.int(min, max)])));
  const quantities = outputs.map((output) => `wrong_${output}`);
  const createMeasure = (subject: Learner) => (world: SeededWorld<Name>) => {
    // The seed takes round values often, so the stream depends on the whole world.
    const pairs = compare(subject, world, createRng(worldRanges.map(([name]) => world[name as Name]).join()));
    return Object.fromEntries(outputs.map((output, i) => [quantities[i], countMismatches(pairs[output], tolerance)]));
  };
  return entry<SeededWorld<Name>>(
    statement({
      id,
      says,
      quantities: Object.fromEntries(quantities.map((name) => [name, []])),
      conclusions: quantities.map((name) => `${name} <= 0`),
    }),
    {
      worlds: worlds as fc.Arbitrary<SeededWorld<Name>>,
      domain: (world) =>
        worldRanges.every(([name, [min]]) => Number.isInteger(world[name as Name]) && world[name as Name] >= min),
      options: { numWorlds, repeats: 1 },
      measure: createMeasure(learner),
    },
    {
      ...fields,
      expected: 'held',
      role: 'support',
      note: "This entry tests whp's implementation, on which other verdicts depend. It is not a statement of the text.",
      faults: Object.fromEntries(
        Object.entries(faults).map(([name, fault]) => [name, { measure: createMeasure(fault) }]),
      ),
    },
  );
}
