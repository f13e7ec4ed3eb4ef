import { entry, gen, statement } from '../../../src/index.ts';
import {
  computeSetComplexity,
  finiteSets,
  isFiniteSet,
  MAX_VECTOR_LENGTH,
  SET_LIMITS,
} from '../support/finite-sets.ts';
import { LINEAR_ALGEBRA_ROUNDING } from '../support/rounding.ts';
import { createArrayArbitrary, withFields } from '../support/worlds.ts';

export const scalingRule = statement({
  id: 'autoencoders/scaling',
  says: 'Scaling a set by c0 and shifting it by c1 multiplies its Rademacher complexity by |c0|.',
  parameters: ['c0'],
  quantities: { R_image: [], R_A: [] },
  conclusions: ['R_image == abs(c0) * R_A'],
});

export const printed = entry(
  scalingRule,
  {
    rounding: LINEAR_ALGEBRA_ROUNDING,
    worlds: withFields(finiteSets, {
      c0: gen.real(-3, 3),
      c1: createArrayArbitrary(gen.real(-3, 3), MAX_VECTOR_LENGTH),
    }),
    domain: (world) => isFiniteSet(world),
    measure: ({ A, c0, c1 }) => ({
      R_image: computeSetComplexity(A, (value, i) => c0 * value + c1[i]),
      R_A: computeSetComplexity(A),
    }),
    options: { repeats: 1, numWorlds: 2000 },
  },
  {
    expected: 'held',
    title: 'The scaling rule',
    role: 'printed',
    covers: ['Definition 2.5', 'Equation 6'],
    note: 'It is tested without the side conditions of the notes, which it does not need, and c1 may be a vector.',
    limits: `${SET_LIMITS}; c0 and c1 up to 3.`,
    faults: { 'no absolute value': { conclusions: ['R_image == c0 * R_A'] } },
  },
);
