const float64View = new DataView(new ArrayBuffer(8));

/** Converts finite doubles to integers exactly, by scaling all of them by one power of two. */
export function toIntegers(values: readonly number[]): bigint[] {
  const exponents = values.map(getUlpExponent);
  const minExponent = exponents.reduce((a, b) => Math.min(a, b));
  return values.map((value, i) =>
    value === 0 ? 0n : BigInt(value / 2 ** exponents[i]) << BigInt(exponents[i] - minExponent),
  );
}

/** The binary exponent of the unit in the last place of `value`: 0 for an integer, and Infinity for 0. */
function getUlpExponent(value: number): number {
  if (value === 0) return Infinity;
  if (Number.isInteger(value)) return 0;
  float64View.setFloat64(0, value);
  return Math.max(1, (float64View.getUint16(0) >> 4) & 0x7ff) - 1075;
}

/** A nonzero vector in the null space of `matrix`, if any. Fraction-free Gauss-Jordan elimination (Bareiss). */
export function findNullVector(matrix: readonly bigint[][]): bigint[] | undefined {
  const rows = matrix.map((row) => [...row]);
  const width = rows[0].length;
  let previousPivot = 1n;
  for (let column = 0; column < width; column++) {
    const pivotIndex = rows.findIndex((row, i) => i >= column && row[column] !== 0n);
    if (pivotIndex < 0)
      return rows[0].map((_, i) => (i < column ? -rows[i][column] : i === column ? previousPivot : 0n));
    [rows[column], rows[pivotIndex]] = [rows[pivotIndex], rows[column]];
    const pivot = rows[column];
    for (const row of rows) {
      if (row === pivot) continue;
      for (let i = column + 1; i < width; i++)
        row[i] = (row[i] * pivot[column] - row[column] * pivot[i]) / previousPivot;
    }
    previousPivot = pivot[column];
  }
  return undefined;
}
