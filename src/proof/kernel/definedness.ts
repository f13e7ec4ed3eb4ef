import {
  CONDITIONAL,
  createTraversal,
  type Expr,
  getKey,
  getOperation,
  isCondition,
  isConnective,
  listChildren,
  PRIMITIVE_FUNCTIONS,
} from '../../formula/expr.ts';
import { printFormula } from '../../formula/print.ts';
import {
  buildBinary,
  buildCall,
  buildConjunction,
  buildDisjunction,
  buildForall,
  buildImplication,
  buildIsInteger,
  buildNegation,
  type IndexRange,
  isSyntacticInteger,
  ONE,
  TRUE,
  ZERO,
} from '../solver/expression-builders.ts';
import type { SymbolTypes } from '../solver/quantifiers.ts';

/*
 * A formula is true, false or undefined, and a conclusion fails only where it is false. The solver's terms are total,
 * so this file mirrors the three-valued evaluator in src/formula. soundness.test.ts compares the two.
 */

/** A condition that a step must prove. */
export interface ProofObligation {
  condition: Expr;
  /** The rejection reason if `condition` does not follow. */
  errorMessage: string;
  isDivisor?: boolean;
}

/** Names the uninterpreted function that is 1 on the domain of `name`. The spaces prevent clashes with identifiers. */
export function getDomainFunctionName(name: string): string {
  return `${name} is defined`;
}

export function conjoinObligations(obligations: readonly ProofObligation[]): Expr {
  return buildConjunction(obligations.map((obligation) => obligation.condition));
}

export function guardObligations(guard: Expr, obligations: readonly ProofObligation[]): ProofObligation[] {
  return obligations.map((obligation) => ({ ...obligation, condition: buildImplication(guard, obligation.condition) }));
}

export function quantifyObligations(range: IndexRange, obligations: readonly ProofObligation[]): ProofObligation[] {
  return obligations.map((obligation) => ({ ...obligation, condition: buildForall(range, obligation.condition) }));
}

/** The domains of the formulas of one derivation. */
export class Definedness {
  private readonly symbols: SymbolTypes;

  constructor(symbols: SymbolTypes) {
    this.symbols = symbols;
  }

  /** Conditions under which `expr` is defined. They are also necessary, unless `expr` is a connective. */
  readonly listObligations: (expr: Expr) => ProofObligation[] = createTraversal((expr) => {
    const obligations = this.listNodeObligations(expr);
    return [...new Map(obligations.map((obligation) => [getKey(obligation.condition), obligation])).values()];
  });

  /** The obligations that `condition` is defined and true. */
  createObligations(condition: Expr, errorMessage: string): ProofObligation[] {
    return [...this.listObligations(condition), { condition, errorMessage }];
  }

  buildIsTrue(condition: Expr): Expr {
    return this.buildTruthConditions(condition).isTrue;
  }

  /** What a conclusion asserts: it is true or undefined. */
  buildIsNotFalse(condition: Expr): Expr {
    return this.listObligations(condition).length === 0
      ? condition
      : buildNegation(this.buildTruthConditions(condition).isFalse);
  }

  /** Holds wherever `conclusion` can be false. It leaves out divisors, which a proof must show to be nonzero. */
  buildDomainAssumption(conclusion: Expr): Expr {
    const [first, second] = listChildren(conclusion);
    const operation = getOperation(conclusion);
    if (operation === '&&') return buildDisjunction([first, second].map((part) => this.buildDomainAssumption(part)));
    if (operation === 'implies') return buildImplication(this.buildIsTrue(first), this.buildDomainAssumption(second));
    return isConnective(conclusion) ? TRUE : buildNonDivisorAssumption(this.listObligations(conclusion));
  }

  /** The divisors of `conclusion` are nonzero wherever it is evaluated. The guard of an implication is exempt. */
  listDivisorObligations(conclusion: Expr): ProofObligation[] {
    if (getOperation(conclusion) !== 'implies')
      return this.listObligations(conclusion).filter(({ isDivisor }) => isDivisor);
    const [guard, consequence] = listChildren(conclusion);
    return guardObligations(this.buildIsTrue(guard), this.listDivisorObligations(consequence));
  }

