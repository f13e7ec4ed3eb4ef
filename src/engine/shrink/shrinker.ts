import type { Arbitrary } from 'fast-check';
import {
  findItemDrawCount,
  getChoiceSpan,
  getSimplestValue,
  hasSameShape,
  removeListItem,
} from '../../generators/choice-edits.ts';
import {
  type Choice,
  type ChoiceSequence,
  type ChoiceValues,
  getChoice,
  NO_CHOICES,
} from '../../generators/choices.ts';
import { MAX_UNIFORM_SPAN } from '../../generators/gen.ts';
import { isPrecisionChoice, readNumber, writeNumber } from '../../generators/number-arbitrary.ts';
import { formatAsSource, tryCreateWorld, type World } from '../../generators/world.ts';
import type { WorldTestResult } from '../testing/test-world.ts';
import type { ShrinkPredicate } from './shrink-predicate.ts';

const MAX_SWEEPS = 6;
const MAX_HISTORY_LENGTH = 64;
/** A world with at least `minChoiceCount` choices is first simplified in blocks, since a test of each would exceed the budget. */
const BLOCK_RESET = { minChoiceCount: 200, minSize: 8, maxCount: 200 };
/** How often the bisection of one integer restarts after it has mistaken a failing value for a passing one. */
const MAX_BISECTION_RESTARTS = 4;
/** Under noise, a sweep locates a threshold only to this fraction of its value. */
const NOISY_RESOLUTION = 64n;
/** A choice with more values than this stands for a position on a continuum. */
const MIN_CONTINUOUS_SPAN = 2 ** 30;

function getDistanceFromSimplest(choice: Choice): bigint {
  const offset = BigInt(choice.value) - BigInt(getSimplestValue(choice));
  return offset < 0n ? -offset : offset;
}

/** Fewer choices first, then smaller ones from the left. It is a well-order, so shrinking ends. */
function isSimpler(a: ChoiceSequence, b: ChoiceSequence): boolean {
  if (a.values.length !== b.values.length) return a.values.length < b.values.length;
  const index = a.values.findIndex((value, i) => value !== b.values[i]);
  return index >= 0 && getDistanceFromSimplest(getChoice(a, index)) < getDistanceFromSimplest(getChoice(b, index));
}

function countFractionDigits(world: World): number {
  return formatAsSource(world.original).match(/\.\d+/g)?.join('').length ?? 0;
}

/** Simplifies a counterexample by editing its choices, so every world that it tries is one the generator can give. */
export class Shrinker {
  /** The latest accepted worlds and some earlier ones, with their screening tests. */
  readonly history: WorldTestResult[] = [];
  private world: World;
  private acceptedCount = 0;
  private readonly worlds: Arbitrary<unknown>;
  private predicate: ShrinkPredicate;
  private readonly isNoisy: boolean;
  private readonly isNoLonger = ({ choices = NO_CHOICES }: World): boolean =>
    choices.values.length <= this.choices.values.length;

  constructor(worlds: Arbitrary<unknown>, start: WorldTestResult, predicate: ShrinkPredicate) {
    this.worlds = worlds;
    this.world = start.world;
    this.predicate = predicate;
    this.isNoisy = start.violatedConstraint !== undefined;
  }

  private get choices(): ChoiceSequence {
    return this.world.choices ?? NO_CHOICES;
  }

  async run(): Promise<void> {
    await this.tryChoices([]);
    await this.resetBlocks();
    for (let sweep = 0, before: World | undefined; sweep < MAX_SWEEPS && before?.key !== this.world.key; sweep++) {
      before = this.world;
      await this.editEachChoice((i) => this.dropItems(i));
      // Rounding comes before lowering, which would leave a value at the threshold, where no round value fails.
      await this.editEachChoice(
        (i) => getChoiceSpan(this.choices.ranges[i]) < MIN_CONTINUOUS_SPAN && this.minimizeChoice(i),
      );
      await this.editEachChoice((i) => this.reducePrecision(i));
      await this.editEachChoice(
        (i) => getChoiceSpan(this.choices.ranges[i]) >= MIN_CONTINUOUS_SPAN && this.minimizeChoice(i),
      );
    }
  }

  /** One more sweep, for the steps that are worth a smaller violation: fewer items, and smaller counts. */
  async trim(predicate: ShrinkPredicate): Promise<void> {
    this.predicate = predicate;
    await this.editEachChoice((i) => this.dropItems(i));
    await this.editEachChoice(
      (i) => getChoiceSpan(this.choices.ranges[i]) < MIN_CONTINUOUS_SPAN && this.minimizeChoice(i),
    );
  }

