import type { Claim, WorldSpec } from '../claim/claim.ts';
import { allOf, type Comparison, createComparison, type Outcome, premiseFailed } from '../claim/outcome.ts';
import { createValueError } from '../common/errors.ts';
import { mapTrialValue, requireSynchronous } from '../common/promises.ts';
import { type Rounding, TOLERANT_COMPARATORS, validateRounding } from '../formula/compare.ts';
import { type CompileScope, compileExpression, type Values } from '../formula/compile.ts';
import { type Expr, isComparison } from '../formula/expr.ts';
import { expandFormula, listSequences, parseMeanConclusion, type Statement } from '../formula/statement.ts';
import { always, onAverage, probably } from '../kinds/index.ts';
import type { Rng } from '../random/rng.ts';

/** Premises are evaluated in order, so a quantity may be omitted when an earlier premise fails. */
export type Measured = Values | typeof premiseFailed;

/** How a statement is tested: the worlds, and the measurement of its quantities. */
export interface Experiment<World, Prepared = undefined> extends WorldSpec<World, Prepared> {
  /** Values for the parameters that are not fields of the world under the same name. */
  parameters?(world: World): Values;
  measure(world: World, rng: Rng, prepared: Prepared): Measured | PromiseLike<Measured>;
  /** The numerical error that the conclusions accept, if it exceeds the default. */
  rounding?: Rounding;
  /** For a conclusion about `mean(…)`: the absolute tolerance, as in `onAverage`. */
  within?: number;
}

type TrialEvaluator<Value> = (values: Values) => Value | typeof premiseFailed;

/** The claim that tests a statement. Its kind follows from the statement's form. */
export function claimFrom<World = undefined, Prepared = undefined>(
  statement: Statement,
  experiment: Experiment<World, Prepared>,
): Claim<World> {
  const { parameters, measure, prepare, rounding, within, ...worldSpec } = experiment;
  const prepareExperiment = prepare && requireSynchronous('prepare', prepare);
  if (typeof measure !== 'function') throw createValueError(`measure of "${statement.id}"`, 'a function', measure);
  if (rounding !== undefined) validateRounding(rounding);
  const premises = statement.premises.map((premise) => expandFormula(statement, premise));

  const sequences = listSequences(statement);
  const integerQuantities = statement.integers.filter((name) => !statement.parameters.includes(name));

  function createScope(world: World): CompileScope {
    const values: Values = { ...world, ...parameters?.(world) };
    const constants = Object.fromEntries(statement.parameters.map((name) => [name, values[name]]));
    requireIntegers(statement.integers, constants);
    return { constants, functions: statement.functions, sequences, rounding };
  }

  function createWorldEvaluator(expr: Expr): (world: World) => number {
    return (world) => compileExpression(expr, createScope(world))({});
  }

  function createClaimSpec<Value>(compileOutcome: (scope: CompileScope) => TrialEvaluator<Value>) {
    return {
      ...worldSpec,
      id: statement.id,
      says: statement.says,
      prepare(world: World): {
        prepared: Prepared;
        evaluateTrial: (measured: Measured) => Value | typeof premiseFailed;
      } {
        const scope = createScope(world);
        const conditions = premises.map((premise) => compileExpression(premise, scope));
        const conclusion = compileOutcome(scope);
        const evaluateTrial = (measured: Measured): Value | typeof premiseFailed => {
          if (measured === premiseFailed) return premiseFailed;
          if (typeof measured !== 'object')
            throw createValueError('the return value of measure', 'an object of quantities', measured);
          requireIntegers(integerQuantities, measured);
          for (const condition of conditions) if (condition(measured) !== 1) return premiseFailed;
          return conclusion(measured);
        };
        return { prepared: prepareExperiment?.(world) as Prepared, evaluateTrial };
      },
      trial(
        world: World,
        rng: Rng,
        { prepared, evaluateTrial }: { prepared: Prepared; evaluateTrial: TrialEvaluator<Value> },
      ) {
        return mapTrialValue(measure(world, rng, prepared) as Values | PromiseLike<Values>, evaluateTrial);
      },
    };
  }

  const statementFields = {
    statement,
    getStatementParameters: (world: World) => createScope(world).constants ?? {},
    // `exactRate` and `picture` describe the original statement.
    withStatement: (other: Statement) => claimFrom(other, { ...experiment, exactRate: undefined, picture: undefined }),
  };
  const mean = parseMeanConclusion(statement);
  if (mean && statement.range) {
    const [low, high] = statement.range.map((end) => createWorldEvaluator(expandFormula(statement, end)));
    const claim = onAverage({
      ...createClaimSpec((scope) => compileExpression(mean.value, scope)),
      rounding,
      within,
      range: (world: World) => [low(world), high(world)],
      [mean.relation === '<=' ? 'meanAtMost' : 'meanAtLeast']: createWorldEvaluator(mean.bound),
    });
    return { ...claim, ...statementFields };
  }
  const outcomes = createClaimSpec(compileConclusions(statement));
  if (!statement.failure) return { ...always(outcomes), ...statementFields };
  const failure = createWorldEvaluator(expandFormula(statement, statement.failure));
  const delta = (world: World): number => {
    const budget = failure(world);
    // A budget that is above 1 or NaN is vacuous, as is delta = 1.
    return Number.isNaN(budget) ? 1 : Math.min(budget, 1);
  };
  return { ...probably({ ...outcomes, delta }), ...statementFields };
}

