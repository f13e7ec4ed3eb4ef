import { type Incumbent, type Region, ROUNDING_MARGIN } from './plane.ts';
import { restrictOffsets } from './plane-bounds.ts';

/** Scales a region of the minimum width to about the size of the initial region. */
const RESCALE_FACTOR = 2 ** 40;

/**
 * If the points of `region` are concentrated far from x = 0, moves the origin of x to them, so that their heights are
 * insensitive to the slope. The new box is not a subset of the old one, so all points are partitioned again.
 */
export function recentreRegion(region: Region, best: Incumbent): Region {
  const { chart, ids, slopeFrom, slopeTo } = region;
  const shift = chart.x[ids[0]];
  if (ids.length < 64 || ids.length ** 1.5 < best.ids.length) return region;
  if (ids.findLastIndex((id) => Math.abs(chart.x[id] - shift) >= Math.abs(shift) / 4) >= 0) return region;

  const centreX = chart.exactX[ids[0]];
  const x = chart.exactX.map((exact) => (exact - centreX) / chart.radiusX);
  let [low, high] = [Infinity, -Infinity];
  for (const id of ids) {
    low = Math.min(low, chart.y[id] - slopeFrom * x[id], chart.y[id] - slopeTo * x[id]);
    high = Math.max(high, chart.y[id] - slopeFrom * x[id], chart.y[id] - slopeTo * x[id]);
  }
  const from = Math.max(low, region.offsetFrom + Math.min(slopeFrom * shift, slopeTo * shift)) - ROUNDING_MARGIN;
  const to = Math.min(high, region.offsetTo + Math.max(slopeFrom * shift, slopeTo * shift)) + ROUNDING_MARGIN;
  if (from >= to) return region;
  return restrictOffsets(
    { ...region, chart: { ...chart, x, centreX }, ids: best.ids, weightAbove: 0 },
    from,
    to,
    best.signedWeights,
  );
}

/**
 * Nearly collinear points deviate from their line by less than the precision of the scaled coordinates. This replaces y
 * by the height above the region's middle line, computed in double-double precision and multiplied by RESCALE_FACTOR.
 */
export function rescaleRegion(region: Region): Region {
  const { exactX, exactY, centreX, centreY, radiusX, radiusY } = region.chart;
  const [slope, offset] = [(region.slopeFrom + region.slopeTo) / 2, (region.offsetFrom + region.offsetTo) / 2];
  const exactSlope = (slope * radiusY) / radiusX;
  const y = exactY.map((_, id) => {
    const [deltaX, deltaXError] = addWithError(exactX[id], -centreX);
    const [deltaY, deltaYError] = addWithError(exactY[id], -centreY);
    const [rise, riseError] = multiplyWithError(exactSlope, deltaX);
    const [height, heightError] = addWithError(deltaY, -rise);
    const errors = heightError + deltaYError - riseError - exactSlope * deltaXError;
    return ((height - offset * radiusY + errors) / radiusY) * RESCALE_FACTOR;
  });
  // The padding exceeds the rounding error of the middle line, and is below the margin of the excluded points.
  const computeHalfWidth = (from: number, to: number): number =>
    ((to - from) / 2 + ROUNDING_MARGIN / 8) * RESCALE_FACTOR;
  const [slopeRadius, offsetRadius] = [
    computeHalfWidth(region.slopeFrom, region.slopeTo),
    computeHalfWidth(region.offsetFrom, region.offsetTo),
  ];
  const chart = { ...region.chart, y, isMagnified: true };
  return {
    ...region,
    chart,
    slopeFrom: -slopeRadius,
    slopeTo: slopeRadius,
    offsetFrom: -offsetRadius,
    offsetTo: offsetRadius,
  };
}

/** The rounded sum and its rounding error (Knuth's TwoSum). */
function addWithError(a: number, b: number): [number, number] {
  const sum = a + b;
  const virtualB = sum - a;
  return [sum, a - (sum - virtualB) + (b - virtualB)];
}

/** The rounded product and its rounding error (Dekker's TwoProduct). */
function multiplyWithError(a: number, b: number): [number, number] {
  const [aHigh, bHigh] = [extractHighBits(a), extractHighBits(b)];
  const [aLow, bLow] = [a - aHigh, b - bHigh];
  return [a * b, aLow * bLow - (a * b - aHigh * bHigh - aLow * bHigh - aHigh * bLow)];
}

function extractHighBits(value: number): number {
  const product = (2 ** 27 + 1) * value;
  return product - (product - value);
}
