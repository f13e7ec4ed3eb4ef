import { createPieces, isAtom, type Shape } from '../../../oracles/cluster/shapes.ts';

export interface ClusterWorld {
  n: number;
  s: number;
  shapes: Shape[];
  m_u: number;
  m_l: number;
  delta: number;
}

/** Each draw from a box is stored as a separate point, so this limits memory. */
const MAX_DRAWS_PER_BOX = 1e6;

export function isClusterWorld({ n, s, shapes, m_u, m_l, delta }: ClusterWorld): boolean {
  const pieces = createPieces(shapes);
  const isInUnitCube = (point: number[]): boolean => point.length === n && point.every((x) => x >= 0 && x <= 1);
  return (
    [n, m_u, m_l].every((count) => Number.isInteger(count) && count >= 1) &&
    [s, delta].every((fraction) => fraction > 0 && fraction <= 1) &&
    shapes.every(({ mass, label }) => mass >= 0 && (label === 0 || label === 1)) &&
    pieces.length > 0 &&
    pieces.every((piece) => isAtom(piece) || piece.mass * Math.max(m_u, m_l) <= MAX_DRAWS_PER_BOX) &&
    pieces.every(({ low, high }) => isInUnitCube(low) && isInUnitCube(high)) &&
    pieces.every((piece) => isAtom(piece) || piece.low.every((low, axis) => low < piece.high[axis]))
  );
}

/** The premises that restrict the parameters to their domain. */
export const GRID_PREMISES = ['n >= 1', 's > 0', 's <= 1'];
export const DELTA_PREMISES = ['delta > 0', 'delta <= 1'];

/**
 * The radius determines the output of Algorithm 2 and the metric d_γ, so each statement that depends on it has it as a
 * premise.
 */
export const PRINTED_RADIUS = 'gamma == s / sqrt(n)';
export const REPAIRED_RADIUS = 'gamma == s * sqrt(n)';

export const ASSUMPTION_5 = 'implies(R_A <= eps_A, R_B <= 0)';
export const ASSUMPTION_8 = ['eps_E > 0', 'eps_E <= 1 / 2', 'R_E >= eps_E'];
/** The minority label has enough mass to occur in the unlabeled sample with high probability. */
export const MINORITY_MASS_PREMISE = 'eps_E >= log(4 / delta) / m_u';
/** The VC bound needs at least as many points as the dimension of the class. */
export const SAMPLE_SIZE_PREMISE = 'm_u >= n + 1';

export function replacePremise(premises: readonly string[], removed: string, ...added: string[]): string[] {
  return premises.flatMap((premise) => (premise === removed ? added : premise));
}
