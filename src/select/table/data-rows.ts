import { InputError } from '../../common/errors.ts';
import type { Dialect } from './dialect.ts';
import type { Layout } from './layout.ts';
import { isMissingCell, isNumericCell } from './numbers.ts';
import { isBlank, quoteCell, type Row, visitRows } from './rows.ts';

/** The file content, with the dialect and layout needed to iterate over its data rows again. */
export interface TableSource extends Dialect, Layout {
  text: string;
}

const SUMMARY_ROW_LABEL = /^(?:grand )?(?:totals?|sum|mean|average):?$/i;

/** Calls `visit` for each data row, and `skip` for each comment, repeated header or summary row. */
export function visitDataRows(
  { text, delimiter, firstRow, header, names }: TableSource,
  visit: (row: Row, progress: number) => void,
  skip: (row: Row, reason: string) => void = () => {},
): void {
  const headerText = header?.cells.join();
  let lastDigitIndex = text.length - 1;
  while (lastDigitIndex > 0 && !/\d/.test(text[lastDigitIndex])) lastDigitIndex--;
  visitRows(text, delimiter, (row, progress) => {
    const { number, cells } = row;
    if (number < firstRow) return;
    if (cells[0].startsWith('#') && !isMissingCell(cells[0]) && !cells.some(isNumericCell)) skip(row, 'a comment');
    else if (cells[0] === header?.cells[0] && cells.join() === headerText) skip(row, 'the header again');
    else if (SUMMARY_ROW_LABEL.test(cells[0]) && progress > lastDigitIndex / text.length) skip(row, 'a summary');
    else if (cells.length > names.length && !cells.slice(names.length).every(isBlank)) {
      throw new InputError(
        `row ${number} has ${cells.length} cells, where the others have ${names.length}: ${quoteCell(cells.join(delimiter))}`,
      );
    } else visit(row, progress);
  });
}
