import {
  type Binder,
  createTraversal,
  type Expr,
  getOperation,
  listChildren,
  type Operator,
  substituteNames,
} from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';

/* Builders for solver formulas. In SMT-LIB every term is total, so kernel/definedness.ts tracks domains separately. */

export function buildLiteral(value: number): Expr {
  return { type: 'number', value };
}

export function buildVariable(name: string): Expr {
  return { type: 'name', name };
}

export function buildBinary(left: Expr, operator: Operator, right: Expr): Expr {
  return { type: 'binary', operator, left, right };
}

export function buildCall(name: string, ...args: Expr[]): Expr {
  return { type: 'call', name, args };
}

export const ZERO = buildLiteral(0);
export const ONE = buildLiteral(1);
export const TRUE = buildBinary(ZERO, '==', ZERO);

export function buildNegation(operand: Expr): Expr {
  return { type: 'unary', operator: '!', operand };
}

export function buildConjunction(conditions: readonly Expr[]): Expr {
  return conditions.length === 0 ? TRUE : conditions.reduce((left, right) => buildBinary(left, '&&', right));
}

export function buildImplication(condition: Expr, consequence: Expr): Expr {
  return buildCall('implies', condition, consequence);
}

export function buildSum(terms: readonly Expr[]): Expr {
  return terms.length === 0 ? ZERO : terms.reduce((left, right) => buildBinary(left, '+', right));
}

export function buildIsInteger(value: Expr): Expr {
  return buildBinary(buildCall('floor', value), '==', value);
}

export function buildDisjunction(conditions: readonly Expr[]): Expr {
  return conditions.reduce((left, right) => buildBinary(left, '||', right));
}

/** The integers from `from` to `to`, as values of the variable `index`. */
export type IndexRange = Pick<Binder, 'index' | 'from' | 'to'>;

export const INFINITY = buildLiteral(Infinity);

export function isUnbounded({ to }: IndexRange): boolean {
  return to.type === 'number' && to.value === Infinity;
}

export function buildForall({ index, from, to }: IndexRange, body: Expr): Expr {
  return { type: 'binder', operator: 'forall', index, from, to, body };
}

export function buildIndexedSum({ index, from, to }: IndexRange, body: Expr): Expr {
  return { type: 'binder', operator: 'sum', index, from, to, body };
}

export function buildIsInRange(value: Expr, range: IndexRange): Expr {
  const upperBounds = isUnbounded(range) ? [] : [buildBinary(value, '<=', range.to)];
  return buildConjunction([buildBinary(range.from, '<=', value), ...upperBounds]);
}

/** Returns a builder of `formula` with expressions in place of its names. */
export function createTemplate(formula: string): (replacements: Readonly<Record<string, Expr>>) => Expr {
  const template = parseFormula(formula);
  return (replacements) => substituteNames(template, replacements);
}

/** Whether `expr` is an integer by its form. Avoids an integrality query, which is slow if `expr` has a division. */
export function isSyntacticInteger(root: Expr, isIntegerName: (name: string) => boolean): boolean {
  return createTraversal<boolean>((expr, visit) => {
    if (expr.type === 'number') return Number.isInteger(expr.value);
    if (expr.type === 'name') return isIntegerName(expr.name);
    const operation = getOperation(expr);
    if (operation === 'floor' || operation === 'ceil' || isIntegerName(`${operation}()`)) return true;
    return ['+', '-', '*', 'min', 'max', 'abs'].includes(operation) && listChildren(expr).every(visit);
  })(root);
}

/** `expr` with `index + 1` in place of `index`. */
export function buildSuccessorInstance(expr: Expr, index: string): Expr {
  return substituteNames(expr, { [index]: buildBinary(buildVariable(index), '+', ONE) });
}
