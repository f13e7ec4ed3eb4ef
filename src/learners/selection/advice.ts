import { formatNumber } from '../../common/format.ts';
import { findMinSampleSize } from '../bounds/min-sample-size.ts';
import type { Sizes } from './algorithm-1.ts';
import { computeLabelRadius, type Structure } from './dictionary.ts';
import { formatBound, formatFraction } from './format.ts';
import type { RawRisk } from './gap.ts';
import type { HoldoutSelection } from './holdout-selection.ts';
import { type CertifiedStructure, computeSampleSizeRequirement, computeTotalRows } from './learner-results.ts';

/** With fewer rows, a curve or a narrow gap is rarely detected. */
const MIN_RECOMMENDED_ROWS = 1000;

/** With more columns, some are likely to be noise that hides the structure of the others. */
const MAX_RECOMMENDED_COLUMNS = 4;

/** A larger fraction of rows outside the range indicates a wrong range rather than outliers. */
const MAX_OUTSIDE_FRACTION = 0.05;

export function listAssumptions(
  { assumptions = [], structure }: CertifiedStructure,
  { m_l }: Sizes,
  raw: RawRisk | null,
): string[] {
  const labeled = `There are two labels, and the ${formatNumber(m_l)} labeled points are drawn`;
  if (structure.learner === 'identity') return [`${labeled} independently from the source that you will predict on.`];
  return [
    ...assumptions.map((assumption) => `${assumption} (Each column's range counts as 1.)`),
    ...(raw
      ? [
          `For the raw inputs' risk and the gap: each label has at least ${formatBound(100 * raw.eps_E, 'up')}% of all points.`,
        ]
      : []),
    'The rows are independent draws from the source that you will predict on, in any order.',
    `${labeled} afresh from that source: they are neither hand-picked nor among these rows.`,
  ];
}

/** Suggestions and warnings for the user. A bound is informative only below `riskThreshold`. */
export function listAdvice(selection: HoldoutSelection, chosen: CertifiedStructure, riskThreshold: number): string[] {
  const { unit, sizes, holdoutSize } = selection;
  const advice: string[] = [];
  // A range from few held-out rows misses about 2/holdoutSize of each column, and that needs no remedy.
  const expectedFraction = holdoutSize > 0 ? (2 * unit.dimension) / holdoutSize : 0;
  if (unit.outsideCount > (MAX_OUTSIDE_FRACTION + expectedFraction) * sizes.m_u) {
    advice.push(
      `${formatFraction(unit.outsideCount / sizes.m_u)} of the rows lie outside the range. A wider --range would fit them.`,
    );
  }
  const { structure, riskAtMost } = chosen;
  if (structure.learner === 'identity')
    return selection.codedColumns.length > 0 ? advice : [...advice, ...suggestInputChanges(selection)];
  if (riskAtMost >= riskThreshold) advice.push(...suggestSampleSizes(selection, chosen, riskThreshold));
  if (structure.learner === 'manifold') {
    const { n, s, j, eps_B } = structure.parameters;
    const boundaryFraction = Math.min(1, (2 * computeLabelRadius(n, s, j)) / structure.curve.length);
    if (boundaryFraction > eps_B) {
      advice.push(
        `The assumption on labels is strong here: one change of label, where the rows are of average density, puts about ` +
          `${Math.round(100 * boundaryFraction)}% of them near the other label, and ${formatFraction(eps_B)} are allowed. ` +
          'A smaller --side or --j asks less, and a larger --eps-b allows more; each raises the bound.',
      );
    }
  }
  return advice;
}

/** The condition of every figure for a structure, as a clause. */
export function summarizeAssumption({ learner, parameters }: Pick<Structure, 'learner' | 'parameters'>): string {
  if (learner === 'cluster') return `if each of the ${parameters.k} clusters has one label`;
  return learner === 'manifold'
    ? `if at most ${formatFraction(parameters.eps_B)} of the points are near the other label`
    : 'whatever the labels are';
}

function suggestSampleSizes(selection: HoldoutSelection, chosen: CertifiedStructure, riskThreshold: number): string[] {
  const { sizes } = selection;
  const { labels, withMoreRows, learner } = computeSampleSizeRequirement(chosen, selection, riskThreshold);
  const rows = findMinSampleSize((m_u) => chosen.risk({ ...sizes, m_u }) < riskThreshold, sizes.m_u);
  const changes = labels ? [`${formatNumber(labels)} labels`] : [];
  if (rows) changes.push(`About ${formatNumber(computeTotalRows(selection, rows))} rows`);
  else if (withMoreRows)
    changes.push(`About ${formatNumber(withMoreRows.totalRows)} rows with ${formatNumber(withMoreRows.labels)} labels`);
  const goal = `would bring the ${learner} bound below ${riskThreshold}`;
  if (changes.length === 0) return learner === 'manifold' ? [`Only a smaller --eps-b ${goal}.`] : [];
  return changes.map((change) => `${change} ${goal}, ${summarizeAssumption(chosen.structure)}.`);
}

function suggestInputChanges({ sizes, holdoutSize, unit }: HoldoutSelection): string[] {
  const rowCount = sizes.m_u + holdoutSize;
  const advice: string[] = [];
  if (rowCount < MIN_RECOMMENDED_ROWS)
    advice.push(`More rows: ${formatNumber(rowCount)} show only wide gaps, and a curve often takes a few thousand.`);
  if (unit.dimension > MAX_RECOMMENDED_COLUMNS) {
    advice.push(
      `Fewer columns (--columns): if some of these ${unit.dimension} are noise, they hide the structure of the others.`,
    );
  }
  advice.push(
    'If you expect clusters or a curve: other columns, other scales (--range, or logarithms of skewed values), or less ' +
      'noise. A chain of rows between two clusters, or a few rows off a curve, can hide them.',
    'Otherwise use the raw inputs, and measure the risk on labeled points that you hold back.',
  );
  return advice;
}
