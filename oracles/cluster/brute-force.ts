import { getCubeKey } from './fragments.ts';
import { scaleToIntegers } from './integers.ts';
import type { WeightedSample } from './shapes.ts';
import { findGammaComponents } from './structure.ts';

/** Algorithm 2 as printed. Returns the component of each point and the cube keys of each region. */
export function findClustersByBruteForce(
  points: number[][],
  side: number,
  gamma: number,
): { components: number[]; regions: Set<string>[] } {
  const components = findGammaComponents(
    points.map((point) => ({ low: point, high: point })),
    gamma,
  );
  const regions: Set<string>[] = [];
  for (const [i, component] of components.entries()) {
    regions[component] ??= new Set();
    regions[component].add(getCubeKey(points[i], side));
  }
  return { components, regions };
}

/** The kernel of Supplement E.1 as written. */
export function createKernelByBruteForce(points: number[][], side: number): (a: number[], b: number[]) => number {
  const { regions } = findClustersByBruteForce(points, side, side * Math.sqrt(points[0].length));
  return (a, b) => {
    const keys = [getCubeKey(a, side), getCubeKey(b, side)];
    return Number(regions.some((region) => keys.every((key) => region.has(key))));
  };
}

function scalePointsToIntegers(points: number[][]): bigint[][] {
  const flat = scaleToIntegers(points.flat());
  return points.map((point, i) => flat.slice(i * point.length, (i + 1) * point.length));
}

/**
 * Every labelling of points in the plane by an affine classifier, as bit masks. The order of the points along a
 * direction changes only where it is orthogonal to a pair, so it suffices to split the orders at small perturbations of
 * those directions.
 */
export function enumeratePlaneDichotomies(points: number[][]): Set<bigint> {
  const integerPoints = scalePointsToIntegers(points);
  const masks = new Set([0n, (1n << BigInt(points.length)) - 1n]);
  for (const [ax, ay] of integerPoints) {
    for (const [bx, by] of integerPoints) {
      for (const perturbationSign of [1n, -1n]) {
        const keys = integerPoints.map(([x, y]) => [
          (by - ay) * x - (bx - ax) * y,
          perturbationSign * ((bx - ax) * x + (by - ay) * y),
        ]);
        const compare = (i: number, j: number): number => Number(keys[i][0] - keys[j][0] || keys[i][1] - keys[j][1]);
        const order = [...keys.keys()].sort(compare);
        for (let index = 1, mask = 0n; index < order.length; index++) {
          mask |= 1n << BigInt(order[index - 1]);
          if (compare(order[index - 1], order[index]) !== 0) masks.add(mask);
        }
      }
    }
  }
  return masks;
}

/**
 * The minimum weight that an affine classifier misclassifies. Outside two dimensions it is practical up to about eight
 * points.
 */
export function minimizeErrorsByBruteForce({ points, weights, labels }: WeightedSample): number {
  const sumErrorWeights = (mask: bigint): number =>
    weights.reduce((sum, weight, i) => (Number((mask >> BigInt(i)) & 1n) === labels[i] ? sum : sum + weight), 0);
  if (points[0].length === 2) return Math.min(...[...enumeratePlaneDichotomies(points)].map(sumErrorWeights));
  const integerPoints = scalePointsToIntegers(points);
  const isAffine = (mask: bigint): boolean =>
    isStrictlyFeasible(
      integerPoints.map((point, i) => [1n, ...point].map((entry) => ((mask >> BigInt(i)) & 1n ? entry : -entry))),
    );
  const labellings = Array.from({ length: 2 ** points.length }, (_, mask) => ({
    mask: BigInt(mask),
    errors: sumErrorWeights(BigInt(mask)),
  }));
  return labellings.sort((a, b) => a.errors - b.errors).find(({ mask }) => isAffine(mask))?.errors ?? NaN;
}

/** Whether some w makes row · w > 0 for every row, by Fourier-Motzkin elimination. */
function isStrictlyFeasible(rows: bigint[][]): boolean {
  if (rows.length === 0) return true;
  if (rows[0].length === 1) return rows.every(([entry]) => entry > 0n) || rows.every(([entry]) => entry < 0n);
  const reduced = rows.filter(([first]) => first === 0n).map((row) => row.slice(1));
  for (const [positivePivot, ...a] of rows.filter(([first]) => first > 0n)) {
    for (const [negativePivot, ...b] of rows.filter(([first]) => first < 0n))
      reduced.push(a.map((entry, i) => positivePivot * b[i] - negativePivot * entry));
  }
  return isStrictlyFeasible(reduced);
}

/** The same minimum for two or more points of the plane, no three of them collinear. It is practical up to about 200 points. */
export function minimizeErrorsInGeneralPosition({ points, weights, labels }: WeightedSample): number {
  let minErrors = Infinity;
  for (const [i, [ax, ay]] of points.entries()) {
    for (let j = 0; j < i; j++) {
      const [dx, dy] = [points[j][0] - ax, points[j][1] - ay];
      // A perturbation of the line labels points i and j correctly.
      const errors = [0, 0];
      for (let other = 0; other < points.length; other++) {
        if (other === i || other === j) continue;
        errors[Number(dx * (points[other][1] - ay) > dy * (points[other][0] - ax)) ^ labels[other]] += weights[other];
      }
      minErrors = Math.min(minErrors, ...errors);
    }
  }
  return minErrors;
}
