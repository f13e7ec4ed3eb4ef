import * as fc from 'fast-check';
import type { JointDistribution } from '../../../oracles/general/information.ts';
import { gen } from '../../../src/index.ts';
import { chooseWeighted } from '../cluster/layouts.ts';

export interface ChannelWorld {
  joint: JointDistribution;
  /** `channel[x][z]` is P(z | x). For a deterministic feature map, each row is one-hot. */
  channel: number[][];
  loss: number[][];
}

export const CHANNEL_LIMITS =
  'Up to 6 inputs, 6 features and 4 labels. Feature maps and noisy channels, and any loss in [0, 1].';

const createArrayArbitrary = <T>(length: number, item: fc.Arbitrary<T>) =>
  fc.array(item, { minLength: length, maxLength: length });
const encodeOneHot = (length: number, index: number): number[] => Array.from({ length }, (_, i) => Number(i === index));

export const channelWorlds: fc.Arbitrary<ChannelWorld> = fc
  .tuple(gen.int(1, 6), gen.int(1, 6), gen.int(2, 4))
  .chain(([inputs, features, labels]) => {
    const zeroOneLoss = Array.from({ length: labels }, (_, a) => encodeOneHot(labels, a).map((right) => 1 - right));
    return fc.record({
      joint: gen
        .simplex(inputs * labels)
        .map((masses) => Array.from({ length: inputs }, (_, x) => masses.slice(x * labels, (x + 1) * labels))),
      channel: chooseWeighted(
        [
          2,
          createArrayArbitrary(
            inputs,
            gen.int(0, features - 1).map((z) => encodeOneHot(features, z)),
          ),
        ],
        [1, createArrayArbitrary(inputs, gen.simplex(features))],
      ),
      loss: chooseWeighted(
        [1, fc.constant(zeroOneLoss)],
        [1, createArrayArbitrary(labels, createArrayArbitrary(labels, gen.real(0, 1)))],
      ),
    });
  });

export function isChannelWorld({ joint, channel }: ChannelWorld): boolean {
  const isDistribution = (masses: number[]): boolean =>
    masses.every((mass) => mass >= 0) && Math.abs(masses.reduce((a, b) => a + b, 0) - 1) < 1e-9;
  return joint.length === channel.length && [joint.flat(), ...channel].every(isDistribution);
}

/** A planted fault: with probability 0.1 the feature reveals the label. */
export function leakLabels(features: JointDistribution): JointDistribution {
  const leaked = features[0].map((_, y) =>
    encodeOneHot(features[0].length, y).map((hit) => hit * features.reduce((sum, row) => sum + row[y], 0)),
  );
  return [
    ...features.map((row) => row.map((mass) => 0.9 * mass)),
    ...leaked.map((row) => row.map((mass) => 0.1 * mass)),
  ];
}
