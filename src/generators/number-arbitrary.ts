import * as fc from 'fast-check';
import { type ChoiceRange, type ChoiceSequence, type ChoiceValues, drawInteger } from './choices.ts';

/*
 * A number is two draws: a precision that says how coarsely to round it, and a position in the range.
 * Search moves the position smoothly. Shrinking lowers the precision of a real, which gives 0.5 in place of 0.49731.
 * Precision 0 is the nearest of 0 and the range's ends, precision g keeps g digits, and most precisions keep them all.
 */
export const POSITION_COUNT = 2 ** 40;
export const PRECISION_COUNT = 24;
/** The least precision that keeps `ALL_DIGITS`. */
const FULL_PRECISION = 6;
export const ALL_DIGITS = 12;
const PRECISION_RANGE = { min: 0, max: PRECISION_COUNT - 1, numberArbitrary: undefined };

/** Whether the choice at `index` is a number's precision, in which case the next one is its position. */
export function isPrecisionChoice({ ranges }: ChoiceSequence, index: number): boolean {
  return ranges[index + 1]?.numberArbitrary !== undefined;
}

/** A non-decreasing function of a position in [0, 1]. */
type PositionMapper = (position: number, digits: number) => number;

type Draws = [precision: number, offset: number];
type ShrinkContext = [...Draws, drawsContext?: unknown];

/** Draws directly, which is several times as fast as a mapped `fc.tuple` of two integers. */
export class NumberArbitrary extends fc.Arbitrary<number> {
  readonly isInteger: boolean;
  private readonly min: number;
  private readonly max: number;
  private readonly mapPosition: PositionMapper;
  /** Draws shrink towards 0, so positions are offsets from where the value 0 lies. */
  private readonly origin: number;
  private readonly offsetRange: ChoiceRange & { min: number; max: number };

  constructor(min: number, max: number, isInteger: boolean, mapPosition: PositionMapper) {
    super();
    this.min = min;
    this.max = max;
    this.isInteger = isInteger;
    this.mapPosition = mapPosition;
    this.origin = min < 0 ? Math.round(POSITION_COUNT * (min / (min - Math.max(0, max)))) : 0;
    this.offsetRange = { min: 0 - this.origin, max: POSITION_COUNT - this.origin, numberArbitrary: this };
  }

  generate(random: fc.Random): fc.Value<number> {
    const precision = drawInteger(random, PRECISION_RANGE);
    const offset = drawInteger(random, this.offsetRange);
    return new fc.Value(this.decode(precision, offset), undefined);
  }

  canShrinkWithoutContext(value: unknown): value is number {
    if (typeof value !== 'number' || (this.isInteger && !Number.isInteger(value))) return false;
    return value >= this.min && value <= this.max;
  }

  /** For plain fast-check. The engine edits choices instead. */
  shrink(value: number, context: unknown): ReturnType<fc.Arbitrary<number>['shrink']> {
    const [precision, offset, drawsContext] = (context ?? [FULL_PRECISION, this.encode(value)]) as ShrinkContext;
    return fc
      .tuple(fc.nat(PRECISION_COUNT - 1), fc.integer(this.offsetRange))
      .shrink([precision, offset], drawsContext)
      .map((draws) => new fc.Value(this.decode(...draws.value), [...draws.value, draws.context]));
  }

  decode(precision: number, offset: number): number {
    const { min, max, origin } = this;
    const position = origin + offset;
    if (precision === 0 || offset === 0) {
      if (position <= origin / 2 || (origin === 0 && position <= POSITION_COUNT / 2)) return min;
      return origin === POSITION_COUNT || position > (origin + POSITION_COUNT) / 2 ? max : 0;
    }
    const value = this.mapPosition(position / POSITION_COUNT, precision < FULL_PRECISION ? precision : ALL_DIGITS);
    // Adding 0 turns -0, which JSON cannot hold, into 0.
    return Math.min(max, Math.max(min, value)) + 0;
  }

  /** An offset that decodes to `value` at `precision`, or else the least one that decodes to more. */
  encode(value: number, precision = FULL_PRECISION): number {
    if (this.decode(precision, 0) === value) return 0;
    let { min: low, max: high } = this.offsetRange;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.decode(precision, middle) < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The integer or the number of `gen` that ends with the choice at `index`. */
export function readNumber({ values, ranges }: ChoiceSequence, index: number): number {
  const value = Number(values[index]);
  return ranges[index].numberArbitrary?.decode(Number(values[index - 1]), value) ?? value;
}

/** `values`, edited so that `readNumber` gives `value`, or the nearest number that can be drawn. */
export function writeNumber({ values, ranges }: ChoiceSequence, index: number, value: number): ChoiceValues {
  const { numberArbitrary } = ranges[index];
  if (!numberArbitrary) return values.with(index, Math.round(value));
  // There are fewer positions than numbers of 12 digits, so a round number may need a lower precision.
  let precision = FULL_PRECISION;
  while (precision > 0 && numberArbitrary.decode(precision, numberArbitrary.encode(value, precision)) !== value)
    precision--;
  precision ||= FULL_PRECISION;
  return values.toSpliced(index - 1, 2, precision, numberArbitrary.encode(value, precision));
}
