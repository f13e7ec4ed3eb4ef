import * as fc from 'fast-check';
import { type Experiment, gen, type Rng } from '../../../src/index.ts';
import { assignCodeLabels } from '../../../src/learners/affine/one-hot.ts';
import { readLabeledPoints, readPoints, type WeightedPoints } from '../../../src/learners/points.ts';
import { createCoverBound } from '../../../src/learners/selection/holdout/holdout-bound.ts';
import { isDistribution } from '../support/bins.ts';

/**
 * Atoms on a line. The cover has a centre at each of the first `coveredCount` atoms, and a last atom of mass
 * `outsideMass` is added. If `isAdaptive`, the regions also take in every other atom that a certifying row hits.
 */
export interface HoldoutWorld {
  masses: number[];
  /** The label of atom i is bit i. */
  labelMask: number;
  coveredCount: number;
  outsideMass: number;
  isAdaptive: boolean;
  m_u: number;
  m_l: number;
  delta: number;
}

const MAX_ATOMS = 12;
const SPACING = 1 / (MAX_ATOMS + 1);

export const limits = `Up to ${MAX_ATOMS + 1} atoms, each a cluster of its own. m_u ≤ 10⁶, m_l ≤ 10⁹ and δ ≥ 0.03.`;

const worlds: fc.Arbitrary<HoldoutWorld> = fc.record({
  masses: gen.simplex(2, MAX_ATOMS),
  labelMask: gen.int(0, 2 ** (MAX_ATOMS + 1) - 1),
  coveredCount: gen.int(2, MAX_ATOMS),
  outsideMass: fc.oneof(fc.constant(0), gen.logReal(1e-6, 1)),
  isAdaptive: fc.boolean(),
  m_u: gen.logInt(1, 1e6),
  m_l: gen.logInt(1, 1e9),
  delta: gen.logReal(0.03, 1),
});

/** The true mass and label of each atom, and the code that the learned features give it (-1 outside the regions). */
export interface HoldoutRun {
  atoms: { mass: number; label: number; code: number; isCovered: boolean }[];
  k: number;
  outside: number;
}

const createAtomPoints = (atoms: number[]) => ({
  dimension: 1,
  coordinates: Float64Array.from(atoms, (atom) => atom * SPACING),
});

function prepareLearner({ masses, coveredCount, outsideMass, isAdaptive }: HoldoutWorld) {
  const allMasses = [...masses.map((mass) => mass * (1 - outsideMass)), outsideMass];
  const covered = [...masses.keys()].slice(0, coveredCount);
  const findRegions = (sample: WeightedPoints) => {
    const sampled = isAdaptive ? Array.from(sample.coordinates, (x) => Math.round(x / SPACING)) : [];
    const centres = [...new Set([...covered, ...sampled])];
    const clusterOfCentre = Int32Array.from(centres.keys());
    return {
      centres: createAtomPoints(centres),
      clusterOfCentre,
      k: centres.length,
      coarserCounts: [],
      unclusteredFraction: 0,
    };
  };
  const bound = createCoverBound({ centres: createAtomPoints(covered), radius: SPACING / 2 }, findRegions);
  return { allMasses, covered, bound, points: createAtomPoints([...allMasses.keys()]) };
}

type Learner = ReturnType<typeof prepareLearner>;

function runLearner(
  { m_u, labelMask }: HoldoutWorld,
  rng: Rng,
  { allMasses, covered, bound, points }: Learner,
): HoldoutRun {
  const result = bound.test(readPoints({ ...points, weights: rng.multinomial(m_u, allMasses) }));
  if (result.outcome !== 'passed' || result.structure?.learner !== 'cluster') throw new Error('the test must pass');
  const { partition, parameters } = result.structure;
  const atoms = allMasses.map((mass, atom) => ({
    mass,
    label: (labelMask >> atom) & 1,
    code: partition.findCluster([atom * SPACING]),
    isCovered: covered.includes(atom),
  }));
  return { atoms, k: parameters.k, outside: parameters.outside };
}

/** Trains on the one-hot codes of m_l labeled points, and measures every quantity exactly. */
function measureRisks({ atoms, k, outside }: HoldoutRun, m_l: number, rng: Rng): Record<string, number> {
  const weights = rng.multinomial(
    m_l,
    atoms.map(({ mass }) => mass),
  );
  const labeled = readLabeledPoints(
    { points: atoms.map(({ code }) => [code]), weights },
    atoms.map(({ label }) => label),
  );
  const { labels } = assignCodeLabels(labeled.coordinates, k, labeled);
  const sumMass = (predicate: (atom: HoldoutRun['atoms'][number]) => boolean): number =>
    atoms.reduce((sum, atom) => sum + (predicate(atom) ? atom.mass : 0), 0);
  return {
    k,
    outside,
    R_B: sumMass(({ code, label }) => code >= 0 && atoms.some((other) => other.code === code && other.label !== label)),
    R_cover: sumMass(({ isCovered }) => !isCovered),
    unseen: sumMass(({ code }) => !labeled.coordinates.includes(code)),
    R_hZ: sumMass(({ code, label }) => labels[code + 1] !== label),
  };
}

export const holdoutExperiment: Experiment<HoldoutWorld, Learner> = {
  worlds,
  domain: ({ masses, coveredCount, outsideMass }) =>
    isDistribution(masses) &&
    masses.length >= 2 &&
    masses.length <= MAX_ATOMS &&
    coveredCount >= 2 &&
    outsideMass >= 0 &&
    outsideMass <= 1,
  options: { numWorlds: 100 },
  prepare: prepareLearner,
  measure: (world, rng, learner) => measureRisks(runLearner(world, rng, learner), world.m_l, rng),
};
