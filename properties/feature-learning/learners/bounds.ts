import { computeBoundDirectly } from '../../../oracles/bounds.ts';
import { invertBinomial } from '../../../oracles/manifold/binomial-inversion.ts';
import type { Rng } from '../../../src/index.ts';
import {
  type BoundName,
  type BoundValues,
  evaluateBound,
  NAMED_BOUNDS,
  sizeNeeded,
} from '../../../src/learners/bounds/named-bounds.ts';
import { densityThreshold } from '../../../src/learners/manifold/index.ts';
import { createLearnerEntry } from '../../learner-entry.ts';

const BOUND_NAMES = Object.keys(NAMED_BOUNDS) as BoundName[];

/** The oracle of the holdout bounds sums a binomial tail term by term. */
const MAX_HOLDOUT_SIZE = 200;

function drawBoundValues(name: BoundName, rng: Rng): BoundValues {
  const drawSize = (): number => Math.floor(10 ** rng.real(0, 7));
  const m_u = name.startsWith('holdout') ? rng.int(1, MAX_HOLDOUT_SIZE) : 30 + drawSize();
  return {
    ...{ k: rng.int(2, 50), n: rng.int(1, 4), j: rng.int(1, 5), m: drawSize(), m_u, m_l: drawSize() },
    ...{ delta: 10 ** rng.real(-5, -0.01), s: rng.real(0.05, 1), gamma: 10 ** rng.real(-1, 2) },
    ...{ beta: rng.real(0, 0.5), eps_B: rng(), outside: rng.pick([0, m_u, rng.int(0, m_u)]) },
  };
}

const ranges = { boundIndex: [0, BOUND_NAMES.length - 1] } as const;
const getBoundName = (boundIndex: number): BoundName => BOUND_NAMES[boundIndex % BOUND_NAMES.length];

export const bounds = createLearnerEntry({
  id: 'feature-learning/learners/bounds',
  title: 'evaluateBound, against plain arithmetic',
  says: 'Each named bound, printed and repaired, equals a second transcription of it, in which α is found by search and the binomial limit by bisection.',
  limits: `Sample sizes up to 10⁷, or ${MAX_HOLDOUT_SIZE} for the holdout bounds, and δ from 10⁻⁵.`,
  ranges,
  numWorlds: 300,
  learner: evaluateBound,
  outputs: ['value'],
  compare(evaluate, { boundIndex }, rng) {
    const name = getBoundName(boundIndex);
    const [values, printed] = [drawBoundValues(name, rng), rng() < 0.5];
    return { value: [evaluate(name, values, { printed }), computeBoundDirectly(name, values, printed)] };
  },
  faults: {
    'α is doubled': (name, values, options) => (name === 'alpha' ? 2 : 1) * evaluateBound(name, values, options),
  },
});

const OMITTED_SIZES = [
  ['alpha', 'm'],
  ['cluster-eps-a', 'm_u'],
  ['cluster-eps-min', 'm_u'],
  ['cluster-gap', 'm_l'],
  ['manifold-risk', 'm_l'],
] as const;

export const sampleSize = createLearnerEntry({
  id: 'feature-learning/learners/sample-size',
  title: 'sizeNeeded, against its definition',
  says: 'For a target between the values of a bound at the sizes m − 1 and m, the size needed is m.',
  limits: 'Five bounds, at sizes from 40 to 2,000.',
  ranges: { size: [40, 2000] },
  numWorlds: 25,
  learner: sizeNeeded,
  outputs: ['size'],
  compare(solve, { size }, rng) {
    const [name, parameter] = rng.pick(OMITTED_SIZES);
    const { [parameter]: _, ...given } = drawBoundValues(name, rng);
    const [before, after] = [size - 1, size].map((m) => computeBoundDirectly(name, { ...given, [parameter]: m }));
    const actual = solve(name, given, (before + after) / 2);
    return {
      size: [
        [actual.size, actual.reaches],
        [size, after],
      ],
    };
  },
  faults: {
    'δ is ignored': (name, given, target) => sizeNeeded(name, { ...given, delta: 0.05 }, target),
  },
});

export const threshold = createLearnerEntry({
  id: 'feature-learning/learners/density-threshold',
  title: 'densityThreshold, against bisection',
  says: 'r is the least p at which the binomial tail from the count, summed term by term, reaches the level.',
  limits: 'Up to 100 points, and levels from 10⁻⁹.',
  ranges: { size: [1, 100] },
  numWorlds: 100,
  learner: densityThreshold,
  outputs: ['threshold'],
  compare(computeThreshold, { size }, rng) {
    const count = rng.pick([1, size, rng.int(1, size), rng.int(1, size)]);
    const level = rng.pick([10 ** rng.real(-9, -1), rng.real(0.1, 0.99)]);
    return { threshold: [computeThreshold(count, size, level) / invertBinomial(count, size, level), 1] };
  },
  faults: { 'the tail is strict': (count, size, level) => densityThreshold(Math.min(size, count + 1), size, level) },
});
