import { enumeratePlaneDichotomies } from '../cluster/brute-force.ts';

/** Classifiers of finitely many points. All except halfplanes depend only on the order of the points. */
export type HypothesisClass =
  | { name: 'thresholds' }
  | { name: 'unions of intervals' | 'sets of at most'; count: number }
  | { name: 'halfplanes'; points: number[][] };

export function getVcDimension(hypothesisClass: HypothesisClass): number {
  if (hypothesisClass.name === 'thresholds') return 1;
  if (hypothesisClass.name === 'halfplanes') return 3;
  return hypothesisClass.name === 'unions of intervals' ? 2 * hypothesisClass.count : hypothesisClass.count;
}

/** Returns a function that maximises, over the class, the sum of the scores of the points labelled 1. */
export function createScoreMaximizer(hypothesisClass: HypothesisClass): (scores: number[]) => number {
  // A threshold labels a suffix, and the best suffix is empty or extends the best one before it.
  if (hypothesisClass.name === 'thresholds')
    return (scores) => scores.reduce((best, score) => Math.max(0, best + score), 0);
  if (hypothesisClass.name === 'halfplanes') {
    const sets = [...enumeratePlaneDichotomies(hypothesisClass.points)].map((mask) =>
      [...hypothesisClass.points.keys()].filter((i) => (mask >> BigInt(i)) & 1n),
    );
    return (scores) => Math.max(...sets.map((set) => set.reduce((sum, i) => sum + scores[i], 0)));
  }
  if (hypothesisClass.name === 'unions of intervals')
    return (scores) => maximizeIntervalSum(scores, hypothesisClass.count);
  return (scores) =>
    scores
      .filter((score) => score > 0)
      .sort((a, b) => b - a)
      .slice(0, hypothesisClass.count)
      .reduce((sum, score) => sum + score, 0);
}

function maximizeIntervalSum(scores: number[], count: number): number {
  // With at most j intervals so far, closed[j] is the maximum sum, and open[j] the maximum whose last interval ends
  // here.
  const closed = Array<number>(count + 1).fill(0);
  const open = Array<number>(count + 1).fill(-Infinity);
  for (const score of scores) {
    for (let j = count; j >= 1; j--) {
      open[j] = Math.max(open[j], closed[j - 1]) + score;
      closed[j] = Math.max(closed[j], open[j]);
    }
  }
  return closed[count];
}

/**
 * The supremum over a class of empirical risk minus true risk. `masses` and `counts` list each point with label 0 and
 * then with label 1.
 */
export function computeMaxOverestimate(
  maximizeScore: (scores: number[]) => number,
  masses: number[],
  counts: number[],
): number {
  const m = counts.reduce((a, b) => a + b);
  const computeDeviation = (index: number): number => counts[index] / m - masses[index];
  const scores: number[] = [];
  let constantZeroDeviation = 0;
  for (let index = 0; index < masses.length; index += 2) {
    constantZeroDeviation += computeDeviation(index + 1);
    scores.push(computeDeviation(index) - computeDeviation(index + 1));
  }
  return constantZeroDeviation + maximizeScore(scores);
}
