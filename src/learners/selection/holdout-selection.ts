import { createValueError, InputError } from '../../common/errors.ts';
import { requireInteger } from '../../common/validation.ts';
import { createRng } from '../../random/rng.ts';
import { DEFAULT_DELTA, requireParameters } from '../bounds/parameters.ts';
import { type PackedPoints, readPoints, type Sample } from '../points.ts';
import { type Selection, selectFeatureLearner } from './algorithm-1.ts';
import type { CandidateBounds } from './candidate-bounds.ts';
import { GRID_SIDES, proposeCurveBounds, proposeCurveBoundsWithoutHoldout } from './curve-candidates.ts';
import { identityBound, MANIFOLD_DEFAULTS, type Structure } from './dictionary.ts';
import { isLocallyElongated, scaleByBulk } from './elongation.ts';
import { createDenseClusterBound } from './grid-clusters.ts';
import type { CodedColumn } from './holdout/coded-columns.ts';
import { createHoldoutBound } from './holdout/holdout-bound.ts';
import { computeMaxClusteredRows, type RegionOptions } from './holdout/regions.ts';
import { estimateColumnRanges, expandRanges, normalizePoints, type Range, scalePoints } from './normalize.ts';
import { computeHoldoutSize, shuffleRows, sliceRows } from './split.ts';

export interface HoldoutOptions extends Pick<RegionOptions, 'discreteColumns' | 'maxClusters'> {
  /** m_l, the number of labeled points. */
  labels: number;
  delta?: number;
  /**
   * The interval to map to [0, 1]: one for all columns, or one for each. It must be chosen independently of the rows.
   */
  range?: readonly Range[];
  /** The side of a cube, after scaling. It selects the paper's cluster bound. With a range too, no rows are held out. */
  s?: number;
  gamma?: number;
  j?: number;
  eps_B?: number;
  /** The seed of the holdout split. */
  seed?: string | number;
  onStage?(stage: string): void;
}

/** The result of Algorithm 1 on points in any units, with the intermediate values. */
export interface HoldoutSelection extends Selection<Structure> {
  delta: number;
  seed: string;
  ranges: Range[];
  holdoutSize: number;
  /** The certifying rows in random order, as given and in the unit cube. */
  raw: PackedPoints;
  unit: PackedPoints & { outsideCount: number };
  curveBounds: CandidateBounds;
  /** The 0-based columns whose repeated values, such as `value`, make clusters. */
  codedColumns: { column: number; value: number }[];
}

/** Fixed, so that the result is deterministic. Choosing the seed with the best bound would invalidate that bound. */
const DEFAULT_SEED = 1;

export function requireHoldoutOptions(options: HoldoutOptions): void {
  const { labels, delta, s, gamma, j, eps_B, maxClusters } = options ?? {};
  const optional = Object.entries({ delta, s, gamma, j, eps_B }).filter(([, value]) => value !== undefined);
  requireParameters({ m_l: labels, ...Object.fromEntries(optional) });
  if (maxClusters === undefined) return;
  requireInteger('the maximum number of clusters', maxClusters, 2);
  if (s) throw new InputError('a maximum number of clusters cannot be combined with a side, which fixes the clusters');
}

/** Builds the dictionary from the holdout rows only, then runs Algorithm 1 on the remaining (certifying) rows. */
export function runHoldoutSelection(sample: Sample, options: HoldoutOptions): HoldoutSelection {
  requireHoldoutOptions(options);
  const { labels, delta = DEFAULT_DELTA, range, s, discreteColumns, maxClusters, onStage } = options;
  const points = readPoints(sample);
  if (points.weights.some((weight) => weight !== 1))
    throw new InputError('every weight must be 1, because the holdout split assigns individual rows');
  if (points.size < 2) throw createValueError('the number of rows', 'at least 2', points.size);

  const seed = String(options.seed ?? DEFAULT_SEED);
  const rows = shuffleRows(points, createRng(`${seed}:held-out`));
  const holdoutSize = range && s ? 0 : computeHoldoutSize(points.size);
  const ranges = range ? expandRanges(range, points.dimension) : estimateColumnRanges(sliceRows(rows, 0, holdoutSize));

  const heldOut = normalizePoints(sliceRows(rows, 0, holdoutSize), ranges);
  const raw = sliceRows(rows, holdoutSize);
  const unit = normalizePoints(raw, ranges);
  // Clamping packs a long tail into a dense group on the edge, so the rows are clustered without it.
  const clusteredRows = scalePoints(sliceRows(rows, 0, computeMaxClusteredRows(points.dimension)), ranges);
  const codedColumns: HoldoutSelection['codedColumns'] = [];
  function onCodedColumn({ axis, value }: CodedColumn): void {
    // Inverting the scaling would round the code, so it is looked up.
    const index = clusteredRows.coordinates.findIndex((other, i) => other === value && i % points.dimension === axis);
    const [low, high] = ranges[axis];
    codedColumns.push({ column: axis, value: rows.coordinates[index] ?? low + value * (high - low) });
  }
  const codeOptions = { discreteColumns, onCodedColumn };

  onStage?.('looking for clusters');
  const holdout = s ? undefined : createHoldoutBound(heldOut, { ...codeOptions, maxClusters, clusteredRows });
  onStage?.('looking for a curve');
  const curveBounds = holdout?.cover.hasClusters
    ? { bounds: [], emptyReason: 'the held-out rows have gaps that a curve would have to cross' }
    : proposeCurves(heldOut, options);

  onStage?.('running the property tests');
  // The identity bound is first so that it wins ties, because it has no assumptions.
  const dictionary = [
    identityBound(),
    holdout ?? createDenseClusterBound(Number(s), codeOptions),
    ...curveBounds.bounds,
  ];
  return {
    ...selectFeatureLearner(unit, { dictionary, labels, delta }),
    delta,
    seed,
    ranges,
    holdoutSize,
    raw,
    unit,
    curveBounds,
    codedColumns,
  };
}

function proposeCurves(heldOut: PackedPoints, { range, s, gamma, j, eps_B }: HoldoutOptions): CandidateBounds {
  const parameters = { gamma, j: j ?? MANIFOLD_DEFAULTS.j, eps_B: eps_B ?? MANIFOLD_DEFAULTS.eps_B };
  if (range && s) return proposeCurveBoundsWithoutHoldout(s, parameters);
  const candidates = proposeCurveBounds(readPoints(heldOut), s ? [s] : GRID_SIDES, parameters);
  if (candidates.bounds.length === 0 || isLocallyElongated(range ? heldOut : scaleByBulk(heldOut))) return candidates;
  return { bounds: [], emptyReason: 'most held-out rows have neighbours in more than one direction, as in a cloud' };
}
