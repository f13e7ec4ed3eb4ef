import { createValueError, InputError } from '../common/errors.ts';
import { rejectUnknownFields, withErrorContext } from '../common/validation.ts';
import { type Declaration, getDistributionFields, validateDeclarationFields } from './declaration.ts';
import { type Definitions, expandDefinitions, selectConstants } from './definitions.ts';
import { BUILT_IN_FUNCTIONS, collectNames, collectSymbols, type Expr, type Functions } from './expr.ts';
import { parseFormula } from './parse.ts';
import { type FormulaType, requireType, type Signature, validateFormula } from './validate-formula.ts';

/** The samples that a quantity depends on (none, if the distribution fixes it), and optionally what it is. */
export type QuantitySpec = readonly string[] | (Declaration & { samples: readonly string[] });

/** "If the premises hold, so do the conclusions, except with probability `failure`." The probability is joint. */
export interface StatementSpec {
  id: string;
  /** The statement in natural language. */
  says: string;
  /** Variables whose values come from the world. */
  parameters?: readonly string[];
  /** Variables that a trial measures. */
  quantities?: Readonly<Record<string, QuantitySpec>>;
  /** The parameters and quantities that are integers. */
  integers?: readonly string[];
  where?: Definitions;
  functions?: Functions;
  premises?: readonly string[];
  /** Write the measured side on the left. A sole conclusion `mean(X) <= bound` (or `>=`) bounds an expectation. */
  conclusions: readonly string[];
  /** A formula of the parameters. Without one, the statement always holds. */
  failure?: string;
  /** For `mean(X)`: formulas of the parameters that bound X. */
  range?: readonly [string, string];
  /** The condition under which the conclusions are nontrivial, such as `eps_max < 1`. */
  informative?: string;
}

export interface Statement
  extends Omit<StatementSpec, DefaultedFields>,
    Required<Pick<StatementSpec, DefaultedFields>> {
  tag: 'whp.statement';
  /** The samples of each quantity. */
  quantities: Readonly<Record<string, readonly string[]>>;
  declarations: Readonly<Record<string, Declaration>>;
  /** The definitions that no formula of the statement uses. A derivation may use them. */
  unusedDefinitions: Definitions;
  /** The statement that this one was amended from, so that a report can show the difference. */
  amends?: Statement;
}

type DefaultedFields = 'parameters' | 'quantities' | 'integers' | 'where' | 'functions' | 'premises';

export function isStatement(value: unknown): value is Statement {
  return (value as Statement | undefined)?.tag === 'whp.statement';
}

/** The definitions that the statement's formulas use, with the constants that it does not shadow. */
export function getDefinitions({ parameters, quantities, where }: Statement): Definitions {
  return { ...selectConstants([...parameters, ...Object.keys(quantities)]), ...where };
}

/** The indexed quantities. */
export function listSequences({ declarations }: Statement): string[] {
  return Object.keys(declarations).filter((name) => declarations[name].index !== undefined);
}

/** Parses `formula` and expands the definitions in `spec.where`. */
export function expandFormula(spec: Statement, formula: string): Expr {
  return expandDefinitions(parseFormula(formula), getDefinitions(spec));
}

export function statement(spec: StatementSpec): Statement {
  return withErrorContext('statement', spec?.id, () => {
    const defaults = { parameters: [], quantities: {}, integers: [], where: {}, functions: {}, premises: [] };
    const fields = [...Object.keys(defaults), 'id', 'says', 'conclusions', 'failure', 'range', 'informative'];
    rejectUnknownFields('spec', spec, fields);
    const quantities = splitQuantities(spec.quantities);
    const complete: Statement = { ...defaults, ...spec, ...quantities, unusedDefinitions: {}, tag: 'whp.statement' };
    validateStatement(complete);
    return freezeStatement({ ...complete, ...splitDefinitions(complete) });
  });
}

