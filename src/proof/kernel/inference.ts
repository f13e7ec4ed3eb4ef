import { type Expr, substituteNames } from '../../formula/expr.ts';
import { printFormula } from '../../formula/print.ts';
import type { Induction, Telescope } from '../model/derivation.ts';
import {
  buildBinary,
  buildForall,
  buildIndexedSum,
  buildIsInRange,
  buildSuccessorInstance,
  isUnbounded,
  ONE,
} from '../solver/expression-builders.ts';
import { listIntegerObligations } from './declarations.ts';
import { guardObligations, type ProofObligation, quantifyObligations } from './definedness.ts';
import { resolveRange } from './instantiate.ts';
import type { ProofScope } from './scope.ts';

/** A step that cites nothing: `conclusion` holds on every outcome on which the obligations do. */
export interface Inference {
  obligations: ProofObligation[];
  conclusion: Expr;
}

export function createWeakening(scope: ProofScope, formula: string): Inference {
  const conclusion = scope.resolveFormula(formula, 'condition');
  return { obligations: scope.definedness.createObligations(conclusion, `"${formula}" does not follow`), conclusion };
}

/** The hypothesis is available at one index only, to prove the next, and the range has a first index. */
export function createInduction(scope: ProofScope, step: Induction): Inference {
  const { definedness } = scope;
  const range = resolveRange(scope, step.range);
  const { index, from, to } = range;
  const invariant = scope.withIndex(index, () => scope.resolveFormula(step.invariant, 'condition'));
  const [first, next] = [substituteNames(invariant, { [index]: from }), buildSuccessorInstance(invariant, index)];
  const baseCase = definedness.createObligations(first, `the base case "${printFormula(first)}" does not follow`);
  const stepCase = definedness.createObligations(
    next,
    `the induction step from ${index} to ${index} + 1 does not follow`,
  );
  const stepRange = isUnbounded(range) ? range : { ...range, to: buildBinary(to, '-', ONE) };
  const obligations = [
    ...range.obligations,
    ...guardObligations(buildIsInRange(from, range), baseCase),
    ...quantifyObligations(stepRange, guardObligations(definedness.buildIsTrue(invariant), stepCase)),
  ];
  return { obligations, conclusion: buildForall(range, invariant) };
}

export function createTelescope(scope: ProofScope, step: Telescope): Inference {
  const { definedness } = scope;
  const range = resolveRange(scope, step.range);
  const { index, from, to } = range;
  const [term, potential] = scope.withIndex(index, () =>
    [step.term, step.potential].map((formula) => scope.resolveFormula(formula, 'number')),
  );
  const end = buildBinary(to, '+', ONE);
  const decrease = buildBinary(potential, '-', buildSuccessorInstance(potential, index));
  const termMessage = `"${step.term}" may exceed the decrease of "${step.potential}" from ${index} to ${index} + 1`;
  const [first, last] = [from, end].map((value) => substituteNames(potential, { [index]: value }));
  const obligations = [
    ...range.obligations,
    ...listIntegerObligations(scope, '"to"', to),
    { condition: buildBinary(from, '<=', end), errorMessage: '"to" may be less than "from" − 1' },
    ...[first, last].flatMap(definedness.listObligations),
    ...quantifyObligations(range, definedness.createObligations(buildBinary(term, '<=', decrease), termMessage)),
  ];
  return { obligations, conclusion: buildBinary(buildIndexedSum(range, term), '<=', buildBinary(first, '-', last)) };
}
