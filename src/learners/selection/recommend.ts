import { createValueError } from '../../common/errors.ts';
import { type BoundName, compileBound } from '../bounds/named-bounds.ts';
import { type Point, requirePoint, type Sample } from '../points.ts';
import { listAdvice, listAssumptions } from './advice.ts';
import { formatBound } from './format.ts';
import { computeRawRisk, type RawRisk } from './gap.ts';
import {
  type HoldoutOptions,
  type HoldoutSelection,
  requireHoldoutOptions,
  runHoldoutSelection,
} from './holdout-selection.ts';
import {
  type CertifiedStructure,
  computeSampleSizeRequirement,
  describeStructure,
  getLearnerResult,
  LEARNERS,
  type Learner,
  type LearnerResult,
  type SampleSizeRequirement,
} from './learner-results.ts';
import { normalizePoint, type Range } from './normalize.ts';

export interface RecommendOptions extends HoldoutOptions {
  /** The risk for which to compute the required number of labels. */
  target?: number;
}

/** The JSON output of `whp select --json`. */
export interface Summary {
  learner: Learner;
  riskAtMost: number;
  /** Whether the bound is below 1/2, the risk of a random guess. */
  certified: boolean;
  hypothesisLearner: string;
  found: string;
  /** The coarser stable clusterings. Each has a smaller bound, under a stronger assumption. */
  coarser: { clusters: number; riskAtMost: number }[];
  codedColumns: HoldoutSelection['codedColumns'];
  /** A positive lower bound on the risk of any linear classifier on the raw inputs minus the risk with the features. */
  gapAtLeast: number | null;
  whyNoGap: string | null;
  raw: RawRisk | null;
  target: SampleSizeRequirement;
  assumptions: string[];
  others: { learner: Learner; outcome: string; riskAtMost: number | null; reason: string }[];
  advice: string[];
  labels: number;
  delta: number;
  boundsTried: number;
  /** The name of the formula, for `evaluateBound`. */
  bound: BoundName;
  /** The arguments at which `bound` equals `riskAtMost`. Its delta is `delta / boundsTried`. */
  parameters: Record<string, number>;
  rows: { total: number; heldOut: number; certifying: number; outsideRange: number };
  range: Range[];
  seed: string;
}

export interface Recommendation {
  summary: Summary;
  /** The chosen feature map, for points in the units of the sample. */
  features(point: Point): number[];
  selection: HoldoutSelection;
  /** The best bound of each learner whose test passed. */
  passed: CertifiedStructure[];
  /** The smallest bound or, if that certifies nothing, the structure that more labels or rows would certify. */
  chosen: CertifiedStructure;
}

const DEFAULT_TARGET = 0.1;
const RANDOM_GUESS_RISK = 1 / 2;

export function requireRecommendOptions(options: RecommendOptions): void {
  requireHoldoutOptions(options);
  const { target = DEFAULT_TARGET } = options;
  if (!(typeof target === 'number' && target > 0 && target < 1))
    throw createValueError('the target', 'a risk in (0, 1)', target);
}

/** Runs Algorithm 1 with the repaired bounds on unlabeled points in any units. */
export function recommend(sample: Sample, options: RecommendOptions): Recommendation {
  requireRecommendOptions(options);
  const selection = runHoldoutSelection(sample, options);
  const { sizes, ranges, holdoutSize, unit } = selection;
  const learnerResults = LEARNERS.map((learner) => getLearnerResult(selection, learner));
  const passed = learnerResults.flatMap((result) => (result.outcome === 'passed' ? [result.best] : []));
  const best = selection.best as CertifiedStructure;
  const chosen = best.riskAtMost < RANDOM_GUESS_RISK ? best : passed[0];
  const { learner, formula, parameters } = chosen.structure;

  options.onStage?.('bounding the gap');
  const gap = computeGap(computeRawRisk(selection, chosen.structure, sizes), chosen.riskAtMost);
  const summary: Summary = {
    learner,
    riskAtMost: chosen.riskAtMost,
    certified: chosen.riskAtMost < RANDOM_GUESS_RISK,
    hypothesisLearner: chosen.bound.hypothesisLearner,
    found: describeStructure(chosen.structure, selection),
    coarser: listCoarserClusterings(chosen, selection),
    codedColumns: selection.codedColumns,
    ...gap,
    target: computeSampleSizeRequirement(chosen, selection, options.target ?? DEFAULT_TARGET),
    assumptions: listAssumptions(chosen, sizes, gap.raw),
    others: learnerResults
      .filter((other) => other.learner !== learner)
      .map((other) => describeRejectedLearner(other, selection)),
    advice: listAdvice(selection, chosen, RANDOM_GUESS_RISK),
    labels: sizes.m_l,
    delta: selection.delta,
    boundsTried: selection.attempts.length,
    bound: formula,
    parameters: { ...parameters, ...sizes },
    rows: {
      total: holdoutSize + sizes.m_u,
      heldOut: holdoutSize,
      certifying: sizes.m_u,
      outsideRange: unit.outsideCount,
    },
    range: ranges,
    seed: selection.seed,
  };
  function features(point: Point): number[] {
    requirePoint(point, unit.dimension);
    return chosen.features(learner === 'identity' ? point : normalizePoint(point, ranges));
  }
  return { summary, features, selection, passed, chosen };
}

function listCoarserClusterings({ structure }: CertifiedStructure, { sizes }: HoldoutSelection): Summary['coarser'] {
  if (structure.learner !== 'cluster') return [];
  const computeRisk = compileBound(structure.formula);
  return structure.partition.coarserCounts.map((k) => ({
    clusters: k,
    riskAtMost: Math.min(1, computeRisk({ ...structure.parameters, ...sizes, k })),
  }));
}

function computeGap(raw: RawRisk | string, riskAtMost: number): Pick<Summary, 'gapAtLeast' | 'whyNoGap' | 'raw'> {
  if (typeof raw === 'string') return { gapAtLeast: null, whyNoGap: raw, raw: null };
  if (raw.riskAtLeast > riskAtMost) return { gapAtLeast: raw.riskAtLeast - riskAtMost, whyNoGap: null, raw };
  const lowerBound = formatBound(raw.riskAtLeast, 'down');
  return {
    gapAtLeast: null,
    whyNoGap: `the raw inputs have a risk of at least ${lowerBound}, and the bound is not below that`,
    raw,
  };
}

function describeRejectedLearner(result: LearnerResult, selection: HoldoutSelection): Summary['others'][number] {
  const { learner } = result;
  if (result.outcome !== 'passed') return { ...result, riskAtMost: null };
  const { riskAtMost, structure } = result.best;
  const bound = `its bound is ${formatBound(riskAtMost, 'up')}`;
  const reason =
    learner === 'identity'
      ? `${bound}. With no assumption and no label seen, it is never below 0.5`
      : `it found ${describeStructure(structure, selection)}, but ${bound}`;
  return { learner, outcome: 'lost', riskAtMost, reason };
}
