import type { Rng } from '../../../src/random/rng.ts';

const BITS_PER_DOUBLE = 52;
/** There are at least 2⁵ codes for each bin, so at most 1 code in 32 spans a boundary between bins. */
const EXTRA_CODE_BITS = 5;

/** Chen and Asau's guide table: the bins partition [0, number of codes), and code c stands for [c, c + 1). */
export interface GuideTable {
  /** The bin that contains each code. For a code that spans several bins, the bitwise complement of the first. */
  binOfCode: Int32Array;
  binEnds: Float64Array;
  /** The number of codes is a power of two, so that disjoint bits of a uniform double are independent uniform codes. */
  codesPerDouble: number;
}

export function buildGuideTable(weights: readonly number[], total: number): GuideTable {
  const codeBits = Math.ceil(Math.log2(weights.length)) + EXTRA_CODE_BITS;
  const binOfCode = new Int32Array(2 ** codeBits);
  const binEnds = new Float64Array(weights.length);
  for (let bin = 0, start = 0; bin < weights.length; start = binEnds[bin++]) {
    // The last bin absorbs the rounding error of the sum.
    const end = bin === weights.length - 1 ? Infinity : start + (weights[bin] / total) * binOfCode.length;
    binEnds[bin] = end;
    binOfCode.fill(bin, Math.ceil(start), end);
    if (Math.floor(end) >= start && end % 1 > 0) binOfCode[Math.floor(end)] = ~bin;
  }
  return { binOfCode, binEnds, codesPerDouble: Math.floor(BITS_PER_DOUBLE / codeBits) };
}

/** Draws `count` bins, and sets the entry of each to 0. */
export function clearSampledBins(entries: Float64Array, count: number, table: GuideTable, rng: Rng): void {
  const { binOfCode, binEnds, codesPerDouble } = table;
  const codeCount = binOfCode.length;
  for (let remainingCount = count; remainingCount > 0; remainingCount -= codesPerDouble) {
    let bits = rng();
    for (let codesLeft = Math.min(codesPerDouble, remainingCount); codesLeft > 0; codesLeft--) {
      // The product is exact and below 2^53, and `&` takes the low bits of its integer part.
      bits *= codeCount;
      const code = bits & (codeCount - 1);
      let bin = binOfCode[code];
      if (bin < 0) {
        const position = code + rng();
        for (bin = ~bin; binEnds[bin] <= position;) bin++;
      }
      entries[bin] = 0;
    }
  }
}
