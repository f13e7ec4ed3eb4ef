import { type AnyNode, type CallExpression, parseExpressionAt } from 'acorn';
import { createValueError, getErrorMessage, InputError } from '../common/errors.ts';
import { CONDITIONAL, type Expr, isComparison, isCondition, type Operator } from './expr.ts';

const OPERATORS = new Set(['+', '-', '*', '/', '**', '<=', '<', '>=', '>', '==', '!=', '&&', '||']);

export const MAX_FORMULA_LENGTH = 10_000;
/** Formulas are traversed recursively. This depth leaves stack space for a substitution into a formula as deep. */
export const MAX_FORMULA_DEPTH = 500;
export const DEPTH_MESSAGE = `it is nested more than ${MAX_FORMULA_DEPTH} levels deep`;

const MAX_QUOTED_LENGTH = 200;

/** Parses JavaScript's expression syntax, limited to numbers, names, calls, arithmetic, comparisons and logic. */
export function parseFormula(text: string): Expr {
  if (typeof text !== 'string') throw createValueError('a formula', 'a string', text);
  try {
    if (text.length > MAX_FORMULA_LENGTH) throw new Error(`it has more than ${MAX_FORMULA_LENGTH} characters`);
    const node = parseExpressionAt(text, 0, { ecmaVersion: 2022, preserveParens: true });
    if (text.slice(node.end).trim()) throw new Error(`unexpected "${text.slice(node.end).trim()}"`);
    return convertNode(node, text, 0);
  } catch (error) {
    const quoted = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
    const message = getErrorMessage(error);
    // acorn runs out of stack only beyond MAX_FORMULA_DEPTH.
    const reason = /^(Not enough stack|Maximum call stack)/.test(message) ? DEPTH_MESSAGE : message;
    throw new InputError(`cannot parse the formula "${quoted}": ${reason}`);
  }
}

function convertNode(node: AnyNode, text: string, depth: number): Expr {
  if (depth > MAX_FORMULA_DEPTH) throw new Error(DEPTH_MESSAGE);
  const source = text.slice(node.start, node.end);
  const convertChild = (child: AnyNode): Expr => convertNode(child, text, depth + 1);
  switch (node.type) {
    case 'ParenthesizedExpression':
      return convertChild(node.expression);
    case 'Identifier':
      return { type: 'name', name: node.name };
    case 'Literal':
      if (node.value === Infinity) throw new Error(`${source} is too large: it overflows to Infinity`);
      if (typeof node.value === 'number') return { type: 'number', value: node.value };
      break;
    case 'UnaryExpression':
      if (node.operator !== '-' && node.operator !== '!') break;
      return { type: 'unary', operator: node.operator, operand: convertChild(node.argument) };
    case 'ConditionalExpression':
      return { type: 'call', name: CONDITIONAL, args: [node.test, node.consequent, node.alternate].map(convertChild) };
    case 'CallExpression':
      if (node.callee.type !== 'Identifier') break;
      return convertCall(node.callee.name, node.arguments, convertChild);
    case 'BinaryExpression':
    case 'LogicalExpression': {
      if (node.operator === '^') throw new Error('write a power as **, not ^');
      const operator = node.operator.replace(/^(.=)=$/, '$1') as Operator;
      if (!OPERATORS.has(operator)) break;
      const [left, right] = [convertChild(node.left), convertChild(node.right)];
      if (isComparison(operator) && (isCondition(left) || isCondition(right))) {
        throw new Error(`"${source}" has a comparison as an operand; join two comparisons with &&`);
      }
      return { type: 'binary', operator, left, right };
    }
  }
  throw new Error(`"${source}" is not allowed in a formula`);
}

function convertCall(name: string, args: CallExpression['arguments'], convertChild: (child: AnyNode) => Expr): Expr {
  if ((name !== 'sum' && name !== 'forall') || !args.some(({ type }) => type === 'ArrowFunctionExpression')) {
    return { type: 'call', name, args: args.map(convertChild) };
  }
  const [from, to, arrow] = args;
  const isValid = args.length === 3 && arrow.type === 'ArrowFunctionExpression' && arrow.params.length === 1;
  if (!isValid || arrow.params[0].type !== 'Identifier')
    throw new Error(`expected ${name}(from, to, index => formula)`);
  const isUnbounded = to.type === 'Identifier' && to.name === 'Infinity';
  if (isUnbounded && name === 'sum') throw new Error('a sum must have a finite upper bound');
  return {
    type: 'binder',
    operator: name,
    index: arrow.params[0].name,
    from: convertChild(from),
    to: isUnbounded ? { type: 'number', value: Infinity } : convertChild(to),
    body: convertChild(arrow.body),
  };
}
