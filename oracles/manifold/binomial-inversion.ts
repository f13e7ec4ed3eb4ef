/** P[Bin(size, p) = k] for each k, for 0 < p < 1. */
export function computeBinomialPmf(size: number, p: number): number[] {
  const masses = [];
  for (let k = 0, logCoefficient = 0; k <= size; k++) {
    masses.push(Math.exp(logCoefficient + k * Math.log(p) + (size - k) * Math.log1p(-p)));
    logCoefficient += Math.log((size - k) / (k + 1));
  }
  return masses;
}

/** The paper's r by definition: bisection for the minimum p with P[Bin(size, p) ≥ count] ≥ level. For small `size`. */
export function invertBinomial(count: number, size: number, level: number): number {
  let [low, high] = [0, 1];
  for (let middle = 0.5; low < middle && middle < high; middle = (low + high) / 2) {
    const tail = computeBinomialPmf(size, middle).reduce((sum, mass, k) => (k >= count ? sum + mass : sum), 0);
    if (tail >= level) high = middle;
    else low = middle;
  }
  return high;
}
