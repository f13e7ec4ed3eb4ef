import { styleText } from 'node:util';
import { formatCount, formatNumber } from '../../common/format.ts';
import type { MapAxis } from '../../engine/analysis/axis.ts';
import type { FailureMap, MapCell } from '../../engine/analysis/failure-map.ts';
import { escapeControlCharacters, formatRows } from './terminal.ts';

/** Large values are abbreviated, as in 2e6. */
function formatEdge(value: number): string {
  return Math.abs(value) < 1e4 ? formatNumber(value) : Number(value.toPrecision(2)).toExponential().replace('+', '');
}

export function listBinLabels({ bins }: MapAxis): string[] {
  return bins.map(({ min, max }, i) => {
    // An integer bin ends 1 below the next, which an abbreviated label cannot show.
    const [low, high] = [formatEdge(min), formatEdge(Math.abs(max) < 1e3 ? max : (bins[i + 1]?.min ?? max))];
    return low === high ? low : `${low}${min < 0 ? ' to ' : '–'}${high}`;
  });
}

export function getCellValue({ ratio, worst }: MapCell): number {
  return ratio ?? worst.estimate;
}

/** To one significant digit. */
function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(value / unit) * unit;
}

/** The greatest ratio that could give no failure: by enumeration, or else with 95% confidence (the rule of three). */
function boundUnseenRatio({ worst: { failureBudget, exact, bounds, method, trials } }: MapCell): number {
  if (!failureBudget || exact !== undefined) return 0;
  return Math.min(bounds?.[1] ?? 1, method === 'sampling' ? 3 / trials : 1) / failureBudget;
}

export function formatCellLabel(cell: MapCell): string {
  if (cell.status === 'vacuous') return '∅';
  // The frequency of an outcome means nothing without that outcome, which differs from cell to cell.
  if (cell.worst.of === 'frequency') return cell.status === 'refuted' ? '✗' : '–';
  const value = getCellValue(cell);
  const upperBound = value === 0 ? boundUnseenRatio(cell) : 0;
  if (upperBound > 0) return `<${formatEdge(Math.max(0.01, roundUp(upperBound)))}`;
  const rounded = Number(value.toPrecision(value >= 1 && cell.worst.exact !== undefined ? 3 : 2));
  const text = rounded === 1 && value > 1 ? '>1' : formatNumber(rounded);
  if (cell.status === 'refuted') return `✗ ${text}`;
  if (cell.ratio === undefined) return text;
  if (value > 1) return `? ${text}`;
  return value > 0 && value < 0.01 ? '<0.01' : text;
}

/** The legend of the symbols that `map` uses, other than that of a refuted cell. */
export function listSymbolDescriptions({ x, y, cells }: FailureMap): string[] {
  const symbols = cells.map((cell) => formatCellLabel(cell)[0]);
  if (cells.length < x.bins.length * y.bins.length) symbols.push('·');
  const descriptions = [
    '? above 1, but not confirmed',
    '< an upper bound, as the failures were too few to measure',
    '– not refuted',
    '∅ vacuous in the worlds tried',
    '· no world tested',
  ];
  return descriptions.filter((description) => symbols.includes(description[0]));
}

/** What the number in each cell is. */
export function describeCellValue({ cells }: FailureMap): string {
  const quantity = cells.some(({ ratio }) => ratio !== undefined)
    ? 'failure rate ÷ allowed rate'
    : (cells[0]?.worst.of ?? 'value');
  return `${quantity === 'frequency' ? 'verdict' : quantity} in the worst world found`;
}

export function describeRefutedCells({ cells, falseAlarm, stoppedBy }: FailureMap): string {
  const refutedCount = cells.filter(({ status }) => status === 'refuted').length;
  return [
    `Refuted in ${refutedCount} of ${formatCount(cells.length, 'cell')}`,
    refutedCount > 0 && `, all within one false-alarm probability of ${falseAlarm}`,
    '. A cell that is not refuted may still contain a counterexample.',
    stoppedBy && ` The map was cut short by ${stoppedBy}.`,
  ]
    .filter(Boolean)
    .join('');
}

/** The output of `whp map`: a table whose rows descend in `y`, and the worst counterexample. */
export function formatFailureMap(map: FailureMap, colour = false): string {
  const { id, x, y, cells, trials, seed } = map;
  const columnLabels = listBinLabels(x);
  const rows = listBinLabels(y).map((label, row) => [
    label,
    ...columnLabels.map((_, column) => {
      const cell = cells.find((each) => each.column === column && each.row === row);
      return cell ? formatCellLabel(cell) : '·';
    }),
  ]);
  const table = [[escapeControlCharacters(`${y.variable} \\ ${x.variable}`), ...columnLabels], ...rows.reverse()];
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const formatEntry = (text: string, column: number): string => {
    const padded = text.padStart(widths[column]);
    return colour && text.startsWith('✗') ? styleText(['bold', 'red'], padded) : padded;
  };
  const [worstCell] = cells
    .filter(({ status }) => status === 'refuted')
    .sort((a, b) => getCellValue(b) - getCellValue(a));
  return [
    `${escapeControlCharacters(id)}: ${describeCellValue(map)}  (${formatCount(trials, 'trial')}, seed ${seed})`,
    '',
    ...table.map((row) => row.map(formatEntry).join('  ')),
    '',
    ['✗ refuted', ...listSymbolDescriptions(map)].join('   '),
    describeRefutedCells(map),
    ...formatRows(
      [
        ['example', worstCell?.worst.code],
        ['observed', worstCell?.worst.summary],
      ],
      colour,
    ),
  ].join('\n');
}
