import * as fc from 'fast-check';
import { createPieces, isAtom } from '../../../oracles/cluster/shapes.ts';
import { findGammaComponents } from '../../../oracles/cluster/structure.ts';
import { calculation, catalogued, createRng, gen, premiseFailed } from '../../../src/index.ts';
import { clusterBeta, findClusters } from '../../../src/learners/cluster/index.ts';
import { computeDotProduct } from '../../../src/learners/linear-algebra/vectors.ts';
import { type ClusterWorld, isClusterWorld } from './world.ts';
import { createGapWorlds, GAP_LIMITS } from './worlds.ts';

/* Supplement E.6, under the repaired radius, where regions and components agree. The world's own labels are unused. */

/** `seed` determines the unlabeled sample, and h is 1 where `normal · x` exceeds `offset`. */
type World = ClusterWorld & { seed: number; normal: number[]; offset: number };

const worlds: fc.Arbitrary<World> = fc
  .tuple(
    createGapWorlds('repaired'),
    gen.int(0, 100),
    fc.array(gen.real(-1, 1), { minLength: 6, maxLength: 6 }),
    gen.real(-2, 2),
  )
  .map(([world, seed, normal, offset]) => ({ ...world, seed, normal: normal.slice(0, world.n), offset }));

/**
 * The fraction of the sample that h misclassifies in one group of points, if the group has label 0 and if it has label
 * 1.
 */
type ErrorsByLabel = [number, number];

function prepareInstance(world: World) {
  const support = createPieces(world.shapes);
  if (!support.every(isAtom)) return premiseFailed;
  const counts = createRng(world.seed).multinomial(
    world.m_u,
    support.map(({ mass }) => mass),
  );
  const drawn = [...support.keys()].filter((atom) => counts[atom] > 0);
  const sample = { points: drawn.map((atom) => support[atom].low), weights: drawn.map((atom) => counts[atom]) };
  const clusters = findClusters(sample, { s: world.s });
  if (!clusters.passed) return premiseFailed;

  function computeGroupErrors(getGroupIndex: (atom: number, index: number) => number, groups: number): ErrorsByLabel[] {
    const errors = Array.from({ length: groups }, (): ErrorsByLabel => [0, 0]);
    for (const [i, atom] of drawn.entries()) {
      errors[getGroupIndex(atom, i)][computeDotProduct(world.normal, support[atom].low) > world.offset ? 0 : 1] +=
        counts[atom] / world.m_u;
    }
    return errors;
  }
  const components = findGammaComponents(support, clusters.gamma);
  return {
    clusters,
    clusterErrors: computeGroupErrors((_, i) => clusters.componentOfPoint[i], clusters.k),
    componentErrors: computeGroupErrors((atom) => components[atom], Math.max(...components) + 1),
  };
}

/**
 * The minimum error over labellings of `groups` that use both labels: two groups have different labels, and each other
 * group contributes `getDefaultError`.
 */
function computeMinError(groups: ErrorsByLabel[], getDefaultError: (errors: ErrorsByLabel) => number): number {
  const rest = groups.reduce((sum, errors) => sum + getDefaultError(errors), 0);
  const computeExtraError = (i: number, label: number): number => groups[i][label] - getDefaultError(groups[i]);
  const pairs = groups.flatMap((_, i) =>
    groups.map((_, j) => (i === j ? Infinity : computeExtraError(i, 1) + computeExtraError(j, 0))),
  );
  return rest + Math.min(...pairs);
}

/** `isEligible` selects the components of the support among which both labels must occur. */
const createCalculation = (
  id: string,
  says: string,
  isEligible: (errors: ErrorsByLabel) => boolean,
  expected?: 'rejected',
) =>
  calculation({
    id,
    says,
    expected,
    worlds,
    domain: (world) => isClusterWorld(world) && world.normal.length === world.n,
    options: { numWorlds: 600 },
    prepare(world) {
      const instance = prepareInstance(world);
      if (instance === premiseFailed) return premiseFailed;
      const groups = instance.componentErrors.filter(isEligible);
      return groups.length < 2 ? premiseFailed : { ...instance, groups };
    },
    lines: [
      ['β', ({ clusters }) => clusterBeta(clusters).beta],
      [
        '<=',
        'min over pairs of clusters of the errors of h',
        ({ clusterErrors }) => computeMinError(clusterErrors, () => 0),
      ],
      [
        '<=',
        'min over allowed labellings of R̂(h)',
        ({ groups }) => computeMinError(groups, (errors) => Math.min(...errors)),
      ],
    ],
  });

export const printedChain = createCalculation(
  'feature-learning/lemma-9/beta-chain',
  'β is at most the empirical risk of any affine h, under any labels with R_B = 0 and R_E > 0.',
  () => true,
  'rejected',
);

export const repairedChain = createCalculation(
  'feature-learning/lemma-9/beta-chain/repaired',
  'β is at most the empirical risk of any affine h, under any labels with R_B = 0 of which the sample holds both.',
  ([asZero, asOne]) => asZero + asOne > 0,
);

const limits = `${GAP_LIMITS} Only worlds of atoms are used.`;

export const printedBeta = catalogued(printedChain.claim, {
  expected: 'refuted',
  title: 'Lemma 9: the chain for β',
  role: 'printed',
  covers: ['Lemma 9'],
  limits,
  note: 'ε_E is small enough for any component to carry the rarer label. The last line only renames the one before, and is merged with it.',
  finding: {
    bites: 'ordinary',
    text: 'The second inequality needs two sampled clusters to differ in label. R_E ≥ ε_E gives two components of the support that differ, and the sample may miss one.',
  },
});

export const repairedBeta = catalogued(repairedChain.claim, {
  expected: 'held',
  title: 'Lemma 9: the chain for β, repaired',
  role: 'repaired',
  covers: ['Lemma 9'],
  limits,
  note: 'Both labels occur in the sample.',
  faults: { 'a label that was never sampled': printedChain.claim },
});
