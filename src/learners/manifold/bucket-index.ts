import type { LabeledPoints, Point } from '../points.ts';

/** Larger buckets use the built-in sort, which keeps the worst case at O(n log n). */
const MAX_INSERTION_SORT = 24;
/** The buckets span the central quantiles of this many sampled values, because `offCurve` features are outliers. */
const PROBE_COUNT = 128;

/**
 * A one-dimensional nearest-neighbour index: the sorted distinct values, each with its total vote, in buckets of equal
 * width. A point's vote is its weight, negated for label 0.
 */
export class BucketIndex {
  private readonly values: Float64Array;
  private readonly votes: Float64Array;
  /** Bucket b holds the values from `starts[b]` up to `starts[b + 1]`. */
  private readonly starts: Int32Array;
  private readonly bucketCount: number;
  private readonly origin: number;
  private readonly scale: number;

  constructor({ size, coordinates, weights, labels }: LabeledPoints) {
    [this.origin, this.scale] = size > PROBE_COUNT ? estimateBucketScale(coordinates) : [0, 0];
    this.bucketCount = size > PROBE_COUNT ? size >> 2 : 1;
    const starts = new Int32Array(this.bucketCount + 1);
    const values = new Float64Array(size);
    const votes = new Float64Array(size);
    [this.starts, this.values, this.votes] = [starts, values, votes];
    for (let i = 0; i < size; i++) starts[this.getBucket(coordinates[i])]++;
    for (let bucket = 0; bucket < this.bucketCount; bucket++) starts[bucket + 1] += starts[bucket];
    for (let i = 0; i < size; i++) {
      const index = --starts[this.getBucket(coordinates[i])];
      values[index] = coordinates[i];
      votes[index] = (2 * labels[i] - 1) * weights[i];
    }
    let distinctCount = 0;
    for (let bucket = 0; bucket < this.bucketCount; bucket++) {
      const start = starts[bucket];
      starts[bucket] = distinctCount;
      distinctCount = this.mergeBucket(start, starts[bucket + 1], distinctCount);
    }
    starts[this.bucketCount] = distinctCount;
  }

  /** The total vote of all points at the minimum distance from `query`. */
  sumNearestVotes(query: Point): number {
    const { values, votes, starts } = this;
    const x = query[0];
    const bucket = this.getBucket(x);
    let above = starts[bucket];
    // Comparisons are used as numbers, because branches on them would be mispredicted half of the time.
    for (let count = starts[bucket + 1] - above; count > 0; count >>= 1)
      above += ((count + 1) >> 1) * Number(values[above + ((count - 1) >> 1)] < x);
    if (above === 0) return votes[0];
    if (above === starts[this.bucketCount]) return votes[above - 1];
    const distanceBelow = x - values[above - 1];
    const distanceAbove = values[above] - x;
    return (
      Number(distanceBelow <= distanceAbove) * votes[above - 1] + Number(distanceAbove <= distanceBelow) * votes[above]
    );
  }

  private getBucket(x: number): number {
    const position = (x - this.origin) * this.scale * this.bucketCount;
    return position > 0 ? Math.min(this.bucketCount - 1, position) | 0 : 0;
  }

  /**
   * Moves the range [start, end) to index `first`, sorted and with duplicates merged, and returns its new end index.
   */
  private mergeBucket(start: number, end: number, first: number): number {
    const { values, votes } = this;
    let last = first;
    for (let i = start; i < end; i++) {
      const value = values[i];
      const vote = votes[i];
      let index = last;
      while (index > first && values[index - 1] > value) index--;
      if (index > first && values[index - 1] === value) {
        votes[index - 1] += vote;
        continue;
      }
      if (last - first > MAX_INSERTION_SORT) return this.mergeLargeBucket(first, last, i, end);
      for (let moved = last++; moved > index; moved--) {
        values[moved] = values[moved - 1];
        votes[moved] = votes[moved - 1];
      }
      values[index] = value;
      votes[index] = vote;
    }
    return last;
  }

  /** Merges the sorted range [first, last) with the unsorted range [next, end), and returns the new end index. */
  private mergeLargeBucket(first: number, last: number, next: number, end: number): number {
    const { values, votes } = this;
    const totals = new Map<number, number>();
    for (let i = first; i < last; i++) totals.set(values[i], votes[i]);
    for (let i = next; i < end; i++) totals.set(values[i], (totals.get(values[i]) ?? 0) + votes[i]);
    values.set(Float64Array.from(totals.keys()).sort(), first);
    for (let i = first; i < first + totals.size; i++) votes[i] = totals.get(values[i]) as number;
    return first + totals.size;
  }
}

/** The origin and scale that map most of `values` into [0, 1]. They affect only speed. */
function estimateBucketScale(values: Float64Array): [number, number] {
  const probes = Float64Array.from(
    { length: PROBE_COUNT },
    (_, i) => values[Math.floor((i / PROBE_COUNT) * values.length)],
  ).sort();
  const [low, high] = [probes[PROBE_COUNT / 8], probes[PROBE_COUNT - PROBE_COUNT / 8]];
  return [low - (high - low) / 2, 0.5 / (high - low)];
}
