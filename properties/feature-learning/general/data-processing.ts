import {
  applyChannel,
  computeMutualInformation,
  type JointDistribution,
} from '../../../oracles/general/information.ts';
import { entry, statement } from '../../../src/index.ts';
import { CHANNEL_LIMITS, channelWorlds, isChannelWorld, leakLabels } from './channels.ts';

export const dataProcessingStatement = statement({
  id: 'feature-learning/data-processing',
  says: 'If y → x → z is a Markov chain, z tells no more about y than x does.',
  quantities: { I_xy: [], I_zy: [] },
  conclusions: ['I_zy <= I_xy'],
  // Below this, information is only rounding error.
  informative: 'I_xy > 1e-9',
});

const computeInformation = (inputs: JointDistribution, features: JointDistribution) => ({
  I_xy: computeMutualInformation(inputs),
  I_zy: computeMutualInformation(features),
});

export const dataProcessing = entry(
  dataProcessingStatement,
  {
    worlds: channelWorlds,
    rounding: { absolute: 1e-14, reason: 'A mutual information near 0 is a sum of logarithms of ratios near 1.' },
    domain: isChannelWorld,
    options: { numWorlds: 1000 },
    measure: ({ joint, channel }) => computeInformation(joint, applyChannel(joint, channel)),
  },
  {
    expected: 'held',
    title: 'The data processing inequality (Section 2)',
    role: 'printed',
    limits: CHANNEL_LIMITS,
    faults: {
      'features that see the label': {
        measure: ({ joint, channel }) => computeInformation(joint, leakLabels(applyChannel(joint, channel))),
      },
    },
  },
);
