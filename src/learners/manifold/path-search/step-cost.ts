import type { OccupiedCubes } from '../../grid.ts';
import type { CubeGraph } from './cube-graph.ts';

export type StepCost = (a: number, b: number) => number;

/** The penalty for an edge between non-adjacent cubes (a gap). It outweighs many diagonal edges. */
export const GAP_PENALTY = 1000;

/**
 * The excess of an edge between any two vertices. Index `cubes.length` is the dummy vertex that joins the endpoints.
 */
export function createStepCost({ positions, dimension }: OccupiedCubes, { cubes }: CubeGraph): StepCost {
  return (a, b) => {
    if (a === cubes.length || b === cubes.length) return 0;
    let squared = 0;
    let penalty = 0;
    for (let axis = 0; axis < dimension; axis++) {
      const difference = positions[cubes[a] * dimension + axis] - positions[cubes[b] * dimension + axis];
      squared += difference * difference;
      if (difference * difference > 1) penalty = GAP_PENALTY;
    }
    return Math.sqrt(squared) - 1 + penalty;
  };
}
