import Papa from 'papaparse';
import { visitDataRows } from './data-rows.ts';
import { parseNumericCell } from './numbers.ts';
import type { Table } from './table.ts';

export interface AddedColumns {
  names: readonly string[];
  computeValues(point: number[]): number[];
}

/** Output is written in chunks of this many cells, so that memory does not grow with the file size. */
const CELLS_PER_CHUNK = 50_000;

/** Matches cells that a spreadsheet would evaluate as a formula. A plain number such as -1.5 is not escaped. */
const FORMULA = /^(?![+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$)(?:\s*[=+\-@]|[\t\r])/i;

/**
 * Writes the data rows in order, followed by the `added` columns, as CSV with commas and decimal points.
 * A row with a missing coordinate is kept, with empty added cells.
 */
export function writeTable(
  { source, columns }: Table,
  added: AddedColumns,
  write: (chunk: string, progress: number) => void,
): void {
  const existingNames = new Set(source.names);
  const makeUniqueName = (name: string): string => (existingNames.has(name) ? makeUniqueName(`learned_${name}`) : name);
  const header = [...source.names, ...added.names.map(makeUniqueName)];
  let rows: (string | number)[][] = [header];
  const flush = (progress: number): void => {
    // Quoting prevents a spreadsheet from splitting the cell at a semicolon or a tab.
    const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[;\t]/.test(cell);
    write(`${Papa.unparse(rows, { newline: '\n', escapeFormulae: FORMULA, quotes })}\n`, progress);
    rows = [];
  };
  visitDataRows(source, ({ cells }, progress) => {
    if (rows.length * header.length >= CELLS_PER_CHUNK) flush(progress);
    const row: (string | number)[] = source.names.map((_, index) => cells[index] ?? '');
    const point = columns.map(({ index }) => parseNumericCell(cells[index] ?? '', source.decimal));
    columns.forEach(({ index }, axis) => {
      if (!Number.isNaN(point[axis])) row[index] = point[axis];
    });
    rows.push(row.concat(point.some(Number.isNaN) ? added.names.map(() => '') : added.computeValues(point)));
  });
  flush(1);
}
