export type DecimalMark = '.' | ',';

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** The thousands separator is the other mark, a space or an apostrophe. The first group cannot start with 0. */
const GROUPED_NUMBER: Record<DecimalMark, RegExp> = {
  '.': /^[+-]?[1-9]\d{0,2}(?:[,\s'’]\d{3})+(?:\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}(?:[.\s'’]\d{3})+(?:,\d*)?$/,
};

const MISSING_VALUE = /^(?:|-+|–|—|\?|\.|na|n\/a|n\.a\.|nan|null|none|nil|missing|#[a-z/0]+[!?]?|[+-]?inf(?:inity)?)$/i;

const MAX_EXACT_DIGITS = 15;
const ZERO_CODE = '0'.charCodeAt(0);

/** Parses a finite number, or returns NaN. Unlike `Number`, it rejects a blank cell and `0x10`. */
export function parseNumericCell(cell: string, decimal: DecimalMark): number {
  const shortValue = decimal === '.' ? parseShortDecimal(cell) : NaN;
  if (!Number.isNaN(shortValue)) return shortValue;
  const value = decimal === '.' && PLAIN_NUMBER.test(cell) ? Number(cell) : parseFormattedNumber(cell, decimal);
  return Number.isFinite(value) ? value : NaN;
}

/** Fast path for cells such as -12.345, or NaN. Up to 15 digits both operands are exact, so the result is too. */
function parseShortDecimal(cell: string): number {
  const start = cell[0] === '-' ? 1 : 0;
  if (cell.length > start + MAX_EXACT_DIGITS) return NaN;
  let [digits, scale, digitCount] = [0, 0, 0];
  for (let i = start; i < cell.length; i++) {
    const digit = cell.charCodeAt(i) - ZERO_CODE;
    if (digit >= 0 && digit <= 9) {
      digits = 10 * digits + digit;
      scale *= 10;
      digitCount++;
    } else if (cell[i] === '.' && scale === 0) scale = 1;
    else return NaN;
  }
  return digitCount > 0 ? (start ? -digits : digits) / (scale || 1) : NaN;
}

function parseFormattedNumber(cell: string, decimal: DecimalMark): number {
  let text = cell.trim().replaceAll('−', '-');
  if (GROUPED_NUMBER[decimal].test(text)) text = text.replace(decimal === '.' ? /[^\d.+-]/g : /[^\d,+-]/g, '');
  if (decimal === ',') text = text.includes('.') ? '' : text.replace(',', '.');
  return PLAIN_NUMBER.test(text) ? Number(text) : NaN;
}

/** Whether the cell is a number under either decimal mark. */
export function isNumericCell(cell = ''): boolean {
  return !Number.isNaN(parseNumericCell(cell, '.')) || !Number.isNaN(parseNumericCell(cell, ','));
}

/** Whether the cell is a number with a unit, such as `12%`, `$5` or `3.5 km`. An identifier such as `12b` is not. */
export function hasUnit(cell: string): boolean {
  const withoutUnit = cell.trim().replace(/\p{Sc}|%$|°[CF]?$|(?<=\d\s|[.,]\d{1,9})[\p{L}/²³]{1,5}$/u, '');
  return !isNumericCell(cell) && isNumericCell(withoutUnit);
}

/** Whether the cell is blank or a missing-value marker, such as `NA` or `#DIV/0!`. */
export function isMissingCell(cell = ''): boolean {
  return MISSING_VALUE.test(cell.trim());
}
