import { formatNumber } from '../../common/format.ts';

export function roundToDigits(value: number, significantDigits = 3): number {
  return Number(value.toPrecision(significantDigits));
}

/** Rounds to three significant digits in `direction`, so the printed bound is never stronger than the computed one. */
export function formatBound(value: number, direction: 'up' | 'down'): string {
  const nearest = roundToDigits(value);
  const sign = direction === 'up' ? 1 : -1;
  if (sign * nearest >= sign * value) return formatNumber(nearest);
  return formatNumber(nearest + sign * 10 ** (Math.floor(Math.log10(Math.abs(value))) - 2));
}

/** A percentage with three significant digits. `formatPercent` has two, which would print eps_B = 0.125 as 13%. */
export function formatFraction(fraction: number): string {
  return `${formatNumber(100 * fraction)}%`;
}