function splitQuantities(specs: StatementSpec['quantities'] = {}): Pick<Statement, 'quantities' | 'declarations'> {
  const quantities: Record<string, readonly string[]> = {};
  const declarations: Record<string, Declaration> = {};
  for (const [name, spec] of Object.entries(specs)) {
    const { samples, ...declaration } = Object(spec) === spec && 'samples' in spec ? spec : { samples: spec };
    if (!(Array.isArray(samples) && samples.every((sample) => typeof sample === 'string'))) {
      throw createValueError(
        `the samples of "${name}"`,
        "an array, such as ['sample'] or [], alone or as `samples`",
        spec,
      );
    }
    validateDeclarationFields(name, declaration);
    quantities[name] = samples;
    if (Object.keys(declaration).length > 0) declarations[name] = declaration;
  }
  return { quantities, declarations };
}

/** A deep-frozen copy, so that the statement that a proof cites is the one that was tested. */
function freezeStatement({ functions, ...data }: Statement): Statement {
  const copy = JSON.parse(JSON.stringify(data), (_, value) => Object.freeze(value));
  return Object.freeze({ ...copy, functions: Object.freeze({ ...functions }) });
}

/** The statement with some fields replaced. Definitions, quantities and functions are merged into the old ones. */
export function amend(original: Statement, changes: Partial<StatementSpec> & { id: string }): Statement {
  const { tag: _tag, amends: _amends, declarations, unusedDefinitions, ...spec } = original;
  const quantities = Object.entries(spec.quantities).map(([name, samples]) => [
    name,
    { samples, ...declarations[name] },
  ]);
  const variables = [...(changes.parameters ?? []), ...Object.keys(changes.quantities ?? {})];
  const unshadowed = Object.entries(unusedDefinitions).filter(([name]) => !variables.includes(name));
  const amended = statement({
    ...spec,
    ...changes,
    where: { ...Object.fromEntries(unshadowed), ...original.where, ...changes.where },
    quantities: { ...Object.fromEntries(quantities), ...changes.quantities },
    functions: { ...original.functions, ...changes.functions },
  });
  return Object.freeze({ ...amended, amends: original });
}

export interface MeanConclusion {
  value: Expr;
  relation: '<=' | '>=';
  bound: Expr;
}

export function parseMeanConclusion(spec: Statement): MeanConclusion | undefined {
  const expr = expandFormula(spec, spec.conclusions[0]);
  if (expr.type !== 'binary' || (expr.operator !== '<=' && expr.operator !== '>=')) return undefined;
  if (expr.left.type !== 'call' || expr.left.name !== 'mean' || expr.left.args.length !== 1) return undefined;
  return { value: expr.left.args[0], relation: expr.operator, bound: expr.right };
}

export function listDeclarationFormulas(declaration: Declaration): string[] {
  return [...Object.values(getDistributionFields(declaration)), declaration.satisfies].flatMap((text) => text ?? []);
}

/** The formulas outside the declarations. */
export function listFormulas(spec: Statement): string[] {
  return [...spec.premises, ...spec.conclusions, spec.failure, spec.informative, ...(spec.range ?? [])].flatMap(
    (formula) => formula ?? [],
  );
}

/** The quantities that `formulas` use. */
export function listUsedQuantities(spec: Statement, formulas: readonly string[]): string[] {
  const symbols = formulas.flatMap((formula) => collectSymbols(expandFormula(spec, formula)));
  return Object.keys(spec.quantities).filter((name) => symbols.includes(name));
}

/** The samples of the quantity `name` on which its declared distribution is not conditioned. */
export function listOwnSamples(spec: Statement, name: string): string[] {
  const fields = Object.values(getDistributionFields(spec.declarations[name]));
  const givenSamples = listUsedQuantities(spec, fields).flatMap((quantity) => spec.quantities[quantity]);
  return spec.quantities[name].filter((sample) => !givenSamples.includes(sample));
}

