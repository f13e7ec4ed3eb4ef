import type * as fc from 'fast-check';
import { InputError } from '../common/errors.ts';
import type { Rng } from '../random/rng.ts';
import { mixHash } from './hash.ts';
import type { NumberArbitrary } from './number-arbitrary.ts';

/* The one file that touches fast-check's internals. */

/** The bounds of one draw, both included. */
export interface ChoiceRange {
  readonly min: number | bigint;
  readonly max: number | bigint;
  /** Set if the draw is the position of a number of `gen`. */
  readonly numberArbitrary?: NumberArbitrary;
}

export interface Choice extends ChoiceRange {
  value: number | bigint;
}

export type ChoiceValues = readonly (number | bigint)[];

/**
 * The draws that an arbitrary made. They name a world, and editing them moves to nearby ones. Two arrays take a tenth
 * of the memory of an array of `Choice`, since ranges are shared and values are unboxed.
 */
export interface ChoiceSequence {
  readonly values: ChoiceValues;
  readonly ranges: readonly ChoiceRange[];
}

export const NO_CHOICES: ChoiceSequence = { values: [], ranges: [] };

export function getChoice({ values, ranges }: ChoiceSequence, index: number): Choice {
  const { min, max, numberArbitrary } = ranges[index];
  return { value: values[index], min, max, numberArbitrary };
}

export function hasSameRange(a: ChoiceRange, b: ChoiceRange | undefined): boolean {
  return a === b || (a.min === b?.min && a.max === b.max);
}

export interface Generated<T> {
  value: T;
  choices: ChoiceSequence;
  arbitrary: fc.Arbitrary<T>;
}

/** Far more than any real world takes. It stops a filter that accepts nothing. */
const MAX_FRESH_DRAWS = 300_000;
/** Without a stream, every further draw is the simplest one, which a filter may reject for ever. */
export const MAX_SIMPLEST_DRAWS = 2000;
const LAZY_SEED_RANGE = { min: 0, max: 2 ** 32 - 1 };

export class DrawLimitError extends InputError {}

type IntegerSource = Pick<Rng, 'int'>;

const WORD = { max: 2 ** 52 - 1, bits: 52n };

function drawUniformBigInt(rng: IntegerSource, min: bigint, max: bigint): bigint {
  const count = max - min + 1n;
  let bits = BigInt(rng.int(0, WORD.max));
  // At least 36 spare bits make the bias of the remainder negligible.
  for (let remaining = count >> 16n; remaining > 0n; remaining >>= WORD.bits)
    bits = (bits << WORD.bits) | BigInt(rng.int(0, WORD.max));
  return min + (bits % count);
}

export function drawChoiceValue(rng: IntegerSource, { min, max }: ChoiceRange): number | bigint {
  if (typeof min === 'number' && Number.isSafeInteger((max as number) - min + 1)) return rng.int(min, max as number);
  const value = drawUniformBigInt(rng, BigInt(min), BigInt(max));
  return typeof min === 'number' ? Number(value) : value;
}

/** What the next world of an arbitrary reuses from its latest one. */
interface Workspace {
  /** The next world usually has the same ranges, and then shares the array. */
  ranges: readonly ChoiceRange[];
  /** Growing a new array for each world would allocate three times its size. */
  buffer: (number | bigint)[];
}

const workspaces = new WeakMap<object, Workspace>();

/** The choices of one world, which a `ReplayRandom` shares with its clones. */
class ChoiceLog {
  count = 0;
  /** Its first `count` entries are the values of the choices. */
  readonly buffer: (number | bigint)[];
  hasClones = false;
  /** Set when generation ends. Later draws, such as those of `fc.gen`, are derived from it and are not recorded. */
  lazySeed: number | undefined;
  /** Its first `count` entries are the ranges of the choices. It is copied before the first write. */
  private ranges: readonly ChoiceRange[];
  private ownRanges: ChoiceRange[] | undefined;
  private repeatCount = 0;
  private readonly replayedValues: ChoiceValues;
  private readonly rng: Rng | undefined;

  constructor(replayedValues: ChoiceValues, rng: Rng | undefined, { ranges, buffer }: Workspace) {
    this.replayedValues = replayedValues;
    this.rng = rng;
    this.ranges = ranges;
    this.buffer = buffer;
  }

  /** The index of the first choice from `start` on that has this range, or else the number of choices. */
  findRange(start: number, range: ChoiceRange): number {
    let index = start;
    while (index < this.count && !hasSameRange(range, this.ranges[index])) index++;
    if (index < this.count && ++this.repeatCount > MAX_FRESH_DRAWS) throw createDrawLimitError(this.repeatCount);
    return index;
  }

  /** Makes the next choice. */
  append(range: ChoiceRange): number | bigint {
    if (range !== this.ranges[this.count]) this.recordRange(range);
    const value = this.chooseValue(range);
    this.buffer[this.count++] = value;
    return value;
  }

