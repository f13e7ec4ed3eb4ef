import * as fc from 'fast-check';
import { computeExactMissingMassTail, MAX_EXACT_BINS } from '../../../oracles/missing-mass.ts';
import { amend, type Experiment, entry, gen, statement } from '../../../src/index.ts';
import { alpha } from '../../../src/learners/bounds/alpha.ts';
import { functions } from '../../../src/learners/bounds/formulas.ts';
import { BIN_SYMBOLS } from '../symbols.ts';
import { drawBins, isDistribution } from './bins.ts';
import { createDeltaArbitrary } from './deltas.ts';
import { createMissingMassSampler, type MissingMassSampler } from './missing-mass.ts';

export const lemma10Statement = statement({
  id: 'feature-learning/lemma-10',
  says: 'Draw m points from k bins. With probability at least 1 − δ, the bins that get no point weigh at most α(k, m, δ).',
  parameters: ['k', 'm', 'delta'],
  integers: ['k', 'm'],
  quantities: { missing: ['labeled'] },
  functions,
  premises: ['k >= 1', 'm >= 1', 'delta > 0', 'delta <= 1'],
  where: { bound: 'alpha(k, m, delta)' },
  conclusions: ['missing <= bound'],
  failure: 'delta',
  informative: 'bound < 1',
});

interface Bins {
  masses: number[];
  m: number;
  delta: number;
}

/** The oracle and the picture use α(k + extraBins, m, δ), which must match the statement. */
function createBinsExperiment(
  minBinCount: number,
  maxDelta: number,
  extraBins = 0,
): Experiment<Bins, MissingMassSampler> {
  const computeBound = ({ masses, m, delta }: Bins): number => alpha(masses.length + extraBins, m, delta);
  return {
    worlds: fc.record({
      masses: fc.oneof(...[6, 6, 40, 80].map((maxBinCount) => gen.simplex(minBinCount, maxBinCount))),
      m: fc.oneof(gen.logInt(1, 100), gen.logInt(1, 1e9)),
      delta: createDeltaArbitrary(maxDelta),
    }),
    domain: ({ masses, m, delta }) =>
      isDistribution(masses) && Number.isInteger(m) && m >= 1 && delta > 0 && delta <= 1,
    parameters: ({ masses }) => ({ k: masses.length }),
    prepare: ({ masses, m }) => createMissingMassSampler(masses, m),
    measure: (_, rng, draw) => ({ missing: draw(rng) }),
    exactRate: (world) =>
      world.masses.length <= MAX_EXACT_BINS
        ? computeExactMissingMassTail(world.masses, world.m, computeBound(world))
        : undefined,
    picture: (world) => drawBins(world.masses, computeBound(world)),
  };
}

const limits = 'At most 80 bins, m ≤ 10⁹ and δ ≥ 10⁻⁹.';

export const lemma10 = entry(lemma10Statement, createBinsExperiment(1, 1), {
  expected: 'refuted',
  title: 'Lemma 10',
  role: 'printed',
  covers: ['Lemma 10'],
  limits,
  symbols: BIN_SYMBOLS,
  map: { x: 'm', y: 'delta', numWorlds: 1200 },
  finding: {
    bites: 'corner',
    text: 'The proof treats the number q of heavy bins as a real number. With two equal bins, m = 4 and δ = 0.11, the bound fails with probability exactly 1/8. No failure is known for δ ≤ 0.1.',
  },
});

const faults = {
  'a bound that ignores the number of bins': { where: { bound: 'log(1 / delta) / m' } },
  'α for four times the sample': { where: { bound: 'alpha(k, 4 * m, delta)' } },
};

export const lemma10Repaired = entry(
  amend(lemma10Statement, {
    id: 'feature-learning/lemma-10/repaired',
    says: 'Lemma 10 as printed, for k ≥ 3 bins and δ ≤ 1/3.',
    premises: ['k >= 3', 'm >= 1', 'delta > 0', 'delta <= 1 / 3'],
  }),
  createBinsExperiment(3, 1 / 3),
  {
    expected: 'held',
    title: 'Lemma 10, repaired',
    role: 'repaired',
    limits,
    note: 'The minimal sets of bins that outweigh α form an antichain, so Sperner’s theorem bounds their number. That is enough for k ≥ 3 and δ ≤ 1/3, which covers Lemma 7, and Lemma 17 once its bins are a whole number of at least 3.',
    faults,
  },
);

export const lemma10PlusOne = entry(
  amend(lemma10Statement, {
    id: 'feature-learning/lemma-10/plus-one',
    says: 'Lemma 10 with α(k + 1, m, δ), for every k and δ.',
    where: { bound: 'alpha(k + 1, m, delta)' },
  }),
  createBinsExperiment(1, 1, 1),
  {
    expected: 'held',
    title: 'Lemma 10, with one more bin',
    role: 'repaired',
    limits,
    note: 'Rounding q down in the paper’s own proof costs one bin.',
    faults,
  },
);
