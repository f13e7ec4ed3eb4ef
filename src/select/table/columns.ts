import { InputError } from '../../common/errors.ts';
import { hasFewValues } from '../../learners/selection/holdout/coded-columns.ts';
import type { Layout } from './layout.ts';
import { quoteCell } from './rows.ts';

/** A column of the file, read as numbers. */
export interface Column {
  index: number;
  name: string;
  /** NaN where a cell is not a number. */
  values: Float64Array;
  /** Includes numbers with a unit or with the wrong decimal mark. */
  numericCellCount: number;
  /** Excludes missing-value markers such as "NA". */
  textCellCount: number;
  /** The first cell that is not a number. `cell` is undefined if the row has too few cells. */
  firstInvalidCell?: { row: number; cell: string | undefined };
}

const ID_NAME =
  /^(?:id|idx|index|key|row|row[ _]?(?:number|num|no|names?)|no\.?|nr\.?|#|unnamed: 0|.*[ _.-]id|id[ _.-].*)$/i;
const CAMEL_CASE_ID = /[a-z]I[Dd]$/;
const DATE_NAME = /^(?:date|date[ _]?time|time[ _]?stamp)$/i;
const LABEL_NAME = /^(?:labels?|class|target|cluster)$/i;

/** With fewer rows, a column can have distinct integers, or few values, by coincidence. */
const MIN_ROWS_TO_CLASSIFY = 20;

/** The reason to exclude a column from the coordinates, or undefined to include it. */
export function getExclusionReason(
  { name, values, numericCellCount, textCellCount, index }: Column,
  layout: Layout,
): string | undefined {
  if (layout.hasRowNames && index === 0) return 'the header has no field for it, as R writes row names';
  if (layout.nonNumericColumns?.includes(index)) return 'it is not a numeric attribute';
  if (numericCellCount + textCellCount === 0) return 'it is empty';
  if (numericCellCount <= textCellCount) return 'it holds text';
  if (ID_NAME.test(name) || CAMEL_CASE_ID.test(name)) return 'its name marks it as an id';
  if (DATE_NAME.test(name)) return 'its name marks it as a date';
  if (LABEL_NAME.test(name)) return 'its name marks it as a label';
  if (values.length > 1 && values.every((value) => value === values[0])) return 'it never changes';
  if (isCounter(values)) return 'it numbers the rows';
  return values.length >= MIN_ROWS_TO_CLASSIFY && hasFewValues(values)
    ? 'it has only a few distinct values'
    : undefined;
}

/** Whether `values` are distinct integers that ascend, or that span less than twice their count. */
function isCounter(values: Float64Array): boolean {
  if (values.length < MIN_ROWS_TO_CLASSIFY || !values.every(Number.isInteger)) return false;
  if (values.every((value, i) => i === 0 || value > values[i - 1])) return true;
  const min = values.reduce((a, b) => Math.min(a, b));
  const seen = new Uint8Array(2 * values.length);
  return values.every((value) => seen[value - min]++ === 0);
}

/** Resolves each selector, a heading or a 1-based position, to a 0-based column index. */
export function findColumns(names: readonly string[], selectors: readonly string[]): number[] {
  const normalizeName = (name: string): string => name.trim().normalize().toLowerCase();
  const indices = selectors.map((name) => {
    const exact = names.flatMap((other, index) => (other === name ? [index] : []));
    const matches =
      exact.length > 0 ? exact : names.flatMap((other, i) => (normalizeName(other) === normalizeName(name) ? [i] : []));
    if (matches.length > 1)
      throw new InputError(`${matches.length} columns are named ${quoteCell(name)}: give a position`);
    if (matches.length === 1) return matches[0];
    if (/^[1-9]\d*$/.test(name) && Number(name) <= names.length) return Number(name) - 1;
    const availableNames = names.slice(0, 20).map(quoteCell).join(', ');
    throw new InputError(
      `there is no column ${quoteCell(name)} (the columns: ${availableNames}${names.length > 20 ? ', …' : ''})`,
    );
  });
  const duplicateIndex = indices.find((index, i) => indices.indexOf(index) !== i);
  if (duplicateIndex !== undefined)
    throw new InputError(`column ${quoteCell(names[duplicateIndex])} is selected twice`);
  return indices;
}
