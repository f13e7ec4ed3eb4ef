/** Convergence is cubic, so a relative step this small leaves an error at the level of rounding. */
const CONVERGENCE_TOLERANCE = 1e-5;
/** A root typically takes three or four iterations. This limit bounds the bisection fallback. */
const MAX_ITERATIONS = 200;

/**
 * Finds root i of the secular equation 1 + Σ weights[j] / (poles[j] − λ) = 0, for `count` increasing poles and
 * positive weights. It lies between poles i and i + 1. The root is stored as an offset from the nearer pole, so that
 * the differences poles[j] − λ, written to `gaps` from `gapsOffset` on, keep their relative accuracy.
 *
 * Each step solves a model that has only those two poles, and matches the value and two derivatives (Gragg's method).
 */
export function solveSecularEquation(
  poles: Float64Array,
  weights: Float64Array,
  count: number,
  i: number,
  gaps: Float64Array,
  gapsOffset: number,
): void {
  // The last root has no pole on its right, so an upper bound on the root serves as a pole of weight 0.
  const isLast = i === count - 1;
  let width = isLast ? 0 : poles[i + 1] - poles[i];
  if (isLast) for (let j = 0; j < count; j++) width += 2 * weights[j];

  // The sign at the midpoint identifies the nearer pole. The initial estimate treats the other terms as constant.
  let midpointValue = 1;
  for (let j = 0; j < count; j++) midpointValue += weights[j] / (poles[j] - poles[i] - width / 2);
  const rightWeight = isLast ? 0 : weights[i + 1];
  const otherTerms = midpointValue + (2 * (weights[i] - rightWeight)) / width;
  const isLeftOrigin = midpointValue >= 0 || isLast;
  const origin = poles[isLeftOrigin ? i : i + 1];
  const farPole = isLeftOrigin ? width : -width;
  let low = Math.min(0, farPole);
  let high = Math.max(0, farPole);
  let offset = isLeftOrigin
    ? solveTwoPoleModel(otherTerms, weights[i], rightWeight, farPole)
    : solveTwoPoleModel(otherTerms, rightWeight, weights[i], farPole);

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    if (!(offset > low && offset < high)) offset = (low + high) / 2;
    let value = 1;
    let magnitudeSum = 1;
    let slope = 0;
    let halfCurvature = 0;
    for (let j = 0; j < count; j++) {
      const inverse = 1 / (poles[j] - origin - offset);
      const term = weights[j] * inverse;
      value += term;
      magnitudeSum += Math.abs(term);
      slope += term * inverse;
      halfCurvature += term * inverse * inverse;
    }
    if (Math.abs(value) <= Number.EPSILON * magnitudeSum) break;
    if (value < 0) low = offset;
    else high = offset;

    // The sum and the product of the distances to the two poles.
    const sum = farPole - 2 * offset;
    const product = offset * (offset - farPole);
    const correction = solveQuadratic(
      value - sum * slope + product * halfCurvature,
      sum * value - product * slope,
      product * value,
    );
    const hasConverged = Math.abs(correction) <= CONVERGENCE_TOLERANCE * Math.abs(offset);
    offset += correction;
    if (hasConverged) break;
  }
  for (let j = 0; j < count; j++) gaps[gapsOffset + j] = poles[j] - origin - offset;
}

/** The t between 0 and `pole` with constant − nearWeight / t + farWeight / (pole − t) = 0. */
function solveTwoPoleModel(constant: number, nearWeight: number, farWeight: number, pole: number): number {
  return solveQuadratic(constant, constant * pole + nearWeight + farWeight, nearWeight * pole);
}

/** The root (b − √(b² − 4ac)) / 2a of a t² − b t + c, free of cancellation. */
function solveQuadratic(a: number, b: number, c: number): number {
  const root = Math.sqrt(Math.abs(b * b - 4 * a * c));
  return b > 0 ? (2 * c) / (b + root) : (b - root) / (2 * a);
}
