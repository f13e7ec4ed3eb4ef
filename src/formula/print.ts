import { CONDITIONAL, createTraversal, type Expr, type Operator, PI } from './expr.ts';
import { MAX_FORMULA_LENGTH } from './parse.ts';

const PRECEDENCE: Readonly<Record<Operator, number>> = {
  '||': 1,
  '&&': 2,
  '==': 3,
  '!=': 3,
  '<': 3,
  '<=': 3,
  '>': 3,
  '>=': 3,
  '+': 4,
  '-': 4,
  '*': 5,
  '/': 5,
  '**': 6,
};
const UNARY_PRECEDENCE = 7;
const ATOM_PRECEDENCE = 8;

function getPrecedence(expr: Expr): number {
  if (expr.type === 'binary') return PRECEDENCE[expr.operator];
  if (expr.type === 'call' && expr.name === CONDITIONAL) return 0;
  return expr.type === 'unary' ? UNARY_PRECEDENCE : ATOM_PRECEDENCE;
}

function printOperand(expr: Expr, minPrecedence: number): string {
  return getPrecedence(expr) < minPrecedence ? `(${printFormula(expr)})` : printFormula(expr);
}

/** The inverse of `parseFormula`. Expanded definitions can be exponentially long, so an overlong term prints as `…`. */
export const printFormula: (expr: Expr) => string = createTraversal((expr) => {
  const text = printNode(expr);
  return text.length > MAX_FORMULA_LENGTH ? '…' : text;
});

function printNode(expr: Expr): string {
  switch (expr.type) {
    case 'number':
      return String(expr.value);
    case 'name':
      return expr.name;
    case 'call': {
      const args = expr.args.map(printFormula);
      if (expr.name === CONDITIONAL) return `${printOperand(expr.args[0], 1)} ? ${args[1]} : ${args[2]}`;
      return expr.name === PI ? 'pi' : `${expr.name}(${args.join(', ')})`;
    }
    case 'binder': {
      const [from, to, body] = [expr.from, expr.to, expr.body].map(printFormula);
      return `${expr.operator}(${from}, ${to}, ${expr.index} => ${body})`;
    }
    case 'unary':
      return expr.operator + printOperand(expr.operand, ATOM_PRECEDENCE);
    case 'binary': {
      const precedence = PRECEDENCE[expr.operator];
      // `**` is right-associative, and JavaScript requires parentheses around a unary base.
      const [left, right] = expr.operator === '**' ? [ATOM_PRECEDENCE, precedence] : [precedence, precedence + 1];
      return `${printOperand(expr.left, left)} ${expr.operator} ${printOperand(expr.right, right)}`;
    }
  }
}
