import * as fc from 'fast-check';
import { cite, derivation, entry, gen, statement, unionOver } from '../../../src/index.ts';
import { printedManifold, repairedManifold } from '../../../src/learners/bounds/formulas.ts';
import { densityThreshold } from '../../../src/learners/manifold/index.ts';
import { printed, repaired } from './lemma-16.ts';
import { createOccupiedCubesExperiment } from './occupied.ts';
import { createThreshold } from './pipeline.ts';
import { limits } from './worlds.ts';

export const oneCube = entry(
  statement({
    id: 'feature-learning/lemma-16/one-cube',
    says: 'For a cube that is fixed in advance, the lower confidence limit that its count gives is at most its mass.',
    parameters: ['m_u', 'r_level'],
    quantities: { mass: [], limit: ['unlabeled'] },
    integers: ['m_u'],
    premises: ['m_u >= 1', 'r_level > 0', 'r_level <= 1'],
    conclusions: ['limit <= mass'],
    failure: 'r_level',
  }),
  {
    worlds: fc.record({ mass: gen.logReal(1e-6, 1), m_u: gen.logInt(1, 1e6), r_level: gen.logReal(1e-4, 1) }),
    domain: ({ mass, m_u, r_level }) => mass >= 0 && mass <= 1 && Number.isInteger(m_u) && r_level <= 1,
    measure: ({ mass, m_u, r_level }, rng) => ({
      mass,
      limit: densityThreshold(rng.binomial(m_u, mass), m_u, r_level),
    }),
    options: { numWorlds: 400 },
  },
  {
    expected: 'held',
    title: 'Lemma 16: the mass of one cube',
    role: 'support',
    limits: 'A mass of at least 10⁻⁶, m_u ≤ 10⁶, and a level of at least 10⁻⁴.',
    faults: { 'half the budget': { failure: 'r_level / 2' } },
  },
);

export const heavyCubes = entry(
  statement({
    id: 'feature-learning/lemma-16/heavy-cubes',
    says: 'If the lightest cube of the curve weighs p_c, at least its confidence limit r_c, then only points off the cubes count towards R_C.',
    quantities: {
      passed: ['unlabeled'],
      p_c: ['unlabeled'],
      r_c: ['unlabeled'],
      R_a: ['unlabeled'],
      R_C: ['unlabeled'],
    },
    integers: ['passed'],
    premises: ['passed == 1', 'r_c <= p_c'],
    conclusions: ['R_C <= R_a'],
  }),
  createOccupiedCubesExperiment((world, { curve, cubes, massOffCubes, R_C }) => {
    const computeLowerLimit = createThreshold(world, 'repaired') as (count: number) => number;
    const lightest = cubes.reduce((min, cube) => (cube.mass < min.mass ? cube : min));
    const r = computeLowerLimit(curve.leastWeight);
    return { p_c: lightest.mass, r_c: computeLowerLimit(lightest.count), R_a: massOffCubes, R_C: R_C(r, 'upper') };
  }),
  {
    expected: 'held',
    title: 'Lemma 16: heavy cubes keep d short',
    role: 'support',
    limits,
    note: 'R_C is exact on a line, and bounded from above elsewhere, as in the step of Lemma 17 that uses it.',
    faults: { 'no term for points off the cubes': { conclusions: ['R_C <= 0'] } },
  },
);

const lightestCube = { reading: { mass: 'p_c', limit: 'r_c' } };

/**
 * The printed proof takes a union bound over the cubes of the curve, which depend on the same sample. Its second step
 * also has a gap: it needs the mass outside the cubes, but the printed R_a is the mass outside the tube.
 */
export const lemma16Proof = derivation({
  proves: printed,
  where: { r_level: printedManifold.r_level },
  expected: 'rejected',
  steps: [
    unionOver({ name: 'the cubes of the curve', size: 'gamma / s', chosenBy: ['unlabeled'] }, oneCube, lightestCube),
    cite(heavyCubes, { reading: { R_a: 'off_cubes' } }),
  ],
});

export const lemma16RepairedProof = derivation({
  proves: repaired,
  where: { r_level: repairedManifold.r_level },
  steps: [
    unionOver({ name: 'the cubes of the grid', size: 'cubes', chosenBy: [] }, oneCube, lightestCube),
    cite(heavyCubes),
  ],
});