  /** The last step: it finds the least failing value of each integer, and rounds the reals of fast-check. */
  async finish(budgetFactor: number): Promise<void> {
    this.predicate.setBudget(budgetFactor);
    await this.editEachChoice((i) => this.minimizeIntegerExactly(i));
    await this.editEachChoice((i) => this.roundChoice(i));
  }

  private async editEachChoice(edit: (index: number) => unknown): Promise<void> {
    for (let i = 0; i < this.choices.values.length && !this.predicate.isBudgetExhausted; i++) await edit(i);
  }

  private async tryChoices(values: ChoiceValues, better?: (world: World) => boolean): Promise<boolean> {
    const world = tryCreateWorld(this.worlds, values);
    if (!world || !(better ? better(world) : isSimpler(world.choices ?? NO_CHOICES, this.choices))) return false;
    const screened = (world.key === this.world.key && this.history.at(-1)) || (await this.predicate.testCached(world));
    if (!screened) return false;
    if (world.key === this.history.at(-1)?.world.key) this.history.pop();
    this.history.push({ ...screened, world });
    // The backoff over the history looks at recent worlds closely and at old ones sparsely.
    if (this.history.length > MAX_HISTORY_LENGTH)
      this.history.splice(this.acceptedCount++ % (MAX_HISTORY_LENGTH / 2), 1);
    this.world = world;
    return true;
  }

  /** Gives whole blocks of choices their simplest values, and halves each block for which the violation then disappears. */
  private async resetBlocks(): Promise<void> {
    const { length } = this.choices.values;
    const blocks = length < BLOCK_RESET.minChoiceCount ? [] : [[0, length]];
    // The loop also visits the blocks that it appends.
    for (const [start, end] of blocks) {
      const { values, ranges } = this.choices;
      const reset = values.map((value, i) => (i >= start && i < end ? getSimplestValue(ranges[i]) : value));
      if ((await this.tryChoices(reset)) || end - start <= BLOCK_RESET.minSize || blocks.length > BLOCK_RESET.maxCount)
        continue;
      const middle = Math.floor((start + end) / 2);
      blocks.push([start, middle], [middle, end]);
    }
  }

  /** Removes items of a list from the back, in runs that halve. */
  private async dropItems(index: number): Promise<void> {
    const getLength = (): number => Number(this.choices.values[index]);
    const getRemovableCount = (): number => getLength() - Number(this.choices.ranges[index].min);
    const size = getRemovableCount() > 0 ? findItemDrawCount(this.worlds, this.choices, index) : undefined;
    if (!size) return;
    for (let run = getRemovableCount(); run >= 1; run = Math.floor(run / 2)) {
      for (
        let item = getLength() - run;
        item >= 0 && run <= getRemovableCount() && !this.predicate.isBudgetExhausted;
        item -= run
      ) {
        await this.tryChoices(removeListItem(this.choices, index, index + 1 + item * size, size, run).values);
      }
    }
  }

  /** Tries the simplest few distances, then bisects. Nothing is pruned for good: the next sweep starts afresh. */
  private async bisect(
    [start, end]: [passing: bigint, failing: bigint],
    isExact: boolean,
    tryDistance: (distance: bigint) => Promise<boolean>,
  ): Promise<void> {
    let [passing, failing] = [start, end];
    while (failing - passing > (isExact ? 1n : 1n + failing / NOISY_RESOLUTION) && !this.predicate.isBudgetExhausted) {
      const distance = passing < 2n ? passing + 1n : (passing + failing) / 2n;
      if (await tryDistance(distance)) failing = distance;
      else passing = distance;
    }
  }

  private async minimizeChoice(index: number): Promise<void> {
    if (this.choices.ranges[index + 1]?.numberArbitrary?.isInteger) return;
    if (this.choices.ranges[index].numberArbitrary?.isInteger) return this.minimizeInteger(index, !this.isNoisy);
    const simplest = BigInt(getSimplestValue(this.choices.ranges[index]));
    const sign = this.choices.values[index] < simplest ? -1n : 1n;
    // Precision 0 would jump to an end of the range, which may be the far one.
    const passing = isPrecisionChoice(this.choices, index) ? 0n : -1n;
    await this.bisect([passing, getDistanceFromSimplest(getChoice(this.choices, index))], !this.isNoisy, (distance) => {
      const values = this.choices.values.with(index, simplest + sign * distance);
      const leavesEnd = isPrecisionChoice(this.choices, index - 1) && values[index - 1] === 0;
      return leavesEnd ? this.tryChoices(values.with(index - 1, 1), () => true) : this.tryChoices(values);
    });
  }

