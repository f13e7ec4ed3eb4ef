import type { Claim } from '../claim/claim.ts';
import { atLeast, atMost, type Comparison } from '../claim/outcome.ts';
import { InputError } from '../common/errors.ts';
import { mapTrialValue } from '../common/promises.ts';
import { compileExpression, type Values } from '../formula/compile.ts';
import { expandDefinitions } from '../formula/definitions.ts';
import { CONDITIONAL, collectNames, type Expr } from '../formula/expr.ts';
import { parseFormula } from '../formula/parse.ts';
import { printFormula } from '../formula/print.ts';
import { amend, getDefinitions, type Statement, type StatementSpec } from '../formula/statement.ts';
import { mapSampledWorlds } from '../generators/sample-worlds.ts';

/* A larger factor weakens every bound: it multiplies a positive upper bound or a negative lower one, and divides the others. */

/** The sign of a formula is read in this many worlds. */
const SIGN_SAMPLE_SIZE = 200;

function scaleBound(bound: number, isUpper: boolean, factor: number): number {
  return isUpper === bound > 0 ? bound * factor : bound / factor;
}

function scaleExpression(expr: Expr, operator: '*' | '/', factor: number): Expr {
  const constant: Expr = { type: 'number', value: factor };
  return operator === '*'
    ? { type: 'binary', operator, left: constant, right: expr }
    : { type: 'binary', operator, left: expr, right: constant };
}

function scaleConclusion(conclusion: Expr, factor: number, statement: Statement, sample: Values[]): Expr {
  const expand = (side: Expr): Expr => expandDefinitions(side, getDefinitions(statement));
  const isMeasured = (side: Expr): boolean =>
    [...collectNames(expand(side))].some((name) => name in statement.quantities);

  /** A bound that a trial measures is taken to be positive. */
  function scaleSide(bound: Expr, isUpper: boolean): Expr {
    const evaluate = compileExpression(expand(bound), { functions: statement.functions, allowsMissingValues: true });
    const values = isMeasured(bound) ? [] : sample.map(evaluate);
    const [ifPositive, ifNegative] = [isUpper, !isUpper].map((grows) =>
      scaleExpression(bound, grows ? '*' : '/', factor),
    );
    if (!values.some((value) => value < 0)) return ifPositive;
    if (!values.some((value) => value > 0)) return ifNegative;
    const isPositive: Expr = { type: 'binary', operator: '>', left: bound, right: { type: 'number', value: 0 } };
    return { type: 'call', name: CONDITIONAL, args: [isPositive, ifPositive, ifNegative] };
  }

  function visit(expr: Expr): Expr {
    if (expr.type === 'call' && expr.name === 'implies') return { ...expr, args: [expr.args[0], visit(expr.args[1])] };
    if (expr.type !== 'binary') return expr;
    const { operator, left, right } = expr;
    if (operator === '&&') return { ...expr, left: visit(left), right: visit(right) };
    if (!/^[<>]/.test(operator)) return expr;
    const side = isMeasured(right) && !isMeasured(left) ? 'left' : 'right';
    return { ...expr, [side]: scaleSide(expr[side], (operator[0] === '<') === (side === 'right')) };
  }
  return visit(conclusion);
}

function scaleStatement(claim: Claim, statement: Statement, factor: number, term?: string): Partial<StatementSpec> {
  const { id, conclusions, where } = statement;
  if (term !== undefined) {
    if (Object.hasOwn(where, term))
      return { where: { [term]: printFormula(scaleExpression(parseFormula(where[term]), '*', factor)) } };
    throw new InputError(`"${id}" defines no term "${term}" (its terms: ${Object.keys(where).join(', ') || 'none'})`);
  }
  const sample = mapSampledWorlds(
    claim.worlds,
    SIGN_SAMPLE_SIZE,
    (world) => claim.getStatementParameters?.(world) ?? {},
  );
  const scaled = conclusions.map((formula) =>
    printFormula(scaleConclusion(parseFormula(formula), factor, statement, sample)),
  );
  if (scaled.some((formula, i) => formula !== printFormula(parseFormula(conclusions[i]))))
    return { conclusions: scaled };
  throw new InputError(`no conclusion of "${id}" is an inequality, so it has no bound to scale`);
}

function scaleOutcome(outcome: unknown, factor: number): unknown {
  const comparison = outcome as Comparison | undefined;
  if (comparison?.relation === 'atMost')
    return atMost(comparison.measured, scaleBound(comparison.bound, true, factor), comparison);
  if (comparison?.relation === 'atLeast')
    return atLeast(comparison.measured, scaleBound(comparison.bound, false, factor), comparison);
  return outcome;
}

function scaleMeanLimits(parameters: unknown, factor: number): unknown {
  const { atMost: upper, atLeast: lower } = parameters as { atMost?: number; atLeast?: number };
  if (upper === lower) throw new InputError('the mean must equal a value, so it has no bound to scale');
  return {
    ...(parameters as object),
    atMost: upper && scaleBound(upper, true, factor),
    atLeast: lower && scaleBound(lower, false, factor),
  };
}

/** `claim` with `factor` on each of its bounds, or on the definition `term` of its statement. */
export function scaleClaim(claim: Claim, factor: number, term?: string): Claim {
  const { id, statement, kind } = claim;
  if (statement && claim.withStatement)
    return claim.withStatement(amend(statement, { id, ...scaleStatement(claim, statement, factor, term) }));
  if (term !== undefined) throw new InputError(`"${id}" has no statement, so it has no term "${term}"`);
  if (kind.name === 'onAverage')
    return { ...claim, getParameters: (world) => scaleMeanLimits(claim.getParameters(world), factor) };
  if (kind.name !== 'probably' && kind.name !== 'always')
    throw new InputError(`"${id}" is a ${kind.name} claim, which has no bound to scale; use findBestConstant`);
  // `exactRate` and `picture` describe the unscaled bound.
  const trial: Claim['trial'] = (world, rng, prepared) =>
    mapTrialValue(claim.trial(world, rng, prepared), (outcome) => scaleOutcome(outcome, factor));
  return { ...claim, exactRate: undefined, picture: undefined, trial };
}
