import { type CurveTruth, GroundTruth } from '../../../oracles/manifold/ground-truth.ts';
import { createEvaluator } from '../../../src/formula/definitions.ts';
import type { Rng } from '../../../src/index.ts';
import { printedManifold, repairedManifold } from '../../../src/learners/bounds/formulas.ts';
import { type Curve, densityThreshold, findCurve } from '../../../src/learners/manifold/index.ts';
import type { Sample } from '../../../src/learners/points.ts';
import type { World } from './worlds.ts';

/** The result of one unlabeled sample that passes the test. */
export interface LearnedCurve extends CurveTruth {
  curve: Curve;
  /** The minimum point count over the occupied cubes. */
  minCount: number;
}

export type CurveLearner = (sample: Sample, world: World) => Curve | undefined;

export const runAlgorithm3: CurveLearner = (sample, { s, gamma }) => {
  const test = findCurve(sample, { s, gamma });
  return test.outcome === 'passed' ? test.curve : undefined;
};

const LEVELS = {
  printed: createEvaluator('r_level', printedManifold),
  repaired: createEvaluator('r_level', repairedManifold),
};

/** Limits memory in a world where nearly every sample occupies a different set of cubes. */
const MAX_CACHE_SIZE = 2000;

/** Draws samples in one world. The curve depends only on the set of occupied cubes, so it is cached by that set. */
export class Pipeline {
  readonly truth: GroundTruth;
  private readonly world: World;
  private readonly learn: CurveLearner;
  private readonly masses: number[];
  private readonly curveCache = new Map<string, Omit<LearnedCurve, 'minCount'> | undefined>();

  constructor(world: World, learn = runAlgorithm3) {
    this.truth = new GroundTruth(world.atoms, world.s, world.j);
    this.world = world;
    this.learn = learn;
    this.masses = world.atoms.map(({ mass }) => mass);
  }

  /** Draws S_u and runs the test on it. Returns undefined if the test does not pass. */
  drawCurve(rng: Rng): LearnedCurve | undefined {
    const { world, truth, curveCache } = this;
    const weights = rng.multinomial(world.m_u, this.masses);
    const counts = new Array<number>(truth.cubes.count).fill(0);
    for (let atom = 0; atom < weights.length; atom++) counts[truth.cubes.cubeOfPoint[atom]] += weights[atom];
    let emptyCubesKey = '';
    let minCount = Infinity;
    for (let cube = 0; cube < counts.length; cube++) {
      if (counts[cube] === 0) emptyCubesKey += String.fromCharCode(cube);
      else minCount = Math.min(minCount, counts[cube]);
    }
    if (!curveCache.has(emptyCubesKey)) {
      if (curveCache.size === MAX_CACHE_SIZE) curveCache.clear();
      const curve = this.learn({ points: world.atoms.map(({ x }) => x), weights }, world);
      curveCache.set(emptyCubesKey, curve && { curve, ...truth.evaluateCurve(curve) });
    }
    const cached = curveCache.get(emptyCubesKey);
    return (
      cached && {
        curve: cached.curve,
        massOffTube: cached.massOffTube,
        massOffCubes: cached.massOffCubes,
        R_C: cached.R_C,
        minCount,
      }
    );
  }

  /** Draws S_l, as one weighted point for each atom and label that occurs. */
  drawLabeled(rng: Rng): { sample: Sample; labels: number[] } {
    const points = [];
    const weights = [];
    const labels = [];
    const counts = rng.multinomial(this.world.m_l, this.masses);
    for (const [atom, { x, ones = 0 }] of this.world.atoms.entries()) {
      const positives = rng.binomial(counts[atom], ones);
      for (const label of [0, 1]) {
        const weight = label === 1 ? positives : counts[atom] - positives;
        if (weight === 0) continue;
        points.push(x);
        weights.push(weight);
        labels.push(label);
      }
    }
    return { sample: { points, weights }, labels };
  }
}

/** r as a function of `minCount`. Returns undefined if the confidence level `r_level` exceeds 1. */
export type Threshold = (minCount: number) => number | undefined;

/** Uses the maximum r that the paper allows. */
export function createThreshold(world: World, version: keyof typeof LEVELS): Threshold {
  const { n, s, gamma, delta, m_u } = world;
  const level = LEVELS[version]({ n, s, gamma, delta });
  return (minCount) => (level <= 1 ? densityThreshold(minCount, m_u, level) : undefined);
}
