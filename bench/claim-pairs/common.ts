import type * as Whp from 'whp';

export type Factories = Record<string, (hasBug: boolean) => Whp.Claim>;
export type Library = typeof Whp;

export const id = 'pair';

export function createUniform(count: number): Map<number, number> {
  return new Map(Array.from({ length: count }, (_, index) => [index, 1 / count]));
}

/** About 1.1% of the values of `gen.real(0, 1)`. */
export function isInBand(value: number): boolean {
  return value > 0.6235 && value < 0.6355;
}
