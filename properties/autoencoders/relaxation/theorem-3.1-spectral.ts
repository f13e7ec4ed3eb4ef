import { computeSpectralRademacherLowerBound } from '../../../oracles/autoencoders/spectral-rademacher.ts';
import { entry, statement } from '../../../src/index.ts';
import { getLiftedSize } from '../../../src/learners/autoencoder/lift.ts';
import { type CountedSample, createCountedSamples, getSampleSize, isCountedSample } from '../support/samples.ts';
import { isCount } from '../support/worlds.ts';

export const spectralComplexity = statement({
  id: 'autoencoders/theorem-3.1/spectral',
  says:
    'On m points of the unit ball, the spectral losses of the projectors of rank at most k on lifts have Rademacher ' +
    'complexity at most 2√(kd(d + 1)/m). So on the order of d²k/ε² points suffice under that loss.',
  parameters: ['d', 'k', 'm'],
  quantities: { R_S: ['unlabeled'] },
  integers: ['d', 'k', 'm'],
  where: { bound: '2 * sqrt(k * d * (d + 1) / m)' },
  premises: ['d >= 1', 'k >= 1', 'm >= 1'],
  conclusions: ['R_S <= bound'],
  informative: 'bound <= 1 / 2',
});

export const spectral = entry(
  spectralComplexity,
  {
    worlds: createCountedSamples({ d: 3, points: 4 }, getLiftedSize),
    domain: (world: CountedSample) => isCountedSample(world) && isCount(world.k, getLiftedSize(world.d)),
    parameters: getSampleSize,
    measure: ({ points, counts, k }, rng) => ({
      R_S: computeSpectralRademacherLowerBound(points, k, { counts, maxPatterns: 2000, drawCount: 1000, rng }),
    }),
    options: { numWorlds: 600, repeats: 1 },
  },
  {
    expected: 'held',
    title: 'Theorem 3.1, for the spectral loss',
    role: 'reading',
    covers: ['Theorem 3.1'],
    note:
      "The loss is 2-Lipschitz in the decoded lift, so Maurer's vector contraction inequality applies. The bound " +
      'gives d²k/ε² where the notes have dk/ε², and so neither proves nor refutes their rate.',
    limits:
      'd ≤ 3, up to 4 distinct points, each up to 1,000 times. No formula gives the supremum, so R_S is that of the ' +
      'projectors on spans of sample lifts, which is a lower bound. Past 2,000 sign patterns, it is the bottom of a ' +
      'confidence interval.',
    faults: { 'no square root': { where: { bound: '2 * k * d * (d + 1) / m' } } },
  },
);
