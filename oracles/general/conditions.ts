/** The outcome of one draw of the two samples. */
export interface Draw {
  passed: number;
  R_a: number;
  R_C: number;
  R_hZ: number;
  R_h: number;
}

/** A prediction context with abstract learners, reduced to the quantities that Table 1 uses. */
export interface Context {
  draws: Draw[];
  chances: number[];
  R_A: number;
  R_B: number;
  R_E: number;
  eps_A: number;
  eps_B: number;
  eps_C: number;
  eps_E: number;
  eps_max: number;
  eps_min: number;
}

export type Condition = 'A' | 'B' | 'C' | 'D' | 'E' | 'F';

const CONDITION_PREDICATES: Record<Condition, (context: Context, draw: Draw) => boolean> = {
  A: ({ R_A, eps_A }, { passed, R_a }) => passed === 0 || (R_a <= eps_A && R_A <= eps_A),
  B: ({ R_A, R_B, eps_A, eps_B }) => R_A > eps_A || R_B <= eps_B,
  C: ({ eps_A, eps_C }, { R_a, R_C }) => R_a > eps_A || R_C <= eps_C,
  D: ({ R_B, eps_B, eps_C, eps_max }, { R_C, R_hZ }) => R_B > eps_B || R_C > eps_C || R_hZ <= eps_max,
  E: ({ R_E, eps_E }) => R_E >= eps_E,
  F: ({ R_B, R_E, eps_B, eps_E, eps_min }, { R_h }) => R_E < eps_E || R_B > eps_B || R_h >= eps_min,
};

/** The exact probability that one of these conditions of Table 1 fails. */
export function computeViolationProbability(context: Context, conditions: readonly Condition[]): number {
  const isViolated = (draw: Draw): boolean =>
    conditions.some((condition) => !CONDITION_PREDICATES[condition](context, draw));
  const sum = (chances: number[]): number => chances.reduce((a, b) => a + b, 0);
  return sum(context.chances.filter((_, i) => isViolated(context.draws[i]))) / sum(context.chances);
}
