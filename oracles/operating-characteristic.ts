import type { Decision } from '../src/stats/sequential-test.ts';

export interface OperatingCharacteristic {
  refuted: number;
  passed: number;
  /** The probability mass lost to truncation. It may belong to either decision. */
  unaccounted: number;
}

const MIN_KERNEL_PROBABILITY = 1e-22;

/** The minimum n > `from` that satisfies `predicate`, which must be monotone in n. */
function findFirstAfter(from: number, predicate: (n: number) => boolean): number {
  let gap = 1;
  while (!predicate(from + gap)) gap *= 2;
  let [low, high] = [from + Math.floor(gap / 2), from + gap];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (predicate(middle)) high = middle;
    else low = middle;
  }
  return high;
}

function convolveWithBinomial(undecided: Float64Array, trialCount: number, rate: number): Float64Array {
  const kernel = [(1 - rate) ** trialCount];
  for (let k = 0; k < trialCount && (k < trialCount * rate || kernel[k] > MIN_KERNEL_PROBABILITY); k++) {
    kernel.push((kernel[k] * (trialCount - k) * rate) / ((k + 1) * (1 - rate)));
  }
  const next = new Float64Array(undecided.length + kernel.length - 1);
  for (let k = 0; k < kernel.length; k++)
    for (let i = 0; i < undecided.length; i++) next[i + k] += undecided[i] * kernel[k];
  return next;
}

/**
 * The exact probability of each decision, for a stopping rule evaluated after every Bernoulli trial with failure
 * probability `rate`. The two decision boundaries change rarely, so the distribution of the failure count is advanced
 * directly from one change to the next.
 */
export function computeOperatingCharacteristic(
  decide: (failures: number, trialCount: number) => Decision,
  rate: number,
  maxUndecidedProbability = 1e-14,
): OperatingCharacteristic {
  const totals = { refuted: 0, passed: 0 };
  let undecided: Float64Array = Float64Array.of(1);
  // undecided[i] is the probability that the test is still running with minUndecidedFailures + i failures.
  let [trialCount, minUndecidedFailures, minRefutingFailures] = [0, 0, 1];
  const isStillRefuted = (n: number): boolean =>
    minRefutingFailures > n || decide(minRefutingFailures, n) === 'refuted';
  const isPassed = (n: number): boolean => minUndecidedFailures <= n && decide(minUndecidedFailures, n) === 'passed';
  const advanceTo = (to: number): void => {
    undecided = convolveWithBinomial(undecided, to - trialCount, rate);
    trialCount = to;
    while (!isStillRefuted(trialCount)) minRefutingFailures++;
    for (let i = minRefutingFailures - minUndecidedFailures; i < undecided.length; i++) totals.refuted += undecided[i];
    undecided = undecided.subarray(0, minRefutingFailures - minUndecidedFailures);
    for (; undecided.length > 0 && isPassed(trialCount); minUndecidedFailures++, undecided = undecided.subarray(1))
      totals.passed += undecided[0];
  };
  const sumUndecided = (): number => undecided.reduce((sum, probability) => sum + probability, 0);
  for (let [nextRefute, nextPass] = [0, 0]; sumUndecided() > maxUndecidedProbability;) {
    if (nextRefute <= trialCount) nextRefute = findFirstAfter(trialCount, (n) => !isStillRefuted(n));
    if (nextPass <= trialCount) nextPass = findFirstAfter(trialCount, isPassed);
    const nextChange = Math.min(nextRefute, nextPass);
    if (nextChange - 1 > trialCount) advanceTo(nextChange - 1);
    advanceTo(nextChange);
  }
  return { ...totals, unaccounted: sumUndecided() };
}
