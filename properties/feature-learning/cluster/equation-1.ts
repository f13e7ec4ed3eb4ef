import * as fc from 'fast-check';
import {
  computeMaxConsistentRisk,
  countCompatibleHypotheses,
  type Hypothesis,
} from '../../../oracles/general/compatibility.ts';
import { createEvaluator } from '../../../src/formula/definitions.ts';
import { type Experiment, entry, gen, statement } from '../../../src/index.ts';
import { DELTA_PREMISES } from './world.ts';

const where = {
  labeled_needed: '(log(H_compatible) + log(2 / delta)) / eps',
  unlabeled_needed: '(log(H) + log(2 / delta)) / eps',
};

export const equation1Statement = statement({
  id: 'feature-learning/equation-1',
  says: 'With enough unlabeled points, the labels needed for risk ε depend only on the number of compatible hypotheses.',
  parameters: ['H', 'H_compatible', 'eps', 'delta', 'm_u', 'm_l'],
  quantities: { R_h: ['unlabeled', 'labeled'] },
  integers: ['H', 'H_compatible', 'm_u', 'm_l'],
  where,
  premises: [
    ...DELTA_PREMISES,
    'eps > 0',
    'H_compatible >= 1',
    'H >= H_compatible',
    'm_u >= unlabeled_needed',
    'm_l >= labeled_needed',
  ],
  conclusions: ['R_h <= eps'],
  failure: 'delta',
  informative: 'eps < 1',
});

/**
 * An implicit last atom has the remaining mass. The class is `rivals` plus the target, which is compatible and has risk
 * 0.
 */
export interface World {
  masses: number[];
  rivals: Hypothesis[];
  eps: number;
  delta: number;
}

const ATOM_COUNT = 12;
const createAtomIndicesArbitrary = (minLength: number) =>
  fc.array(gen.int(0, ATOM_COUNT - 1), { minLength, maxLength: 2 });

const worlds: fc.Arbitrary<World> = fc
  .record({
    eps: gen.logReal(1e-4, 1),
    // Masses are multiples of ε near 1: only a risk near ε can both exceed ε and cause no sample error.
    sizes: fc.array(gen.logReal(0.4, 2), { minLength: ATOM_COUNT, maxLength: ATOM_COUNT }),
    rivals: fc.array(
      fc.record({
        wrongOn: createAtomIndicesArbitrary(1),
        doubtedOn: createAtomIndicesArbitrary(0),
        doubt: gen.real(0, 1),
      }),
      {
        maxLength: 24,
        size: 'max',
      },
    ),
    delta: gen.logReal(0.02, 1),
  })
  .map(({ sizes, ...world }) => ({
    ...world,
    masses: sizes.map((size) => size * Math.min(world.eps, 1 / sizes.reduce((a, b) => a + b))),
  }));

const computeRemainingMass = ({ masses }: World): number => masses.reduce((remainder, mass) => remainder - mass, 1);

/**
 * Uses the minimum m_u and m_l that `sampleSizeFormulas` allow, since larger samples only eliminate more hypotheses.
 */
function createExperiment(
  sampleSizeFormulas: typeof where,
): Experiment<World, { m_u: number; m_l: number; masses: number[] }> {
  const [unlabeled, labeled] = [
    createEvaluator(sampleSizeFormulas.unlabeled_needed),
    createEvaluator(sampleSizeFormulas.labeled_needed),
  ];
  function parameters({ masses, rivals, eps, delta }: World) {
    const given = {
      H: rivals.length + 1,
      H_compatible: countCompatibleHypotheses(rivals, masses, eps) + 1,
      eps,
      delta,
    };
    return { ...given, m_u: Math.ceil(unlabeled(given)), m_l: Math.ceil(labeled(given)) };
  }
  return {
    worlds,
    domain: (world) => computeRemainingMass(world) > -1e-9 && world.masses.every((mass) => mass >= 0),
    options: { numWorlds: 1000 },
    parameters,
    prepare: (world) => ({ ...parameters(world), masses: [...world.masses, Math.max(0, computeRemainingMass(world))] }),
    measure: ({ rivals }, rng, { m_u, m_l, masses }) => ({
      R_h: computeMaxConsistentRisk(rivals, masses, rng.multinomial(m_u, masses), rng.multinomial(m_l, masses)),
    }),
  };
}

const createFault = (changes: Partial<typeof where>) => ({
  where: changes,
  ...createExperiment({ ...where, ...changes }),
  options: { numWorlds: 4000 },
});

export const equation1 = entry(equation1Statement, createExperiment(where), {
  expected: 'held',
  title: 'Equation 1',
  role: 'printed',
  covers: ['Equation 1'],
  limits: `Up to 25 hypotheses on ${ATOM_COUNT + 1} atoms, ε ≥ 10⁻⁴, δ ≥ 0.02.`,
  note: '"Required" is read as sufficient, m_l is rounded up, and "sufficiently large" is m_u ≥ (log |H| + log(2/δ))/ε. R_h is the worst risk among the hypotheses that fit both samples.',
  faults: { 'labels for a single hypothesis': createFault({ labeled_needed: 'log(2 / delta) / eps' }) },
});
