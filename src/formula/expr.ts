import { hash } from 'node:crypto';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '**';
export type ComparisonOperator = '<=' | '<' | '>=' | '>' | '==' | '!=';
export type Operator = ArithmeticOperator | ComparisonOperator | '&&' | '||';

/**
 * The syntax tree of a formula. True evaluates to 1, false to 0, and an undefined formula to NaN.
 * Nodes are immutable and may be shared, so a traversal must visit each once to take linear time.
 */
export type Expr =
  | { type: 'number'; value: number }
  | { type: 'name'; name: string }
  | { type: 'unary'; operator: '-' | '!'; operand: Expr }
  | { type: 'binary'; operator: Operator; left: Expr; right: Expr }
  | { type: 'call'; name: string; args: Expr[] }
  | Binder;

/** Ranges over the integers `index` with `from <= index <= to`. */
export type Binder = { type: 'binder'; operator: 'sum' | 'forall'; index: string; from: Expr; to: Expr; body: Expr };

export type Functions = Readonly<Record<string, (...args: number[]) => number>>;

/** The call that represents `condition ? a : b`. */
export const CONDITIONAL = '?:';
/** The call that the name `pi` expands to. */
export const PI = 'π';

/** The functions that the solver interprets. */
export const PRIMITIVE_FUNCTIONS: Functions = {
  log: (x) => (x > 0 ? Math.log(x) : NaN),
  exp: Math.exp,
  sqrt: Math.sqrt,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  ceil: Math.ceil,
  floor: Math.floor,
  [PI]: () => Math.PI,
};

export const BUILT_IN_FUNCTIONS: Functions = {
  ...PRIMITIVE_FUNCTIONS,
  log2: (x) => (x > 0 ? Math.log2(x) : NaN),
  pow: (base, exponent) => (Number.isNaN(base) || (base === 0 && exponent < 0) ? NaN : base ** exponent),
};

export function isComparison(operator: Operator): operator is ComparisonOperator {
  return ['<=', '<', '>=', '>', '==', '!='].includes(operator);
}

/** The operator or the function name at the root of `expr`. Empty for a number or a name. */
export function getOperation(expr: Expr): string {
  return expr.type === 'call' ? expr.name : 'operator' in expr ? expr.operator : '';
}

/** Whether the operands of `expr` are conditions, apart from the bounds of a `forall`. */
export function isConnective(expr: Expr): boolean {
  return expr.type === 'binder'
    ? expr.operator === 'forall'
    : ['&&', '||', '!', 'implies'].includes(getOperation(expr));
}

/** Whether `expr` is boolean-valued, as opposed to numeric. */
export function isCondition(expr: Expr): boolean {
  return isConnective(expr) || (expr.type === 'binary' && isComparison(expr.operator));
}

export function listChildren(expr: Expr): Expr[] {
  if (expr.type === 'unary') return [expr.operand];
  if (expr.type === 'binary') return [expr.left, expr.right];
  if (expr.type === 'binder') return [expr.from, expr.to, expr.body];
  return expr.type === 'call' ? expr.args : [];
}

export function mapChildren(expr: Expr, transform: (child: Expr, index: number) => Expr): Expr {
  const children = listChildren(expr).map(transform);
  const [first, second, third] = children;
  if (expr.type === 'unary') return { ...expr, operand: first };
  if (expr.type === 'binary') return { ...expr, left: first, right: second };
  if (expr.type === 'binder') return { ...expr, from: first, to: second, body: third };
  return expr.type === 'call' ? { ...expr, args: children } : expr;
}

/** Turns `compute` into a recursive function that runs once for each node. */
export function createTraversal<Value>(
  compute: (expr: Expr, visit: (child: Expr) => Value) => Value,
): (expr: Expr) => Value {
  const values = new WeakMap<Expr, Value>();
  return function visit(expr) {
    if (!values.has(expr)) values.set(expr, compute(expr, visit));
    return values.get(expr) as Value;
  };
}

/** `expr` and its descendants under `listOperands`, each once, with operands before the nodes that use them. */
export function listSubexpressions(expr: Expr, listOperands = listChildren): Expr[] {
  const nodes: Expr[] = [];
  createTraversal<void>((node, visit) => {
    for (const operand of listOperands(node)) visit(operand);
    nodes.push(node);
  })(expr);
  return nodes;
}

/** The free variables. */
export const collectNames: (expr: Expr) => ReadonlySet<string> = createTraversal((expr, visit) => {
  if (expr.type === 'name') return new Set([expr.name]);
  const childNames = listChildren(expr).map((child) => [...visit(child)]);
  if (expr.type === 'binder') childNames[2] = childNames[2].filter((name) => name !== expr.index);
  return new Set(childNames.flat());
});

/** The free variables and the names of the functions called. */
export function collectSymbols(expr: Expr): string[] {
  return [
    ...collectNames(expr),
    ...listSubexpressions(expr).flatMap((node) => (node.type === 'call' ? node.name : [])),
  ];
}

const MAX_KEY_LENGTH = 64;

/** A short string that is equal for structurally equal formulas. The key of a name is the name. */
export const getKey: (expr: Expr) => string = createTraversal((expr, visit) => {
  if (expr.type === 'name') return expr.name;
  if (expr.type === 'number') return String(expr.value);
  const index = expr.type === 'binder' ? ` ${expr.index}` : '';
  const key = `${getOperation(expr)}${index}(${listChildren(expr).map(visit).join(',')})`;
  return key.length <= MAX_KEY_LENGTH ? key : `#${hash('sha256', key, 'base64')}`;
});

/** `name` with as many primes as make it differ from all of `usedNames`. */
export function createFreshName(name: string, usedNames: readonly string[]): string {
  return usedNames.includes(name) ? createFreshName(`${name}'`, usedNames) : name;
}

/** Simultaneous substitution of free variables. An index is renamed where it would capture a name of a replacement. */
export function substituteNames(root: Expr, replacements: Readonly<Record<string, Expr>>): Expr {
  return createTraversal<Expr>((expr, visit) => {
    if (expr.type === 'name' && Object.hasOwn(replacements, expr.name)) return replacements[expr.name];
    if (expr.type !== 'binder') return mapChildren(expr, visit);
    const freeNames = [...collectNames(expr)].flatMap((name) => [...collectNames(visit({ type: 'name', name }))]);
    const index = createFreshName(expr.index, freeNames);
    const body = substituteNames(expr.body, { ...replacements, [expr.index]: { type: 'name', name: index } });
    return { ...expr, index, from: visit(expr.from), to: visit(expr.to), body };
  })(root);
}
