import type { Definitions } from '../../formula/definitions.ts';

/**
 * The risk of the best linear classifier on the labeled sample, bounded before any label is seen. A constant classifier
 * has an empirical risk of at most 1/2, and the Vapnik-Chervonenkis bound covers the generalization error. Its growth
 * function requires m_l ≥ n + 1; with fewer points, the bound is the one at n + 1, which is 1.
 */
export const identityFormulas = {
  vc_points: 'max(m_l, n + 1)',
  vc_radius: 'sqrt((8 * (n + 1) * log(2 * exp(1) * vc_points / (n + 1)) + 8 * log(4 / delta)) / vc_points)',
  eps_max: 'min(1, 1 / 2 + vc_radius)',
} as const satisfies Definitions;