/** Separates the transitively referenced definitions, so that `where` can be a shared table, such as a paper's. */
function splitDefinitions(spec: Statement): Pick<Statement, 'where' | 'unusedDefinitions'> {
  const formulas = [...listFormulas(spec), ...Object.values(spec.declarations).flatMap(listDeclarationFormulas)];
  const usedNames = new Set(formulas.flatMap((formula) => [...collectNames(parseFormula(formula))]));
  for (const name of usedNames) {
    if (Object.hasOwn(spec.where, name))
      for (const dependency of collectNames(parseFormula(spec.where[name]))) usedNames.add(dependency);
  }
  const selectDefinitions = (isUsed: boolean): Definitions =>
    Object.fromEntries(Object.entries(spec.where).filter(([name]) => usedNames.has(name) === isUsed));
  return { where: selectDefinitions(true), unusedDefinitions: selectDefinitions(false) };
}

function validateStatement(spec: Statement): void {
  const variables = [...spec.parameters, ...Object.keys(spec.quantities)];
  const sequences = listSequences(spec);
  const duplicateName =
    variables.find((name, i) => variables.indexOf(name) !== i || Object.hasOwn(spec.where, name)) ??
    sequences.find((name) => Object.hasOwn({ ...BUILT_IN_FUNCTIONS, ...spec.functions, implies: 0, mean: 0 }, name));
  if (duplicateName) {
    throw new InputError(`"${duplicateName}" is declared twice among the variables, definitions and functions`);
  }
  const undeclaredInteger = spec.integers.find((name) => !variables.includes(name));
  if (undeclaredInteger)
    throw new InputError(`the integer "${undeclaredInteger}" is neither a parameter nor a quantity`);
  if (!(Array.isArray(spec.conclusions) && spec.conclusions.length > 0))
    throw createValueError('conclusions', 'a non-empty array of formulas', spec.conclusions);

  const mean = parseMeanConclusion(spec);
  if (mean && (spec.conclusions.length > 1 || spec.failure || !spec.range)) {
    throw new InputError('a mean(…) conclusion must be the only conclusion, with `range` set and `failure` unset');
  }
  const signature: Signature = { variables, sequences, functions: spec.functions };
  const parameterSignature: Signature = { ...signature, variables: spec.parameters, sequences: [] };
  for (const formula of [...spec.premises, ...(mean ? [] : spec.conclusions), spec.informative]) {
    if (formula !== undefined) validateTypedFormula(spec, formula, 'condition', signature);
  }
  for (const formula of [...(spec.failure ? [spec.failure] : []), ...(spec.range ?? [])]) {
    validateTypedFormula(spec, formula, 'number', parameterSignature);
  }
  if (mean) {
    validateFormula(spec.conclusions[0], mean.value, signature);
    validateFormula(spec.conclusions[0], mean.bound, parameterSignature);
  }
  for (const name of Object.keys(spec.declarations)) validateDeclaration(spec, name, signature);
}

function validateTypedFormula(spec: Statement, formula: string, type: FormulaType, signature: Signature): void {
  const expr = expandFormula(spec, formula);
  requireType(formula, expr, type);
  validateFormula(formula, expr, signature);
}

function validateDeclaration(spec: Statement, name: string, outerSignature: Signature): void {
  const { is, index, satisfies } = spec.declarations[name];
  const { variables } = outerSignature;
  if (index !== undefined && (variables.includes(index) || Object.hasOwn(getDefinitions(spec), index))) {
    throw new InputError(`the index "${index}" of "${name}" is already the name of a variable or a definition`);
  }
  const signature = { ...outerSignature, variables: [...variables, ...(index ? [index] : [])] };
  if (satisfies !== undefined) validateTypedFormula(spec, satisfies, 'condition', signature);
  for (const formula of Object.values(getDistributionFields(spec.declarations[name]))) {
    validateTypedFormula(spec, formula, 'number', signature);
    const samples = listUsedQuantities(spec, [formula]).flatMap((quantity) => spec.quantities[quantity]);
    const missingSample = samples.find((sample) => !spec.quantities[name].includes(sample));
    if (missingSample) throw new InputError(`"${name}" must list the sample "${missingSample}", as "${formula}" does`);
  }
  if (is && listOwnSamples(spec, name).length === 0) {
    throw new InputError(`"${name}" is declared as "${is}", so it needs a sample on which its fields do not depend`);
  }
}
