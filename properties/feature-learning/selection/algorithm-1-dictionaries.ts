import * as fc from 'fast-check';
import { gen, type Picture, type Rng } from '../../../src/index.ts';
import { densityThreshold } from '../../../src/learners/manifold/index.ts';
import type { Sample, WeightedPoints } from '../../../src/learners/points.ts';
import type { Bound } from '../../../src/learners/selection/algorithm-1.ts';

/**
 * Learner i misclassifies atom i (mass `own[i]`) and the next atom after those (mass `shared`). A last atom has the
 * remaining mass. A learner's test passes if it misclassifies at most `tolerated` sample points.
 */
export interface DictionaryWorld {
  own: number[];
  shared: number;
  tolerated: number;
  m_u: number;
  delta: number;
}

export const limits =
  'Up to 12 learners, each with the exact binomial bound on the mass where it errs. m_u ≤ 10⁶ and 0.01 ≤ δ ≤ 0.9.';

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function isDictionaryWorld({ own, shared, tolerated, m_u, delta }: DictionaryWorld): boolean {
  const masses = [...own, shared];
  const isDistribution = own.length > 0 && masses.every((mass) => mass >= 0) && sum(masses) <= 1;
  return isDistribution && Number.isInteger(m_u) && m_u >= 1 && tolerated >= 0 && delta > 0 && delta < 1;
}

/**
 * Masses are generated as expected point counts, since an atom with an expected count in the hundreds is always
 * sampled.
 */
export const worlds: fc.Arbitrary<DictionaryWorld> = fc
  .record({
    learners: gen.int(1, 12),
    expected: gen.logReal(0.1, 30),
    growth: fc.oneof(fc.constant(1), gen.logReal(0.3, 3)),
    shared: fc.oneof(fc.constant(0), gen.logReal(0.01, 10)),
    tolerated: fc.oneof(fc.constant(0), gen.logInt(1, 100)),
    m_u: gen.logInt(1, 1e6),
    delta: gen.logReal(0.01, 0.9),
  })
  .map(({ learners, expected, growth, shared, tolerated, m_u, delta }) => {
    const own = Array.from({ length: learners }, (_, i) => expected * growth ** i);
    const total = Math.max(m_u, 1.001 * (sum(own) + shared));
    return { own: own.map((points) => points / total), shared: shared / total, tolerated, m_u, delta };
  });

export function drawUnlabeled({ own, shared, m_u }: DictionaryWorld, rng: Rng): Sample {
  const weights = rng.multinomial(m_u, [...own, shared, 1 - sum([...own, shared])]);
  return { dimension: 1, coordinates: new Float64Array(weights.length).map((_, atom) => atom), weights };
}

function getAtomWeight({ coordinates, weights }: WeightedPoints, atom: number): number {
  const index = coordinates.indexOf(atom);
  return index < 0 ? 0 : weights[index];
}

/** Each bound is valid and tight by itself: it is Clopper and Pearson's upper limit. */
export function createDictionary({ own, shared, tolerated }: DictionaryWorld): Bound<number>[] {
  return own.map((mass, atom) => ({
    featureLearner: `learner ${atom + 1}`,
    hypothesisLearner: 'fixed',
    test(sample) {
      const errors = getAtomWeight(sample, atom) + getAtomWeight(sample, own.length);
      if (errors > tolerated) return { outcome: 'failed', reason: 'too many points lie where it errs' };
      return {
        outcome: 'passed',
        structure: mass + shared,
        risk: ({ m_u, delta }) => 1 - densityThreshold(m_u - errors, m_u, delta),
        features: (point) => Array.from(point),
      };
    },
  }));
}

export function drawLearnerRisks({ own, shared, m_u, delta }: DictionaryWorld): Picture {
  return {
    title: 'The true risk of each learner',
    x: { label: 'learner' },
    y: { label: 'risk' },
    layers: [
      { mark: 'bars', data: own.map((mass, i) => ({ x: i + 1, y: mass + shared })) },
      { mark: 'rule', y: 1 - densityThreshold(m_u, m_u, delta), label: 'the bound when no error is seen' },
    ],
  };
}
