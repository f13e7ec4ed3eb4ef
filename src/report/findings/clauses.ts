import { formatDeclarations } from '../../formula/declaration.ts';
import { parseFormula } from '../../formula/parse.ts';
import type { Statement } from '../../formula/statement.ts';
import { formatAsTex } from '../../formula/tex.ts';

export function convertToTex(formula: string): string {
  return formatAsTex(parseFormula(formula));
}

export type Clause = [label: string, formulas: string[]];

/** The formulas of `statement` as TeX, by clause. A clause may be empty. */
function listClauses({ premises, conclusions, failure, where }: Statement): Clause[] {
  const clauses: [string, readonly string[]][] = [
    ['If', premises],
    [premises.length > 0 ? 'Then' : 'That is', conclusions],
    ['Except with probability', failure === undefined ? [] : [failure]],
    ['Where', Object.entries(where).map(([name, formula]) => `${name} == (${formula})`)],
  ];
  return clauses.map(([label, formulas]) => [label, formulas.map(convertToTex)]);
}

/** What the quantities of a statement are declared to be, and then what its repair declares differently. */
export function listDeclarations(statement?: Statement, repair?: Statement): string[] {
  const [printed, repaired] = [statement, repair].map((each) => (each ? formatDeclarations(each) : []));
  const changed = repaired.filter((sentence) => !printed.includes(sentence));
  return [...printed, ...changed.map((sentence) => `in the repair, ${sentence}`)];
}

/** One clause of two statements, as TeX. */
export interface ClauseComparison {
  label: string;
  shared: string[];
  removed: string[];
  added: string[];
}

/** Comparing TeX ignores whitespace and redundant parentheses. Omits the clauses that are empty in both statements. */
export function compareClauses(before: Statement, after: Statement): ClauseComparison[] {
  const newClauses = listClauses(after);
  return listClauses(before)
    .map(([label, oldFormulas], i) => {
      const [, newFormulas] = newClauses[i];
      return {
        label,
        shared: oldFormulas.filter((formula) => newFormulas.includes(formula)),
        removed: oldFormulas.filter((formula) => !newFormulas.includes(formula)),
        added: newFormulas.filter((formula) => !oldFormulas.includes(formula)),
      };
    })
    .filter(({ shared, removed, added }) => shared.length + removed.length + added.length > 0);
}

/** A row of the table that shows a statement beside its repair. `after` is absent where both have the same formulas. */
export interface ComparisonRow {
  label: string;
  before: string[];
  after?: string[];
}

export function listComparisonRows(before?: Statement, after = before): ComparisonRow[] {
  if (!before || !after) return [];
  return compareClauses(before, after).flatMap(({ label, shared, removed, added }) => [
    ...(shared.length > 0 ? [{ label, before: shared }] : []),
    ...(removed.length + added.length > 0
      ? [{ label: shared.length > 0 ? 'and' : label, before: removed, after: added }]
      : []),
  ]);
}
