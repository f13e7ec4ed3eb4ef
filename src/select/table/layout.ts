import { InputError } from '../../common/errors.ts';
import { isMissingCell, isNumericCell } from './numbers.ts';
import { isBlank, quoteCell, type Row } from './rows.ts';

export interface Layout {
  /** One for each column. A column that has no heading is called "column 3". */
  names: string[];
  header: Row | undefined;
  /** The 1-based number of the first row that can contain data. */
  firstRow: number;
  /** The rows before `firstRow`, other than the header. */
  titles: Row[];
  /** The indices of the columns that the file declares as other than numeric. */
  nonNumericColumns?: number[];
  /** Whether the header has no field for the first column, as R writes it. */
  hasRowNames?: boolean;
}

const ROW_NAME_HEADING = 'row name';

/** Finds the header and the first data row, using the columns that are numeric in most rows. */
export function detectLayout(preview: Row[]): Layout {
  if (preview.length === 0) throw new InputError('the file is empty');
  const numericRows = preview.filter(({ cells }) => cells.some(isNumericCell));
  if (numericRows.length === 0) {
    const { number, cells } = preview[Math.min(1, preview.length - 1)];
    throw new InputError(`no cell contains a number: row ${number} is ${quoteCell(cells.join(' '))}`);
  }
  const width = findMode(numericRows.map(({ cells }) => cells.length));
  const numericColumns = Array.from({ length: width }, (_, column) => column).filter(
    (column) => numericRows.filter(({ cells }) => isNumericCell(cells[column])).length > numericRows.length / 2,
  );
  const isComplete = ({ cells }: Row): boolean => numericColumns.every((column) => isNumericCell(cells[column]));
  const firstCompleteRow = numericRows.find(isComplete) ?? numericRows[0];
  const precedingRows = preview.filter(({ number }) => number < firstCompleteRow.number);

  // A trailing delimiter on each data row also makes the header one field short, but shifts no heading.
  const hasLastColumn = numericRows.some(({ cells }) => !isBlank(cells[width - 1]));
  const shortHeader = hasLastColumn ? findShortHeader(precedingRows, numericRows.filter(isComplete), width) : undefined;
  const header =
    shortHeader ??
    findHeaderRow(precedingRows, numericColumns) ??
    findNumberedHeader(numericRows.filter(isComplete), numericColumns);
  const cells = header?.cells ?? [];
  // In a file that spaces delimit, the mark of a commented header is a field of its own.
  const headings = shortHeader
    ? [ROW_NAME_HEADING, ...cells]
    : cells.slice(Number(cells[0] === '#' && cells.length > width));
  const isIncompleteData = ({ cells }: Row): boolean =>
    cells.length === width &&
    (numericColumns.some((column) => isNumericCell(cells[column])) ||
      numericColumns.every((column) => isMissingCell(cells[column])));
  const rowsAfterHeader = precedingRows.filter(({ number }) => number > (header?.number ?? 0));
  const firstRow = Math.max(
    (rowsAfterHeader.find(isIncompleteData) ?? firstCompleteRow).number,
    (header?.number ?? 0) + 1,
  );
  return {
    names: Array.from(
      { length: Math.max(width, headings.length) },
      (_, column) => headings[column]?.replace(/^#\s+/, '').trim() || `column ${column + 1}`,
    ),
    header,
    hasRowNames: shortHeader !== undefined,
    firstRow,
    titles: precedingRows.filter((row) => row !== header && row.number < firstRow),
  };
}

/** The last row of headings that is one field short, unless another has a heading for every field. */
function findShortHeader(rows: Row[], dataRows: Row[], width: number): Row | undefined {
  const headingRows = rows.filter(({ cells }) => !cells.some(isNumericCell) && !cells.every(isMissingCell));
  if (headingRows.some(({ cells }) => cells.length >= width)) return undefined;
  const header = headingRows.findLast(({ cells }) => cells.length === width - 1 && !cells[0].startsWith('#'));
  if (!header) return undefined;
  const firstFields = dataRows.map(({ cells }) => cells[0].trim());
  const areRowNames =
    new Set(firstFields).size === firstFields.length &&
    firstFields.every((field, i) =>
      // A single heading can also be a title, so numbers below it must ascend.
      /^\d+$/.test(field) ? width > 2 || !(Number(field) < Number(firstFields[i - 1])) : !isNumericCell(field),
    );
  if (areRowNames) return header;
  if (width === 2) return undefined;
  throw new InputError(
    `row ${header.number} has ${width - 1} headings for ${width} fields, and the first field is not a unique row name. ` +
      'Add the missing heading, or remove the row',
  );
}

/** The last row with text in the numeric columns. A row of units is chosen only if there is no other candidate. */
function findHeaderRow(rows: Row[], numericColumns: number[]): Row | undefined {
  const textRows = rows.filter(({ cells }) => {
    const headings = numericColumns.map((column) => cells[column]);
    // Data frame exports leave the heading of the index column blank.
    const nonBlankHeadings = headings.filter((cell) => !isBlank(cell));
    const hasEnoughHeadings = nonBlankHeadings.length >= Math.max(headings.length - 1, Math.min(headings.length, 2));
    return hasEnoughHeadings && !nonBlankHeadings.some(isNumericCell) && !nonBlankHeadings.every(isMissingCell);
  });
  const isUnitsRow = ({ cells }: Row): boolean =>
    new Set(numericColumns.map((column) => cells[column])).size < numericColumns.length ||
    cells.some((cell) => /^[[(]/.test(cell));
  return textRows.findLast((row) => !isUnitsRow(row)) ?? textRows.at(-1);
}

/** Detects consecutive integer headings, such as 0, 1, 2 or 2023, 2024, above non-integer columns. */
function findNumberedHeader([first, ...rest]: Row[], numericColumns: number[]): Row | undefined {
  if (numericColumns.length < 2 || rest.length === 0) return undefined;
  const isIntegerRow = ({ cells }: Row): boolean => numericColumns.every((column) => /^\d+$/.test(cells[column]));
  const isConsecutive = numericColumns.every(
    (column, i) => Number(first.cells[column]) === Number(first.cells[numericColumns[0]]) + i,
  );
  return isIntegerRow(first) && isConsecutive && !rest.some(isIntegerRow) ? first : undefined;
}

function findMode(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}
