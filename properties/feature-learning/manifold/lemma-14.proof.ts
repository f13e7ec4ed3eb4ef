import * as fc from 'fast-check';
import { computeMinCubePathRisk } from '../../../oracles/manifold/best-curve.ts';
import { TOLERANCE_FACTOR } from '../../../oracles/manifold/geometry.ts';
import { cite, derivation, entry, gen, induction, statement, weaken } from '../../../src/index.ts';
import { repairedManifold } from '../../../src/learners/bounds/formulas.ts';
import { countCubesPerAxis } from '../../../src/learners/grid.ts';
import { lemma11Proof } from '../support/lemma-11.proof.ts';
import { repaired } from './lemma-14.ts';
import { createOccupiedCubesExperiment, type OccupiedCurve } from './occupied.ts';
import { limits, type World } from './worlds.ts';

/* The hypotheses are the walks of ⌊γ/s⌋ moves, where a move stays in its cube or goes to one that touches it. */

const where = { choices: '3 ** (n * gamma / s)' };

/** A move is −1, 0 or 1 on each axis independently, so the count is that of one axis to the power n. */
function countWalks({ n, s, gamma }: { n: number; s: number; gamma: number }): number {
  let walkCountByEndCube = new Array<number>(countCubesPerAxis(s)).fill(1);
  for (let move = 1; move <= gamma / s; move++) {
    walkCountByEndCube = walkCountByEndCube.map(
      (count, i, before) => (before[i - 1] ?? 0) + count + (before[i + 1] ?? 0),
    );
  }
  return walkCountByEndCube.reduce((sum, count) => sum + count) ** n;
}

export const fewWalks = entry(
  statement({
    id: 'feature-learning/lemma-14/count',
    says: 'There are at most ⌈1/s⌉ⁿ 3^(nγ/s) walks of ⌊γ/s⌋ moves through the grid.',
    parameters: ['n', 's', 'gamma'],
    quantities: {
      // The number of walks of t moves. Each has from 1 to 3ⁿ extensions by one move.
      count: { samples: [], index: 't', satisfies: 'count(t - 1) <= count(t) && count(t) <= 3 ** n * count(t - 1)' },
      walks: { samples: [], satisfies: 'count(0) == cubes && walks == count(floor(gamma / s))' },
    },
    integers: ['n', 'walks'],
    where: { ...repairedManifold, ...where },
    premises: ['n >= 1', 's > 0', 's <= 1', 'gamma > 0'],
    conclusions: ['walks <= cubes * choices', 'walks >= 1'],
  }),
  {
    worlds: fc
      .record({ n: gen.int(1, 6), s: gen.logReal(0.01, 1), sides: gen.logReal(0.01, 50) })
      .map(({ n, s, sides }) => ({ n, s, gamma: s * sides })),
    domain: ({ n, s, gamma }) => Number.isInteger(n) && s > 0 && gamma > 0,
    measure: (world) => ({ walks: countWalks(world) }),
    options: { numWorlds: 1000, repeats: 1 },
  },
  {
    expected: 'held',
    title: 'Lemma 14: the number of paths',
    role: 'support',
    limits: 'n ≤ 6, s ≥ 0.01 and γ ≤ 50 s.',
    faults: { 'no partial cubes': { where: { cubes: 's ** -n' } } },
  },
);

export const fewWalksProof = derivation({
  proves: fewWalks,
  expected: 'proved',
  steps: [
    weaken('count(0) >= 1'),
    induction({ index: 't', from: '0' }, '1 <= count(t) && count(t) <= count(0) * (3 ** n) ** t'),
  ],
});

/** The mass outside the curve's cubes if the curve is a walk that contains the sample, and otherwise 0. */
function computeWalkRisk({ s, gamma }: World, { curve: { centres }, cubes }: OccupiedCurve): number {
  const isWithin = (a: number[], b: number[], sides: number): boolean =>
    a.every((x, axis) => Math.abs(x - b[axis]) <= (sides + 0.5) * s);
  const isWalk =
    centres.length - 1 <= (gamma / s) * TOLERANCE_FACTOR &&
    centres.slice(1).every((centre, i) => isWithin(centre, centres[i], 1));
  const containsSample = cubes.every(({ centre }) => centres.some((other) => isWithin(centre, other, 0)));
  return isWalk && containsSample ? cubes.reduce((remainder, { mass }) => remainder - mass, 1) : 0;
}

export const curveIsAWalk = entry(
  statement({
    id: 'feature-learning/lemma-14/walks',
    says: 'The curve is a walk whose cubes hold the sample, and lies in the class. R_walks is the most mass off any such walk.',
    quantities: { passed: ['unlabeled'], R_a: ['unlabeled'], R_A: [], R_walks: ['unlabeled'] },
    integers: ['passed'],
    premises: ['passed == 1'],
    conclusions: ['R_a <= R_walks', 'R_A <= R_a'],
  }),
  {
    ...createOccupiedCubesExperiment((world, occupied) => ({
      R_a: occupied.massOffCubes,
      R_A: computeMinCubePathRisk(world.atoms, world.s, world.gamma).lower,
      R_walks: computeWalkRisk(world, occupied),
    })),
    rounding: { absolute: 1e-13, reason: 'A mass near 0 is a difference of sums of masses near 1.' },
  },
  {
    expected: 'held',
    title: 'Lemma 14: the curve is one of the paths',
    role: 'support',
    limits,
    faults: { 'the curve is the best path': { conclusions: ['R_a <= R_A'] } },
  },
);

export const lemma14Proof = derivation({
  proves: repaired,
  steps: [
    cite(fewWalksProof),
    cite(lemma11Proof, {
      with: { H: 'walks', m: 'm_u', delta: 'delta / 3' },
      on: 'unlabeled',
      reading: { R_consistent: 'R_walks' },
    }),
    weaken('R_walks <= eps_A'),
    cite(curveIsAWalk),
  ],
});
