import { type Expr, getKey } from '../../formula/expr.ts';
import { printFormula } from '../../formula/print.ts';
import { parseMeanConclusion, type Statement } from '../../formula/statement.ts';
import {
  type Citation,
  type Derivation,
  getStatement,
  isDerivation,
  isIndexedFamily,
  type RangeSpec,
  type SizedFamily,
} from '../model/derivation.ts';
import { RejectionError } from '../model/errors.ts';
import { buildBinary, INFINITY, type IndexRange, ONE, ZERO } from '../solver/expression-builders.ts';
import { type Binding, bindNames } from './binding.ts';
import { listIntegerObligations, matchDeclarations } from './declarations.ts';
import type { ProofObligation } from './definedness.ts';
import { formatSampleNames, requireChosenBeforeSample, requireDeterministic } from './samples.ts';
import { expandForKernel, ProofScope } from './scope.ts';

/** "If all obligations are discharged, no conclusion is false, except with probability `failure`." */
export interface Fact {
  binding: Binding;
  obligations: ProofObligation[];
  conclusions: Expr[];
  /** Fixed by the world. Absent for a fact that always holds. */
  failure?: Expr;
  /** For a fact about a mean: a term whose mean is at most 0. */
  excess?: Expr;
  /** The fact is used only where this holds. */
  guard?: Expr;
  /** For a union over an index: there is one fact for each value of it. `tail` bounds the budgets from that value on. */
  range?: IndexRange & { tail?: Expr; obligations: ProofObligation[] };
  /** The clauses of the citation that the kernel cannot check. */
  trustedClauses: string[];
}

/** For `mean(X) <= b` this is X − b, and for `mean(X) >= b` it is b − X. */
export function buildMeanExcess(statement: Statement): Expr | undefined {
  if (!parseMeanConclusion(statement)) return undefined;
  const { left, operator, right } = expandForKernel(statement, statement.conclusions[0]) as Expr & { type: 'binary' };
  const [value] = (left as Expr & { type: 'call' }).args;
  return operator === '<=' ? buildBinary(value, '-', right) : buildBinary(right, '-', value);
}

/** The formulas that a derivation assumes. They are premises of what it proves, so a citing step must prove them. */
export function listHypotheses(derivation: Derivation): [text: string, expr: Expr][] {
  const scope = new ProofScope(derivation);
  return derivation.steps.flatMap((step): [string, Expr][] =>
    step.rule === 'assume' && 'formula' in step
      ? [[step.formula, scope.resolveFormula(step.formula, 'condition')]]
      : [],
  );
}

/** A first index that is an integer makes the range well-founded. */
export function resolveRange(scope: ProofScope, spec: RangeSpec): IndexRange & { obligations: ProofObligation[] } {
  const from = scope.resolveFormula(spec.from, 'number');
  const to = spec.to === undefined || spec.to === 'Infinity' ? INFINITY : scope.resolveFormula(spec.to, 'number');
  const obligations = [...listIntegerObligations(scope, '"from"', from), ...scope.definedness.listObligations(to)];
  return { index: spec.index, from, to, obligations };
}

/** The cited statement, with the proof's expressions substituted for its variables. */
export function instantiateCitation(scope: ProofScope, step: Citation, isGeneric: boolean): Fact {
  const { family } = step;
  scope.registerFunctions(getStatement(step.source));
  if (!family) return instantiateStatement(scope, step, isGeneric);
  if (!isIndexedFamily(family)) return instantiateSizedFamily(scope, step, family, isGeneric);
  const range = resolveRange(scope, family);
  return scope.withIndex(family.index, () => {
    const tail = family.tail === undefined ? undefined : scope.resolveFormula(family.tail, 'number');
    for (const expr of [range.from, range.to, tail ?? ZERO]) requireDeterministic(scope, 'a bound of the family', expr);
    return { ...instantiateStatement(scope, step, isGeneric), range: { ...range, tail } };
  });
}

function instantiateSizedFamily(scope: ProofScope, step: Citation, family: SizedFamily, isGeneric: boolean): Fact {
  const { name, chosenBy, atMost = family.size } = family;
  const [size, count] = [family.size, atMost].map((formula) => scope.resolveFormula(formula, 'number'));
  const fact = instantiateStatement(scope, step, isGeneric);
  const samples = [...new Set([...chosenBy, ...scope.listSamples(size)])];
  requireChosenBeforeSample(scope, `the family "${name}"`, samples, fact.binding.statementSamples);
  const failure = fact.failure && buildBinary(count, '*', fact.failure);
  if (failure) requireDeterministic(scope, 'the failure budget', failure);
  const { definedness } = scope;
  const obligations = [
    // An empty family would give its member's conclusions at no cost.
    ...definedness.createObligations(buildBinary(size, '>=', ONE), `the family "${name}" may be empty`),
    ...definedness.createObligations(
      buildBinary(size, '<=', count),
      `the family "${name}" may have more than ${atMost} members`,
    ),
    ...fact.obligations,
  ];
  const origin = chosenBy.length > 0 ? `is chosen by ${formatSampleNames(chosenBy)}` : 'depends on no sample';
  const trustedClauses = [...fact.trustedClauses, `the family has size ${family.size} and ${origin}`];
  return { ...fact, obligations, failure, trustedClauses };
}

