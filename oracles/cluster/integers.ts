/**
 * Scales doubles to integers by one common factor. Independent of the learners' version, so that they cannot share a
 * bug.
 */
export function scaleToIntegers(values: readonly number[]): bigint[] {
  const parts = values.map((value) => {
    let [integer, shift] = [value, 0];
    for (; !Number.isInteger(integer); shift += 16) integer *= 2 ** 16;
    return { integer, shift };
  });
  const maxShift = Math.max(...parts.map(({ shift }) => shift));
  return parts.map(({ integer, shift }) => BigInt(integer) << BigInt(maxShift - shift));
}
