import type * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import {
  computeRelaxedLoss,
  computeSingularValues,
  computeTraceNorm,
  projectOnBall,
} from '../../../oracles/autoencoders/matrices.ts';
import { amend, entry, gen, statement } from '../../../src/index.ts';
import { getLiftedSize } from '../../../src/learners/autoencoder/lift.ts';
import type { RelaxedLoss } from '../../../src/learners/autoencoder/relaxed-loss.ts';
import { renameMeasurements, renameQuantities } from '../../variants.ts';
import { MAP_LIMITS, withMaps } from '../support/maps.ts';
import { createPointSets, isInUnitBall, losses, type Points, withFields, withRank } from '../support/worlds.ts';

export const convexity = statement({
  id: 'autoencoders/convexity',
  says: 'Both relaxed losses are convex in D: a mixture of two matrices loses at most the mixture of their losses.',
  parameters: ['t'],
  quantities: { l_mixed: [], l_1: [], l_2: [] },
  premises: ['t >= 0', 't <= 1'],
  conclusions: ['l_mixed <= t * l_1 + (1 - t) * l_2'],
});

export const convexityInFactors = amend(convexity, {
  id: 'autoencoders/convexity/factors',
  says: 'They are convex in the pair (A, B) too.',
});

export const convexBall = statement({
  id: 'autoencoders/convexity/ball',
  says: 'A mixture of two matrices of trace norm at most k has trace norm at most k.',
  parameters: ['t', 'k'],
  quantities: { size_mixed: [] },
  premises: ['t >= 0', 't <= 1', 'k >= 1'],
  conclusions: ['size_mixed <= k'],
});

type BaseWorld = Points & { t: number; loss: RelaxedLoss };
type Pair = BaseWorld & Record<'first' | 'second', number[][]>;

const baseWorlds: fc.Arbitrary<BaseWorld> = withFields(createPointSets({ d: 3, points: 1 }), {
  t: gen.real(0, 1),
  loss: losses,
});
const pairs = withMaps(baseWorlds, 'first', 'second');
const options = { repeats: 1, numWorlds: 1500 };

function interpolateMatrices(t: number, first: number[][] | Matrix, second: number[][] | Matrix): Matrix {
  return Matrix.mul(first, t).add(Matrix.mul(second, 1 - t));
}

function computeLosses({ points, loss }: BaseWorld, matrices: Matrix[], transformLoss = (value: number) => value) {
  const [l_mixed, l_1, l_2] = matrices.map((D) => transformLoss(computeRelaxedLoss(D, points[0], loss)));
  return { l_mixed, l_1, l_2 };
}

function listMixtureAndEndpoints({ t, first, second }: Pair): Matrix[] {
  return [interpolateMatrices(t, first, second), new Matrix(first), new Matrix(second)];
}

const sharedMetadata = { covers: ['Theorem 3.2'], limits: `${MAP_LIMITS}, with entries up to 10.` };

export const printed = entry(
  convexity,
  {
    worlds: pairs,
    domain: (world) => isInUnitBall(world),
    measure: (world) => computeLosses(world, listMixtureAndEndpoints(world)),
    options,
  },
  {
    ...sharedMetadata,
    expected: 'held',
    title: 'The relaxed loss is convex',
    role: 'printed',
    faults: {
      'a loss capped at 1': {
        measure: (world) => computeLosses(world, listMixtureAndEndpoints(world), (l) => Math.min(l, 1)),
      },
    },
  },
);

export const factors = entry(
  renameQuantities(convexityInFactors, { l_mixed: 'l_factors' }),
  renameMeasurements(
    {
      worlds: withMaps(baseWorlds, 'A1', 'B1', 'A2', 'B2'),
      domain: (world) => isInUnitBall(world),
      measure: (world) =>
        computeLosses(
          world,
          [world.t, 1, 0].map((t) =>
            interpolateMatrices(t, world.B1, world.B2).mmul(interpolateMatrices(t, world.A1, world.A2)),
          ),
        ),
      options,
    },
    { l_mixed: 'l_factors' },
  ),
  {
    ...sharedMetadata,
    expected: 'refuted',
    title: 'Convexity in the factors A and B',
    role: 'reading',
    finding: {
      bites: 'ordinary',
      text: 'Convexity holds in D = BA and not in its factors. The notes claim no more; this is why they relax the class.',
    },
  },
);

function createMixtureMeasure(computeSize: (D: Matrix) => number) {
  return ({ t, k, first, second }: Pair & { k: number }) => ({
    size_mixed: computeSize(
      interpolateMatrices(t, projectOnBall(new Matrix(first), k), projectOnBall(new Matrix(second), k)),
    ),
  });
}

export const ball = entry(
  convexBall,
  {
    worlds: withRank(pairs, getLiftedSize),
    domain: (world) => isInUnitBall(world),
    measure: createMixtureMeasure(computeTraceNorm),
    options,
  },
  {
    ...sharedMetadata,
    expected: 'held',
    title: 'The relaxed class is convex',
    role: 'printed',
    note: 'The notes write Tr(D) ≤ k here. That set is convex too, but unbounded; the trace norm is meant.',
    faults: {
      'the rank for the trace norm': {
        measure: createMixtureMeasure((D) => computeSingularValues(D).filter((s) => s > 1e-9).length),
      },
    },
  },
);