  /** A range with these bounds. It is the expected one if possible, which saves an allocation and a comparison. */
  getRange(min: number | bigint, max: number | bigint): ChoiceRange {
    const expected = this.ranges[this.count];
    const isExpected = expected?.min === min && expected.max === max && !expected.numberArbitrary;
    return isExpected ? expected : { min, max, numberArbitrary: undefined };
  }

  private recordRange(range: ChoiceRange): void {
    const expected = this.ranges[this.count];
    if (hasSameRange(range, expected) && range.numberArbitrary === expected.numberArbitrary) return;
    this.ranges = this.ownRanges ??= this.ranges.slice(0, this.count);
    this.ownRanges.push(range);
  }

  private chooseValue(range: ChoiceRange): number | bigint {
    const { replayedValues, rng } = this;
    const { min, max } = range;
    const index = this.count;
    if (index - replayedValues.length >= (rng ? MAX_FRESH_DRAWS : MAX_SIMPLEST_DRAWS))
      throw createDrawLimitError(index);
    if (rng && index >= replayedValues.length) return drawChoiceValue(rng, range);
    const replayed = index < replayedValues.length ? replayedValues[index] : 0;
    const value = typeof min === 'number' ? Number(replayed) : BigInt(replayed);
    if (value <= min) return min;
    if (value > max) return max;
    return value;
  }

  close(): ChoiceSequence {
    const { ranges } = this;
    const values = this.buffer.slice(0, this.count);
    this.lazySeed = Number(values.at(-1) ?? 0);
    return { values, ranges: ranges.length === values.length ? ranges : ranges.slice(0, values.length) };
  }
}

function createDrawLimitError(drawCount: number): DrawLimitError {
  return new DrawLimitError(
    `the generator made ${drawCount} draws without giving a world; does a filter reject them all?`,
  );
}

/** Has the methods of `fc.Random`. As fast-check requires, a clone makes the same future draws as its original. */
class ReplayRandom {
  private readonly log: ChoiceLog;
  private index: number;
  private lazyDrawCount: number;

  constructor(log: ChoiceLog, index = 0, lazyDrawCount = 0) {
    this.log = log;
    this.index = index;
    this.lazyDrawCount = lazyDrawCount;
  }

  drawInRange(range: ChoiceRange): number | bigint {
    const { log } = this;
    if (log.lazySeed !== undefined) return drawChoiceValue(this, range);
    const index = this.index < log.count ? log.findRange(this.index, range) : this.index;
    this.index = index + 1;
    return index < log.count ? log.buffer[index] : log.append(range);
  }

  /** A lazy draw. It is a hash of a counter, because fast-check clones after each draw and a counter is cheap to copy. */
  int(min: number, max: number): number {
    const streamHash = mixHash(mixHash(1, this.log.lazySeed ?? 0), this.index);
    const [high, low] = [mixHash(streamHash, this.lazyDrawCount++), mixHash(streamHash, this.lazyDrawCount++)];
    return min + Math.floor((((high >>> 0) * 2 ** 21 + (low >>> 11)) / 2 ** 53) * (max - min + 1));
  }

  nextInt(min = -(2 ** 31), max = 2 ** 31 - 1): number {
    return this.drawInRange(this.log.getRange(min, max)) as number;
  }

  nextBigInt(min: bigint, max: bigint): bigint {
    return this.drawInRange(this.log.getRange(min, max)) as bigint;
  }

  next(bits: number): number {
    return this.nextInt(0, 2 ** bits - 1);
  }

  nextBoolean(): boolean {
    return this.nextInt(0, 1) === 1;
  }

  nextDouble(): number {
    return this.nextInt(0, 2 ** 52 - 1) / 2 ** 52;
  }

  getState(): undefined {
    return undefined;
  }

  clone(): ReplayRandom {
    this.log.hasClones = true;
    return new ReplayRandom(this.log, this.index, this.lazyDrawCount);
  }
}

/** `random.nextInt`, except that a recorded choice keeps `range` itself. */
export function drawInteger(random: fc.Random, range: ChoiceRange): number {
  const value = (random as unknown as Partial<ReplayRandom>).drawInRange?.(range);
  return (value ?? random.nextInt(range.min as number, range.max as number)) as number;
}

/** Follows `replayedValues`, then draws from `rng`, or makes the simplest choices if there is none. */
export function generateFromChoices<T>(
  arbitrary: fc.Arbitrary<T>,
  replayedValues: ChoiceValues,
  rng?: Rng,
): Generated<T> {
  const log = new ChoiceLog(replayedValues, rng, workspaces.get(arbitrary) ?? { ranges: [], buffer: [] });
  // A nested call must not share the buffer.
  workspaces.delete(arbitrary);
  const { value, hasToBeCloned } = arbitrary.generate(new ReplayRandom(log) as unknown as fc.Random, undefined);
  // The seed is the last choice, so that it shifts no other. `chain` also clones, but never draws from its clone.
  if (log.hasClones && hasToBeCloned) log.append(LAZY_SEED_RANGE);
  const choices = log.close();
  workspaces.set(arbitrary, { ranges: choices.ranges, buffer: log.buffer });
  return { value, choices, arbitrary };
}
