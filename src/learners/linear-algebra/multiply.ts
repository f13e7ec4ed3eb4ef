const BLOCK_ROWS = 8;
const BLOCK_COLUMNS = 4;
const block = new Float64Array(BLOCK_ROWS * BLOCK_COLUMNS);

/**
 * Adds the product of `a` (rows × inner) and `b` (inner × columns) to `out`, all row-major. This is the hot path of
 * `OnlineDescent`. Register blocking and the absence of allocation make it several times faster than ml-matrix's
 * `mmul`.
 */
export function addProduct(
  a: Float64Array,
  b: Float64Array,
  out: Float64Array,
  rows: number,
  inner: number,
  columns: number,
): void {
  for (let i = 0; i < rows; i += BLOCK_ROWS) {
    const height = Math.min(BLOCK_ROWS, rows - i);
    for (let l = 0; l < inner; l += BLOCK_COLUMNS) {
      for (let p = 0; p < height; p++) {
        for (let q = 0; q < BLOCK_COLUMNS; q++)
          block[p * BLOCK_COLUMNS + q] = l + q < inner ? a[(i + p) * inner + l + q] : 0;
      }
      addBlock(b, l * columns, (inner - 1) * columns, out, i * columns, height, columns);
    }
  }
}

// biome-ignore format: the products are laid out as the block that they come from
function addBlock(
  b: Float64Array, b0: number, bLast: number, out: Float64Array, o0: number, rows: number, columns: number,
): void {
  const c00 = block[0], c01 = block[1], c02 = block[2], c03 = block[3];
  const c10 = block[4], c11 = block[5], c12 = block[6], c13 = block[7];
  const c20 = block[8], c21 = block[9], c22 = block[10], c23 = block[11];
  const c30 = block[12], c31 = block[13], c32 = block[14], c33 = block[15];
  const c40 = block[16], c41 = block[17], c42 = block[18], c43 = block[19];
  const c50 = block[20], c51 = block[21], c52 = block[22], c53 = block[23];
  const c60 = block[24], c61 = block[25], c62 = block[26], c63 = block[27];
  const c70 = block[28], c71 = block[29], c72 = block[30], c73 = block[31];
  // Row offsets are clamped to the last row of `b`. The coefficients of out-of-range rows are zero.
  const b1 = Math.min(b0 + columns, bLast), b2 = Math.min(b1 + columns, bLast), b3 = Math.min(b2 + columns, bLast);
  const o1 = o0 + columns, o2 = o1 + columns, o3 = o2 + columns, o4 = o3 + columns;
  const o5 = o4 + columns, o6 = o5 + columns, o7 = o6 + columns;
  // `| 0` avoids the overflow check on each index.
  for (let j = 0; j < columns; j++) {
    const w = b[(b0 + j) | 0], x = b[(b1 + j) | 0], y = b[(b2 + j) | 0], z = b[(b3 + j) | 0];
    out[(o0 + j) | 0] += c00 * w + c01 * x + c02 * y + c03 * z;
    if (rows === 1) continue;
    out[(o1 + j) | 0] += c10 * w + c11 * x + c12 * y + c13 * z;
    if (rows === 2) continue;
    out[(o2 + j) | 0] += c20 * w + c21 * x + c22 * y + c23 * z;
    if (rows === 3) continue;
    out[(o3 + j) | 0] += c30 * w + c31 * x + c32 * y + c33 * z;
    if (rows === 4) continue;
    out[(o4 + j) | 0] += c40 * w + c41 * x + c42 * y + c43 * z;
    if (rows === 5) continue;
    out[(o5 + j) | 0] += c50 * w + c51 * x + c52 * y + c53 * z;
    if (rows === 6) continue;
    out[(o6 + j) | 0] += c60 * w + c61 * x + c62 * y + c63 * z;
    if (rows === 7) continue;
    out[(o7 + j) | 0] += c70 * w + c71 * x + c72 * y + c73 * z;
  }
}
