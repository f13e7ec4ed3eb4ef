import { InputError } from '../../common/errors.ts';
import { type DecimalMark, isNumericCell, parseNumericCell } from './numbers.ts';
import { parsePreviewRows, quoteCell, type Row } from './rows.ts';

export interface Dialect {
  delimiter: string;
  decimal: DecimalMark;
}

/** The dialect and the layout are detected from this many rows, and then enforced on all rows. */
const PREVIEW_ROWS = 2000;

/** In order of preference. A comma or a space can occur inside a number, so they come last. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];

/** A delimiter that does not occur in a single-column file. */
const SINGLE_COLUMN_DELIMITER = '\t';

export function detectDialect(text: string, overrides: Partial<Dialect>): Dialect & { preview: Row[] } {
  const delimiter = overrides.delimiter ?? detectDelimiter(text, overrides.decimal);
  const preview = parsePreviewRows(text, delimiter, PREVIEW_ROWS);
  if (delimiter === ',' && !overrides.delimiter && !overrides.decimal) rejectAmbiguousCommas(preview);
  return { delimiter, decimal: overrides.decimal ?? detectDecimal(preview, delimiter), preview };
}

function detectDelimiter(text: string, decimal: DecimalMark | undefined): string {
  const commasAreDecimal = decimal === ',' && !text.includes('"');
  const candidates = DELIMITERS.filter((delimiter) => !(delimiter === ',' && commasAreDecimal));
  const splitRowCounts = candidates.map(
    (delimiter) =>
      parsePreviewRows(text, delimiter, PREVIEW_ROWS).filter(
        ({ cells }) => cells.length > 1 && cells.some(isNumericCell),
      ).length,
  );
  const singleNumberRowCount = parsePreviewRows(text, SINGLE_COLUMN_DELIMITER, PREVIEW_ROWS).filter(
    ({ cells }) => !Number.isNaN(parseNumericCell(cells[0], decimal ?? '.')) && !/[, ]/.test(cells[0].trim()),
  ).length;
  const maxRowCount = Math.max(...splitRowCounts, commasAreDecimal ? 0 : singleNumberRowCount);
  return candidates.find((_, i) => splitRowCounts[i] > maxRowCount / 2) ?? SINGLE_COLUMN_DELIMITER;
}

/** Rejects input such as `0,25`, which is either one column with a decimal comma or two integer columns. */
function rejectAmbiguousCommas(preview: Row[]): void {
  const start = preview.findIndex(({ cells }) => isNumericCell(cells[0]));
  const lines = preview.slice(start).map(({ cells }) => cells.join(','));
  const headerCellCount = preview[start - 1]?.cells.length;
  if (headerCellCount === 2 || !lines.every((line) => /^-?\d+(?:,\d+)?$/.test(line))) return;
  if (headerCellCount !== 1 && !lines.some((line) => /,0\d/.test(line))) return;
  throw new InputError(
    `row ${preview[start].number}: ${quoteCell(lines[0])} may be one number or two. ` +
      'Pass --decimal , for one, or --delimiter , for two',
  );
}

function detectDecimal(preview: Row[], delimiter: string): DecimalMark {
  const votes = { '.': 0, ',': 0 };
  let ambiguousCell: { row: number; cell: string } | undefined;
  for (const { number, cells } of preview) {
    for (const cell of cells) {
      const [withPoint, withComma] = [parseNumericCell(cell, '.'), parseNumericCell(cell, ',')];
      if (Object.is(withPoint, withComma)) continue;
      if (Number.isNaN(withComma)) votes['.']++;
      else if (Number.isNaN(withPoint)) votes[',']++;
      // An ambiguous point counts as a decimal mark, except in semicolon files, which usually have decimal commas.
      else if (cell.includes(',') || delimiter === ';') ambiguousCell ??= { row: number, cell };
      else votes['.']++;
    }
  }
  if (votes['.'] !== votes[',']) return votes['.'] > votes[','] ? '.' : ',';
  if (!ambiguousCell) return delimiter === ';' ? ',' : '.';
  throw new InputError(
    `row ${ambiguousCell.row}: ${quoteCell(ambiguousCell.cell)} may have decimals or thousands. Pass --decimal . or --decimal , to say ` +
      'which mark is the decimal one',
  );
}
