import {
  type Binder,
  CONDITIONAL,
  createTraversal,
  type Expr,
  getKey,
  isCondition,
  isConnective,
  listChildren,
  substituteNames,
} from '../../formula/expr.ts';
import { buildVariable } from './expression-builders.ts';

/** A satisfiability query. */
export interface SmtScript {
  text: string;
  /** The SMT constants to report in a model, each mapped to the key of its term. */
  modelSymbols: Map<string, string>;
  /** The condition at each of these indices `i` holds only under the assumption `a<i>`, so that a core can name it. */
  trackedIndices?: readonly number[];
}

/** A power with a larger exponent is not expanded, because its expansion would make the solver time out. */
const MAX_EXPANDED_EXPONENT = 16;
/** A power of a literal is one multiplication of rationals per factor. This covers the range of a double. */
const MAX_FOLDED_EXPONENT = 1100;

const OPERATORS: Readonly<Record<string, string>> = {
  '==': '=',
  '!=': 'distinct',
  '&&': 'and',
  '||': 'or',
  '!': 'not',
  implies: '=>',
};

/** A literal means the decimal that it prints as: 0.1 is one tenth, and 1e-30 is not 0. */
function formatDecimal(value: number): string {
  if (value < 0) return `(- ${formatDecimal(-value)})`;
  const [mantissa, exponent] = value.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const scale = Number(exponent) - (digits.length - 1);
  return scale >= 0 ? `${digits}${'0'.repeat(scale)}.0` : `(/ ${digits}.0 1${'0'.repeat(-scale)}.0)`;
}

/** The exponent of a power that is translated to a product. */
export function getExpandedExponent({ left: base, right: exponent }: Expr & { type: 'binary' }): number | undefined {
  const [sign, magnitude] =
    exponent.type === 'unary' && exponent.operator === '-' ? [-1, exponent.operand] : [1, exponent];
  const maxExponent = base.type === 'number' ? MAX_FOLDED_EXPONENT : MAX_EXPANDED_EXPONENT;
  const isSmall = magnitude.type === 'number' && Number.isInteger(magnitude.value) && magnitude.value <= maxExponent;
  return isSmall ? sign * magnitude.value : undefined;
}

/**
 * Translates quantifier-free conditions to SMT-LIB. Every symbol is generated here, so no user-supplied name reaches
 * the solver. Every compound term is defined once, so the script is linear in the number of distinct terms.
 */
export function buildScript(
  conditions: readonly Expr[],
  isInteger: (name: string) => boolean,
  trackedIndices: readonly number[] = [],
): SmtScript {
  const lines: string[] = [];
  const modelSymbols = new Map<string, string>();
  const symbols = new Map<string, string>();

  function declareOnce(key: string, declare: (symbol: string) => string): string {
    return symbols.getOrInsertComputed(key, () => {
      const symbol = `s${symbols.size}`;
      lines.push(declare(symbol));
      return symbol;
    });
  }

  function defineTerm(body: string, sort = 'Real'): string {
    return declareOnce(body, (symbol) => `(define-fun ${symbol} () ${sort} ${body})`);
  }

  /** A constant that the model reports. `buildConstraint` receives its value as a real. */
  function declareConstant(expr: Expr, name: string, buildConstraint?: (value: string) => string): string {
    const formatAsReal = (symbol: string): string => (isInteger(name) ? `(to_real ${symbol})` : symbol);
    const constant = declareOnce(`constant ${getKey(expr)}`, (symbol) => {
      modelSymbols.set(symbol, getKey(expr));
      const constraint = buildConstraint ? ` (assert ${buildConstraint(formatAsReal(symbol))})` : '';
      return `(declare-const ${symbol} ${isInteger(name) ? 'Int' : 'Real'})${constraint}`;
    });
    return formatAsReal(constant);
  }

  /** A call that is constrained only by congruence. */
  function declareUninterpreted(expr: Expr, name: string, args: string[]): string {
    const sorts = args.map(() => 'Real').join(' ');
    const symbol = declareOnce(`function ${name} ${args.length}`, (id) => `(declare-fun ${id} (${sorts}) Real)`);
    const call = args.length > 0 ? `(${symbol} ${args.join(' ')})` : symbol;
    return declareConstant(expr, `${name}()`, (value) => `(= ${value} ${call})`);
  }

  function translateCall(expr: Expr & { type: 'call' }): string {
    if (expr.name === CONDITIONAL) {
      return `(ite ${translateNode(expr.args[0])} ${expr.args.slice(1).map(translateTerm).join(' ')})`;
    }
    const args = expr.args.map(translateTerm);
    const [first] = args;
    switch (expr.name) {
      case 'floor':
        return `(to_real (to_int ${first}))`;
      case 'ceil':
        return `(- (to_real (to_int (- ${first}))))`;
      case 'abs':
        return `(ite (>= ${first} 0.0) ${first} (- ${first}))`;
      case 'min':
      case 'max':
        return args.reduce((a, b) => defineTerm(`(ite (${expr.name === 'min' ? '<=' : '>='} ${a} ${b}) ${a} ${b})`));
      case 'sqrt':
        return declareConstant(
          expr,
          'sqrt()',
          (root) => `(and (>= ${root} 0.0) (=> (>= ${first} 0.0) (= (* ${root} ${root}) ${first})))`,
        );
      default:
        return declareUninterpreted(expr, expr.name, args);
    }
  }

  function translatePower(expr: Expr & { type: 'binary' }): string {
    const exponent = getExpandedExponent(expr);
    if (exponent === undefined) return declareUninterpreted(expr, '**', listChildren(expr).map(translateTerm));
    const product = `(* 1.0 1.0${` ${translateTerm(expr.left)}`.repeat(Math.abs(exponent))})`;
    return exponent >= 0 ? product : `(/ 1.0 ${product})`;
  }

  /** Sums whose bodies differ only in the name of the index are one function of the bounds. */
  function translateSum(expr: Binder): string {
    const body = substituteNames(expr.body, { [expr.index]: buildVariable('#') });
    return declareUninterpreted(expr, `sum ${getKey(body)}`, [expr.from, expr.to].map(translateTerm));
  }

  function translateTerm(expr: Expr): string {
    return isCondition(expr) ? `(ite ${translateNode(expr)} 1.0 0.0)` : translateNode(expr);
  }

  function translateOperation(expr: Exclude<Expr, { type: 'number' | 'name' }>): string {
    if (expr.type === 'binder') {
      if (expr.operator === 'forall') throw new Error('a quantifier must be eliminated before translation');
      return translateSum(expr);
    }
    if (expr.type === 'call' && expr.name !== 'implies') return translateCall(expr);
    if (expr.type === 'binary' && expr.operator === '**') return translatePower(expr);
    const operation = expr.type === 'call' ? expr.name : expr.operator;
    const operands = listChildren(expr).map(isConnective(expr) ? translateNode : translateTerm);
    return `(${OPERATORS[operation] ?? operation} ${operands.join(' ')})`;
  }

  const translateNode: (expr: Expr) => string = createTraversal((expr) => {
    if (expr.type === 'number') return formatDecimal(expr.value);
    if (expr.type === 'name') return declareConstant(expr, expr.name);
    return defineTerm(translateOperation(expr), isCondition(expr) ? 'Bool' : 'Real');
  });

  const assertions = conditions
    .map(translateNode)
    .map((term, i) =>
      trackedIndices.includes(i) ? `(declare-const a${i} Bool) (assert (=> a${i} ${term}))` : `(assert ${term})`,
    );
  return { text: [...lines, ...assertions].join('\n'), modelSymbols, trackedIndices };
}
