import { applyChannel, computeBayesRisk, type JointDistribution } from '../../../oracles/general/information.ts';
import { entry, statement } from '../../../src/index.ts';
import { CHANNEL_LIMITS, type ChannelWorld, channelWorlds, isChannelWorld, leakLabels } from './channels.ts';

export const bayesRiskStatement = statement({
  id: 'feature-learning/bayes-risk',
  says: 'Features never lower the risk of the Bayes optimal classifier.',
  quantities: { R_inputs: [], R_features: [] },
  conclusions: ['R_features >= R_inputs'],
  informative: 'R_inputs > 0',
});

const computeRisks = ({ joint, loss }: ChannelWorld, features: JointDistribution) => ({
  R_inputs: computeBayesRisk(joint, loss),
  R_features: computeBayesRisk(features, loss),
});

export const bayesRiskNeverFalls = entry(
  bayesRiskStatement,
  {
    worlds: channelWorlds,
    domain: isChannelWorld,
    options: { numWorlds: 1000 },
    measure: (world) => computeRisks(world, applyChannel(world.joint, world.channel)),
  },
  {
    expected: 'held',
    title: 'Bayes risk (Section 2)',
    role: 'printed',
    limits: CHANNEL_LIMITS,
    faults: {
      'features that see the label': {
        measure: (world) => computeRisks(world, leakLabels(applyChannel(world.joint, world.channel))),
      },
    },
  },
);
