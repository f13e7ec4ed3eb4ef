import { createValueError, InputError } from '../common/errors.ts';
import { EXACT_COMPARATORS, type Rounding, TOLERANT_COMPARATORS } from './compare.ts';
import {
  type Binder,
  BUILT_IN_FUNCTIONS,
  CONDITIONAL,
  createTraversal,
  type Expr,
  type Functions,
  listChildren,
  listSubexpressions,
  type Operator,
  PI,
} from './expr.ts';

/** A function is the value of an indexed quantity. */
export type Values = Readonly<Record<string, number | boolean | ((index: number) => number) | undefined>>;
export type CompiledExpression = (values: Values) => number;

export interface CompileScope {
  /** Values known at compile time. Subexpressions that depend only on these are evaluated once. */
  constants?: Values;
  functions?: Functions;
  /** The names of the indexed quantities. */
  sequences?: readonly string[];
  /** Compare with the rounding tolerance. Set it for conclusions, never for premises. */
  tolerant?: boolean;
  /** The further error that a tolerant comparison accepts. */
  rounding?: Rounding;
  /** A variable without a value is undefined (NaN), where it would be an error. */
  allowsMissingValues?: boolean;
}

/** Limits the time that one `sum` or `forall` takes in a trial. */
const MAX_TERM_COUNT = 1e6;

/** A number if the subexpression was constant-folded, otherwise a closure. */
type CompiledNode = number | CompiledExpression;

/** The nodes with more than one parent. Without a cache, each level of them would double the evaluation time. */
const collectSharedNodes = createTraversal((root) => {
  const seen = new Set<Expr>();
  const children = listSubexpressions(root).flatMap(listChildren);
  return new Set(children.filter((child) => seen.has(child) || !seen.add(child)));
});

export function compileExpression(root: Expr, scope: CompileScope = {}): CompiledExpression {
  const sharedNodes = collectSharedNodes(root);
  // Callers may mutate and reuse `values`, so its identity alone does not validate a cached result.
  let evaluationId = 0;

  function cacheResult(evaluate: CompiledExpression): CompiledExpression {
    let [lastId, lastValues, result]: [number, Values | undefined, number] = [0, undefined, NaN];
    return (values) => {
      if (lastId !== evaluationId || lastValues !== values) {
        result = evaluate(values);
        lastId = evaluationId;
        lastValues = values;
      }
      return result;
    };
  }

  function createCompiler(nodeScope: CompileScope, compileExactly?: (expr: Expr) => CompiledNode) {
    return createTraversal<CompiledNode>((expr, visit) => {
      // A tolerance would make a negated condition harder to meet, and would select the wrong branch of a conditional.
      const operands = listChildren(expr).map((child, i) =>
        (i === 0 && requiresExactOperand(expr) ? (compileExactly ?? visit) : visit)(child),
      );
      const node = compileNode(expr, operands, nodeScope);
      return typeof node !== 'number' && sharedNodes.has(expr) ? cacheResult(node) : node;
    });
  }

  const compileExactly = scope.tolerant ? createCompiler({ ...scope, tolerant: false }) : undefined;
  const evaluate = toClosure(createCompiler(scope, compileExactly)(root));
  if (sharedNodes.size === 0) return evaluate;
  return (values) => {
    evaluationId++;
    return evaluate(values);
  };
}

function requiresExactOperand(expr: Expr): boolean {
  if (expr.type === 'unary') return expr.operator === '!';
  return expr.type === 'call' && (expr.name === 'implies' || expr.name === CONDITIONAL);
}

function toClosure(node: CompiledNode): CompiledExpression {
  return typeof node === 'number' ? () => node : node;
}

function requireNumber(name: string, value: unknown): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  if (typeof value === 'boolean') return value ? 1 : 0;
  throw createValueError(name, 'a number', value);
}

function compileNode(expr: Expr, operands: CompiledNode[], scope: CompileScope): CompiledNode {
  if (expr.type === 'number') return expr.value;
  if (expr.type === 'name') {
    const { name } = expr;
    if (scope.constants && Object.hasOwn(scope.constants, name)) return requireNumber(name, scope.constants[name]);
    if (scope.allowsMissingValues) return (values) => Number(values[name]);
    return (values) => requireNumber(name, values[name]);
  }
  const closures = operands.map(toClosure);
  if (expr.type === 'call' && scope.sequences?.includes(expr.name)) return compileSequence(expr.name, closures[0]);
  const compiled = compileOperation(expr, closures, scope);
  return operands.every((operand) => typeof operand === 'number') ? compiled({}) : compiled;
}

