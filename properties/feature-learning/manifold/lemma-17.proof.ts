import { type Coordinates, sumAtomMass } from '../../../oracles/manifold/geometry.ts';
import { computeClassifierRisk } from '../../../oracles/manifold/risks.ts';
import { cite, derivation, entry, premiseFailed, statement } from '../../../src/index.ts';
import { type Curve, nearestAlongCurve } from '../../../src/learners/manifold/index.ts';
import { lemma10Repaired } from '../support/lemma-10.ts';
import { repaired } from './lemma-17.ts';
import { createThreshold, Pipeline } from './pipeline.ts';
import { isManifoldWorld, limits, type World, worlds } from './worlds.ts';

/** The index of f(x) among ⌈γ/(js)⌉ intervals of [0, γ] of width js, or −1 if `x` is off the curve. */
function getBinIndex({ gamma, j, s }: World, curve: Curve, x: Coordinates): number {
  const feature = curve.feature(x);
  return feature < 0 ? -1 : Math.min(Math.floor(feature / (j * s)), Math.ceil(gamma / (j * s)) - 1);
}

export const errorsOfNeighbours = entry(
  statement({
    id: 'feature-learning/lemma-17/errors',
    says: 'A point is misclassified only if a close point has the other label (R_B), a point with a close feature is far (R_C), or its bin has no labeled point (unseen).',
    quantities: {
      passed: ['unlabeled'],
      R_B: ['unlabeled'],
      R_C: ['unlabeled'],
      R_hZ: ['unlabeled', 'labeled'],
      unseen: ['unlabeled', 'labeled'],
    },
    integers: ['passed'],
    premises: ['passed == 1'],
    conclusions: ['R_hZ <= R_B + R_C + unseen'],
  }),
  {
    worlds,
    domain: isManifoldWorld,
    options: { numWorlds: 600 },
    prepare: (world) => ({ pipeline: new Pipeline(world), threshold: createThreshold(world, 'repaired') }),
    measure(world, rng, { pipeline, threshold }) {
      const learned = pipeline.drawCurve(rng);
      const r = learned && threshold(learned.minCount);
      if (learned === undefined || r === undefined) return premiseFailed;
      const { sample, labels } = pipeline.drawLabeled(rng);
      const seen = new Set(
        (sample as { points: Coordinates[] }).points.map((x) => getBinIndex(world, learned.curve, x)),
      );
      return {
        passed: 1,
        R_B: pipeline.truth.R_B(r, 'upper'),
        R_C: learned.R_C(r, 'upper'),
        R_hZ: computeClassifierRisk(world.atoms, nearestAlongCurve(learned.curve, sample, labels)),
        unseen: sumAtomMass(world.atoms, ({ x }) => !seen.has(getBinIndex(world, learned.curve, x))),
      };
    },
  },
  {
    expected: 'held',
    title: 'Lemma 17: where the classifier can err',
    role: 'support',
    limits,
    note: 'R_B and R_C are exact on a line, and bounded from above elsewhere.',
    faults: { 'no term for disagreeing labels': { conclusions: ['R_hZ <= R_C + unseen'] } },
  },
);

export const lemma17Proof = derivation({
  proves: repaired,
  samples: ['unlabeled', 'labeled'],
  steps: [
    cite(errorsOfNeighbours),
    cite(lemma10Repaired, { with: { k: 'bins', m: 'm_l', delta: 'delta / 3' }, reading: { missing: 'unseen' } }),
  ],
});
