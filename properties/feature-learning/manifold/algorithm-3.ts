import { type Atom, type Coordinates, computeClearance, listSegments } from '../../../oracles/manifold/geometry.ts';
import { findOccupiedCubes } from '../../../oracles/manifold/ground-truth.ts';
import {
  computePathLength,
  countCrossings,
  type Position,
  searchPathAsPrinted,
} from '../../../oracles/manifold/literal-search.ts';
import { computeMassOffTube } from '../../../oracles/manifold/risks.ts';
import { amend, type Experiment, entry, premiseFailed, statement } from '../../../src/index.ts';
import { findCurve } from '../../../src/learners/manifold/index.ts';
import { createAxes } from '../figures/axes.ts';
import { MANIFOLD_SYMBOLS } from '../symbols.ts';
import { computeCubeCentre, type GridWorld, isGridWorld, limits, worlds } from './grids.ts';
import { drawCurveLayers, projectToPlane } from './picture.ts';

export const algorithm3 = statement({
  id: 'feature-learning/algorithm-3',
  says:
    'A curve that Algorithm 3 returns has the whole sample in its tube, and is in the class of Lemma 14: it is at ' +
    'most γ long, never strays s√n/2 from the support, and does not cross itself.',
  parameters: ['gamma'],
  quantities: Object.fromEntries(
    ['passed', 'off_tube', 'length', 'strays', 'crossings'].map((name) => [name, ['unlabeled']]),
  ),
  premises: ['passed == 1'],
  conclusions: ['off_tube == 0', 'length <= gamma', 'strays == 0', 'crossings == 0'],
});

export const algorithm3NoCrossing = amend(algorithm3, {
  id: 'feature-learning/algorithm-3/no-crossing',
  says: 'A curve that Algorithm 3 returns does not cross itself.',
  conclusions: ['crossings == 0'],
});

export const algorithm3Repaired = statement({
  id: 'feature-learning/algorithm-3/repaired',
  says:
    'The pruned search passes exactly when the printed one does. Its curve steps between touching cubes, visits ' +
    'each occupied cube once and no other, is at most γ long, and has the whole sample in its tube.',
  parameters: ['gamma'],
  quantities: Object.fromEntries(
    ['passed', 'printed_passed', 'misvisited', 'length', 'off_tube'].map((name) => [name, ['unlabeled']]),
  ),
  conclusions: [
    'passed == printed_passed',
    'implies(passed == 1, misvisited == 0)',
    'implies(passed == 1, length <= gamma)',
    'implies(passed == 1, off_tube == 0)',
  ],
});

const createUniformAtoms = ({ points }: GridWorld): Atom[] => points.map((x) => ({ x, mass: 1 / points.length }));

function listOccupiedCubes(world: GridWorld): Position[] {
  const cubes = findOccupiedCubes(createUniformAtoms(world), world.s);
  return Array.from({ length: cubes.count }, (_, cube) => cubes.getPosition(cube));
}

const findPrintedPath = (world: GridWorld): Position[] | undefined =>
  searchPathAsPrinted(listOccupiedCubes(world), world.gamma / world.s);

/** The measurements are deterministic, so one trial per world is enough. */
const worldSpec = { worlds, domain: isGridWorld, options: { numWorlds: 2000, repeats: 1 } };

const printedSearch: Experiment<GridWorld> = {
  ...worldSpec,
  measure(world) {
    const { s } = world;
    const path = findPrintedPath(world);
    if (path === undefined) return premiseFailed;
    const atoms = createUniformAtoms(world);
    const centres = path.map((position) => computeCubeCentre(position, s));
    const radius = (s * Math.sqrt(path[0].length)) / 2;
    return {
      passed: 1,
      off_tube: computeMassOffTube(atoms, centres, s),
      length: s * computePathLength(path),
      strays: listSegments(centres).filter(([from, to]) => computeClearance(atoms, from, to, radius) === 0).length,
      crossings: countCrossings(path),
    };
  },
  picture: (world) => ({
    title: 'The sample, and the curve of the printed search',
    ...createAxes(2),
    layers: [
      { mark: 'grid', side: world.s },
      ...drawCurveLayers(
        findPrintedPath(world)?.map((position) => computeCubeCentre(position, world.s)) ?? [],
        world.s,
      ),
      { mark: 'points', data: world.points.map((point) => ({ ...projectToPlane(point), series: 'sample' })) },
    ],
  }),
};

function createPrunedSearchExperiment(
  search: (world: GridWorld) => readonly Coordinates[] | undefined,
): Experiment<GridWorld> {
  return {
    ...worldSpec,
    measure(world) {
      const printed_passed = Number(findPrintedPath(world) !== undefined);
      const centres = search(world);
      if (centres === undefined) return { passed: 0, printed_passed };
      const path = centres.map((centre) => centre.map((x) => Math.floor(x / world.s)));
      const visits = listOccupiedCubes(world).map((cube) => path.filter((step) => step.join() === cube.join()).length);
      return {
        passed: 1,
        printed_passed,
        misvisited: visits.filter((count) => count !== 1).length + Math.abs(path.length - visits.length),
        length: world.s * computePathLength(path),
        off_tube: computeMassOffTube(createUniformAtoms(world), centres, world.s),
      };
    },
  };
}

function findCurveCentres({ points, s, gamma }: GridWorld, workLimit?: number): readonly Coordinates[] | undefined {
  const test = findCurve(points, { s, gamma, workLimit });
  return test.outcome === 'passed' ? test.curve.centres : undefined;
}

const covers = ['Algorithm 3'];

export const printed = entry(algorithm3, printedSearch, {
  expected: 'refuted',
  title: 'Algorithm 3',
  role: 'printed',
  symbols: MANIFOLD_SYMBOLS,
  covers,
  limits,
  note:
    'Cubes are neighbours when they touch, as the 3ⁿ in the proof of Lemma 14 implies. The call of explore that ' +
    'lacks its distance is given it. The promise is the first sentence of that proof.',
  finding: {
    bites: 'ordinary',
    text:
      'The curve joins the centres of cubes, while the support may lie in their far corners. So it can stray more ' +
      'than s√n/2 from the support, and is then outside the class. This is why the bound on R_A in Lemma 14 fails.',
  },
});

export const noCrossing = entry(algorithm3NoCrossing, printedSearch, {
  expected: 'refuted',
  title: 'Algorithm 3, crossings alone',
  role: 'reading',
  covers,
  limits,
  finding: {
    bites: 'proof-gap',
    text:
      'The order of neighbours is left open, and some orders take both diagonals of a square of four cubes. ' +
      'This also puts the curve outside the class, but no bound is known to fail from it alone.',
  },
});

export const repaired = entry(algorithm3Repaired, createPrunedSearchExperiment(findCurveCentres), {
  expected: 'held',
  title: 'Algorithm 3, repaired',
  role: 'repaired',
  covers,
  limits,
  note: 'The output is in the class of repaired Lemma 14: the paths of cubes that meet the support.',
  faults: {
    'γ is ignored': {
      measure: createPrunedSearchExperiment((world) => findCurveCentres({ ...world, gamma: Infinity })).measure,
    },
    'giving up counts as failing': {
      measure: createPrunedSearchExperiment((world) => findCurveCentres(world, 1000)).measure,
    },
    'the last cube is left out': {
      measure: createPrunedSearchExperiment((world) =>
        findCurveCentres(world)?.filter((_, i, all) => i === 0 || i < all.length - 1),
      ).measure,
    },
  },
});
