import { type Incumbent, type Region, ROUNDING_MARGIN } from './plane.ts';

/** Keeps `weightSums` within the CPU cache. */
const MAX_BANDS = 2048;

/** Error bounds for each band (interval of offsets) of a region. */
export interface BandBounds {
  region: Region;
  /** `lowerBounds[b]` is a lower bound on the error of every line in band b. */
  lowerBounds: number[];
  /** The minimum error found at the middle slope. */
  attainedErrors: number;
}

// Per band: the signed weights of the points whose offset interval starts, ends or is centred in it.
const [STARTING, ENDING, CENTRED, ON_EDGE, STRIDE] = [0, 2, 4, 5, 6];
const weightSums = new Float64Array((MAX_BANDS + 2) * STRIDE);

/**
 * Over the slope range, the offsets of the lines through a point form an interval. Bounds follow from their histogram.
 */
export function computeBandBounds(region: Region, best: Incumbent): BandBounds {
  const bandCount = Math.min(MAX_BANDS, 4 + (region.ids.length >> 1));
  accumulateBandWeights(region, best.signedWeights, bandCount);
  const lowerBounds = new Array<number>(bandCount);
  let [minWeightAbove, maxWeightAbove, middleWeightAbove] = [
    region.weightAbove,
    region.weightAbove,
    region.weightAbove,
  ];
  let attainedErrors = Infinity;
  for (let band = bandCount + 1; band >= 1; band--) {
    const index = band * STRIDE;
    maxWeightAbove += weightSums[index + ENDING];
    minWeightAbove += weightSums[index + ENDING + 1];
    if (band <= bandCount) lowerBounds[band - 1] = best.computeMinErrors(minWeightAbove, maxWeightAbove);
    minWeightAbove += weightSums[index + STARTING];
    maxWeightAbove += weightSums[index + STARTING + 1];
    middleWeightAbove += weightSums[index + CENTRED];
    const errors = best.computeMinErrors(middleWeightAbove, middleWeightAbove);
    if (errors < attainedErrors && weightSums[index + ON_EDGE] === 0) attainedErrors = errors;
  }
  best.updateUpperBound(attainedErrors);
  return { region, lowerBounds, attainedErrors };
}

/** Band indices start at 1. Bands 0 and `bandCount + 1` collect the offsets below and above the region. */
function accumulateBandWeights(
  { chart, ids, slopeFrom, slopeTo, offsetFrom, offsetTo }: Region,
  signedWeights: Float64Array,
  bandCount: number,
): void {
  const { x, y } = chart;
  weightSums.fill(0, 0, (bandCount + 2) * STRIDE);
  const scale = bandCount / (offsetTo - offsetFrom);
  const slope = (slopeFrom + slopeTo) / 2;
  const slopeRadius = ((slopeTo - slopeFrom) / 2) * scale;
  const margin = ROUNDING_MARGIN * scale;
  const lastBand = bandCount + 1;
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    const signedWeight = signedWeights[id];
    const centre = (y[id] - slope * x[id] - offsetFrom) * scale + 1;
    const halfWidth = slopeRadius * Math.abs(x[id]) + margin;
    const signOffset = Number(signedWeight < 0);
    weightSums[getBandIndex(centre - halfWidth, lastBand) * STRIDE + STARTING + signOffset] += signedWeight;
    weightSums[getBandIndex(centre + halfWidth, lastBand) * STRIDE + ENDING + signOffset] += signedWeight;
    const band = getBandIndex(centre + margin, lastBand);
    weightSums[band * STRIDE + CENTRED] += signedWeight;
    // This point is within rounding error of a band edge, so the error at that edge is not a valid upper bound.
    for (let edge = band; edge >= centre - margin && edge > 0; edge--) weightSums[edge * STRIDE + ON_EDGE] = 1;
  }
}

function getBandIndex(position: number, lastBand: number): number {
  return position < 0 ? 0 : position > lastBand ? lastBand : position | 0;
}

/** Restricts `region` to [offsetFrom, offsetTo], and excludes the points that are on one side of all its lines. */
export function restrictOffsets(
  region: Region,
  offsetFrom: number,
  offsetTo: number,
  signedWeights: Float64Array,
): Region {
  const { chart, slopeFrom, slopeTo } = region;
  const { x, y } = chart;
  const slope = (slopeFrom + slopeTo) / 2;
  const slopeRadius = (slopeTo - slopeFrom) / 2;
  const offset = (offsetFrom + offsetTo) / 2;
  const halfWidth = (offsetTo - offsetFrom) / 2 + ROUNDING_MARGIN;
  // Compacting a copy in place avoids array growth and an unpredictable branch.
  const ids = region.ids.slice();
  let count = 0;
  let { weightAbove } = region;
  for (let index = 0; index < region.ids.length; index++) {
    const id = region.ids[index];
    const height = y[id] - slope * x[id] - offset;
    const limit = slopeRadius * Math.abs(x[id]) + halfWidth;
    ids[count] = id;
    count += Number(Math.abs(height) <= limit);
    weightAbove += Number(height > limit) * signedWeights[id];
  }
  ids.length = count;
  return { chart, slopeFrom, slopeTo, offsetFrom, offsetTo, ids, weightAbove };
}
