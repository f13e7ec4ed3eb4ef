import { type CurveTruth, GroundTruth } from '../../../oracles/manifold/ground-truth.ts';
import type { Values } from '../../../src/formula/compile.ts';
import { type Experiment, premiseFailed, type Rng } from '../../../src/index.ts';
import type { Curve } from '../../../src/learners/manifold/index.ts';
import { runAlgorithm3 } from './pipeline.ts';
import { isManifoldWorld, type World, worlds } from './worlds.ts';

export interface OccupiedCurve extends CurveTruth {
  curve: Curve;
  /** The cubes that contain a sample point, each with its count and its true mass. */
  cubes: { centre: number[]; count: number; mass: number }[];
}

/** For the proof steps that refer to individual cubes of the curve. */
export function createOccupiedCubesExperiment(
  measure: (world: World, occupied: OccupiedCurve) => Values,
): Experiment<World, GroundTruth> {
  return {
    worlds,
    domain: isManifoldWorld,
    options: { numWorlds: 600 },
    prepare: ({ atoms, s, j }) => new GroundTruth(atoms, s, j),
    measure(world, rng: Rng, truth) {
      const weights = rng.multinomial(
        world.m_u,
        world.atoms.map(({ mass }) => mass),
      );
      const curve = runAlgorithm3({ points: world.atoms.map(({ x }) => x), weights }, world);
      if (!curve) return premiseFailed;
      const cubes = Array.from(truth.cubes.weights, (mass, cube) => ({
        centre: truth.cubes.getCentre(cube),
        count: 0,
        mass,
      }));
      for (const [atom, weight] of weights.entries()) cubes[truth.cubes.cubeOfPoint[atom]].count += weight;
      const occupied = { curve, ...truth.evaluateCurve(curve), cubes: cubes.filter(({ count }) => count > 0) };
      return { passed: 1, ...measure(world, occupied) };
    },
  };
}
