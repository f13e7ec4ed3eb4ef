import { computeMinCubePathRisk, computeMinCurveRisk } from '../../../oracles/manifold/best-curve.ts';
import { amend, type Experiment, entry, premiseFailed, statement } from '../../../src/index.ts';
import { printedManifold, repairedManifold } from '../../../src/learners/bounds/formulas.ts';
import { MANIFOLD_SYMBOLS } from '../symbols.ts';
import { drawWorld } from './picture.ts';
import { Pipeline } from './pipeline.ts';
import { isManifoldWorld, limits, unlabeledPremises, type World, worlds } from './worlds.ts';

export const lemma14 = statement({
  id: 'feature-learning/lemma-14',
  says:
    'If Algorithm 3 passes, then little mass lies off the tube around its curve (R_a), and little lies off the ' +
    'tube around the best curve that stays near the support (R_A).',
  parameters: ['n', 's', 'gamma', 'delta', 'm_u'],
  quantities: { passed: ['unlabeled'], R_a: ['unlabeled'], R_A: [] },
  integers: ['n', 'm_u', 'passed'],
  where: printedManifold,
  premises: [...unlabeledPremises, 'passed == 1'],
  conclusions: ['R_a <= eps_A', 'R_A <= eps_A'],
  failure: 'delta / 3',
  informative: 'eps_A < 1',
});

export const lemma14Repaired = amend(lemma14, {
  id: 'feature-learning/lemma-14/repaired',
  says:
    'If Algorithm 3 passes, then little mass lies off the cubes of its path (R_a), and little lies off the best ' +
    'path of length at most γ through cubes that meet the support (R_A).',
  where: repairedManifold,
});

function createExperiment(
  riskField: 'massOffTube' | 'massOffCubes',
  computeBestRisk: typeof computeMinCurveRisk,
): Experiment<World, { pipeline: Pipeline; R_A: number }> {
  return {
    worlds,
    domain: isManifoldWorld,
    picture: drawWorld,
    options: { numWorlds: 1500 },
    prepare: (world) => ({
      pipeline: new Pipeline(world),
      R_A: computeBestRisk(world.atoms, world.s, world.gamma).lower,
    }),
    measure(_world, rng, { pipeline, R_A }) {
      const learned = pipeline.drawCurve(rng);
      return learned ? { passed: 1, R_a: learned[riskField], R_A } : premiseFailed;
    },
  };
}

export const printed = entry(lemma14, createExperiment('massOffTube', computeMinCurveRisk), {
  expected: 'refuted',
  title: 'Lemma 14',
  role: 'printed',
  symbols: MANIFOLD_SYMBOLS,
  covers: ['Lemma 14'],
  limits,
  note: 'R_A is exact on a line and for separated atoms. Elsewhere it is bounded from below.',
  map: { x: 'm_u', y: 's' },
  finding: {
    bites: 'ordinary',
    text:
      'The proof takes the curve of Algorithm 3 to lie in the class over which R_A is a minimum, but it need not. ' +
      'Two equal atoms in the far corners of touching cubes pass the test, although no curve that stays within ' +
      's√n/2 of the support can join them, so R_A is 1/2 at any sample size. The half about R_a holds if 1/s is an integer.',
  },
});

export const repaired = entry(lemma14Repaired, createExperiment('massOffCubes', computeMinCubePathRisk), {
  expected: 'held',
  title: 'Lemma 14, repaired',
  role: 'repaired',
  covers: ['Lemma 14'],
  limits,
  note:
    'The class is the paths of cubes that meet the support, and there are ⌈1/s⌉ⁿ cubes. R_a is the mass off the ' +
    'cubes, which is at least the mass off the tube, and is what the proof of Lemma 16 uses.',
  faults: {
    // This fault is detectable only where several atoms each have an expected count just above log(3/δ).
    'no union over the paths': { where: { eps_A: 'log(3 / delta) / m_u' }, options: { numWorlds: 30_000 } },
    'm_u squared': { where: { eps_A: `(${repairedManifold.eps_A}) / m_u` } },
  },
});

export const withoutCeiling = entry(
  amend(lemma14Repaired, { id: 'feature-learning/lemma-14/without-ceiling', where: { cubes: printedManifold.cubes } }),
  createExperiment('massOffCubes', computeMinCubePathRisk),
  {
    expected: 'refuted',
    title: 'Lemma 14 with s⁻ⁿ cubes',
    role: 'without-repair',
    covers: ['Lemma 14'],
    limits,
    finding: {
      bites: 'corner',
      text:
        'A path may start in any of ⌈1/s⌉ⁿ cubes, which is more than s⁻ⁿ unless 1/s is an integer. The bound on R_a ' +
        'can then fail, for the tube as for the cubes. The known failure has γ < s, two sample points and δ = 0.77.',
    },
  },
);
