import { scaleAxis, selectValues } from './axis.ts';
import { createChart, Incumbent, type Region } from './plane.ts';
import { type BandBounds, computeBandBounds, restrictOffsets } from './plane-bounds.ts';
import { areCollinear, sweepRegion } from './plane-sweep.ts';
import { recentreRegion, rescaleRegion } from './plane-transforms.ts';
import type { Problem } from './problem.ts';

/** A region with at most this many points is swept instead of split. */
const MAX_SWEEP_POINTS = 12;
/** Below this width rounding error dominates, so splitting does not tighten the bounds. */
const MIN_REGION_WIDTH = 1e-13;
/** Products of coordinates in this range neither overflow nor underflow, as `orient2d` requires. */
const [MIN_COORDINATE_MAGNITUDE, MAX_COORDINATE_MAGNITUDE] = [1e-120, 1e120];

export function canUsePlaneSearch(
  { coordinates, dimension }: Problem,
  ids: readonly number[],
  axes: readonly number[],
): boolean {
  for (const axis of axes) {
    for (const id of ids) {
      const magnitude = Math.abs(coordinates[id * dimension + axis]);
      if (magnitude > MAX_COORDINATE_MAGNITUDE || (magnitude < MIN_COORDINATE_MAGNITUDE && magnitude > 0)) return false;
    }
  }
  return true;
}

/**
 * Two points of a line whose perturbation minimises the error, or undefined if a constant classifier is optimal. Branch
 * and bound over slope and offset. Each region excludes the points that are on one side of all its lines.
 */
export function findBestLine(problem: Problem, ids: readonly number[], axes: readonly number[]): number[] | undefined {
  const [x, y] = axes.map((axis) => scaleAxis(selectValues(problem.coordinates, ids, problem.dimension, axis)));
  const best = new Incumbent(selectValues(problem.signedWeights, ids));
  const charts = [createChart(x, y), createChart(y, x)];
  const regions = charts.map(
    (chart): Region => ({
      chart,
      slopeFrom: -1,
      slopeTo: 1,
      offsetFrom: -2,
      offsetTo: 2,
      ids: best.ids,
      weightAbove: 0,
    }),
  );
  if (areCollinear(regions[0])) best.evaluateLine(charts[0], 0, 1);
  else new BranchAndBoundSearch(best).searchRegions(regions);
  return best.pair?.map((i) => ids[i]);
}

class BranchAndBoundSearch {
  private readonly best: Incumbent;
  /** The number of point visits so far. */
  private stepCount = 0;

  constructor(best: Incumbent) {
    this.best = best;
  }

  searchRegions(regions: Region[]): void {
    const { length } = this.best.ids;
    if (
      length > MAX_SWEEP_POINTS &&
      this.exploreRegions(regions.flatMap(splitSlopeRange).flatMap(splitSlopeRange), computeStepBudget(length))
    )
      return;
    for (const region of regions) sweepRegion(region, this.best);
  }

  /** Explores in increasing order of `attainedErrors`. Returns false once `stepCount` exceeds `stepLimit`. */
  private exploreRegions(regions: Region[], stepLimit: number): boolean {
    const sortedBounds: BandBounds[] = [];
    for (const region of regions) {
      this.stepCount += region.ids.length;
      const bounds = computeBandBounds(region, this.best);
      let index = sortedBounds.length;
      for (; index > 0 && sortedBounds[index - 1].attainedErrors > bounds.attainedErrors; index--)
        sortedBounds[index] = sortedBounds[index - 1];
      sortedBounds[index] = bounds;
    }
    for (const { region, lowerBounds } of sortedBounds) {
      const height = (region.offsetTo - region.offsetFrom) / lowerBounds.length;
      for (const [from, to] of findUnprunedRanges(lowerBounds, this.best)) {
        const subregion = restrictOffsets(
          region,
          region.offsetFrom + from * height,
          region.offsetFrom + to * height,
          this.best.signedWeights,
        );
        if (!this.exploreRegion(subregion, stepLimit)) return false;
      }
    }
    return true;
  }

  /** Falls back to a sweep when splitting exceeds its step budget, which keeps the worst case near m² log m. */
  private exploreRegion(region: Region, stepLimit: number): boolean {
    if (this.stepCount > stepLimit) return false;
    const { length } = region.ids;
    const subregions =
      length > MAX_SWEEP_POINTS && !areCollinear(region) ? splitRegion(recentreRegion(region, this.best)) : [];
    if (subregions.length > 0) {
      if (this.exploreRegions(subregions, Math.min(stepLimit, this.stepCount + computeStepBudget(length)))) return true;
      if (this.stepCount > stepLimit) return false;
    }
    sweepRegion(region, this.best);
    this.stepCount += length;
    return true;
  }
}

function computeStepBudget(pointCount: number): number {
  return 4 * pointCount * pointCount;
}

/** Bisects the slope range or the offset range, whichever loosens the lower bound more. */
function splitRegion(region: Region): Region[] {
  const width = region.slopeTo - region.slopeFrom;
  const height = region.offsetTo - region.offsetFrom;
  if (Math.max(width, height) <= MIN_REGION_WIDTH) return region.chart.isRescaled ? [] : [rescaleRegion(region)];
  const shouldSplitOffsets =
    width <= MIN_REGION_WIDTH || height > Math.max(MIN_REGION_WIDTH, width * Math.min(region.ids.length / 2, 1024));
  return shouldSplitOffsets ? splitOffsetRange(region) : splitSlopeRange(region);
}

function splitSlopeRange({ chart, slopeFrom, slopeTo, offsetFrom, offsetTo, ids, weightAbove }: Region): Region[] {
  const middle = (slopeFrom + slopeTo) / 2;
  return [
    { chart, slopeFrom, slopeTo: middle, offsetFrom, offsetTo, ids, weightAbove },
    { chart, slopeFrom: middle, slopeTo, offsetFrom, offsetTo, ids, weightAbove },
  ];
}

function splitOffsetRange(region: Region): Region[] {
  const middle = (region.offsetFrom + region.offsetTo) / 2;
  return [
    { ...region, offsetTo: middle },
    { ...region, offsetFrom: middle },
  ];
}

/** The bands that cannot be pruned, as one index range, or as two if a wide gap separates them. */
function findUnprunedRanges(lowerBounds: number[], best: Incumbent): [number, number][] {
  let [first, end, gapFrom, gapTo] = [-1, 0, 0, 0];
  for (let band = 0; band < lowerBounds.length; band++) {
    if (!best.canImprove(lowerBounds[band])) continue;
    if (first < 0) first = band;
    else if (band - end > gapTo - gapFrom) {
      gapFrom = end;
      gapTo = band;
    }
    end = band + 1;
  }
  if (first < 0) return [];
  if (16 * (gapTo - gapFrom) < end - first) return [[first, end]];
  return [
    [first, gapFrom],
    [gapTo, end],
  ];
}
