/** Above this, a double cannot represent every integer. */
export const MAX_SAMPLE_SIZE = Number.MAX_SAFE_INTEGER;

/** Bisects for the minimum size of at least `minSize` that satisfies `isSufficient`, which must be monotone. */
export function findMinSampleSize(isSufficient: (size: number) => boolean, minSize = 1): number | undefined {
  if (!isSufficient(MAX_SAMPLE_SIZE)) return undefined;
  let [low, high] = [minSize - 1, MAX_SAMPLE_SIZE];
  while (high - low > 1) {
    const middle = low + Math.floor((high - low) / 2);
    if (isSufficient(middle)) high = middle;
    else low = middle;
  }
  return high;
}
