import { InputError } from '../../common/errors.ts';
import { parseArffSource } from './arff.ts';
import { type Column, findColumns, getExclusionReason } from './columns.ts';
import { type TableSource, visitDataRows } from './data-rows.ts';
import { type Dialect, detectDialect } from './dialect.ts';
import { detectLayout } from './layout.ts';
import { hasUnit, isMissingCell, isNumericCell, parseNumericCell } from './numbers.ts';
import { countLines, isBlank, quoteCell, type Row } from './rows.ts';

export interface TableOptions extends Partial<Dialect> {
  /** The coordinate columns, by heading or 1-based position. Default: every numeric column except ids, labels and codes. */
  columns?: readonly string[];
  /** Drops rows with a missing coordinate. By default, such a row is an error. */
  dropIncomplete?: boolean;
  /** Called periodically, with the fraction of the file that has been parsed. */
  onProgress?(progress: number): void;
}

/** The points in a file. */
export interface Table {
  columns: { index: number; name: string }[];
  dimension: number;
  size: number;
  /** In row-major order. */
  coordinates: Float64Array;
  /** The excluded rows and columns, with the reasons. */
  notes: string[];
  source: TableSource;
}

/** Each cell takes 16 bytes: 8 in its column and 8 in `coordinates`. */
const MAX_CELLS = 50_000_000;
const MAX_COLUMNS = 2000;
const ROWS_PER_PROGRESS_CALL = 1024;

export function parseTable(rawText: string, options: TableOptions = {}): Table {
  const text = rawText.replace(/\r\r?\n|\r/g, '\n');
  const lineCount = countLines(text);
  const source = parseArffSource(text) ?? detectSource(text, options);
  const skipped = new Map<string, Row[]>(source.titles.length > 0 ? [['text above the data', source.titles]] : []);
  const parsedColumns = readColumns(source, lineCount, options, (row, reason) => {
    skipped.getOrInsert(reason, []).push(row);
  });
  const notes = [...skipped].map(([reason, rows]) => {
    const more = rows.length > 1 ? ` and ${rows.length - 1} more` : '';
    return `Skipped row ${rows[0].number}${more}, as ${reason}: ${quoteCell(rows[0].cells.join(' ').trim())}.`;
  });
  if (source.header?.cells.some(isNumericCell)) notes.push(`Took row ${source.header.number} for the header.`);
  if (text.includes('\uFFFD'))
    notes.push('Some letters read as \uFFFD, and --encoding may restore them. The numbers are unharmed.');

  const selectedColumns = options.columns ? parsedColumns : chooseColumns(parsedColumns, source, notes);
  if (options.columns && parsedColumns.length < source.names.length) {
    notes.push(`Used ${parsedColumns.length} of the ${source.names.length} columns, as asked.`);
  }
  const invalidColumn = selectedColumns
    .filter(({ firstInvalidCell }) => firstInvalidCell)
    .sort((a, b) => Number(a.firstInvalidCell?.row) - Number(b.firstInvalidCell?.row))[0];
  if (invalidColumn && !options.dropIncomplete) throw createInvalidCellError(invalidColumn, source);
  const coordinates = collectCompleteRows(selectedColumns);
  const size = coordinates.length / selectedColumns.length;
  if (size === 0) throw new InputError('no row has a number in each of the columns');
  if (invalidColumn) {
    const droppedRowCount = invalidColumn.values.length - size;
    notes.push(
      `Left out the rows that lack a number: ${droppedRowCount} in all, the first being row ${invalidColumn.firstInvalidCell?.row}.`,
    );
  }
  const columns = selectedColumns.map(({ index, name }) => ({ index, name }));
  return { columns, dimension: selectedColumns.length, size, coordinates, notes, source };
}

function detectSource(text: string, options: TableOptions): TableSource {
  const { preview, ...dialect } = detectDialect(text, options);
  return { text, ...dialect, ...detectLayout(preview) };
}

