import { formatCount, formatNumber } from '../../common/format.ts';
import { summarizeAssumption } from '../../learners/selection/advice.ts';
import { formatBound, formatFraction, roundToDigits } from '../../learners/selection/format.ts';
import type { Range } from '../../learners/selection/normalize.ts';
import type { Summary } from '../../learners/selection/recommend.ts';
import { quoteCell } from '../table/rows.ts';

/* Sentences shared by the terminal output and the HTML page of `whp select`. */

export interface DataSource {
  file: string;
  columns: string[];
  /** The rows and columns that `parseTable` excluded, with the reasons. */
  notes: string[];
}

const LEARNER_DESCRIPTIONS = {
  cluster: "each point's cluster as a one-hot code, then the best linear classifier",
  manifold: "each point's distance along the curve, then its nearest labeled neighbour",
  identity: 'the raw inputs, then the best linear classifier',
};

export function formatHeadline({ certified, learner, riskAtMost, labels }: Summary): string {
  const labelCountText = formatCount(labels, 'label');
  if (certified)
    return `With ${labelCountText}, ${learner} features have a risk of at most ${formatBound(riskAtMost, 'up')}, if the assumptions hold.`;
  if (learner === 'identity') return 'Nothing can be certified: the rows show no structure that a bound can use.';
  const shape = learner === 'cluster' ? 'clusters' : 'a curve';
  return `Nothing can be certified with ${labelCountText}: the rows show ${shape}, but no bound beats a coin toss.`;
}

export function listKeyFacts(summary: Summary): [name: string, value: string][] {
  const { learner, riskAtMost, delta, gapAtLeast, raw, certified } = summary;
  const bound = formatBound(riskAtMost, 'up');
  const target: [string, string][] = learner === 'identity' ? [] : [['Target', formatTargetRequirement(summary)]];
  if (!certified)
    return [
      ['Found', summary.found],
      ['Risk', `not certified: the ${learner} bound is ${bound}, and a coin toss has a risk of 0.5`],
      ...target,
    ];
  const gap =
    gapAtLeast && raw
      ? `at least ${formatBound(gapAtLeast, 'down')}: every linear classifier on the raw inputs has a risk of ` +
        `${formatBound(raw.riskAtLeast, 'down')} or more`
      : `none guaranteed: ${summary.whyNoGap}`;
  return [
    ['Learner', `${learner}: ${LEARNER_DESCRIPTIONS[learner]}`],
    ['Found', summary.found],
    ['Risk', `at most ${bound}, with ${roundToDigits(100 * (1 - delta), 12)}% confidence`],
    ['Gap', gap],
    ...target,
  ];
}

function formatTargetRequirement(summary: Summary): string {
  const { risk, labels, floor, withMoreRows } = summary.target;
  const assumption = summarizeAssumption(summary);
  if (labels) return `a risk of ${risk} takes ${formatNumber(labels)} labels, ${assumption}`;
  const unreachableText = `no number of labels certifies a risk of ${risk}, as the bound stays above ${formatBound(floor, 'down')}`;
  if (!withMoreRows) return unreachableText;
  return `${unreachableText}; about ${formatNumber(withMoreRows.totalRows)} rows with ${formatNumber(withMoreRows.labels)} labels would, ${assumption}`;
}

export interface Section {
  heading: string;
  items: string[];
}

export function listSections(summary: Summary, source: DataSource): Section[] {
  const { certified, assumptions, advice, others } = summary;
  const outcomes: Record<string, string> = { 'not-shown': 'was not offered', undecided: 'is undecided' };
  const adviceSection = {
    heading: certified ? 'Take care' : 'What would help',
    items: [...describeCodedColumns(summary, source), ...advice],
  };
  const assumptionsSection = {
    heading: certified ? 'You must vouch for these, which unlabeled rows cannot show' : 'Those figures assume',
    items: summary.learner === 'identity' ? [] : assumptions,
  };
  return [
    ...(certified ? [assumptionsSection, adviceSection] : [adviceSection, assumptionsSection]),
    { heading: 'Coarser clusterings, which assume more', items: summary.coarser.map(describeCoarserClustering) },
    {
      heading: 'The other learners',
      items: others.map(({ learner, outcome, reason }) => `${learner} ${outcomes[outcome] ?? outcome}: ${reason}.`),
    },
    { heading: 'The data', items: describeData(summary, source) },
  ].filter(({ items }) => items.length > 0);
}

function describeCoarserClustering({ clusters, riskAtMost }: Summary['coarser'][number]): string {
  return (
    `${clusters} clusters (--max-clusters ${clusters}): a bound of ${formatBound(riskAtMost, 'up')}, ` +
    'if the clusters that are merged share their label.'
  );
}

function describeCodedColumns({ codedColumns, learner }: Summary, { columns }: DataSource): string[] {
  return codedColumns.map(
    ({ column, value }) =>
      `Repeated values of ${quoteCell(columns[column])}, such as ${value}, make clusters. If that value marks a missing ` +
      'number, blank those cells and pass --drop-incomplete. If the column contains codes, leave it out of --columns.' +
      (learner === 'cluster' ? '' : ' To accept those clusters, name it in --columns.'),
  );
}

export function formatColumnRange(column: string, range: Range): string {
  return `${column} (${range.map((end) => roundToDigits(end, 6)).join(' to ')})`;
}

function describeData({ rows, range, seed, delta, boundsTried }: Summary, { columns, notes }: DataSource): string[] {
  const columnRanges = columns.map((name, i) => formatColumnRange(name, range[i]));
  const listedRanges =
    columnRanges.length > 12
      ? [...columnRanges.slice(0, 10), `${columnRanges.length - 10} more columns`]
      : columnRanges;
  return [
    `${formatNumber(rows.total)} rows of ${listedRanges.join(', ')}.`,
    ...notes,
    rows.heldOut > 0
      ? `${formatNumber(rows.heldOut)} random rows (seed ${seed}) were held out to fit the bounds, which are computed on the other ${formatNumber(rows.certifying)}.`
      : 'The range and the side were given, so no row was held out.',
    ...(rows.outsideRange > 0
      ? [
          `Certifying rows outside the range count as on its edge: ${formatNumber(rows.outsideRange)} (${formatFraction(rows.outsideRange / rows.certifying)}).`,
        ]
      : []),
    ...(boundsTried > 1 ? [`The ${boundsTried} bounds that were tried share δ = ${delta} evenly.`] : []),
  ];
}

/** The `whp bound` command that reproduces the risk bound. */
export function formatBoundCommand({ learner, bound, parameters, delta, boundsTried }: Summary): string {
  const values = {
    ...parameters,
    delta: `${delta}/${boundsTried}`,
    ...(parameters.s && { s: formatUnitFraction(parameters.s) }),
  };
  const used = Object.entries(values).filter(([key]) => !(learner === 'identity' && key === 'm_u'));
  return `npx whp bound ${bound} ${used.map(([key, value]) => `${key}=${value}`).join(' ')}`;
}

function formatUnitFraction(side: number): string {
  const cubesPerAxis = Math.round(1 / side);
  return 1 / cubesPerAxis === side ? `1/${cubesPerAxis}` : String(side);
}
