import { DISTRIBUTION_TYPES } from '../../formula/declaration.ts';
import {
  type ComparisonOperator,
  collectNames,
  createFreshName,
  type Expr,
  substituteNames,
} from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';
import { printFormula } from '../../formula/print.ts';
import { listDeclarationFormulas, listUsedQuantities, type Statement } from '../../formula/statement.ts';
import { RejectionError } from '../model/errors.ts';
import {
  buildBinary,
  buildCall,
  buildForall,
  buildIsInteger,
  buildVariable,
  INFINITY,
  type IndexRange,
  isSyntacticInteger,
  ONE,
} from '../solver/expression-builders.ts';
import { type Binding, getTargetFields } from './binding.ts';
import { type ProofObligation, quantifyObligations } from './definedness.ts';
import { expandForKernel, type ProofScope } from './scope.ts';
import type { Target } from './targets.ts';

/** How a field of the proof's declaration must compare with that of the cited statement. Other fields must be equal. */
const FIELD_RELATIONS: Readonly<Record<string, ComparisonOperator>> = {
  min: '>=',
  max: '<=',
  variance: '<=',
  difference: '<=',
  dimension: '<=',
};

function createSequenceRange(index: string): IndexRange {
  return { index, from: ONE, to: INFINITY };
}

/** What the declarations of the goal say about every outcome. */
export function listDeclaredFacts({ goal, variables, definedness }: ProofScope): Expr[] {
  return Object.entries(goal.declarations).flatMap(([name, { is, index, satisfies }]) => {
    const value = index === undefined ? buildVariable(name) : buildCall(name, buildVariable(index));
    const fields = { ...variables.get(name)?.distribution?.fields, value };
    const facts = ((is && DISTRIBUTION_TYPES[is].facts) ?? [])
      .map(parseFormula)
      .filter((fact) => [...collectNames(fact)].every((field) => field in fields))
      .map((fact) => definedness.buildIsNotFalse(substituteNames(fact, fields)));
    if (satisfies !== undefined) facts.push(definedness.buildIsTrue(expandForKernel(goal, satisfies)));
    return index === undefined ? facts : facts.map((fact) => buildForall(createSequenceRange(index), fact));
  });
}

/**
 * The declarations of a cited statement are its hypotheses. One about quantities that the proof has and declares is
 * checked. Any other is assumed, as part of the step's reading.
 */
export function matchDeclarations(
  scope: ProofScope,
  statement: Statement,
  binding: Binding,
  isGeneric: boolean,
): { obligations: ProofObligation[]; assumedNames: string[] } {
  const findExistingTarget = (name: string): Target | undefined =>
    binding.targets.find(({ sourceName, existing }) => sourceName === name && existing);
  const obligations: ProofObligation[] = [];
  const assumedNames: string[] = [];
  for (const name of Object.keys(statement.quantities)) {
    const declaration = statement.declarations[name] ?? {};
    const target = findExistingTarget(name);
    const isCheckable =
      target !== undefined &&
      (target.isDeclared || !declaration.is) &&
      listUsedQuantities(statement, listDeclarationFormulas(declaration)).every(findExistingTarget);
    if (isCheckable) obligations.push(...listTargetObligations(scope, statement, binding, target, isGeneric));
    else if (declaration.is || declaration.satisfies) assumedNames.push(name);
  }
  return { obligations, assumedNames };
}

function listTargetObligations(
  scope: ProofScope,
  statement: Statement,
  binding: Binding,
  target: Target,
  isGeneric: boolean,
): ProofObligation[] {
  const { sourceName, source, name, element } = target;
  const { definedness } = scope;
  const index = createFreshName(source.index ?? '', [...scope.variables.keys()]);
  const indexValues = source.index === undefined ? {} : { [source.index]: buildVariable(index) };
  const actualFields = getTargetFields(target, element ?? buildVariable(index));

  const obligations = Object.entries(source.distribution?.fields ?? {}).flatMap(([field, expr]) => {
    const [actual, expected] = [actualFields[field], binding.instantiate(expr, indexValues)];
    if (!actual) throw new RejectionError(`"${statement.id}" requires the declaration of "${name}" to have "${field}"`);
    const relation = FIELD_RELATIONS[field] ?? '==';
    const errorMessage =
      `"${name}" is declared with ${field} ${printFormula(actual)}, ` +
      `but "${statement.id}" is cited for ${field} ${relation} ${printFormula(expected)}`;
    return definedness.createObligations(buildBinary(actual, relation, expected), errorMessage);
  });
  const satisfies = statement.declarations[sourceName]?.satisfies;
  if (satisfies !== undefined) {
    const condition = binding.instantiate(expandForKernel(statement, satisfies), indexValues);
    obligations.push(
      ...definedness.createObligations(condition, `"${name}" may not satisfy "${printFormula(condition)}"`),
    );
  }
  // A test checks that a quantity is an integer, but a derivation assumes it.
  if (isGeneric && source.integer) {
    const value = binding.values[sourceName] ?? buildCall(name, buildVariable(index));
    obligations.push(...listIntegerObligations(scope, sourceName, value));
  }
  if (element && target.isDeclared) {
    const errorMessage = `the index of "${name}" starts at 1, and "${printFormula(element)}" may be less`;
    obligations.push(...listIntegerObligations(scope, `the index of "${name}"`, element));
    obligations.push({ condition: buildBinary(element, '>=', ONE), errorMessage });
  }
  return source.index === undefined ? obligations : quantifyObligations(createSequenceRange(index), obligations);
}

export function listIntegerObligations(scope: ProofScope, subject: string, value: Expr): ProofObligation[] {
  if (isSyntacticInteger(value, (name) => scope.isInteger(name))) return scope.definedness.listObligations(value);
  const errorMessage = `${subject} must be an integer, and "${printFormula(value)}" may not be one`;
  return scope.definedness.createObligations(buildIsInteger(value), errorMessage);
}
