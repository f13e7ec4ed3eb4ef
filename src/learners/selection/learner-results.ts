import { formatCount, formatNumber } from '../../common/format.ts';
import { findMinSampleSize, MAX_SAMPLE_SIZE } from '../bounds/min-sample-size.ts';
import { type Certified, findBestAttempt } from './algorithm-1.ts';
import type { Structure } from './dictionary.ts';
import { formatFraction } from './format.ts';
import { computeMaxClusteredRows } from './holdout/regions.ts';
import { SMALL_CLUSTER_FRACTION } from './holdout/stable-clusters.ts';
import type { HoldoutSelection } from './holdout-selection.ts';
import { computeClusterFractions } from './partition.ts';
import { computeHoldoutSize, sliceRows } from './split.ts';

export type Learner = Structure['learner'];
export const LEARNERS: readonly Learner[] = ['cluster', 'manifold', 'identity'];

const MAX_LISTED_CLUSTERS = 8;

export type CertifiedStructure = Certified<Structure> & { structure: Structure };

/** `not-shown` means that the holdout set proposed no bound, so no test was run. */
export type LearnerResult = { learner: Learner } & (
  | { outcome: 'passed'; best: CertifiedStructure }
  | { outcome: 'not-shown' | 'failed' | 'undecided'; reason: string }
);

/** The result of `learner` over all of its attempts. */
export function getLearnerResult({ attempts, curveBounds, sizes }: HoldoutSelection, learner: Learner): LearnerResult {
  const learnerAttempts = attempts.filter(({ bound }) => bound.featureLearner === learner);
  // Compare uncapped values, because several bounds can be capped at 1.
  const uncapped = learnerAttempts.map((attempt) =>
    attempt.outcome === 'passed' ? { ...attempt, riskAtMost: attempt.risk(sizes) } : attempt,
  );
  const best = findBestAttempt(uncapped);
  if (best) return { learner, outcome: 'passed', best: learnerAttempts[uncapped.indexOf(best)] as CertifiedStructure };
  const unsuccessful = learnerAttempts.filter((attempt) => attempt.outcome !== 'passed');
  const representative = unsuccessful.find(({ outcome }) => outcome === 'undecided') ?? unsuccessful.at(-1);
  if (representative) return { learner, outcome: representative.outcome, reason: representative.reason };
  return { learner, outcome: 'not-shown', reason: String(curveBounds.emptyReason) };
}

export function describeStructure(structure: Structure, { unit }: HoldoutSelection): string {
  if (structure.learner === 'identity') return 'no structure';
  const { s } = structure.parameters;
  if (structure.learner === 'manifold') {
    const { length, centres } = structure.curve;
    return `a curve of length ${formatNumber(length)}, through ${formatNumber(centres.length)} cubes of side ${formatNumber(s)}`;
  }
  const { partition } = structure;
  const largeFractions = computeClusterFractions(partition, sliceRows(unit, 0, computeMaxClusteredRows(unit.dimension)))
    .filter((fraction) => fraction >= SMALL_CLUSTER_FRACTION)
    .sort((a, b) => b - a);
  const percentages = largeFractions.map(formatFraction);
  if (percentages.length > MAX_LISTED_CLUSTERS) percentages.splice(MAX_LISTED_CLUSTERS, Infinity, '…');
  const smallCount = partition.k - largeFractions.length;
  const smallSuffix = smallCount > 0 ? ` and ${formatCount(smallCount, 'small one')}` : '';
  const gridSuffix = s ? `, on a grid of side ${formatNumber(s)}` : '';
  return `${largeFractions.length} clusters (${percentages.join(', ')} of the rows)${smallSuffix}${gridSuffix}`;
}

/** The sample sizes at which the bound of `learner` is at most `risk`. */
export interface SampleSizeRequirement {
  risk: number;
  learner: Learner;
  /** The minimum number of labels, or null if no number is sufficient. */
  labels: number | null;
  /** The bound with unlimited labels. */
  floor: number;
  /** If `labels` is null: about enough certifying rows, the rows of a file that has them, and labels. */
  withMoreRows: { rows: number; totalRows: number; labels: number } | null;
}

export function computeSampleSizeRequirement(
  { risk: riskAt, structure }: CertifiedStructure,
  selection: HoldoutSelection,
  risk: number,
): SampleSizeRequirement {
  const { sizes } = selection;
  const findMinLabelCount = (m_u: number): number | undefined =>
    findMinSampleSize((m_l) => riskAt({ ...sizes, m_u, m_l }) <= risk);
  const computeRiskFloor = (m_u: number): number => riskAt({ ...sizes, m_u, m_l: MAX_SAMPLE_SIZE });
  const labels = findMinLabelCount(sizes.m_u) ?? null;
  const requirement = { risk, learner: structure.learner, labels, floor: Math.min(1, computeRiskFloor(sizes.m_u)) };
  // The minimum row count would need unboundedly many labels, so the slack is split equally between rows and labels.
  const halfway = (risk + computeRiskFloor(MAX_SAMPLE_SIZE)) / 2;
  const rows =
    labels === null && halfway < risk
      ? findMinSampleSize((m_u) => computeRiskFloor(m_u) <= halfway, sizes.m_u)
      : undefined;
  const labelCount = rows && findMinLabelCount(rows);
  return {
    ...requirement,
    withMoreRows:
      rows && labelCount ? { rows, totalRows: computeTotalRows(selection, rows), labels: labelCount } : null,
  };
}

/** The number of rows that leaves `certifyingRows` after the holdout split. */
export function computeTotalRows({ holdoutSize }: HoldoutSelection, certifyingRows: number): number {
  if (holdoutSize === 0) return certifyingRows;
  return findMinSampleSize((total) => total - computeHoldoutSize(total) >= certifyingRows) ?? MAX_SAMPLE_SIZE;
}