  /** The integer at `index` as a distance from its simplest value, with the choices that give any other distance. */
  private locateInteger(index: number): { distance: bigint; getValues(distance: bigint): ChoiceValues } {
    const choice = getChoice(this.choices, index);
    const simplest = choice.numberArbitrary?.decode(0, 0) ?? Number(getSimplestValue(choice));
    const offset = readNumber(this.choices, index) - simplest;
    return {
      distance: BigInt(Math.abs(offset)),
      getValues: (distance) => writeNumber(this.choices, index, simplest + Math.sign(offset) * Number(distance)),
    };
  }

  /** Bisects the value and not the choices, since a lower precision would round 745 up to 800. */
  private async minimizeInteger(index: number, isExact: boolean, passing = -1n): Promise<void> {
    const { distance, getValues } = this.locateInteger(index);
    await this.bisect([passing, distance], isExact, (lower) => this.tryChoices(getValues(lower), this.isNoLonger));
  }

  /** One wrong answer of the predicate ends a bisection above the minimum, so a stricter test checks the next value. */
  private async minimizeIntegerExactly(index: number): Promise<void> {
    const { value, numberArbitrary } = getChoice(this.choices, index);
    if (typeof value !== 'number' || isPrecisionChoice(this.choices, index) || numberArbitrary?.isInteger === false)
      return;
    for (let restartCount = 0; restartCount < MAX_BISECTION_RESTARTS; restartCount++) {
      const { distance, getValues } = this.locateInteger(index);
      const next = distance > 0n ? tryCreateWorld(this.worlds, getValues(distance - 1n)) : undefined;
      if (!next || next.key === this.world.key || !(await this.predicate.testStrictly(next))) return;
      // The sweeps usually end this near the threshold, which saves most of the costly tests of passing worlds.
      const nearby = distance - 1n - (2n * distance) / NOISY_RESOLUTION;
      const isNearbyPassing = !(await this.tryChoices(getValues(nearby), this.isNoLonger));
      await this.minimizeInteger(index, true, isNearbyPassing ? nearby : -1n);
    }
  }

  /** Where the nearest rounder value passes, its neighbour may fail: 0.73 becomes 0.8 if 0.7 will not do. */
  private async reducePrecision(index: number): Promise<void> {
    if (this.choices.ranges[index + 1]?.numberArbitrary?.isInteger !== false) return;
    const [precision, position] = [getChoice(this.choices, index), getChoice(this.choices, index + 1)];
    for (let digits = 1; digits < Math.min(4, Number(precision.value)); digits++) {
      for (const direction of [1, -1]) {
        const moved =
          BigInt(position.value) + BigInt(Math.round((direction * getChoiceSpan(position)) / 2 / 10 ** digits));
        if (await this.tryChoices(this.choices.values.with(index, digits).with(index + 1, moved))) return;
      }
    }
  }

  /** For fast-check's own numbers: a double's draw is its bits, so clearing the low ones gives 0.5 or 0.75. */
  private async roundChoice(index: number): Promise<void> {
    const { choices } = this;
    if (getChoiceSpan(choices.ranges[index]) <= MAX_UNIFORM_SPAN || isPrecisionChoice(choices, index - 1)) return;
    const drawn = choices.values[index];
    const [value, base] = [BigInt(drawn), typeof drawn === 'bigint' ? 2n : 10n];
    // Without noise, the least value is exact, and worth more than a round one.
    if (value === 0n || (base === 10n && !this.isNoisy)) return;
    const digitCount = countFractionDigits(this.world);
    if (digitCount === 0) return;
    const isRounder = (world: World): boolean =>
      countFractionDigits(world) < digitCount && hasSameShape(choices, world.choices ?? NO_CHOICES);
    const units = base === 2n ? [52n, 51n, 50n, 49n, 48n, 46n, 44n].map((bits) => 2n ** bits) : [1000n, 100n, 10n];
    for (const unit of units) {
      const down = (value / unit) * unit;
      for (const rounded of [down, down + (value < 0n ? -unit : unit)]) {
        if (await this.tryChoices(choices.values.with(index, rounded), isRounder)) return;
      }
    }
  }
}
