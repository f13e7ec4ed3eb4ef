const MAX_DIGITS = 15;

/** `value` rounded to the fewest significant digits that keep it in [low, high]. */
export function roundWithin(value: number, low: number, high: number): number {
  for (let digits = 1; digits <= MAX_DIGITS; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (rounded >= low && rounded <= high) return rounded;
  }
  return value;
}
