import { createPieces } from '../../../oracles/cluster/shapes.ts';
import type { Atom } from '../../../oracles/manifold/geometry.ts';

/** The parameters in the caption of the paper's Figure 7 (left). */
export const RIVER = { n: 2, s: 0.1, gamma: 20, j: 3, eps_B: 0.05, delta: 0.05 };

/** Three horizontal segments, far enough apart that the paper's distance d cannot cross the gaps between them. */
const VERTICES = [
  [0.05, 0.15],
  [0.95, 0.15],
  [0.95, 0.45],
  [0.05, 0.45],
  [0.05, 0.75],
  [0.95, 0.75],
];
const CUBE_COUNT = 34;
/** The index of the first cube with label 1, at the midpoint of the curve. */
const LABEL_CHANGE_INDEX = 17;
/** This many cubes on each side of the label change have `LOW_MASS`, which keeps R_B below ε_B. */
const LOW_MASS_CUBES_PER_SIDE = 10;
const LOW_MASS = 0.002;

/** One atom at the centre of each cube, in order along the curve. */
export const riverAtoms: Atom[] = createPieces([{ chain: VERTICES, atoms: CUBE_COUNT, mass: 1, label: 0 }]).map(
  ({ low }, i) => ({
    x: low,
    mass:
      i >= LABEL_CHANGE_INDEX - LOW_MASS_CUBES_PER_SIDE && i < LABEL_CHANGE_INDEX + LOW_MASS_CUBES_PER_SIDE
        ? LOW_MASS
        : (1 - 2 * LOW_MASS_CUBES_PER_SIDE * LOW_MASS) / (CUBE_COUNT - 2 * LOW_MASS_CUBES_PER_SIDE),
    ones: i < LABEL_CHANGE_INDEX ? 0 : 1,
  }),
);
