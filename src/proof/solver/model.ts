import { EXACT_COMPARATORS } from '../../formula/compare.ts';
import { compileExpression } from '../../formula/compile.ts';
import {
  CONDITIONAL,
  type ComparisonOperator,
  createTraversal,
  type Expr,
  getKey,
  getOperation,
  isCondition,
  isConnective,
  listChildren,
  mapChildren,
  PRIMITIVE_FUNCTIONS,
} from '../../formula/expr.ts';
import { isTranscendental } from './exp-graph.ts';
import { buildLiteral } from './expression-builders.ts';

/** The solver's value for each variable and uninterpreted term, by key. */
export type Model = Readonly<Record<string, number>>;

/** Sides that differ by less than this fraction may be equal over the reals. */
const AMBIGUOUS_DIFFERENCE = 1e-9;

/** Whether the term's value is whatever the model says: a variable, a user's function, a sequence or a sum. */
export function isOpaque(expr: Expr): boolean {
  if (expr.type !== 'call') return expr.type === 'name' || (expr.type === 'binder' && !isCondition(expr));
  return !(Object.hasOwn(PRIMITIVE_FUNCTIONS, expr.name) || expr.name === CONDITIONAL || isCondition(expr));
}

/** Evaluates terms in `model`. With `isReal`, log, exp and powers get their real values instead of the model's. */
export function createModelEvaluator(model: Model, isReal: boolean): (expr: Expr) => number {
  return createTraversal((expr, visit) => {
    if (isOpaque(expr) || (!isReal && isTranscendental(expr))) {
      return Object.hasOwn(model, getKey(expr)) ? model[getKey(expr)] : 0;
    }
    return compileExpression(mapChildren(expr, (child) => buildLiteral(visit(child))))({});
  });
}

/**
 * Whether `model` satisfies `assumptions` and violates `goal` with the real functions. A comparison that rounding could
 * decide either way counts as satisfying an assumption, and never as violating the goal.
 */
export function isGenuineModel(model: Model, assumptions: readonly Expr[], goal: Expr): boolean {
  const evaluate = createModelEvaluator(model, true);

  function createPredicate(ambiguousResult: boolean): (expr: Expr) => [canBeFalse: boolean, canBeTrue: boolean] {
    return createTraversal((expr, visit): [boolean, boolean] => {
      const operation = getOperation(expr);
      if (isConnective(expr)) {
        const [[aFalse, aTrue], [bFalse, bTrue] = [false, false]] = listChildren(expr).map(visit);
        if (operation === '!') return [aTrue, aFalse];
        if (operation === '&&') return [aFalse || bFalse, aTrue && bTrue];
        return operation === '||' ? [aFalse && bFalse, aTrue || bTrue] : [aTrue && bFalse, aFalse || bTrue];
      }
      const [left, right] = listChildren(expr).map(evaluate);
      if (!Number.isFinite(left - right)) return [false, false];
      const scale = left === 0 || right === 0 ? 1e-3 : Math.max(Math.abs(left), Math.abs(right));
      if (left !== right && Math.abs(left - right) <= AMBIGUOUS_DIFFERENCE * scale) {
        return [ambiguousResult, ambiguousResult];
      }
      const holds = EXACT_COMPARATORS[operation as ComparisonOperator](left, right);
      return [!holds, holds];
    });
  }

  const testAssumption = createPredicate(true);
  return createPredicate(false)(goal)[0] && assumptions.every((assumption) => testAssumption(assumption)[1]);
}
