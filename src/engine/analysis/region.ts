import type { Claim } from '../../claim/claim.ts';
import type { Options } from '../../claim/options.ts';
import { createValueError } from '../../common/errors.ts';
import { type Expr, isComparison, isCondition, listSubexpressions } from '../../formula/expr.ts';
import { inlineRunner } from '../../runner/inline-runner.ts';
import type { Runner } from '../../runner/runner.ts';
import { CheckContext, type ExecutionOptions } from '../testing/check-context.ts';
import { createWorldEvaluator, parseWorldFormula, requireKnownVariables } from './variables.ts';

/** Larger than the distance of any comparison of finite numbers. */
const UNDEFINED_DISTANCE = 1e4;

/** The branch distance (Korel, 1990) of `expr` from the truth value `target`: 0 if and only if it has that value. */
function computeBranchDistance(expr: Expr, target: number, getValue: (expr: Expr) => number): number {
  if (getValue(expr) === target) return 0;
  if (expr.type === 'unary' && expr.operator === '!') return computeBranchDistance(expr.operand, 1 - target, getValue);
  if (expr.type !== 'binary') return 1;
  if (isComparison(expr.operator)) {
    const [left, right] = [getValue(expr.left), getValue(expr.right)];
    // A relative difference, so that the units of one comparison do not dominate the others.
    const gap = Math.log1p(Math.abs(left - right) / (Math.min(Math.abs(left), Math.abs(right)) || 1));
    return gap < Infinity ? gap + Number.EPSILON : UNDEFINED_DISTANCE;
  }
  if (!isCondition(expr)) return 1;
  const [left, right] = [expr.left, expr.right].map((operand) => computeBranchDistance(operand, target, getValue));
  const needsBoth = (expr.operator === '&&') === (target === 1);
  return (needsBoth ? left + right : Math.min(left, right)) || UNDEFINED_DISTANCE;
}

/** `claim`, restricted to the worlds in which `formula` is true. */
export function restrictClaim(claim: Claim, formula: string): Claim {
  const condition = parseWorldFormula(claim, formula);
  if (!isCondition(condition)) throw createValueError('where', 'a condition, such as "m >= 10"', formula);
  requireKnownVariables(claim, formula);
  const nodes = listSubexpressions(condition);
  const evaluateNodes = createWorldEvaluator(claim, nodes);
  const computeDistance = (world: unknown): number => {
    const values = evaluateNodes(world);
    return computeBranchDistance(condition, 1, (node) => values[nodes.indexOf(node)]);
  };
  return { ...claim, region: { computeDistance } };
}

export type RestrictedOptions = Partial<Options & ExecutionOptions & { where: string }>;

/** The context of a check of `claim`, restricted by the option `where`. */
export function createRestrictedContext(
  claim: Claim,
  { runner = inlineRunner, signal, onProgress, where, ...options }: RestrictedOptions,
): CheckContext {
  if (where === undefined) return new CheckContext(claim, options, { runner, signal, onProgress });
  // Workers know only the exported claim, whose trials a restriction does not change.
  const boundRunner: Runner = { run: (_, jobs, limits) => runner.run(claim, jobs, limits) };
  const context = new CheckContext(restrictClaim(claim, where), options, { runner: boundRunner, signal, onProgress });
  context.notes.push(`The verdict covers only the worlds where ${where}.`);
  return context;
}
