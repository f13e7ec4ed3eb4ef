import type { Definitions } from '../../formula/definitions.ts';
import type { Functions } from '../../formula/expr.ts';
import { densityThreshold } from '../manifold/density-threshold.ts';
import { functions, printedCluster } from './formulas.ts';

/** The limit of `densityThreshold`. A larger sample is scaled down to this size, which only widens the interval. */
const MAX_TRIAL_COUNT = 1e12;

/** Clopper and Pearson's upper limit: the p at which P[Bin(size, p) ≤ count] = delta. NaN outside its domain. */
export function computeBinomialUpperLimit(count: number, size: number, delta: number): number {
  if (!(Number.isInteger(count) && Number.isInteger(size) && count >= 0 && size >= 1 && delta > 0 && delta <= 1))
    return NaN;
  const trialCount = Math.min(size, MAX_TRIAL_COUNT);
  const successCount = Math.max(0, trialCount - Math.ceil(count * (trialCount / size)));
  return 1 - densityThreshold(successCount, trialCount, delta);
}

export const holdoutFunctions: Functions = { ...functions, binomialUpper: computeBinomialUpperLimit };

/**
 * The holdout bound, which is not in the paper. The regions contain a set that is fixed before the m_u certifying rows
 * are seen, and `outside` of those rows miss that set. Binomial inversion then replaces Lemma 4's union over cubes.
 */
export const holdoutFormulas = {
  eps_C: 'binomialUpper(outside, m_u, delta / 3)',
  eps_max: printedCluster.eps_max,
} as const satisfies Definitions;