/** Proofs rely on `integers`, so every trial checks it. */
function requireIntegers(names: readonly string[], values: Values): void {
  for (const name of names) {
    const value = values[name];
    if (Number(value) % 1) throw createValueError(`"${name}"`, 'an integer, because it is listed in `integers`', value);
  }
}

/** Parses once for a statement, and compiles once for each world. */
function compileConclusions(statement: Statement): (scope: CompileScope) => TrialEvaluator<Outcome> {
  const conclusions = statement.conclusions.map((label) => ({ label, expr: expandFormula(statement, label) }));
  const informativeWhen = statement.informative && expandFormula(statement, statement.informative);
  return (scope) => {
    const evaluators = conclusions.map(({ label, expr }) => compileConclusion(label, expr, scope));
    const informative = informativeWhen ? compileExpression(informativeWhen, scope) : undefined;
    return (values) => {
      let outcome: boolean | Comparison = true;
      let isDefined = false;
      for (const evaluate of evaluators) {
        const next = evaluate(values);
        // An undefined conclusion does not excuse the others.
        if (next === premiseFailed) continue;
        isDefined = true;
        outcome = outcome === true ? next : allOf(outcome, next);
      }
      if (!isDefined) return premiseFailed;
      if (informative && informative(values) !== 1) {
        if (outcome === true) return createComparison('atMost', 0, Infinity, true);
        if (outcome !== false) outcome.informative = false;
      }
      return outcome;
    };
  };
}

/** A comparison reports its margin. An undefined formula gives `premiseFailed`. */
function compileConclusion(label: string, expr: Expr, scope: CompileScope): TrialEvaluator<boolean | Comparison> {
  if (expr.type === 'call' && expr.name === 'implies') {
    const [condition, consequence] = [
      compileExpression(expr.args[0], scope),
      compileConclusion(label, expr.args[1], scope),
    ];
    return (values) => condition(values) !== 1 || consequence(values);
  }
  if (expr.type === 'binary' && isComparison(expr.operator) && expr.operator !== '!=') {
    const { operator } = expr;
    const [left, right, compareValues] = [
      compileExpression(expr.left, scope),
      compileExpression(expr.right, scope),
      TOLERANT_COMPARATORS[operator],
    ];
    return (values) => {
      const measured = left(values);
      const bound = right(values);
      if (Number.isNaN(measured) || Number.isNaN(bound)) return premiseFailed;
      const isUpperBound = operator === '==' ? measured >= bound : operator[0] === '<';
      return createComparison(
        isUpperBound ? 'atMost' : 'atLeast',
        measured,
        bound,
        compareValues(measured, bound, scope.rounding),
        {
          label,
          details: values,
        },
      );
    };
  }
  const evaluateCondition = compileExpression(expr, { ...scope, tolerant: true });
  return (values) => {
    const value = evaluateCondition(values);
    if (Number.isNaN(value)) return premiseFailed;
    return value === 1 || createComparison('atLeast', 0, 1, false, { label, details: values });
  };
}
