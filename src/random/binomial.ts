import { computeStirlingRemainder } from '../common/math.ts';

export type UniformSource = () => number;

/** Below this mean, inversion is faster than rejection sampling. BTRS requires a mean of at least 10. */
export const MAX_INVERSION_MEAN = 14;

/** An exact draw from Bin(n, p) in constant expected time, for any safe integer n. */
export function sampleBinomial(uniform: UniformSource, n: number, p: number): number {
  if (p > 0.5) return n - sampleBinomial(uniform, n, 1 - p);
  if (p === 0 || n === 0) return 0;
  return n * p < MAX_INVERSION_MEAN ? sampleByInversion(uniform, n, p) : sampleByRejection(uniform, n, p);
}

function sampleByInversion(uniform: UniformSource, n: number, p: number): number {
  const odds = p / (1 - p);
  const massAtZero = Math.exp(n * Math.log1p(-p));
  for (;;) {
    let remainder = uniform();
    for (let k = 0, mass = massAtZero; mass > 0; k++) {
      if (remainder < mass) return k;
      remainder -= mass;
      mass *= (odds * (n - k)) / (k + 1);
    }
    // The rounded masses sum to slightly less than 1, and the uniform variate exceeded that sum: retry.
  }
}

/** BTRS, from Hörmann (1993), "The generation of binomial random variates". */
function sampleByRejection(uniform: UniformSource, n: number, p: number): number {
  const deviation = Math.sqrt(n * p * (1 - p));
  const b = 1.15 + 2.53 * deviation;
  const a = -0.0873 + 0.0248 * b + 0.01 * p;
  const squeeze = 0.92 - 4.2 / b;
  for (;;) {
    const u = uniform() - 0.5;
    const v = uniform();
    const boundaryDistance = 0.5 - Math.abs(u);
    const k = Math.floor(((2 * a) / boundaryDistance + b) * u + n * p + 0.5);
    if (k < 0 || k > n) continue;
    if (boundaryDistance >= 0.07 && v <= squeeze) return k;
    const height = (v * (2.83 + 5.1 / b) * deviation) / (a / (boundaryDistance * boundaryDistance) + b);
    if (Math.log(height) <= computeLogMassRatio(k, n, p)) return k;
  }
}

/** log(P(k) / P(mode)), grouped so that no term is of order n, which would lose precision at n = 1e9. */
function computeLogMassRatio(k: number, n: number, p: number): number {
  const mode = Math.floor((n + 1) * p);
  const shift = k - mode;
  return (
    shift * Math.log((p * (n - k + 1)) / ((1 - p) * (k + 1))) -
    (mode + 0.5) * Math.log1p(shift / (mode + 1)) -
    (n - mode + 0.5) * Math.log1p(-shift / (n - mode + 1)) +
    (computeStirlingRemainder(mode) +
      computeStirlingRemainder(n - mode) -
      computeStirlingRemainder(k) -
      computeStirlingRemainder(n - k))
  );
}
