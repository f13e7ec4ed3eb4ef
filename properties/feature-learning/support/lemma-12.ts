import * as fc from 'fast-check';
import {
  computeMaxOverestimate,
  createScoreMaximizer,
  getVcDimension,
  type HypothesisClass,
} from '../../../oracles/general/deviation.ts';
import { amend, type Experiment, entry, gen, statement } from '../../../src/index.ts';
import { chooseWeighted } from '../cluster/layouts.ts';
import { DELTA_PREMISES } from '../cluster/world.ts';
import { createDeltaArbitrary } from './deltas.ts';

export const lemma12Statement = statement({
  id: 'feature-learning/lemma-12',
  says: 'In a class of VC dimension d, no hypothesis has a true risk far below its empirical risk.',
  parameters: ['d', 'm', 'delta'],
  quantities: { overestimate: ['labeled'] },
  integers: ['d', 'm'],
  where: { radius: 'sqrt((8 * d * log(2 * exp(1) * m / d) + 8 * log(1 / delta)) / m)' },
  premises: [...DELTA_PREMISES, 'd >= 1', 'm >= 1'],
  conclusions: ['overestimate <= radius'],
  failure: 'delta',
  informative: 'radius < 1',
});

export const lemma12RepairedStatement = amend(lemma12Statement, {
  id: 'feature-learning/lemma-12/repaired',
  quantities: { overestimate: { samples: ['labeled'], is: 'uniform-deviation', count: 'm', dimension: 'd' } },
  premises: [...lemma12Statement.premises, 'm >= d'],
});

/** Point i of `size` has mass proportional to (i + 1)^-decay. P(label = 1) interpolates linearly over `chanceOfOne`. */
export interface World {
  hypotheses: HypothesisClass;
  size: number;
  decay: number;
  chanceOfOne: [number, number];
  m: number;
  delta: number;
}

const gridPoint = fc.tuple(gen.int(0, 6), gen.int(0, 6));
const classes = chooseWeighted<Pick<World, 'hypotheses' | 'size'>>(
  [1, fc.record({ hypotheses: fc.constant({ name: 'thresholds' as const }), size: gen.logInt(1, 100) })],
  ...(['unions of intervals', 'sets of at most'] as const).map(
    (name): [number, fc.Arbitrary<Pick<World, 'hypotheses' | 'size'>>] => [
      1,
      fc.record({
        hypotheses: fc.record({ name: fc.constant(name), count: gen.logInt(1, 30) }),
        size: gen.logInt(1, 100),
      }),
    ],
  ),
  [
    1,
    fc
      .array(gridPoint, { minLength: 1, maxLength: 8 })
      .map((points) => ({ hypotheses: { name: 'halfplanes', points }, size: points.length })),
  ],
);

const sampling = fc.record({
  decay: gen.real(0, 2),
  chanceOfOne: fc.tuple(gen.real(0, 1), gen.real(0, 1)),
  m: chooseWeighted([1, gen.logInt(1, 30)], [2, gen.logInt(1, 1e9)]),
  delta: createDeltaArbitrary(1),
});

function computeJointMasses({ size, decay, chanceOfOne: [first, last] }: World): number[] {
  const weights = Array.from({ length: size }, (_, i) => (i + 1) ** -decay);
  const total = weights.reduce((a, b) => a + b);
  return weights.flatMap((weight, i) => {
    const probability = first + ((last - first) * i) / size;
    return [((1 - probability) * weight) / total, (probability * weight) / total];
  });
}

const experiment: Experiment<World, { masses: number[]; maximise: (scores: number[]) => number }> = {
  worlds: fc.tuple(classes, sampling).map(([a, b]) => ({ ...a, ...b })),
  domain: ({ hypotheses, size, chanceOfOne }) =>
    size >= 1 &&
    chanceOfOne.every((p) => p >= 0 && p <= 1) &&
    (hypotheses.name !== 'halfplanes' || hypotheses.points.length === size),
  options: { numWorlds: 3000 },
  parameters: ({ hypotheses }) => ({ d: getVcDimension(hypotheses) }),
  prepare: (world) => ({ masses: computeJointMasses(world), maximise: createScoreMaximizer(world.hypotheses) }),
  measure: ({ m }, rng, { masses, maximise }) => ({
    overestimate: computeMaxOverestimate(maximise, masses, rng.multinomial(m, masses)),
  }),
};

const limits =
  'Thresholds, unions of up to 30 intervals and sets of up to 30 points, on up to 100 atoms. Halfplanes on up to 8. δ ≥ 10⁻⁹, m ≤ 10⁹.';

export const lemma12 = entry(lemma12Statement, experiment, {
  expected: 'refuted',
  title: 'Lemma 12',
  role: 'printed',
  covers: ['Lemma 12'],
  limits,
  note: '`overestimate` is the exact supremum over the class of empirical risk less true risk.',
  map: { x: 'm', y: 'd' },
  finding: {
    bites: 'corner',
    text: 'The growth bound (2em/d)ᵈ needs a sample that is not small beside d. Near m = d/2e the radius falls to 0, while the class can fit any labels.',
  },
});

export const lemma12Repaired = entry(lemma12RepairedStatement, experiment, {
  expected: 'held',
  title: 'Lemma 12, repaired',
  role: 'repaired',
  covers: ['Lemma 12'],
  limits,
  note: 'The sample has at least d points.',
  faults: { 'the radius of a single hypothesis': { where: { radius: 'sqrt(log(1 / delta) / (2 * m))' } } },
});
