/** The cells from `start` up to, and not including, `end`. */
export interface CellRange {
  start: number;
  end: number;
}

export interface WeightedRange extends CellRange {
  /** The logarithm of the range's share in a union bound. */
  logWeight: number;
}

function buildRanges(cellCount: number): WeightedRange[] {
  const [prefixes, centredRanges, windows]: CellRange[][] = [[], [], []];
  for (let cut = 1; cut < cellCount; cut++) {
    prefixes.push({ start: 0, end: cut });
    if (2 * cut < cellCount) centredRanges.push({ start: cut, end: cellCount - cut });
  }
  for (let length = 1; length < cellCount - 1; length *= 2) {
    for (let start = 1; start + length < cellCount; start += Math.ceil(length / 2)) {
      windows.push({ start, end: start + length });
    }
  }
  const families = [prefixes, centredRanges, windows].filter((family) => family.length > 0);
  return families.flatMap((family) => {
    const logWeight = -Math.log(families.length * family.length);
    return family.map(({ start, end }) => ({ start, end, logWeight }));
  });
}

const rangesByCellCount = new Map<number, WeightedRange[]>();

/**
 * Prefixes show a fault of location or of one tail, centred ranges one of scale, and windows a local one. Each range
 * also stands for its complement. The weights sum to 1.
 */
export function listRanges(cellCount: number): readonly WeightedRange[] {
  return rangesByCellCount.getOrInsertComputed(cellCount, buildRanges);
}

/** The cumulative probabilities in (0, 1) that cut `bodyCount` equal cells, and halve both tails down to 2^−`depth`. */
export function listQuantileLevels(bodyCount: number, depth: number): number[] {
  const tail: number[] = [];
  for (let level = 2 ** -depth; level < 1 / bodyCount; level *= 2) tail.push(level);
  const body = Array.from({ length: bodyCount - 1 }, (_, index) => (index + 1) / bodyCount);
  return [...tail, ...body, ...tail.map((level) => 1 - level).reverse()];
}

/**
 * Joins consecutive cells into groups of at least `minMass`, and leaves a cell of that mass alone. `boundaries` are the
 * cumulative probabilities of the cells, from 0 to 1.
 */
export function poolCells(boundaries: readonly number[], minMass: number): CellRange[] {
  const groups: CellRange[] = [];
  const isFull = (start: number, end: number): boolean => boundaries[end] - boundaries[start] >= minMass - 1e-12;
  for (let start = 0, end = 1; end < boundaries.length; end++) {
    if (end < boundaries.length - 1 && !isFull(start, end) && !isFull(end, end + 1)) continue;
    groups.push({ start, end });
    start = end;
  }
  return groups;
}

/** The number of ascending `cuts` that are below `value`. So cell i holds the values in (cuts[i − 1], cuts[i]]. */
export function findCell(cuts: readonly number[], value: number): number {
  let low = 0;
  // A mask replaces the branch on a random value, which the processor would mispredict half of the time.
  for (let length = cuts.length; length > 0; length >>>= 1) {
    low += ((length + 1) >>> 1) & -Number(cuts[low + (length >>> 1)] < value);
  }
  return low;
}
