// Kernels for rows stored `stride` apart from `firstOffset`. Unrolling by four rows saves loads and allows
// instruction-level parallelism. `| 0` avoids the overflow check on each index.

/** Writes the dot product of `x` with each of `rowCount` rows to `out`. */
export function computeRowDotProducts(
  rows: Float64Array,
  firstOffset: number,
  stride: number,
  rowCount: number,
  x: Float64Array,
  length: number,
  out: Float64Array,
): void {
  const last = rowCount - 1;
  for (let j = 0; j < rowCount; j += 4) {
    // Out-of-range indices are clamped to the last row.
    const j1 = Math.min(j + 1, last);
    const j2 = Math.min(j + 2, last);
    const j3 = Math.min(j + 3, last);
    const offset0 = firstOffset + j * stride;
    const offset1 = firstOffset + j1 * stride;
    const offset2 = firstOffset + j2 * stride;
    const offset3 = firstOffset + j3 * stride;
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    for (let i = 0; i < length; i++) {
      const entry = x[i];
      sum0 += rows[(offset0 + i) | 0] * entry;
      sum1 += rows[(offset1 + i) | 0] * entry;
      sum2 += rows[(offset2 + i) | 0] * entry;
      sum3 += rows[(offset3 + i) | 0] * entry;
    }
    out[j] = sum0;
    out[j1] = sum1;
    out[j2] = sum2;
    out[j3] = sum3;
  }
}

/** Subtracts `weights[j]` times row j from `out`, for each of `rowCount` rows. */
export function subtractRows(
  rows: Float64Array,
  firstOffset: number,
  stride: number,
  rowCount: number,
  weights: Float64Array,
  out: Float64Array,
): void {
  const last = rowCount - 1;
  for (let j = 0; j < rowCount; j += 4) {
    const offset0 = firstOffset + j * stride;
    const offset1 = firstOffset + Math.min(j + 1, last) * stride;
    const offset2 = firstOffset + Math.min(j + 2, last) * stride;
    const offset3 = firstOffset + Math.min(j + 3, last) * stride;
    const w0 = weights[j];
    const w1 = j + 1 < rowCount ? weights[j + 1] : 0;
    const w2 = j + 2 < rowCount ? weights[j + 2] : 0;
    const w3 = j + 3 < rowCount ? weights[j + 3] : 0;
    for (let i = 0; i < out.length; i++) {
      out[i] -=
        w0 * rows[(offset0 + i) | 0] +
        w1 * rows[(offset1 + i) | 0] +
        w2 * rows[(offset2 + i) | 0] +
        w3 * rows[(offset3 + i) | 0];
    }
  }
}
