import { roundWithin } from './round-within.ts';

/** One axis of a failure map. */
export interface MapAxis {
  /** A variable of the worlds, or a formula of them. */
  variable: string;
  /** Ascending. A bin covers [min, max], except that a value on a shared edge belongs to the upper bin. */
  bins: { min: number; max: number }[];
}

/** Splits values at rounded quantiles of a sample, so that each bin gets a similar fraction of the generator's worlds. */
export class AxisBinning {
  /** The lower edge of every bin but the first. */
  private readonly edges: number[];
  private min = Infinity;
  private max = -Infinity;
  private isInteger: boolean;
  private readonly isCategorical: boolean;

  constructor(sample: readonly number[], maxBinCount: number) {
    const sorted = sample.toSorted((a, b) => a - b);
    const distinct = [...new Set(sorted)];
    this.isInteger = distinct.every(Number.isInteger);
    this.isCategorical = distinct.length <= maxBinCount;
    const getQuantile = (position: number): number => sorted[Math.floor((position / maxBinCount) * sorted.length)];
    const quantiles = Array.from({ length: maxBinCount - 1 }, (_, i) =>
      roundWithin(getQuantile(i + 1), getQuantile(i + 0.7), getQuantile(i + 1.3)),
    );
    this.edges = [...new Set(this.isCategorical ? distinct : quantiles)].filter((edge) => edge > sorted[0]);
    for (const value of distinct) this.addValue(value);
  }

  get binCount(): number {
    return this.edges.length + 1;
  }

  /** Returns the index of the bin of `value`, and extends the outer bins to contain it. */
  addValue(value: number): number {
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
    this.isInteger &&= Number.isInteger(value);
    return this.edges.findLastIndex((edge) => edge <= value) + 1;
  }

  listBins(): MapAxis['bins'] {
    return [this.min, ...this.edges].map((min, i) => ({
      min,
      max: i < this.edges.length ? this.edges[i] - Number(this.isInteger) : this.max,
    }));
  }
}
