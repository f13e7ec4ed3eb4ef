import { InputError } from '../common/errors.ts';
import { resolveFunction } from './compile.ts';
import {
  CONDITIONAL,
  collectNames,
  type Expr,
  type Functions,
  isCondition,
  isConnective,
  listChildren,
  listSubexpressions,
} from './expr.ts';
import { printFormula } from './print.ts';

/** The symbols that a formula may use. */
export interface Signature {
  variables: readonly string[];
  sequences: readonly string[];
  functions: Functions;
}

export type FormulaType = 'condition' | 'number';

export function requireType(formula: string, expr: Expr, type: FormulaType): void {
  if (isCondition(expr) === (type === 'condition')) return;
  const problem = type === 'condition' ? 'numeric; expected a comparison' : 'a comparison; expected a numeric formula';
  throw new InputError(`"${formula}" is ${problem}`);
}

/** Checks the names, calls and operand types of `expr`, which is the expansion of `formula`. */
export function validateFormula(formula: string, expr: Expr, signature: Signature): void {
  const { variables, sequences } = signature;
  for (const name of collectNames(expr)) {
    if (sequences.includes(name)) throw new InputError(`"${name}" needs an index in "${formula}", as in ${name}(1)`);
    if (variables.includes(name)) continue;
    throw new InputError(`unknown name "${name}" in "${formula}" (allowed names: ${variables.join(', ')})`);
  }
  for (const node of listSubexpressions(expr)) {
    if (node.type === 'call' && node.name !== CONDITIONAL) validateArity(formula, node, signature);
    if (node.type === 'binder' && [...variables, ...sequences].includes(node.index)) {
      throw new InputError(`the index "${node.index}" in "${formula}" is already the name of a variable`);
    }
    for (const operand of listConditionOperands(node)) {
      if (!isCondition(operand)) requireType(printFormula(operand), operand, 'condition');
    }
    const numericOperands = isConnective(node)
      ? node.type === 'binder'
        ? [node.from, node.to]
        : []
      : listChildren(node);
    // The solver eliminates a quantifier by its polarity, which an operand of arithmetic does not have.
    if (numericOperands.some(hasQuantifier)) throw new InputError(`"${formula}" uses forall inside a numeric term`);
  }
}

function listConditionOperands(node: Expr): Expr[] {
  if (node.type === 'call' && node.name === CONDITIONAL) return [node.args[0]];
  if (!isConnective(node)) return [];
  return node.type === 'binder' ? [node.body] : listChildren(node);
}

function hasQuantifier(expr: Expr): boolean {
  return isConnective(expr) && listSubexpressions(expr).some((node) => node.type === 'binder' && isConnective(node));
}

function validateArity(formula: string, { name, args }: Expr & { type: 'call' }, signature: Signature): void {
  const arity =
    name === 'implies' ? 2 : signature.sequences.includes(name) ? 1 : resolveFunction(name, signature.functions).length;
  const isVariadic = name === 'min' || name === 'max' || arity === 0;
  if (isVariadic ? args.length >= arity : args.length === arity) return;
  throw new InputError(`${name} takes ${arity} arguments; "${formula}" passes ${args.length}`);
}
