import { findClustersByBruteForce } from '../../../oracles/cluster/brute-force.ts';
import { computeCartesianProduct } from '../../../oracles/cluster/shapes.ts';
import { type Box, computeBoxDistance } from '../../../oracles/cluster/structure.ts';
import { amend, entry, statement } from '../../../src/index.ts';
import { type Radius, regionsOf } from '../../../src/learners/cluster/index.ts';
import { type ClusterRun, createClusterExperiment, type Measure } from './experiment.ts';
import { GRID_PREMISES, PRINTED_RADIUS, REPAIRED_RADIUS } from './world.ts';
import { COVERAGE_LIMITS, createCoverageWorlds } from './worlds.ts';

export const algorithm2Statement = statement({
  id: 'feature-learning/algorithm-2',
  says: 'Algorithm 2 returns a member of the class: two or more regions, more than γ apart, each of whose points is within γ of the support.',
  parameters: ['n', 's', 'gamma'],
  quantities: { passed: ['unlabeled'], k: ['unlabeled'], separation: ['unlabeled'], furthest_corner: ['unlabeled'] },
  integers: ['n', 'k', 'passed'],
  premises: [...GRID_PREMISES, PRINTED_RADIUS, 'passed == 1'],
  conclusions: ['k >= 2', 'separation > gamma', 'furthest_corner <= gamma'],
});

const repairedPremises = [...GRID_PREMISES, REPAIRED_RADIUS, 'passed == 1'];

export const algorithm2RepairedStatement = amend(algorithm2Statement, {
  id: 'feature-learning/algorithm-2/repaired',
  says: 'Algorithm 2 returns two or more disjoint regions, each made of just the cubes that one component of the sample meets.',
  quantities: { shared_cubes: ['unlabeled'], wrong_regions: ['unlabeled'] },
  premises: repairedPremises,
  conclusions: ['k >= 2', 'shared_cubes <= 0', 'wrong_regions <= 0'],
});

function getRegionBoxes({ clusters, world: { s } }: ClusterRun): Box[][] {
  return regionsOf(clusters).map((region) =>
    region.map((cube) => {
      const low = clusters.cubes.getPosition(cube).map((steps) => steps * s);
      return { low, high: low.map((x) => Math.min(1, x + s)) };
    }),
  );
}

/** Only the corners of a region are compared with the support, so `furthest_corner` is a lower bound. */
const measureClass: Measure = (run) => {
  const regions = getRegionBoxes(run);
  const computeMinDistance = (boxes: Box[], to: Box): number =>
    boxes.reduce((min, box) => Math.min(min, computeBoxDistance(box, to)), Infinity);
  const corners = regions
    .flat()
    .flatMap(({ low, high }) => computeCartesianProduct(low.map((x, axis) => [x, high[axis]])));
  return {
    separation: Math.min(
      ...regions.flatMap((region, i) => region.map((cube) => computeMinDistance(regions.slice(0, i).flat(), cube))),
    ),
    furthest_corner: Math.max(
      ...corners.map((corner) => computeMinDistance(run.truth.pieces, { low: corner, high: corner })),
    ),
  };
};

const measureRegions: Measure = ({ world: { n, s }, unlabeled, clusters }) => {
  const regions = regionsOf(clusters).map((region) => region.map((cube) => clusters.cubes.getPosition(cube).join()));
  const expected = findClustersByBruteForce(unlabeled.points, s, s * Math.sqrt(n)).regions;
  const isRegionDifferent = (i: number): boolean => regions[i]?.join(' ') !== [...(expected[i] ?? [])].join(' ');
  return {
    shared_cubes: regions.flat().length - new Set(regions.flat()).size,
    wrong_regions: [...(regions.length > expected.length ? regions : expected).keys()].filter(isRegionDifferent).length,
  };
};

const createExperiment = (radius: Radius, measure: Measure) =>
  createClusterExperiment(radius, createCoverageWorlds(radius), measure);

export const algorithm2 = entry(algorithm2Statement, createExperiment('printed', measureClass), {
  expected: 'refuted',
  title: 'Algorithm 2',
  role: 'printed',
  covers: ['Algorithm 2'],
  limits: COVERAGE_LIMITS,
  note: 'The proof of Lemma 4 says that the output lies in the class of Supplement E.3.',
  finding: {
    bites: 'ordinary',
    text: 'Regions can touch, and for n ≥ 2 they can overlap and reach further than γ from the support. The feature map is undefined on a cube that two regions share.',
  },
});

export const algorithm2WithoutClass = entry(
  amend(algorithm2Statement, { id: 'feature-learning/algorithm-2/without-class', premises: repairedPremises }),
  createExperiment('repaired', measureClass),
  {
    expected: 'refuted',
    title: 'Algorithm 2 with γ = s√n and the printed class',
    role: 'without-repair',
    limits: COVERAGE_LIMITS,
    finding: {
      bites: 'ordinary',
      text: 'Points more than γ apart can lie in cubes that are nearer than that, or adjacent, whatever the radius. The class has to drop its demand for separation.',
    },
  },
);

export const algorithm2Repaired = entry(algorithm2RepairedStatement, createExperiment('repaired', measureRegions), {
  expected: 'held',
  title: 'Algorithm 2, repaired',
  role: 'repaired',
  covers: ['Algorithm 2'],
  limits: COVERAGE_LIMITS,
  note: 'γ is s√n, and the class is that of the repaired Lemma 4. The regions are compared with those of a search over all pairs, so they cover the sample and meet the support.',
  faults: { 'the printed radius': { measure: createExperiment('printed', measureRegions).measure } },
});
