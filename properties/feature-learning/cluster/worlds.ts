import * as fc from 'fast-check';
import { gen } from '../../../src/index.ts';
import type { Radius } from '../../../src/learners/cluster/index.ts';
import {
  chooseWeighted,
  createEmbeddedLayouts,
  createNonSeparableLayouts,
  type Layout,
  lightAtomLayouts,
  scatteredLayouts,
} from './layouts.ts';
import type { ClusterWorld } from './world.ts';

/** Each draw from a box is a separate point, so m_u and m_l are capped at about this expected number of such draws. */
const MAX_BOX_DRAWS = 60;

type Sizes = fc.Arbitrary<{ m_u: number; m_l: number }>;

const anySizes: Sizes = fc.record({ m_u: gen.logInt(1, 1e9), m_l: gen.logInt(1, 1e6) });
const fewUnlabeled: Sizes = fc.record({ m_u: gen.logInt(1, 1000), m_l: gen.logInt(1, 1e6) });
const largeSizes: Sizes = fc.record({ m_u: gen.logInt(1e5, 1e9), m_l: gen.logInt(1e3, 1e9) });

function addSampleSizes(layouts: fc.Arbitrary<Layout>, sizes: Sizes): fc.Arbitrary<ClusterWorld> {
  return fc.tuple(layouts, sizes, gen.logReal(0.05, 1)).map(([layout, { m_u, m_l }, delta]) => {
    const sumMasses = (shapes: Layout['shapes']): number => shapes.reduce((sum, { mass }) => sum + mass, 0);
    const maxSampleSize = Math.ceil(
      (MAX_BOX_DRAWS * sumMasses(layout.shapes)) / sumMasses(layout.shapes.filter((shape) => 'box' in shape)),
    );
    return { ...layout, m_u: Math.min(m_u, maxSampleSize), m_l: Math.min(m_l, maxSampleSize), delta };
  });
}

const SIZE_LIMITS = `δ ≥ 0.05, s ≥ 0.03, samples up to 10⁹, of which about ${MAX_BOX_DRAWS} draws at most come from boxes.`;

/** For statements about the regions and the features. */
export function createCoverageWorlds(radius: Radius): fc.Arbitrary<ClusterWorld> {
  return chooseWeighted(
    [3, addSampleSizes(scatteredLayouts, anySizes)],
    [3, addSampleSizes(lightAtomLayouts, fewUnlabeled)],
    [1, addSampleSizes(createNonSeparableLayouts(radius), anySizes)],
  );
}

export const COVERAGE_LIMITS = `Up to 6 shapes and 65 atoms in n ≤ 6, with boxes in n ≤ 2. ${SIZE_LIMITS}`;

/** For statements about R(h), which are most informative for non-separable clusters and large samples. */
export function createGapWorlds(radius: Radius): fc.Arbitrary<ClusterWorld> {
  return chooseWeighted(
    [3, addSampleSizes(scatteredLayouts, anySizes)],
    [2, addSampleSizes(createNonSeparableLayouts(radius), anySizes)],
    [12, addSampleSizes(createNonSeparableLayouts(radius), largeSizes)],
  );
}

export const GAP_LIMITS = `Up to 6 atoms in n ≤ 4, boxes in n ≤ 2, and flat rings and hooks in n ≤ 3. ${SIZE_LIMITS}`;

const MAX_DIMENSION = 400;

/** For Lemma 9, whose ε_min depends on how m_u compares with n. Covers m_u ≪ n to m_u ≫ n. */
export function createDimensionWorlds(radius: Radius): fc.Arbitrary<ClusterWorld> {
  const layouts = createEmbeddedLayouts(radius, gen.logInt(2, MAX_DIMENSION));
  return chooseWeighted(
    [12, createGapWorlds(radius)],
    [1, addSampleSizes(layouts, anySizes)],
    [3, addSampleSizes(layouts, fewUnlabeled)],
  );
}

export const DIMENSION_LIMITS = `${GAP_LIMITS} Flat rings and hooks also in n ≤ ${MAX_DIMENSION}, with the γ that they have in n = 2.`;
