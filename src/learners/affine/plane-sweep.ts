import { orient2d } from 'robust-predicates';
import { type Incumbent, type Region, ROUNDING_MARGIN } from './plane.ts';

/**
 * Evaluates each line of `region` through two points that could improve `best`, by a rotational sweep about each point.
 */
export function sweepRegion(region: Region, best: Incumbent): void {
  const { chart, ids, weightAbove } = region;
  if (ids.length < 2) return;
  if (!areCollinear(region)) for (const pivot of ids) sweepAroundPivot(pivot, region, best);
  else if (best.canImprove(best.computePerturbedErrors(ids, weightAbove))) best.evaluateLine(chart, ids[0], ids[1]);
}

export function areCollinear({ chart: { exactX: x, exactY: y }, ids }: Region): boolean {
  const [i, j] = ids;
  for (let index = 2; index < ids.length; index++) {
    if (orient2d(x[i], y[i], x[j], y[j], x[ids[index]], y[ids[index]]) !== 0) return false;
  }
  return true;
}

function sweepAroundPivot(pivot: number, region: Region, best: Incumbent): void {
  const { x, y, exactX, exactY } = region.chart;
  const { signedWeights } = best;
  // The slopes at which a line through the pivot lies in the region.
  const slopeAtMinOffset = (y[pivot] - region.offsetFrom + ROUNDING_MARGIN) / x[pivot];
  const slopeAtMaxOffset = (y[pivot] - region.offsetTo - ROUNDING_MARGIN) / x[pivot];
  const from =
    x[pivot] === 0 ? region.slopeFrom : Math.max(region.slopeFrom, Math.min(slopeAtMinOffset, slopeAtMaxOffset));
  const to = x[pivot] === 0 ? region.slopeTo : Math.min(region.slopeTo, Math.max(slopeAtMinOffset, slopeAtMaxOffset));
  if (from > to) return;

  const crossedIds: number[] = [];
  let above = region.weightAbove;
  let maxWeightChange = Math.max(signedWeights[pivot], 0);
  let minWeightChange = Math.min(signedWeights[pivot], 0);
  for (const id of region.ids) {
    const deltaX = x[id] - x[pivot];
    const height = y[id] - y[pivot] - ((from + to) / 2) * deltaX;
    if (Math.abs(height) > ((to - from) / 2) * Math.abs(deltaX) + ROUNDING_MARGIN)
      above += Number(height > 0) * signedWeights[id];
    else if (exactX[id] === exactX[pivot]) above += Number(exactY[id] > exactY[pivot]) * signedWeights[id];
    else {
      crossedIds.push(id);
      maxWeightChange += (signedWeights[id] + Math.abs(signedWeights[id])) / 2;
      minWeightChange += (signedWeights[id] - Math.abs(signedWeights[id])) / 2;
    }
  }
  if (
    crossedIds.length > 0 &&
    best.canImprove(best.computeMinErrors(above + minWeightChange, above + maxWeightChange))
  ) {
    sweepCrossings(crossedIds, pivot, above, region, best);
  }
}

/** Visits `crossedIds` in exact order of slope. `fixedWeightAbove` covers all other points except `pivot`. */
function sweepCrossings(
  crossedIds: number[],
  pivot: number,
  fixedWeightAbove: number,
  { chart }: Region,
  best: Incumbent,
): void {
  const { exactX: x, exactY: y } = chart;
  const { signedWeights } = best;
  const compareSlopes = (i: number, j: number): number => {
    const clockwise = Math.sign(orient2d(x[pivot], y[pivot], x[i], y[i], x[j], y[j]));
    return x[i] > x[pivot] === x[j] > x[pivot] ? clockwise : -clockwise;
  };
  crossedIds.sort(compareSlopes);
  let above = fixedWeightAbove;
  for (const id of crossedIds) if (x[id] > x[pivot]) above += signedWeights[id];
  for (let index = 0; index < crossedIds.length;) {
    const first = crossedIds[index];
    const previousAbove = above;
    do above += x[crossedIds[index]] > x[pivot] ? -signedWeights[crossedIds[index]] : signedWeights[crossedIds[index]];
    while (++index < crossedIds.length && compareSlopes(first, crossedIds[index]) === 0);
    const minWeightAbove = Math.min(previousAbove, above) + Math.min(signedWeights[pivot], 0);
    const maxWeightAbove = Math.max(previousAbove, above) + Math.max(signedWeights[pivot], 0);
    if (best.canImprove(best.computeMinErrors(minWeightAbove, maxWeightAbove))) best.evaluateLine(chart, pivot, first);
  }
}
