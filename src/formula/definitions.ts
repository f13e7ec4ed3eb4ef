import { InputError } from '../common/errors.ts';
import { compileExpression, type Values } from './compile.ts';
import { collectNames, createTraversal, type Expr, type Functions, listChildren, mapChildren, PI } from './expr.ts';
import { DEPTH_MESSAGE, MAX_FORMULA_DEPTH, parseFormula } from './parse.ts';

/** Named formulas, as in a paper's "let ε := …". They may reference each other, in any order. */
export type Definitions = Readonly<Record<string, string>>;

const CONSTANTS: Definitions = { e: 'exp(1)', pi: `${PI}()` };

/** The definitions of `e` and `pi`, apart from those that `variables` shadow. */
export function selectConstants(variables: readonly string[]): Definitions {
  return Object.fromEntries(Object.entries(CONSTANTS).filter(([name]) => !variables.includes(name)));
}

const computeDepth: (expr: Expr) => number = createTraversal((expr, visit) =>
  listChildren(expr).reduce((depth, child) => Math.max(depth, visit(child) + 1), 0),
);

/** Recursively replaces each name that `where` defines. All uses of a definition share one expansion. */
export function expandDefinitions(root: Expr, where: Definitions): Expr {
  const expansions = new Map<string, Expr>();
  const expansionStack: string[] = [];

  function requireDepth(depth: number): void {
    if (depth <= MAX_FORMULA_DEPTH) return;
    const subject = expansionStack.length > 0 ? `"${expansionStack[0]}"` : 'a formula';
    throw new InputError(`cannot expand the definitions of ${subject}: ${DEPTH_MESSAGE}`);
  }

  function expandName(name: string, depth: number): Expr {
    if (expansionStack.includes(name)) {
      throw new InputError(`a definition is circular: ${[...expansionStack, name].join(' uses ')}`);
    }
    expansionStack.push(name);
    requireDepth(expansionStack.length);
    const expansion = expandNode(parseFormula(where[name]), depth);
    expansionStack.pop();
    expansions.set(name, expansion);
    return expansion;
  }

  function expandNode(expr: Expr, depth: number): Expr {
    requireDepth(depth);
    if (expr.type === 'binder' && Object.hasOwn(where, expr.index)) {
      throw new InputError(`the index "${expr.index}" is already the name of a definition`);
    }
    if (expr.type !== 'name') return mapChildren(expr, (child) => expandNode(child, depth + 1));
    if (!Object.hasOwn(where, expr.name)) return expr;
    const expansion = expansions.get(expr.name) ?? expandName(expr.name, depth);
    requireDepth(depth + computeDepth(expansion));
    return expansion;
  }

  return expandNode(root, 0);
}

export interface Evaluator {
  (values: Values): number;
  /** The free variables, which `values` must supply. */
  names: string[];
}

/** Parses and compiles `text` once, for repeated evaluation. */
export function createEvaluator(text: string, where: Definitions = {}, functions: Functions = {}): Evaluator {
  const expr = expandDefinitions(parseFormula(text), { ...CONSTANTS, ...where });
  return Object.assign(compileExpression(expr, { functions }), { names: [...collectNames(expr)] });
}