  private readonly buildTruthConditions: (condition: Expr) => { isTrue: Expr; isFalse: Expr } = createTraversal(
    (expr, visit) => {
      const obligations = this.listObligations(expr);
      if (obligations.length === 0) return { isTrue: expr, isFalse: buildNegation(expr) };
      const whereDefined = (domain: Expr[], isTrue: Expr, isFalse: Expr) => ({
        isTrue: buildConjunction([...domain, isTrue]),
        isFalse: buildConjunction([...domain, isFalse]),
      });
      if (!isConnective(expr)) return whereDefined([conjoinObligations(obligations)], expr, buildNegation(expr));
      if (expr.type === 'binder') {
        const domain = [expr.from, expr.to].flatMap(this.listObligations).map(({ condition }) => condition);
        const { isTrue, isFalse } = visit(expr.body);
        return whereDefined(
          domain,
          buildForall(expr, isTrue),
          buildNegation(buildForall(expr, buildNegation(isFalse))),
        );
      }
      const [a, b] = listChildren(expr).map(visit);
      const operation = getOperation(expr);
      if (operation === '&&') {
        return { isTrue: buildBinary(a.isTrue, '&&', b.isTrue), isFalse: buildBinary(a.isFalse, '||', b.isFalse) };
      }
      const first = operation === '||' ? a : { isTrue: a.isFalse, isFalse: a.isTrue };
      if (operation === '!') return first;
      return {
        isTrue: buildBinary(first.isTrue, '||', b.isTrue),
        isFalse: buildBinary(first.isFalse, '&&', b.isFalse),
      };
    },
  );

  /** The exact domain of an operand of arithmetic, which may be a condition. */
  private listOperandObligations(operand: Expr): ProofObligation[] {
    const obligations = this.listObligations(operand);
    if (!isConnective(operand) || obligations.length === 0) return obligations;
    const { isTrue, isFalse } = this.buildTruthConditions(operand);
    return [createDomainObligation(operand, buildBinary(isTrue, '||', isFalse))];
  }

  private listNodeObligations(expr: Expr): ProofObligation[] {
    const operands = listChildren(expr);
    const operandObligations = operands.map((operand) =>
      isConnective(expr) ? this.listObligations(operand) : this.listOperandObligations(operand),
    );
    const [first, second = [], third] = operandObligations;
    const operation = getOperation(expr);
    if (expr.type === 'binder') return [...first, ...second, ...quantifyObligations(expr, third)];
    if (operation === CONDITIONAL) {
      return [
        ...first,
        ...guardObligations(operands[0], second),
        ...guardObligations(buildNegation(operands[0]), third),
      ];
    }
    if (isConnective(expr)) {
      return [...first, ...guardObligations(operation === '||' ? buildNegation(operands[0]) : operands[0], second)];
    }
    return [...operandObligations.flat(), ...(isCondition(expr) ? [] : this.listOperatorObligations(expr))];
  }

  private listOperatorObligations(expr: Expr): ProofObligation[] {
    const [first, second] = listChildren(expr);
    const operation = getOperation(expr);
    if (operation === '/') {
      if (second.type === 'number' && second.value !== 0) return [];
      const errorMessage = `"${printFormula(expr)}" divides by "${printFormula(second)}", which may be zero`;
      return [{ condition: buildBinary(second, '!=', ZERO), errorMessage, isDivisor: true }];
    }
    if (operation === '**') {
      if (second.type === 'number' && Number.isInteger(second.value)) return [];
      const zeroBaseCondition = buildImplication(buildBinary(first, '==', ZERO), buildBinary(second, '>=', ZERO));
      if (isSyntacticInteger(second, (name) => this.symbols.isInteger(name)))
        return [createDomainObligation(expr, zeroBaseCondition)];
      const negativeBaseCondition = buildImplication(buildBinary(first, '<', ZERO), buildIsInteger(second));
      return [createDomainObligation(expr, buildBinary(zeroBaseCondition, '&&', negativeBaseCondition))];
    }
    if (expr.type !== 'call') return [];
    if (operation === 'log') return [createDomainObligation(expr, buildBinary(first, '>', ZERO))];
    if (operation === 'sqrt') return [createDomainObligation(expr, buildBinary(first, '>=', ZERO))];
    const isTotal = this.symbols.isSequence(operation) || Object.hasOwn(PRIMITIVE_FUNCTIONS, operation);
    if (isTotal || operation.endsWith(getDomainFunctionName(''))) return [];
    const indicator = buildCall(getDomainFunctionName(operation), ...expr.args);
    return [createDomainObligation(expr, buildBinary(indicator, '==', ONE))];
  }
}

function createDomainObligation(expr: Expr, condition: Expr): ProofObligation {
  return { condition, errorMessage: `"${printFormula(expr)}" may be undefined` };
}

/** If the divisors among `obligations` are nonzero, the others hold. */
export function buildNonDivisorAssumption(obligations: readonly ProofObligation[]): Expr {
  const { divisors = [], others = [] } = Object.groupBy(obligations, ({ isDivisor }) =>
    isDivisor ? 'divisors' : 'others',
  );
  return others.length === 0 ? TRUE : buildImplication(conjoinObligations(divisors), conjoinObligations(others));
}
