import { isAtMostWithinTolerance, type Rounding } from '../formula/compare.ts';
import { recordFailedComparison } from './discarded-failures.ts';

/** A measurement and its bound. Their difference guides search, and gives the slack. */
export interface Comparison extends ComparisonOptions {
  relation: 'atMost' | 'atLeast';
  measured: number;
  bound: number;
  holds: boolean;
}

export interface ComparisonOptions {
  /** Names the comparison in a report. */
  label?: string;
  /** False when the bound says nothing, such as a risk bound above 1. */
  informative?: boolean;
  /** Plain data to show with a failing trial. */
  details?: unknown;
  /** The numerical error of the operands, if it exceeds the default. */
  rounding?: Rounding;
}

/** What a trial returns when the claim's premise did not hold. The trial counts, and is no failure. */
export const premiseFailed = Symbol.for('whp.premiseFailed');

/** A failed trial with an explanation, from `catchAssertions`. */
export interface FailedAssertion {
  holds: false;
  message: string;
}

export type Outcome = boolean | Comparison | FailedAssertion | typeof premiseFailed;

export function isFailedAssertion(value: unknown): value is FailedAssertion {
  return (
    typeof (value as FailedAssertion | undefined)?.message === 'string' && (value as FailedAssertion).holds === false
  );
}

export function atMost(measured: number, bound: number, options?: ComparisonOptions): Comparison {
  const holds = isAtMostWithinTolerance(measured, bound, options?.rounding);
  if (!holds) recordFailedComparison();
  return createComparison('atMost', measured, bound, holds, options);
}

export function atLeast(measured: number, bound: number, options?: ComparisonOptions): Comparison {
  const holds = isAtMostWithinTolerance(bound, measured, options?.rounding);
  if (!holds) recordFailedComparison();
  return createComparison('atLeast', measured, bound, holds, options);
}

export function createComparison(
  relation: Comparison['relation'],
  measured: number,
  bound: number,
  holds: boolean,
  options?: ComparisonOptions,
): Comparison {
  return {
    relation,
    measured,
    bound,
    holds,
    label: options?.label,
    informative: options?.informative,
    details: options?.details,
  };
}

/** How far the measurement is past its bound. It is negative while the bound holds. */
export function computeExcess({
  relation,
  measured,
  bound,
}: Pick<Comparison, 'relation' | 'measured' | 'bound'>): number {
  return relation === 'atMost' ? measured - bound : bound - measured;
}

/** Holds when all of its parts do. It stands for the part that fails by most, or else for the one nearest to failing. */
export function allOf(...parts: (boolean | Comparison)[]): boolean | Comparison {
  let nearest: Comparison | undefined;
  for (const part of parts) {
    if (part === true) continue;
    // `false` decides the outcome, and the recorder rejects any other value that is no comparison.
    if (!(part as Comparison | undefined)?.relation) return nearest?.holds === false ? nearest : part;
    if (!nearest || computeRank(part as Comparison) > computeRank(nearest)) nearest = part as Comparison;
  }
  return nearest ?? true;
}

/** The relative excess, which lies in [−1, 1]. Failing parts rank above that range, and trivial parts below it. */
function computeRank(part: Comparison): number {
  const fraction = computeExcess(part) / (Math.abs(part.measured) + Math.abs(part.bound));
  if (!part.holds) return 3 + (Number.isNaN(fraction) ? 1 : fraction);
  return part.informative === false || Number.isNaN(fraction) ? -2 : fraction;
}
