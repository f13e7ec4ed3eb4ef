import type { Arbitrary } from 'fast-check';
import {
  duplicateListItem,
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
  drawChoiceValue,
  getChoice,
  hasSameRange,
} from '../../generators/choices.ts';
import type { Rng } from '../../random/rng.ts';

export interface MutationContext {
  worlds: Arbitrary<unknown>;
  parent: ChoiceSequence;
  /** Other good worlds. */
  peers: readonly ChoiceSequence[];
  /** Whether scores are precise enough for a tiny step to show. */
  hasLowNoise: boolean;
  /** Whether the parent was ranked by an enumerated failure rate. */
  isEnumerated?: boolean;
  rng: Rng;
}

type Mutation = (context: MutationContext) => ChoiceValues;

function offsetValue(value: number | bigint, by: number): number | bigint {
  return typeof value === 'number' ? value + Math.round(by) : value + BigInt(Math.round(by));
}

/** A step size as a fraction of a choice's range. The right one is unknown, so it is drawn on a log scale. */
function drawStepSize({ hasLowNoise, rng }: MutationContext): number {
  const minStep = hasLowNoise && rng() < 0.4 ? 1e-5 : 0.02;
  return minStep * (0.4 / minStep) ** rng();
}

/** In a longer vector of steps, only the variance of each one matters. */
const MAX_NORMAL_STEP_COUNT = 64;

/** Has mean 0 and variance 1, for a mutation that moves every choice. A uniform draw costs a quarter of a normal one. */
function drawNoise({ parent, rng }: MutationContext): number {
  return parent.values.length > MAX_NORMAL_STEP_COUNT ? Math.sqrt(12) * (rng() - 0.5) : rng.normal();
}

function drawChoiceIndex({ parent, rng }: MutationContext): number {
  return rng.int(0, parent.values.length - 1);
}

/** Changes one choice, or now and then a few. */
function createChoiceMutation(change: (choice: Choice, context: MutationContext) => number | bigint): Mutation {
  return (context) => {
    const values = context.parent.values.slice();
    do {
      const index = drawChoiceIndex(context);
      values[index] = change(getChoice(context.parent, index), context);
    } while (context.rng() < 0.4);
    return values;
  };
}

const perturbChoice = createChoiceMutation((choice, context) => {
  const step = context.rng.normal() * drawStepSize(context) * getChoiceSpan(choice);
  return offsetValue(choice.value, Math.abs(step) < 1 ? Math.sign(step) : step);
});

const redrawChoice = createChoiceMutation((choice, { rng }) => drawChoiceValue(rng, choice));

const moveToBoundary = createChoiceMutation(({ min, max }, { rng }) => (rng() < 0.5 ? min : max));

/** Bounds are often tightest where things coincide: equal masses, repeated points. */
const copyChoice = createChoiceMutation((choice, { parent, rng }) =>
  rng.pick(parent.values.filter((_, index) => hasSameRange(choice, parent.ranges[index]))),
);

const perturbAllChoices: Mutation = (context) => {
  const size = drawStepSize(context) / 2;
  const { values, ranges } = context.parent;
  return values.map((value, index) => offsetValue(value, drawNoise(context) * size * getChoiceSpan(ranges[index])));
};

/** Differences between good worlds point along ridges, and their midpoints average out noise. */
const moveAlongDifference: Mutation = (context) => {
  const { parent, peers, rng } = context;
  const compatiblePeers = peers.filter((peer) => peer !== parent && hasSameShape(peer, parent));
  if (compatiblePeers.length === 0) return perturbAllChoices(context);
  const [towards, away] = [rng.pick(compatiblePeers), rng() < 0.5 ? parent : rng.pick(compatiblePeers)];
  const scale = rng.real(-0.6, 0.9);
  return parent.values.map((value, index) =>
    offsetValue(value, scale * (Number(towards.values[index]) - Number(away.values[index]))),
  );
};

/** Draws from a normal distribution fitted to the good worlds. Their centre is far less noisy than any one of them. */
const sampleFittedNormal: Mutation = (context) => {
  const { parent, peers, rng } = context;
  const compatiblePeers = peers.filter((peer) => hasSameShape(peer, parent));
  if (compatiblePeers.length < 3) return perturbAllChoices(context);
  const width = rng.real(0.2, 1.2);
  const { length } = parent.values;
  const origin = parent.values.map(Number);
  const [sums, squareSums] = [new Float64Array(length), new Float64Array(length)];
  for (const { values } of compatiblePeers) {
    for (let index = 0; index < length; index++) {
      const offset = Number(values[index]) - origin[index];
      sums[index] += offset;
      squareSums[index] += offset * offset;
    }
  }
  return parent.values.map((value, index) => {
    const mean = sums[index] / compatiblePeers.length;
    const deviation = Math.sqrt(Math.max(0, squareSums[index] / compatiblePeers.length - mean * mean));
    return offsetValue(value, mean + width * deviation * drawNoise(context));
  });
};

/** Drops or doubles one item of a list, and keeps every later choice at its index. */
const resizeList: Mutation = (context) => {
  const { worlds, parent, rng } = context;
  const index = drawChoiceIndex(context);
  const size = findItemDrawCount(worlds, parent, index);
  if (!size) return perturbChoice(context);
  const { value, min, max } = getChoice(parent, index);
  const from = index + 1 + size * rng.int(0, Math.max(0, Number(value) - 1));
  const edit = value === max || (value > min && rng() < 0.6) ? removeListItem : duplicateListItem;
  return edit(parent, index, from, size).values;
};

const MUTATIONS = [
  perturbChoice,
  perturbAllChoices,
  sampleFittedNormal,
  moveAlongDifference,
  redrawChoice,
  resizeList,
  copyChoice,
  moveToBoundary,
];
const WEIGHTS = [24, 16, 20, 12, 12, 8, 4, 4];

const SCALING_FRACTION = 0.4;
const MIN_SCALE = 0.01;

/**
 * A discrete bound is tightest at a small size, beside a jump of its failure rate. A step in the size alone leaves that
 * jump, so the other choices move too, half of the time.
 */
const scaleDownChoice: Mutation = (context) => {
  const { parent, rng } = context;
  const values = [...(rng() < 0.5 ? parent.values : perturbAllChoices(context))];
  const index = drawChoiceIndex(context);
  const choice = getChoice(parent, index);
  const distance = Number(choice.value) - Number(getSimplestValue(choice));
  values[index] = offsetValue(choice.value, (MIN_SCALE ** rng() - 1) * distance);
  return values;
};

export function mutateChoices(context: MutationContext): ChoiceValues {
  if (context.isEnumerated && context.rng() < SCALING_FRACTION) return scaleDownChoice(context);
  return MUTATIONS[context.rng.categorical(WEIGHTS)](context);
}
