import type { Claim } from '../../claim/claim.ts';
import { InputError } from '../../common/errors.ts';
import { compileExpression, type Values } from '../../formula/compile.ts';
import { expandDefinitions } from '../../formula/definitions.ts';
import { collectNames, type Expr } from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';
import { getDefinitions } from '../../formula/statement.ts';
import { mapSampledWorlds } from '../../generators/sample-worlds.ts';

/** Formulas have no member access, so the path `noise.scale` is parsed as the single name `noise·scale`. */
const PATH_SEPARATOR = '·';
const PATH_PATTERN = /(?<![\w.])[A-Za-z_]\w*(\.[A-Za-z_]\w*)+/g;
const MAX_PATH_DEPTH = 4;
/** A field may exist in only some of the worlds, so names are collected from this many. */
const NAME_SAMPLE_SIZE = 64;

const variableNamesByClaim = new WeakMap<Claim, string[] | undefined>();

function listFields(value: unknown, path: string[]): [string, number][] {
  const type = typeof value;
  if (type === 'number' || type === 'boolean' || type === 'bigint')
    return [[path.join(PATH_SEPARATOR) || 'world', Number(value)]];
  if (type === 'string' || Array.isArray(value) || ArrayBuffer.isView(value))
    return listFields((value as string).length, [...(path.length > 0 ? path : ['world']), 'length']);
  if (type !== 'object' || value === null || path.length === MAX_PATH_DEPTH) return [];
  return Object.entries(value as object).flatMap(([name, field]) => listFields(field, [...path, name]));
}

/** The numeric fields of `world`, the parameters of the claim's statement, and the claim's `delta`. */
function getVariables(claim: Claim, world: unknown): Values {
  const variables: Values = { ...Object.fromEntries(listFields(world, [])), ...claim.getStatementParameters?.(world) };
  if ('delta' in variables) return variables;
  return { ...variables, ...Object.fromEntries(listFields(claim.getParameters(world), []).filter(isDelta)) };
}

function isDelta([name]: [string, number]): boolean {
  return name === 'delta';
}

/** Undefined if the claim's code throws in every sampled world. */
function sampleVariableNames(claim: Claim): string[] | undefined {
  const samples = mapSampledWorlds(claim.worlds, NAME_SAMPLE_SIZE, (world) => Object.keys(getVariables(claim, world)));
  return samples.length > 0 ? [...new Set(samples.flat())] : undefined;
}

/** Parses a formula of a world's variables, and expands the definitions of the claim's statement. */
export function parseWorldFormula(claim: Claim, formula: string): Expr {
  const escaped = formula?.replace?.(PATH_PATTERN, (path) => path.replaceAll('.', PATH_SEPARATOR)) ?? formula;
  return expandDefinitions(parseFormula(escaped), claim.statement ? getDefinitions(claim.statement) : {});
}

/** An error message if `formula` uses a name that is no variable of the claim's worlds. */
export function describeUnknownVariable(claim: Claim, formula: string): string | undefined {
  const names = [...collectNames(parseWorldFormula(claim, formula))];
  const knownNames = variableNamesByClaim.getOrInsertComputed(claim, sampleVariableNames) ?? names;
  const unknownName = names.find((name) => !knownNames.includes(name));
  if (unknownName === undefined) return undefined;
  const details = `"${unknownName}" (its variables: ${knownNames.join(', ') || 'none'})`;
  return `the claim "${claim.id}" has no variable ${details.replaceAll(PATH_SEPARATOR, '.')}`;
}

export function requireKnownVariables(claim: Claim, formula: string): void {
  const message = describeUnknownVariable(claim, formula);
  if (message) throw new InputError(message);
}

/** Evaluates each of `expressions` in a world. A variable that the world lacks is undefined, as log(−1) is. */
export function createWorldEvaluator(claim: Claim, expressions: readonly Expr[]): (world: unknown) => number[] {
  const scope = { functions: claim.statement?.functions, allowsMissingValues: true };
  const evaluators = expressions.map((expr) => compileExpression(expr, scope));
  return (world) => {
    const variables = getVariables(claim, world);
    return evaluators.map((evaluate) => evaluate(variables));
  };
}
