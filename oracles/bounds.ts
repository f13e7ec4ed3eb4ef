import type { BoundName, BoundValues } from '../src/learners/bounds/named-bounds.ts';
import { invertBinomial } from './manifold/binomial-inversion.ts';

/** α of Lemma 10 by definition. g is concave, so a ternary search finds its maximum. */
function maximizeAlphaObjective(k: number, m: number, delta: number): number {
  const evaluateObjective = (t: number): number => (k - delta * Math.exp(-m * Math.log1p(-t))) * t;
  let [low, high] = [0, 1];
  for (let iteration = 0; iteration < 100; iteration++) {
    const third = (high - low) / 3;
    if (
      evaluateObjective(low + third) > evaluateObjective(high - third) ||
      evaluateObjective(high - third) === -Infinity
    )
      high -= third;
    else low += third;
  }
  return evaluateObjective(low);
}

/** Each named bound in plain arithmetic, with no use of the formulas that the statements and the learners share. */
export function computeBoundDirectly(name: BoundName, values: BoundValues, isPrinted = false): number {
  const { k, m, delta, beta, s, n, gamma, j, eps_B, m_u, m_l, outside } = values;
  const cubeCount = (isPrinted ? 1 / s : Math.ceil(1 / s)) ** n;
  const computeMissingMass = (binCount: number, size = m_l): number =>
    maximizeAlphaObjective(binCount, size, delta / 3);
  const computeVcRadius = (size: number, level: number): number =>
    Math.sqrt((8 / size) * ((n + 1) * (1 + Math.log((2 * size) / (n + 1))) + Math.log(4 / level)));
  const computeHoldoutMass = (): number => (outside >= m_u ? 1 : 1 - invertBinomial(m_u - outside, m_u, delta / 3));
  const clusterMass = (cubeCount * Math.LN2 - Math.log(delta / 3)) / m_u;
  const curveMass = (((n * gamma) / s) * Math.log(3) + Math.log((3 * cubeCount) / delta)) / m_u;
  const minRawRisk = beta - computeVcRadius(m_u, delta / 3);
  const segmentCount = gamma / (j * s);
  const bounds: Record<BoundName, () => number> = {
    alpha: () => maximizeAlphaObjective(k, m, delta),
    'cluster-eps-a': () => clusterMass,
    'cluster-risk': () => clusterMass + computeMissingMass(k + 1),
    'cluster-eps-min': () => minRawRisk,
    'cluster-gap': () => minRawRisk - clusterMass - computeMissingMass(k + 1, isPrinted ? m_u : m_l),
    'holdout-eps-a': computeHoldoutMass,
    'holdout-risk': () => computeHoldoutMass() + computeMissingMass(k + 1),
    'manifold-eps-a': () => curveMass,
    'manifold-risk': () =>
      eps_B + curveMass + computeMissingMass(isPrinted ? segmentCount : Math.max(3, Math.ceil(segmentCount) + 1)),
    'identity-risk': () => (m_l <= n ? 1 : Math.min(1, 0.5 + computeVcRadius(m_l, delta))),
  };
  return bounds[name]();
}
