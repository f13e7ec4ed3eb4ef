import { computeExpectedPcaRademacher } from '../../../oracles/autoencoders/rademacher.ts';
import { computeMaxGaps } from '../../../oracles/autoencoders/risks.ts';
import { amend, entry, gen, type Rng, statement } from '../../../src/index.ts';
import { scaleVector } from '../../../src/learners/linear-algebra/vectors.ts';
import { createPcaWorlds, createSamplingBudget, isPcaWorld, type PcaWorld } from '../support/pca-trials.ts';
import { withFields } from '../support/worlds.ts';

export const uniformBound = statement({
  id: 'autoencoders/uniform-bound',
  says: 'For every subspace at once, the sample risk of k-PCA is near its true risk. `deviation` is the largest |L_S − L_D|.',
  parameters: ['m', 'delta', 'epsilon'],
  quantities: { deviation: ['unlabeled'], R_m: [] },
  integers: ['m'],
  where: { bound: '2 * R_m + sqrt(log(1 / delta) / epsilon)' },
  premises: ['m >= 1', 'delta > 0', 'delta < 1', 'epsilon > 0'],
  conclusions: ['deviation <= bound'],
  failure: 'delta',
  informative: 'bound < 1',
});

export const uniformBoundRepaired = amend(uniformBound, {
  id: 'autoencoders/uniform-bound/repaired',
  parameters: ['m', 'delta'],
  where: { bound: '2 * R_m + sqrt(log(2 / delta) / (2 * m))' },
  premises: ['m >= 1', 'delta > 0', 'delta < 1'],
});

const worlds = createPcaWorlds({ d: 4, points: 4, m: 1e9 });

const experiment = {
  domain: isPcaWorld,
  prepare: (world: PcaWorld) => computeExpectedPcaRademacher(world, world.m, world.k, createSamplingBudget(world)).high,
  measure(world: PcaWorld, rng: Rng, R_m: number) {
    const frequencies = scaleVector(rng.multinomial(world.m, world.masses), 1 / world.m);
    const { riskAbove, riskBelow } = computeMaxGaps(world, frequencies, world.k);
    return { deviation: Math.max(riskAbove, riskBelow), R_m };
  },
  options: { numWorlds: 1000 },
};

const limits =
  'd ≤ 4, up to 4 atoms, m ≤ 10⁹, δ ≥ 0.02. Past 2,000 signed samples, R_m is the top of a confidence interval.';
const covers = ['Theorem 2.7', 'Equation 3'];

export const printed = entry(
  uniformBound,
  { ...experiment, worlds: withFields(worlds, { epsilon: gen.logReal(1e-3, 1e12) }) },
  {
    expected: 'refuted',
    title: 'The closing bound for PCA',
    role: 'printed',
    covers,
    note: 'ε is kept as printed, and may be any positive number. The bound is read as holding with probability 1 − δ.',
    limits,
    map: { x: 'm', y: 'epsilon' },
    finding: {
      bites: 'transcription',
      text:
        'The last term has ε where m is meant. As printed, the bound says nothing for ε ≤ log(1/δ), ' +
        'and can fail when ε is far above m.',
    },
  },
);

export const repaired = entry(
  uniformBoundRepaired,
  { ...experiment, worlds },
  {
    expected: 'held',
    title: 'The closing bound for PCA, repaired',
    role: 'repaired',
    covers,
    note: 'For δ ≤ 1/2, this implies the printed bound with m in place of ε.',
    limits,
    faults: { 'no term in delta': { where: { bound: '2 * R_m' } } },
  },
);
