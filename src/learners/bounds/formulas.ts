import type { Definitions } from '../../formula/definitions.ts';
import type { Functions } from '../../formula/expr.ts';
import { alpha } from './alpha.ts';

/*
 * The bounds of the feature-learning paper. The claims test these very formulas, the proof checker reasons
 * about them, and `whp bound` and `whp select` evaluate them.
 */

export const functions: Functions = { alpha };

const printedCubes = 's ** -n';
/** A side whose inverse is no integer leaves a partial cube at the end of each axis. */
const repairedCubes = 'ceil(1 / s) ** n';

/** Lemmas 4, 6, 7 and 9. */
export const printedCluster = {
  cubes: printedCubes,
  eps_A: '(cubes * log(2) + log(3 / delta)) / m_u',
  eps_C: 'eps_A',
  eps_max: 'eps_C + alpha(k + 1, m_l, delta / 3)',
  eps_min: 'beta - sqrt((8 * (n + 1) * log(2 * exp(1) * m_u / (n + 1)) + 8 * log(12 / delta)) / m_u)',
  gap: 'eps_min - eps_max',
} as const satisfies Definitions;

/** Theorem 3 has m_u where Lemma 7 has m_l. */
export const printedTheorem3 = {
  ...printedCluster,
  eps_max: printedCluster.eps_max.replace('m_l', 'm_u'),
} as const satisfies Definitions;

export const repairedCluster = { ...printedCluster, cubes: repairedCubes } as const satisfies Definitions;

/** Lemmas 14, 16 and 17. `r_level` is the tail probability that defines r. */
export const printedManifold = {
  cubes: printedCubes,
  eps_A: '(n * gamma / s * log(3) + log(cubes) + log(3 / delta)) / m_u',
  eps_C: 'eps_A',
  r_level: 's * delta / (3 * gamma)',
  bins: 'gamma / (j * s)',
  eps_max: 'eps_B + eps_C + alpha(bins, m_l, delta / 3)',
} as const satisfies Definitions;

export const repairedManifold = {
  ...printedManifold,
  cubes: repairedCubes,
  r_level: 'delta / (3 * cubes)',
  // One extra bin contains the points off the curve, and Lemma 10 requires at least three bins.
  bins: `max(3, ceil(${printedManifold.bins}) + 1)`,
} as const satisfies Definitions;
