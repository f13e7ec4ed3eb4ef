import * as fc from 'fast-check';
import { computeFiniteRademacher } from '../../../oracles/autoencoders/rademacher.ts';
import { amend, type Experiment, entry, gen, statement } from '../../../src/index.ts';
import { computeDotProduct } from '../../../src/learners/linear-algebra/vectors.ts';
import { areMasses, createArrayArbitrary, deltas, isCount, sliceMatrix } from '../support/worlds.ts';

export const equation4 = statement({
  id: 'autoencoders/equation-4',
  says: 'For a loss in [0, c], no hypothesis has a sample risk far above its true risk. `excess` is the largest L_S − L_D.',
  parameters: ['c', 'm', 'delta'],
  quantities: { excess: ['unlabeled'], R_S: ['unlabeled'] },
  integers: ['m'],
  where: { eps: '2 * R_S + 3 * c * sqrt(log(2 / delta) / (2 * m))' },
  premises: ['c > 0', 'm >= 1', 'delta > 0', 'delta < 1'],
  conclusions: ['excess <= eps'],
  failure: 'delta',
  informative: 'eps < c',
});

export const equation4Reversed = amend(equation4, {
  id: 'autoencoders/equation-4/reversed',
  says: 'Nor has any a true risk far above its sample risk. `shortfall` is the largest L_D − L_S.',
  quantities: { shortfall: ['unlabeled'] },
  conclusions: ['shortfall <= eps'],
});

export const equation4Unbounded = amend(equation4, {
  id: 'autoencoders/equation-4/unbounded',
  says: 'The bound for a loss in [0, 1] holds whatever the range of the loss.',
  where: { eps: '2 * R_S + 3 * sqrt(log(2 / delta) / (2 * m))' },
});

interface World {
  c: number;
  m: number;
  delta: number;
  masses: number[];
  /** For each hypothesis, its loss at each atom. */
  losses: number[][];
}

const MAX_ATOMS = 5;

const worlds = fc
  .record({
    c: gen.logReal(0.01, 1000),
    m: gen.logInt(1, 1e9),
    delta: deltas,
    masses: gen.simplex(1, MAX_ATOMS),
    table: fc.array(createArrayArbitrary(gen.real(0, 1), MAX_ATOMS), { minLength: 1, maxLength: 6 }),
  })
  .map(
    ({ table, ...world }): World => ({
      ...world,
      losses: sliceMatrix(table, table.length, world.masses.length, world.c),
    }),
  );

const experiment: Experiment<World> = {
  worlds,
  domain: ({ c, m, masses, losses }) =>
    isCount(m) && losses.every((row) => areMasses(masses, row.length) && row.every((loss) => loss >= 0 && loss <= c)),
  measure({ m, masses, losses }, rng) {
    const counts = rng.multinomial(m, masses);
    const gaps = losses.map((row) => computeDotProduct(row, counts) / m - computeDotProduct(row, masses));
    const R_S = computeFiniteRademacher(losses, { counts, maxPatterns: 200, drawCount: 24, rng }).high;
    return { excess: Math.max(...gaps), shortfall: -Math.min(...gaps), R_S };
  },
  options: { numWorlds: 1000 },
};

const limits =
  'Up to 6 hypotheses and 5 atoms, c from 0.01 to 1,000, m ≤ 10⁹, δ ≥ 0.02. ' +
  'Past 200 sign patterns, R_S is the top of a confidence interval.';
const covers = ['Equation 4'];
const faults = { 'no term in delta': { where: { eps: '2 * R_S' } } };

export const printed = entry(equation4, experiment, {
  expected: 'held',
  title: 'Equation 4',
  role: 'printed',
  covers: [...covers, 'Definition 2.2', 'Equation 2'],
  note: 'The loss lies in [0, c], R_S is that of the losses, and the O(·) is given its textbook constant.',
  limits,
  faults,
});

export const reversed = entry(equation4Reversed, experiment, {
  expected: 'held',
  title: 'Equation 4, in the other direction',
  role: 'reading',
  covers,
  note: 'The notes bound L_S by L_D. Learning needs this direction.',
  limits,
  faults,
});

export const unbounded = entry(equation4Unbounded, experiment, {
  expected: 'refuted',
  title: 'Equation 4, for a loss of any size',
  role: 'reading',
  covers,
  limits,
  finding: {
    bites: 'ordinary',
    text:
      'Equation (4) is stated for any real loss, but the constant in O(·) grows with its range: a single hypothesis ' +
      'has R_S = 0, and its sample risk still strays in proportion to its losses. The notes say as much after ' +
      'Theorem 2.4, where they remark that larger losses need more samples.',
  },
});
