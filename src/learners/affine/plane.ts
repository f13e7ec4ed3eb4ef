import { orient2d } from 'robust-predicates';
import type { ScaledAxis } from './axis.ts';
import { computeConstantErrors, createIndexArray } from './problem.ts';
import { findBestSplit } from './threshold.ts';

/** Exceeds the rounding error of the scaled coordinates, so a side test with this margin is exact. */
export const ROUNDING_MARGIN = 1e-14;

/**
 * The lines y = slope * x + offset with slope in [-1, 1]. Two charts, one with the axes swapped, cover every line. `x`
 * and `y` are scaled to [-1, 1] and used only for pruning. Errors are counted on `exactX` and `exactY`.
 */
export interface Chart {
  x: Float64Array;
  y: Float64Array;
  exactX: Float64Array;
  exactY: Float64Array;
  centreX: number;
  centreY: number;
  radiusX: number;
  radiusY: number;
  isRescaled: boolean;
}

export function createChart(xAxis: ScaledAxis, yAxis: ScaledAxis): Chart {
  const { scaled: x, exact: exactX, centre: centreX, radius: radiusX } = xAxis;
  const { scaled: y, exact: exactY, centre: centreY, radius: radiusY } = yAxis;
  return { x, y, exactX, exactY, centreX, centreY, radiusX, radiusY, isRescaled: false };
}

/**
 * A box in (slope, offset) space. Each point outside `ids` is on one side of all its lines, and `weightAbove` is the
 * total signed weight of those above.
 */
export interface Region {
  chart: Chart;
  slopeFrom: number;
  slopeTo: number;
  offsetFrom: number;
  offsetTo: number;
  ids: readonly number[];
  weightAbove: number;
}

/** The best line found so far, and the upper bound used for pruning. */
export class Incumbent {
  readonly signedWeights: Float64Array;
  readonly ids: readonly number[];
  readonly positiveWeight: number;
  readonly negativeWeight: number;
  /** Two points of the best line, or undefined while a constant classifier is best. */
  pair: [number, number] | undefined;
  private errors: number;
  /** An error that some line attains, although its two points may not have been found yet. */
  private upperBound = Infinity;

  constructor(signedWeights: Float64Array) {
    this.signedWeights = signedWeights;
    this.ids = createIndexArray(signedWeights.length);
    [this.positiveWeight, this.negativeWeight] = computeConstantErrors(signedWeights, this.ids);
    this.errors = Math.min(this.positiveWeight, this.negativeWeight);
  }

  /** The minimum error of a line, in either orientation, when the signed weight above it is in the given range. */
  computeMinErrors(minWeightAbove: number, maxWeightAbove: number): number {
    const positiveAboveErrors = this.positiveWeight - maxWeightAbove;
    const positiveBelowErrors = this.negativeWeight + minWeightAbove;
    return Math.min(positiveAboveErrors, positiveBelowErrors);
  }

  canImprove(errors: number): boolean {
    return errors < this.errors && errors <= this.upperBound;
  }

  updateUpperBound(errors: number): void {
    // The tolerance covers the summation order of fractional weights, so the attaining line is never pruned.
    this.upperBound = Math.min(this.upperBound, errors + 1e-10 * (this.positiveWeight + this.negativeWeight));
  }

  /**
   * Computes the error of the perturbed line through points i and j on all points, and stores the line if it is best.
   */
  evaluateLine(chart: Chart, i: number, j: number): void {
    const { exactX: x, exactY: y } = chart;
    const incidentIds: number[] = [];
    let weightAbove = 0;
    for (let id = 0; id < x.length; id++) {
      const side = orient2d(x[i], y[i], x[j], y[j], x[id], y[id]);
      if (side === 0) incidentIds.push(id);
      weightAbove += Number(side < 0) * this.signedWeights[id];
    }
    const errors = this.computePerturbedErrors(incidentIds, weightAbove);
    if (errors >= this.errors) return;
    this.errors = errors;
    this.pair = [i, j];
  }

  /**
   * The minimum error over perturbations of a line through `incidentIds` with signed weight `weightAbove` on one side.
   */
  computePerturbedErrors(incidentIds: readonly number[], weightAbove: number): number {
    const [positiveWeight, negativeWeight] = computeConstantErrors(this.signedWeights, incidentIds);
    return (
      this.computeMinErrors(weightAbove - negativeWeight, weightAbove + positiveWeight) +
      findBestSplit(this.signedWeights, incidentIds).errors
    );
  }
}
