/**
 * α(k, m, δ) of Lemma 10: the maximum over t in [0, 1] of g(t) = (k − δ(1 − t)^−m)·t.
 * It is not clamped to 1. It is NaN if k, m or δ is not positive. An m below 1 needs k/(δm) to fit in a double.
 */
export function alpha(k: number, m: number, delta: number): number {
  if (!(k > 0 && m > 0 && delta > 0)) return NaN;
  if (k <= delta) return 0;
  // With u = −m·log(1 − t), which stays moderate at any m, g′ = 0 reads u + log(1 + m·expm1(u/m)) = log(k/δ).
  const target = Math.log(k) - Math.log(delta);
  // For m < 1 the first step from 0 can overflow expm1. The left side is then convex, so start just above the root.
  let u = m < 1 ? Math.min(target, m * (target - Math.log(m))) : 0;
  for (let step = Infinity, iteration = 0; Math.abs(step) > 1e-14 * u && iteration < 100; iteration++) {
    const growth = Math.expm1(u / m);
    step = (target - u - Math.log1p(m * growth)) / (1 + (1 + growth) / (1 + m * growth));
    u += step;
  }
  return k * -Math.expm1(u - target) * -Math.expm1(-u / m);
}
