import {
  type Binder,
  collectNames,
  createFreshName,
  createTraversal,
  type Expr,
  getKey,
  getOperation,
  isConnective,
  listChildren,
  listSubexpressions,
  mapChildren,
  substituteNames,
} from '../../formula/expr.ts';
import {
  buildBinary,
  buildConjunction,
  buildImplication,
  buildIsInRange,
  buildIsInteger,
  buildLiteral,
  buildVariable,
  isSyntacticInteger,
  isUnbounded,
  ONE,
  ZERO,
} from './expression-builders.ts';

/** What the solver must know about the names of a query. */
export interface SymbolTypes {
  /** `name` is that of a variable, or is `f()` for the values of a function `f`. */
  isInteger(name: string): boolean;
  isSequence(name: string): boolean;
}

/** A sum between literals is unfolded completely up to this many terms. Any other sum is unfolded once. */
const MAX_UNFOLDED_TERMS = 32;

/** The terms of `conditions` that lie outside the body of any binder, each once. */
export function listGroundTerms(conditions: readonly Expr[]): Expr[] {
  const listOperands = (expr: Expr): Expr[] => (expr.type === 'binder' ? [expr.from, expr.to] : listChildren(expr));
  return deduplicateTerms(
    listSubexpressions({ type: 'call', name: '', args: [...conditions] }, listOperands).slice(0, -1),
  );
}

function deduplicateTerms(terms: readonly Expr[]): Expr[] {
  return [...new Map(terms.map((term) => [getKey(term), term])).values()];
}

function isSum(expr: Expr): expr is Binder {
  return expr.type === 'binder' && expr.operator === 'sum';
}

function instantiateBody({ index, body }: Binder, value: Expr): Expr {
  return substituteNames(body, { [index]: value });
}

/** The recurrence that defines `sum`, at its upper bound. */
function listSumLemmas(sum: Binder, isInteger: (expr: Expr) => boolean): Expr[] {
  const { from, to } = sum;
  const isShort = from.type === 'number' && to.type === 'number' && to.value - from.value < MAX_UNFOLDED_TERMS;
  const rest = { ...sum, to: isShort ? buildLiteral(to.value - 1) : buildBinary(to, '-', ONE) };
  const hasLastTerm = buildConjunction([buildBinary(to, '>=', from), ...(isInteger(to) ? [] : [buildIsInteger(to)])]);
  return [
    ...[sum, rest].map((part) => buildImplication(buildBinary(part.to, '<', from), buildBinary(part, '==', ZERO))),
    buildImplication(hasLastTerm, buildBinary(sum, '==', buildBinary(rest, '+', instantiateBody(sum, to)))),
    ...(isShort && Number.isInteger(to.value) && to.value > from.value ? listSumLemmas(rest, isInteger) : []),
  ];
}

/**
 * Returns quantifier-free conditions that are satisfiable if `conditions` are. A `forall` that must be false gets a
 * Skolem constant, and one that must be true is instantiated at the indices that the query uses. The last condition
 * is the negated goal.
 */
export function eliminateQuantifiers(
  conditions: readonly Expr[],
  symbols: SymbolTypes,
): { conditions: Expr[]; sumLemmas: Expr[]; isInteger(name: string): boolean } {
  const skolemNames = new Set<string>();
  const usedNames = conditions.flatMap((condition) => [...collectNames(condition)]);
  const isInteger = (name: string): boolean => skolemNames.has(name) || symbols.isInteger(name);
  const isIntegerTerm = (expr: Expr): boolean => isSyntacticInteger(expr, isInteger);
  const listSequenceIndices = (terms: Expr[]): Expr[] =>
    terms.flatMap((term) =>
      isSum(term) ? [term.to] : symbols.isSequence(getOperation(term)) ? listChildren(term) : [],
    );

  function createSkolemConstant(index: string): Expr {
    const name = createFreshName(index, [...usedNames, ...skolemNames]);
    skolemNames.add(name);
    return buildVariable(name);
  }

  /** Without `listInstances`, a `forall` that must be true is kept. */
  function createEliminator(listInstances?: (forall: Binder) => Expr[]): (expr: Expr) => Expr {
    const [positive, negative] = [true, false].map((isPositive): ((expr: Expr) => Expr) =>
      createTraversal((expr, visit): Expr => {
        if (!isConnective(expr)) return expr;
        if (expr.type !== 'binder') {
          const negated = ['!', 'implies'].includes(getOperation(expr));
          return mapChildren(expr, (child, i) =>
            (negated && i === 0 ? (isPositive ? negative : positive) : visit)(child),
          );
        }
        const values = isPositive ? listInstances?.(expr) : [createSkolemConstant(expr.index)];
        if (!values) return expr;
        const instances = values.map((value) => {
          const guards = [buildIsInRange(value, expr), ...(isIntegerTerm(value) ? [] : [buildIsInteger(value)])];
          return buildImplication(buildConjunction(guards), visit(instantiateBody(expr, value)));
        });
        return buildConjunction(instances);
      }),
    );
    return positive;
  }

  const skolemized = conditions.map(createEliminator());
  const sumLemmas = listGroundTerms(skolemized)
    .filter(isSum)
    .flatMap((sum) => listSumLemmas(sum, isIntegerTerm));
  const terms = listGroundTerms([...skolemized, ...sumLemmas]);
  const sequenceIndices = listSequenceIndices(terms);
  const integerVariables = listGroundTerms(skolemized.slice(-1)).filter(
    (term) => term.type === 'name' && isInteger(term.name),
  );

  function listInstances(forall: Binder): Expr[] {
    const bodyIndices = listSequenceIndices(listSubexpressions(forall.body));
    // Instances of a nonlinear body are costly, so more are added only if no sequence says which are relevant.
    if (bodyIndices.some((index) => collectNames(index).has(forall.index)) && sequenceIndices.length > 0) {
      return deduplicateTerms(sequenceIndices);
    }
    return deduplicateTerms([forall.from, ...(isUnbounded(forall) ? [] : [forall.to]), ...integerVariables]);
  }

  return { conditions: skolemized.map(createEliminator(listInstances)), sumLemmas, isInteger };
}
