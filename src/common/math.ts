function computeStirlingApproximation(k: number): number {
  return 0.5 * Math.log(2 * Math.PI) + (k + 0.5) * Math.log(k + 1) - (k + 1);
}

const STIRLING_REMAINDERS = Float64Array.from({ length: 32 }, (_, k) => {
  let sum = 0;
  for (let i = 2; i <= k; i++) sum += Math.log(i);
  return sum - computeStirlingApproximation(k);
});

export function computeStirlingRemainder(k: number): number {
  if (k < STIRLING_REMAINDERS.length) return STIRLING_REMAINDERS[k];
  const square = (k + 1) * (k + 1);
  return (1 / 12 - (1 / 360 - (1 / 1260 - 1 / 1680 / square) / square) / square) / (k + 1);
}

export function computeLogFactorial(k: number): number {
  return computeStirlingApproximation(k) + computeStirlingRemainder(k);
}
