export function formatNumber(value: number, digits = 3): string {
  // The first call of `toLocaleString` takes 20 ms.
  if (Number.isSafeInteger(value)) return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

/** Uses as many digits as it takes to keep different values apart. */
export function createNumberFormatter(...values: (number | undefined)[]): (value: number) => string {
  const distinct = [...new Set(values.filter((value) => value !== undefined))];
  let digits = 3;
  while (digits < 15 && new Set(distinct.map((value) => formatNumber(value, digits))).size < distinct.length) digits++;
  return (value) => formatNumber(value, digits);
}

export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatPercent(part: number, whole: number): string {
  if (part > 0 && part < whole && part / whole > 0.995) return 'over 99%';
  return `${formatNumber(whole === 0 ? 0 : (100 * part) / whole, 2)}%`;
}
