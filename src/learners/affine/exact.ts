import { Hyperplane, toHomogeneousIntegers } from './hyperplane.ts';
import { canUsePlaneSearch, findBestLine } from './plane-search.ts';
import { findBestConstant, type Problem, type Solution } from './problem.ts';
import { solveCollinearPoints } from './threshold.ts';

/**
 * Minimises the error on the points `ids`, which must be distinct on `axes`. Any boundary can be moved, without
 * crossing a point, until it contains `axes.length` points. A small perturbation then labels the incident points as any
 * classifier of one dimension less would. The search stops early on reaching `lowerBound`.
 */
export function minimizeErrors(
  problem: Problem,
  ids: readonly number[],
  axes: readonly number[],
  lowerBound = 0,
): Solution {
  let best = findBestConstant(problem.signedWeights, ids);
  if (best.errors <= lowerBound) return best;
  if (axes.length === 1) return solveCollinearPoints(problem, ids, axes[0]);
  const liftPoint = (id: number): bigint[] => toHomogeneousIntegers(problem.coordinates, id * problem.dimension, axes);
  if (axes.length === 2 && canUsePlaneSearch(problem, ids, axes)) {
    const pair = findBestLine(problem, ids, axes);
    return (
      (pair &&
        solveNearHyperplane(problem, ids, Hyperplane.fromPoints(axes, pair.map(liftPoint)), pair, best.errors)) ??
      best
    );
  }
  const lifted = ids.map(liftPoint);
  const visitedKeys = new Set<string>();
  for (const subset of enumerateSubsets(ids.length, Math.min(axes.length, ids.length))) {
    const hyperplane = Hyperplane.fromPoints(
      axes,
      subset.map((i) => lifted[i]),
    );
    best =
      solveNearHyperplane(
        problem,
        ids,
        hyperplane,
        subset.map((i) => ids[i]),
        best.errors,
        { lifted, visitedKeys },
      ) ?? best;
    // If one hyperplane contains every point, its subproblem is the whole problem.
    if (best.errors <= lowerBound || visitedKeys.has(ids.join())) break;
  }
  return best;
}

/** The best perturbation of `hyperplane`, which contains `supportIds`, if its error is below `upperBound`. */
function solveNearHyperplane(
  problem: Problem,
  ids: readonly number[],
  hyperplane: Hyperplane,
  supportIds: readonly number[],
  upperBound: number,
  { lifted, visitedKeys }: { lifted?: readonly bigint[][]; visitedKeys?: Set<string> } = {},
): Solution | undefined {
  const { coordinates, dimension, signedWeights } = problem;
  const incidentIds: number[] = [];
  let unflippedErrors = 0;
  let flippedErrors = 0;
  for (const [i, id] of ids.entries()) {
    const agreement = supportIds.includes(id)
      ? 0
      : hyperplane.computeSign(coordinates, id * dimension, lifted?.[i]) * signedWeights[id];
    if (agreement === 0) incidentIds.push(id);
    else if (agreement < 0) unflippedErrors -= agreement;
    else flippedErrors += agreement;
  }
  const offPlaneErrors = Math.min(unflippedErrors, flippedErrors);
  if (offPlaneErrors >= upperBound) return undefined;
  // The incident points identify a hyperplane, so each one is solved once, however many subsets span it.
  const key = incidentIds.length === ids.length ? ids.join() : `${incidentIds.join()} ${offPlaneErrors}`;
  if (visitedKeys?.has(key)) return undefined;
  visitedKeys?.add(key);
  const dependentAxisIndex = hyperplane.axes.findLastIndex((_, i) => hyperplane.exact[i] !== 0n);
  const subsolution = minimizeErrors(problem, incidentIds, hyperplane.axes.toSpliced(dependentAxisIndex, 1));
  if (offPlaneErrors + subsolution.errors >= upperBound) return undefined;
  if (incidentIds.length === ids.length) return subsolution;
  const hyperplanes = [unflippedErrors <= flippedErrors ? hyperplane : hyperplane.negate(), ...subsolution.hyperplanes];
  return { hyperplanes, defaultLabel: subsolution.defaultLabel, errors: offPlaneErrors + subsolution.errors };
}

/** Yields the same array each time, mutated in place. */
function* enumerateSubsets(count: number, size: number, chosen: number[] = []): Generator<number[]> {
  if (chosen.length === size) yield chosen;
  else {
    for (let i = (chosen.at(-1) ?? -1) + 1; i <= count - size + chosen.length; i++) {
      chosen.push(i);
      yield* enumerateSubsets(count, size, chosen);
      chosen.pop();
    }
  }
}
