/** `count` values from `low` to `high`, evenly spaced on a log axis. */
export function createLogSpace(low: number, high: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => low * (high / low) ** (i / (count - 1)));
}