function readColumns(
  source: TableSource,
  lineCount: number,
  options: TableOptions,
  skip: (row: Row, reason: string) => void,
): Column[] {
  const { names, decimal } = source;
  const indices = options.columns ? findColumns(names, options.columns) : names.map((_, index) => index);
  if (indices.length > MAX_COLUMNS || lineCount * indices.length > MAX_CELLS) {
    throw new InputError(
      `it has ${lineCount} lines of ${indices.length} columns, and the limits are ${MAX_COLUMNS} columns and ` +
        `${MAX_CELLS} cells. Use fewer rows, or pick columns with --columns`,
    );
  }
  const columns = indices.map(
    (index): Column => ({
      index,
      name: names[index],
      values: new Float64Array(lineCount),
      numericCellCount: 0,
      textCellCount: 0,
    }),
  );
  let size = 0;
  const visit = ({ number, cells }: Row, progress: number): void => {
    for (const column of columns) {
      const cell = cells[column.index] ?? '';
      const value = parseNumericCell(cell, decimal);
      column.values[size] = value;
      if (!Number.isNaN(value)) column.numericCellCount++;
      else {
        column.firstInvalidCell ??= { row: number, cell: cells[column.index] };
        // A number with a unit or the wrong decimal mark is an error to report: its column must not count as text.
        if (isNumericCell(cell) || hasUnit(cell)) column.numericCellCount++;
        else if (!isMissingCell(cell)) column.textCellCount++;
      }
    }
    if (size++ % ROWS_PER_PROGRESS_CALL === 0) options.onProgress?.(progress);
  };
  visitDataRows(source, visit, skip);
  return columns.map((column) => ({ ...column, values: column.values.subarray(0, size) }));
}

function chooseColumns(columns: Column[], source: TableSource, notes: string[]): Column[] {
  const reasons = columns.map((column) => getExclusionReason(column, source));
  const exclusions = columns.flatMap(({ name }, i) => (reasons[i] ? [`${quoteCell(name)} (${reasons[i]})`] : []));
  if (exclusions.length === columns.length) {
    throw new InputError(
      `no column contains coordinates: ${exclusions.slice(0, 20).join(', ')}. Name them with --columns`,
    );
  }
  if (exclusions.length > 0) notes.push(`Left out ${exclusions.join(', ')}. To choose the columns, pass --columns.`);
  return columns.filter((_, i) => !reasons[i]);
}

function createInvalidCellError({ name, firstInvalidCell }: Column, { decimal }: TableSource): InputError {
  const { row, cell } = firstInvalidCell as NonNullable<Column['firstInvalidCell']>;
  const location = `row ${row}, column ${quoteCell(name)}`;
  if (cell === undefined) {
    return new InputError(`row ${row} ends before column ${quoteCell(name)}. Fix it, or pass --drop-incomplete`);
  }
  if (hasUnit(cell)) {
    return new InputError(
      `${location}: ${quoteCell(cell)} has a unit. Remove the units, or pick columns with --columns`,
    );
  }
  if (isNumericCell(cell)) {
    return new InputError(
      `${location}: ${quoteCell(cell)} is not a number when the decimal mark is "${decimal}". Fix the cell, or pass --decimal`,
    );
  }
  return new InputError(
    `${location}: ${isBlank(cell) ? 'the cell is empty' : `${quoteCell(cell)} is not a finite number`}. ` +
      'Fix it, leave such rows out with --drop-incomplete, or pick other columns with --columns',
  );
}

function collectCompleteRows(columns: Column[]): Float64Array {
  const dimension = columns.length;
  const rows = columns[0].values.length;
  const coordinates = new Float64Array(rows * dimension);
  let end = 0;
  for (let row = 0; row < rows; row++) {
    let axis = 0;
    for (; axis < dimension && !Number.isNaN(columns[axis].values[row]); axis++) {
      coordinates[end + axis] = columns[axis].values[row];
    }
    if (axis === dimension) end += dimension;
  }
  return coordinates.subarray(0, end);
}