function instantiateStatement(scope: ProofScope, step: Citation, isGeneric: boolean): Fact {
  const statement = getStatement(step.source);
  const { definedness } = scope;
  const binding = bindNames(scope, step, isGeneric);
  const instantiateFormula = (formula: string): Expr => binding.instantiate(expandForKernel(statement, formula));
  const declarations = matchDeclarations(scope, statement, binding, isGeneric);
  const premises = [
    ...statement.premises.map((text): [string, Expr] => [text, expandForKernel(statement, text)]),
    ...(isDerivation(step.source) ? listHypotheses(step.source) : []),
  ];
  const obligations = [
    ...statement.parameters.flatMap((name) =>
      statement.integers.includes(name)
        ? listIntegerObligations(scope, name, binding.values[name])
        : definedness.listObligations(binding.values[name]),
    ),
    ...declarations.obligations,
    ...premises.flatMap(([text, expr]) => {
      const condition = binding.instantiate(expr);
      const instance = getKey(condition) === getKey(expr) ? '' : `, here "${printFormula(condition)}",`;
      return definedness.createObligations(condition, `the premise "${text}"${instance} is not discharged`);
    }),
  ];
  const { when } = step.use;
  const guard = when === undefined ? undefined : definedness.buildIsTrue(scope.resolveFormula(when, 'condition'));
  const trustedClauses = listTrustedClauses(step, binding, declarations.assumedNames, isGeneric);
  const fact: Fact = { binding, obligations, guard, trustedClauses, conclusions: [] };

  const excess = buildMeanExcess(statement);
  if (excess) return createMeanFact(scope, step, fact, binding.instantiate(excess));
  if (step.use.weight !== undefined) throw new RejectionError('only a statement about a mean takes a weight');
  const failure = statement.failure ? instantiateFormula(statement.failure) : undefined;
  if (failure) requireDeterministic(scope, 'the failure budget', failure);
  return { ...fact, conclusions: statement.conclusions.map(instantiateFormula), failure };
}

/** A quantity whose mapping the kernel cannot check needs a reading once the step changes anything. */
function listTrustedClauses(step: Citation, binding: Binding, assumedNames: string[], isGeneric: boolean): string[] {
  const { change, targets } = binding;
  const isChecked = isGeneric && assumedNames.length === 0;
  const uncheckedTargets = targets.filter(({ isDeclared }) => !isDeclared && !isChecked);
  const unmapped = change && uncheckedTargets.find(({ hasReading }) => !hasReading)?.sourceName;
  if (unmapped) {
    throw new RejectionError(
      `variable capture: this step changes ${change}, so "${unmapped}" of "${getStatement(step.source).id}" ` +
        `needs an explicit mapping. Add reading: { ${unmapped}: '<name in this proof>' }`,
    );
  }
  const readings = uncheckedTargets
    .filter(({ hasReading }) => hasReading)
    .map(({ sourceName }) => `${sourceName} is read as ${step.use.reading?.[sourceName]}`);
  const assumption = assumedNames.length > 0 && `its declarations of ${assumedNames.join(', ')} are assumed`;
  return [readings.join(', '), assumption].filter((clause) => typeof clause === 'string' && clause !== '') as string[];
}

function createMeanFact(scope: ProofScope, step: Citation, fact: Fact, excess: Expr): Fact {
  if (step.family || fact.guard) {
    throw new RejectionError('a mean is taken over all outcomes, so it cannot be cited with unionOver or "when"');
  }
  for (const name of getStatement(step.source).parameters)
    requireDeterministic(scope, `the value of ${name}`, fact.binding.values[name]);
  const weight = scope.resolveFormula(step.use.weight ?? '1', 'number');
  requireDeterministic(scope, 'the weight', weight);
  const { definedness } = scope;
  const obligations = [
    ...fact.obligations,
    ...definedness.listObligations(excess),
    ...definedness.createObligations(
      buildBinary(weight, '>=', ZERO),
      `the weight "${step.use.weight}" may be negative`,
    ),
  ];
  return { ...fact, obligations, excess: buildBinary(weight, '*', excess) };
}
