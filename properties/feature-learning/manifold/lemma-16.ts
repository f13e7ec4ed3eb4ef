import { amend, type Experiment, entry, premiseFailed, statement } from '../../../src/index.ts';
import { printedManifold, repairedManifold } from '../../../src/learners/bounds/formulas.ts';
import { MANIFOLD_SYMBOLS } from '../symbols.ts';
import { drawWorld } from './picture.ts';
import { type CurveLearner, createThreshold, Pipeline, runAlgorithm3, type Threshold } from './pipeline.ts';
import { isManifoldWorld, limits, unlabeledPremises, type World, worlds } from './worlds.ts';

export const lemma16 = statement({
  id: 'feature-learning/lemma-16',
  says:
    'If little mass lies off the tube around the curve, then few points have a feature within js of that of a ' +
    'point more than (j + 1)√n·s away by the density distance, whose r is set at level sδ/(3γ).',
  parameters: ['n', 's', 'gamma', 'j', 'delta', 'm_u'],
  quantities: { passed: ['unlabeled'], R_a: ['unlabeled'], R_C: ['unlabeled'] },
  integers: ['n', 'j', 'm_u', 'passed'],
  where: printedManifold,
  premises: [...unlabeledPremises, 'j >= 1', 'passed == 1', 'R_a <= eps_A'],
  conclusions: ['R_C <= eps_C'],
  failure: 'delta / 3',
  informative: 'eps_C < 1',
});

export const lemma16Repaired = amend(lemma16, {
  id: 'feature-learning/lemma-16/repaired',
  says:
    'If little mass lies off the cubes of the curve, then few points have a feature within js of that of a ' +
    'point more than (j + 1)√n·s away by the density distance, whose r is set at level δ/(3⌈1/s⌉ⁿ).',
  where: repairedManifold,
});

function createExperiment(
  version: 'printed' | 'repaired',
): Experiment<World, { pipeline: Pipeline; threshold: Threshold }> {
  return {
    worlds,
    domain: isManifoldWorld,
    picture: (world, rng) => drawWorld(world, rng, true),
    options: { numWorlds: 1500 },
    prepare: (world) => ({ pipeline: new Pipeline(world), threshold: createThreshold(world, version) }),
    measure(_world, rng, { pipeline, threshold }) {
      const learned = pipeline.drawCurve(rng);
      const r = learned && threshold(learned.minCount);
      if (learned === undefined || r === undefined) return premiseFailed;
      const R_a = version === 'printed' ? learned.massOffTube : learned.massOffCubes;
      return { passed: 1, r, R_a, R_C: learned.R_C(r, 'lower') };
    },
  };
}

const learnWithFirstCoordinate: CurveLearner = (sample, world) => {
  const curve = runAlgorithm3(sample, world);
  return curve && { ...curve, feature: (x) => x[0] };
};

export const printed = entry(lemma16, createExperiment('printed'), {
  expected: 'refuted',
  title: 'Lemma 16',
  role: 'printed',
  symbols: MANIFOLD_SYMBOLS,
  covers: ['Lemma 16'],
  limits,
  note:
    '√(ns) is read as √n·s, the diameter of a cube. The density distance uses r, a lower confidence bound on the mass of ' +
    'each cube of the path, here as large as its level allows. The maximum in R_C is over ' +
    'supported points. R_C is exact on a line, and bounded from below elsewhere.',
  map: { x: 'm_u', y: 'delta' },
  finding: {
    bites: 'corner',
    text:
      'The union bound counts the γ/s cubes of the path, but the sample chooses the path, so every cube that could ' +
      "join it must be counted: γ/s is sure to be enough only if it is at least ⌈1/s⌉ⁿ, as at Figure 7's parameters. When one of " +
      'several very light cubes beside a heavy one is drawn, r can exceed its mass, and R_C is then large. With √(ns) ' +
      'read as √n·s, a straight curve with s = 0.1, γ = 1.05 and δ = 0.05 fails at a rate of about 0.022 against the ' +
      '0.0167 allowed. That counterexample has ordinary parameters, but its light masses are tuned to just under r.',
  },
});

export const repaired = entry(lemma16Repaired, createExperiment('repaired'), {
  expected: 'held',
  title: 'Lemma 16, repaired',
  role: 'repaired',
  covers: ['Lemma 16'],
  limits,
  note: 'r is set at level δ/(3⌈1/s⌉ⁿ), which pays for every cube, and R_a is the mass off the cubes, not the tube.',
  faults: {
    'r is the observed frequency': {
      prepare: (world) => ({ pipeline: new Pipeline(world), threshold: (minCount) => minCount / world.m_u }),
    },
    'the feature is the first coordinate': {
      prepare: (world) => ({
        pipeline: new Pipeline(world, learnWithFirstCoordinate),
        threshold: createThreshold(world, 'repaired'),
      }),
    },
  },
});