function compileOperation(
  expr: Exclude<Expr, { type: 'number' | 'name' }>,
  operands: CompiledExpression[],
  scope: CompileScope,
): CompiledExpression {
  const [first, second, third] = operands;
  if (expr.type === 'unary') return expr.operator === '-' ? (values) => -first(values) : (values) => 1 - first(values);
  if (expr.type === 'binary') return compileBinary(expr.operator, first, second, scope);
  if (expr.type === 'binder') return compileBinder(expr, first, second, third);
  if (expr.name === 'implies') return compileBinary('||', (values) => 1 - first(values), second, scope);
  if (expr.name !== CONDITIONAL) return compileCall(resolveFunction(expr.name, scope.functions), operands);
  return (values) => {
    const condition = first(values);
    return Number.isNaN(condition) ? NaN : (condition ? second : third)(values);
  };
}

function compileSequence(name: string, getIndex: CompiledExpression): CompiledExpression {
  return (values) => {
    const [sequence, index] = [values[name], getIndex(values)];
    if (typeof sequence !== 'function') throw createValueError(name, 'a function of its index', sequence);
    return Number.isNaN(index) ? NaN : requireNumber(`${name}(${index})`, sequence(index));
  };
}

function compileBinder(
  { operator, index }: Binder,
  from: CompiledExpression,
  to: CompiledExpression,
  body: CompiledExpression,
): CompiledExpression {
  return (values) => {
    const [first, last] = [Math.ceil(from(values)), to(values)];
    if (Number.isNaN(first) || Number.isNaN(last)) return NaN;
    const termCount = Math.floor(last) - first + 1;
    if (!(termCount <= MAX_TERM_COUNT)) {
      throw createValueError(`the number of terms of an evaluated ${operator}`, `at most ${MAX_TERM_COUNT}`, termCount);
    }
    let result = operator === 'sum' ? 0 : 1;
    for (let offset = 0; offset < termCount; offset++) {
      const term = body({ ...values, [index]: first + offset });
      if (operator === 'forall' && term === 0) return 0;
      result = operator === 'sum' ? result + term : result * term;
    }
    return result;
  };
}

export function resolveFunction(name: string, functions: Functions = {}): (...args: number[]) => number {
  for (const table of [functions, BUILT_IN_FUNCTIONS]) if (Object.hasOwn(table, name)) return table[name];
  if (name === 'sum' || name === 'forall') throw new InputError(`expected ${name}(from, to, index => formula)`);
  const knownNames = Object.keys({ ...functions, ...BUILT_IN_FUNCTIONS }).filter((known) => known !== PI);
  throw new InputError(`unknown function "${name}" (known: ${knownNames.join(', ')})`);
}

/** Caches the last result, because arguments such as a learned k rarely change between trials. */
function compileCall(apply: (...args: number[]) => number, args: CompiledExpression[]): CompiledExpression {
  let lastArguments: number[] | undefined;
  let result = NaN;
  return (values) => {
    const currentArguments = args.map((arg) => arg(values));
    if (!lastArguments?.every((value, i) => value === currentArguments[i])) {
      result = currentArguments.some(Number.isNaN) ? NaN : apply(...currentArguments);
      lastArguments = currentArguments;
    }
    return result;
  };
}

function compileBinary(
  operator: Operator,
  left: CompiledExpression,
  right: CompiledExpression,
  { tolerant, rounding }: CompileScope,
): CompiledExpression {
  switch (operator) {
    case '+':
      return (values) => left(values) + right(values);
    case '-':
      return (values) => left(values) - right(values);
    case '*':
      return (values) => left(values) * right(values);
    case '/':
      return (values) => {
        const divisor = right(values);
        return divisor === 0 ? NaN : left(values) / divisor;
      };
    case '**':
      return (values) => BUILT_IN_FUNCTIONS.pow(left(values), right(values));
    case '&&':
    case '||': {
      // Kleene's three-valued logic: either operand can decide the result, even if the other is undefined.
      const decisiveValue = operator === '&&' ? 0 : 1;
      return (values) => {
        const first = left(values);
        if (first === decisiveValue) return first;
        const second = right(values);
        return second === decisiveValue || !Number.isNaN(first) ? second : NaN;
      };
    }
    default: {
      const compareValues = (tolerant ? TOLERANT_COMPARATORS : EXACT_COMPARATORS)[operator];
      return (values) => {
        const a = left(values);
        const b = right(values);
        return Number.isNaN(a) || Number.isNaN(b) ? NaN : Number(compareValues(a, b, rounding));
      };
    }
  }
}
