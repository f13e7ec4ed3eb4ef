/** The counts of the cells that have occurred, in parallel arrays. Its size is at most the number of cells. */
export interface Histogram {
  cellCount: number;
  cells: number[];
  counts: number[];
}

export function createHistogram(cellCount: number): Histogram {
  return { cellCount, cells: [], counts: [] };
}

/** Above this, allocating a table of all cells would cost more than a short job. */
const MAX_DENSE_CELL_COUNT = 2 ** 15;

/**
 * Returns a function that adds `count` to a cell of `histogram`. `indexByCell` is its working memory, and may hold
 * stale entries.
 */
export function createCounter(
  { cellCount, cells, counts }: Histogram,
  indexByCell: Record<number, number> = cellCount <= MAX_DENSE_CELL_COUNT ? new Int32Array(cellCount) : {},
): (cell: number, count: number) => void {
  for (let index = 0; index < cells.length; index++) indexByCell[cells[index]] = index;
  return (cell, count) => {
    const index = indexByCell[cell];
    if (index < cells.length && cells[index] === cell) counts[index] += count;
    else {
      indexByCell[cell] = cells.push(cell) - 1;
      counts.push(count);
    }
  };
}

/** A merge is synchronous, so all merges share one table. */
let mergeTable = new Int32Array(0);

export function mergeHistograms(first: Histogram, second: Histogram): Histogram {
  const { cellCount } = first;
  if (mergeTable.length < cellCount) mergeTable = new Int32Array(cellCount);
  const merged = { cellCount, cells: first.cells.slice(), counts: first.counts.slice() };
  const addCount = createCounter(merged, mergeTable);
  for (let index = 0; index < second.cells.length; index++) addCount(second.cells[index], second.counts[index]);
  return merged;
}

export function addCounts(first: readonly number[], second: readonly number[]): number[] {
  return first.map((count, index) => count + second[index]);
}

/** Element i is the sum of the first i values, so the result is longer by one. */
export function computePrefixSums(values: readonly number[]): number[] {
  const sums = [0];
  for (let index = 0; index < values.length; index++) sums.push(sums[index] + values[index]);
  return sums;
}
