import * as fc from 'fast-check';
import { amend, type Experiment, entry, gen, statement } from '../../../src/index.ts';
import { computeSetComplexity, finiteSets, isFiniteSet, SET_LIMITS } from '../support/finite-sets.ts';
import { LINEAR_ALGEBRA_ROUNDING } from '../support/rounding.ts';
import { withFields } from '../support/worlds.ts';

export const lemma26 = statement({
  id: 'autoencoders/lemma-2.6',
  says: 'A ρ-Lipschitz function, applied to each coordinate, multiplies Rademacher complexity by at most ρ.',
  parameters: ['rho', 'lipschitz'],
  quantities: { R_image: [], R_A: [] },
  premises: ['rho >= 0', 'lipschitz <= rho'],
  conclusions: ['R_image <= rho * R_A'],
});

const withoutLipschitzPremise = { parameters: ['rho'], premises: ['rho >= 0'] };

export const lemma26Continuous = amend(lemma26, {
  id: 'autoencoders/lemma-2.6/continuous',
  says: 'Continuity is enough: the same holds for ρ|x|^p with 0 < p ≤ 1, which moves by at most ρ over a unit step.',
  ...withoutLipschitzPremise,
});

export const lemma26Square = amend(lemma26, {
  id: 'autoencoders/lemma-2.6/squared-loss',
  says: 'The same holds for the squared loss (x − y)² on every set, with the ρ = 2(1 + |y|) that serves on [−1, 1].',
  ...withoutLipschitzPremise,
});

export const lemma26SquareRepaired = amend(lemma26, {
  id: 'autoencoders/lemma-2.6/squared-loss/repaired',
  says: 'The same holds for the squared loss (x − y)², where ρ is twice the largest |x − y| on the set.',
});

/** In the worlds of the lemma itself, `rho` is a Lipschitz constant by construction. */
type FiniteSet = { A: number[][]; rho?: number };

function createContractionExperiment<World extends FiniteSet>(
  worlds: fc.Arbitrary<World>,
  loss: (world: World) => (value: number) => number,
): Experiment<World> {
  return {
    worlds,
    rounding: LINEAR_ALGEBRA_ROUNDING,
    domain: isFiniteSet,
    parameters: (world) => ({ lipschitz: world.rho }),
    measure: (world) => ({ R_image: computeSetComplexity(world.A, loss(world)), R_A: computeSetComplexity(world.A) }),
    options: { repeats: 1, numWorlds: 2000 },
  };
}

const MAX_SLOPE_COUNT = 35;

/** On a finite set, a Lipschitz function is defined by its slopes between adjacent values, as fractions of ρ. */
function createLipschitzFunction({
  A,
  rho,
  slopes,
}: FiniteSet & { rho: number; slopes: number[] }): (value: number) => number {
  const values = [...new Set(A.flat())].sort((a, b) => a - b);
  const outputs = [0];
  for (let i = 1; i < values.length; i++) {
    const slope = Math.max(-1, Math.min(1, slopes[i % slopes.length]));
    outputs.push(outputs[i - 1] + rho * slope * (values[i] - values[i - 1]));
  }
  return (value) => outputs[values.indexOf(value)];
}

const rho = gen.logReal(0.1, 10);
const covers = ['Lemma 2.6', 'Equation 7'];
const faults = { 'a bound a tenth lower': { conclusions: ['R_image <= 0.9 * rho * R_A'] } };
const createSquaredLoss =
  ({ y }: { y: number }) =>
  (value: number) =>
    (value - y) ** 2;

export const printed = entry(
  lemma26,
  createContractionExperiment(
    withFields(finiteSets, { rho, slopes: fc.array(gen.real(-1, 1), { minLength: 1, maxLength: MAX_SLOPE_COUNT }) }),
    createLipschitzFunction,
  ),
  {
    expected: 'held',
    title: "Lemma 2.6 (Talagrand's lemma)",
    role: 'printed',
    covers,
    note: 'The Lipschitz condition is read with |x − y|. Without the absolute value, only constants meet it.',
    limits: `${SET_LIMITS}; ρ from 0.1 to 10.`,
    faults,
  },
);

export const continuous = entry(
  lemma26Continuous,
  createContractionExperiment(
    withFields(finiteSets, { rho, p: gen.real(0.1, 1) }),
    (world) => (value) => world.rho * Math.abs(value) ** world.p,
  ),
  {
    expected: 'refuted',
    title: 'Lemma 2.6, for a continuous function',
    role: 'reading',
    covers,
    limits: `${SET_LIMITS}; p ≥ 0.1.`,
    finding: {
      bites: 'corner',
      text:
        'The remark that the Lipschitz property requires "only continuity" is right as a necessary condition, and ' +
        'not as a sufficient one: a root stretches small sets without limit.',
    },
  },
);

export const squaredLoss = entry(
  lemma26Square,
  {
    ...createContractionExperiment(withFields(finiteSets, { y: gen.real(-1, 1) }), createSquaredLoss),
    parameters: ({ y }) => ({ rho: 2 * (1 + Math.abs(y)) }),
  },
  {
    expected: 'refuted',
    title: 'Lemma 2.6, for the squared loss',
    role: 'reading',
    covers,
    limits: `${SET_LIMITS}; |y| ≤ 1.`,
    finding: {
      bites: 'corner',
      text: "The lemma's example, the squared loss, is Lipschitz only on a bounded range, and ρ grows with that range. The bounds of Example 2.3 supply such a range.",
    },
  },
);

export const squaredLossRepaired = entry(
  lemma26SquareRepaired,
  {
    ...createContractionExperiment(withFields(finiteSets, { y: gen.real(-10, 10) }), createSquaredLoss),
    parameters: ({ A, y }) => {
      const rho = 2 * Math.max(...A.flat().map((value) => Math.abs(value - y)));
      return { rho, lipschitz: rho };
    },
  },
  {
    expected: 'held',
    title: 'Lemma 2.6, for the squared loss on a bounded range',
    role: 'repaired',
    covers,
    limits: `${SET_LIMITS}; |y| ≤ 10.`,
    faults,
  },
);
