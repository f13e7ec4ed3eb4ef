/** From this argument on, three terms of Stirling's series are accurate to 3e-10. */
const MIN_STIRLING_ARGUMENT = 8;

function computeStirlingSeries(x: number): number {
  return (1 / 12 - (1 / 360 - 1 / 1260 / (x * x)) / (x * x)) / x;
}

/** log Π (1 + j / x) over 0 ≤ j < count. A difference of log-gamma values would lose it to rounding at a large x. */
export function computeLogRisingRatio(x: number, count: number): number {
  let sum = 0;
  for (; count > 1 && x < MIN_STIRLING_ARGUMENT; x++) sum += --count * Math.log1p(1 / x);
  if (count <= 1) return sum;
  const remainder = computeStirlingSeries(x + count) - computeStirlingSeries(x);
  return sum + (x + count - 0.5) * Math.log1p(count / x) - count + remainder;
}

export function computeLogSumExp(terms: readonly number[]): number {
  const max = Math.max(...terms);
  return Number.isFinite(max) ? max + Math.log(terms.reduce((sum, term) => sum + Math.exp(term - max), 0)) : max;
}

/** The concentrations of the mixture are 2^`min` to 2^`max`, with equal weights. */
const EXPONENTS = { min: -4, max: 43 };
/** Only the concentrations within this many doublings of the estimate are summed. Omitting a term is conservative. */
const WINDOW_RADIUS = 2;

/**
 * A lower bound on the log wealth of a test martingale against `probabilities`: the likelihood ratio of a mixture of
 * Dirichlet priors that are centred on them. Cells with a count of 0 may be omitted. `dispersion` is an estimate of
 * χ² / degrees of freedom − 1. It affects only how tight the bound is.
 */
export function computeDirichletLogWealth(
  counts: readonly number[],
  probabilities: readonly number[],
  dispersion: number,
): number {
  const trialCount = counts.reduce((sum, count) => sum + count, 0);
  const { min, max } = EXPONENTS;
  const estimate = Math.round(Math.log2(trialCount / dispersion));
  const centre = Math.min(max - WINDOW_RADIUS, Math.max(min + WINDOW_RADIUS, estimate));
  const terms = Array.from({ length: 2 * WINDOW_RADIUS + 1 }, (_, offset) => {
    const concentration = 2 ** (centre - WINDOW_RADIUS + offset);
    let term = -computeLogRisingRatio(concentration, trialCount);
    for (let i = 0; i < counts.length; i++) term += computeLogRisingRatio(concentration * probabilities[i], counts[i]);
    return term;
  });
  return computeLogSumExp(terms) - Math.log(max - min + 1);
}
