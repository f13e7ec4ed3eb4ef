import Papa from 'papaparse';
import { InputError } from '../../common/errors.ts';

/** A row that is not blank. `number` counts from 1 and includes blank rows, as a spreadsheet does. */
export interface Row {
  number: number;
  cells: string[];
}

export function isBlank(cell = ''): boolean {
  return cell.trim() === '';
}

/** Quotes a cell for a message: truncated to 40 characters, with control characters replaced by spaces. */
export function quoteCell(cell: string): string {
  return `"${(cell.length > 40 ? `${cell.slice(0, 39)}…` : cell).replace(/\p{Cc}/gu, ' ')}"`;
}

/** Splitting a longer line could exhaust memory. */
const MAX_LINE_LENGTH = 1_000_000;

export function countLines(text: string): number {
  let lineCount = 0;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    lineCount++;
    if (end - start > MAX_LINE_LENGTH)
      throw new InputError(`line ${lineCount} has more than ${MAX_LINE_LENGTH} characters, the limit`);
  }
  return lineCount;
}

/** Runs of spaces count as one delimiter. */
function extractCells(fields: string[], delimiter: string): string[] {
  return delimiter === ' ' ? fields.filter((field) => field !== '') : fields;
}

/** Visits the non-blank rows in order. `progress` is the fraction of `text` that has been parsed. */
export function visitRows(text: string, delimiter: string, visit: (row: Row, progress: number) => void): void {
  let number = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text into lines first, which doubles the memory.
    fastMode: false,
    step({ data, errors, meta }) {
      number++;
      if (errors.length > 0)
        throw new InputError(`row ${number}: a quote is not closed, or text follows the closing quote`);
      if (!data.every(isBlank)) visit({ number, cells: extractCells(data, delimiter) }, meta.cursor / text.length);
    },
  });
}

/** Parses up to `maxRowCount` rows. Ignores parse errors, since `delimiter` is only a candidate. */
export function parsePreviewRows(text: string, delimiter: string, maxRowCount: number): Row[] {
  const head = text.length > 4 * MAX_LINE_LENGTH ? text.slice(0, text.lastIndexOf('\n', 4 * MAX_LINE_LENGTH)) : text;
  const { data } = Papa.parse<string[]>(head, { delimiter, newline: '\n', fastMode: false, preview: maxRowCount });
  return data
    .map((fields, index) => ({ number: index + 1, cells: extractCells(fields, delimiter) }))
    .filter(({ cells }) => !cells.every(isBlank));
}
