import { InputError } from '../../common/errors.ts';
import { collectNames, createTraversal, type Expr, getKey, mapChildren, substituteNames } from '../../formula/expr.ts';
import { printFormula } from '../../formula/print.ts';
import type { Statement } from '../../formula/statement.ts';
import { type Citation, getStatement, isIndexedFamily } from '../model/derivation.ts';
import { RejectionError } from '../model/errors.ts';
import { buildCall, buildVariable } from '../solver/expression-builders.ts';
import {
  ANY_SAMPLE,
  formatSampleNames,
  listLateSamples,
  requireChosenBeforeSample,
  subtractSamples,
} from './samples.ts';
import type { ProofScope } from './scope.ts';
import { listTargets, type Target } from './targets.ts';

/** The meaning of a cited statement's names in a proof. */
export interface Binding {
  targets: Target[];
  /** The value of each parameter, and of each bound quantity that is no sequence. */
  values: Record<string, Expr>;
  /** The samples, in the proof's names, over which the statement's probability is taken. */
  statementSamples: string[];
  /** What the step changes, such as "delta" or "the sample". Empty if nothing. */
  change: string;
  /** Rewrites a formula of the statement in the proof's names. `indexValues` replace further names. */
  instantiate(expr: Expr, indexValues?: Record<string, Expr>): Expr;
}

/** What the checks on a target's samples need to know about its citation. */
interface SampleContext {
  statement: Statement;
  statementSamples: string[];
  /** The samples on which the values of the parameters depend. */
  inheritedSamples: string[];
  /** The target is the member of a family, which any sample may select. */
  isMember: boolean;
  isGeneric: boolean;
  mapSamples(samples: readonly string[]): string[];
}

/**
 * Maps each variable of the cited statement to an expression of the proof. Adds new variables to `scope`.
 * A generic statement is proved for all quantities that meet its declarations, so a mapping needs no trust.
 */
export function bindNames(scope: ProofScope, step: Citation, isGeneric: boolean): Binding {
  const statement = getStatement(step.source);
  const { with: substitutions = {}, reading = {} } = step.use;
  const isMember = step.family !== undefined && !isIndexedFamily(step.family);
  const memberParameters = isMember ? statement.parameters.filter((name) => Object.hasOwn(reading, name)) : [];
  const sharedParameters = statement.parameters.filter((name) => !memberParameters.includes(name));
  requireAllowedNames(statement, Object.keys(substitutions), sharedParameters, 'with');
  requireAllowedNames(
    statement,
    Object.keys(reading),
    [...Object.keys(statement.quantities), ...memberParameters],
    'reading',
  );

  // Resolved before any variable is added to `scope`, so that a value cannot capture a variable of `statement`.
  const explicitValues = Object.entries(substitutions).map(([name, text]) => [
    name,
    scope.resolveFormula(text, 'number'),
  ]);
  const targets = listTargets(scope, statement, step, memberParameters);
  const values: Record<string, Expr> = {
    ...inferParameters(targets, sharedParameters),
    ...Object.fromEntries(explicitValues),
  };
  // A definition of the proof substitutes a parameter just as a value in `with` does.
  const changedParameters = sharedParameters.filter(
    (name) => scope.isAbbreviation(name) || (Object.hasOwn(values, name) && !isValueOfName(scope, name, values[name])),
  );
  for (const name of sharedParameters.filter((parameter) => !Object.hasOwn(values, parameter))) {
    if (!scope.has(name) && !scope.isAbbreviation(name)) scope.addParameter(name, statement.integers.includes(name));
    values[name] = scope.resolveFormula(name, 'number');
  }

  const sampleMap = createSampleMap(statement, step.use.on, targets);
  const { statementSamples } = sampleMap;
  for (const [name, value] of Object.entries(values)) {
    const subject = `the value of ${name}, "${substitutions[name] ?? printFormula(value)}",`;
    requireChosenBeforeSample(scope, subject, scope.listSamples(value), statementSamples);
  }
  const inheritedSamples = isMember ? [ANY_SAMPLE] : scope.listSamples(...Object.values(values));
  const context: SampleContext = { statement, inheritedSamples, isMember, isGeneric, ...sampleMap };
  const usedKeys = new Set(isGeneric ? [] : Object.values(values).flatMap((value) => [...collectNames(value)]));
  for (const target of targets) {
    const { sourceName, source, name, element } = target;
    const value = element ? buildCall(name, element) : buildVariable(name);
    if (usedKeys.has(getKey(value))) {
      throw new RejectionError(`variable capture: "${name}" is mapped to two different variables of "${statement.id}"`);
    }
    usedKeys.add(getKey(value));
    if (target.existing) requireSameSamples(scope, target, target.existing.samples, context);
    else {
      const samples = [...sampleMap.mapSamples(source.samples), ...inheritedSamples];
      scope.variables.set(name, { ...source, samples, distribution: undefined });
    }
    if (source.index === undefined) values[sourceName] = value;
  }

  const change = step.family ? 'the member' : sampleMap.isChanged ? 'the sample' : changedParameters.join(' and ');
  const renameSequences = createSequenceRenamer(targets);
  const instantiate: Binding['instantiate'] = (expr, indexValues) =>
    substituteNames(renameSequences(expr), { ...values, ...indexValues });
  return { targets, values, statementSamples, change, instantiate };
}

function isValueOfName(scope: ProofScope, name: string, value: Expr): boolean {
  return scope.has(name) && !scope.isSequence(name) && getKey(scope.resolveFormula(name, 'number')) === getKey(value);
}

function requireAllowedNames(statement: Statement, names: string[], allowed: readonly string[], field: string): void {
  const unknownName = names.find((name) => !allowed.includes(name));
  if (unknownName === undefined) return;
  throw new InputError(
    `"${unknownName}" is not a valid key of "${field}" for "${statement.id}" (valid keys: ${allowed.join(', ')})`,
  );
}

/** The fields of the target's distribution, at its element or else at `index`. */
export function getTargetFields({ existing, element }: Target, index = element): Record<string, Expr> {
  const indexValues = existing?.index !== undefined && index ? { [existing.index]: index } : {};
  const fields = Object.entries(existing?.distribution?.fields ?? {});
  return Object.fromEntries(fields.map(([field, expr]) => [field, substituteNames(expr, indexValues)]));
}

/** A parameter that is a whole field of a declaration takes that field's value in the proof. */
function inferParameters(targets: readonly Target[], parameters: readonly string[]): Record<string, Expr> {
  const values: Record<string, Expr> = {};
  for (const target of targets.filter(({ isDeclared, source }) => isDeclared && source.index === undefined)) {
    for (const [field, value] of Object.entries(getTargetFields(target))) {
      const expr = target.source.distribution?.fields[field];
      if (expr?.type === 'name' && parameters.includes(expr.name)) values[expr.name] ??= value;
    }
  }
  return values;
}

function createSequenceRenamer(targets: readonly Target[]): (expr: Expr) => Expr {
  const sequences = targets.filter(({ source }) => source.index !== undefined);
  const names = new Map(sequences.map(({ sourceName, name }) => [sourceName, name]));
  return createTraversal((original, visit) => {
    const expr = mapChildren(original, visit);
    return expr.type === 'call' ? { ...expr, name: names.get(expr.name) ?? expr.name } : expr;
  });
}

/** A statement about one sample applies to the sample `on`, or else to the samples of its declared target. */
function createSampleMap(
  statement: Statement,
  on: string | undefined,
  targets: readonly Target[],
): Pick<SampleContext, 'statementSamples' | 'mapSamples'> & { isChanged: boolean } {
  const samples = [...new Set(Object.values(statement.quantities).flat())];
  if (on !== undefined && samples.length > 1) {
    throw new InputError(
      `"${statement.id}" depends on ${formatSampleNames(samples)}, but "on" requires a statement with one sample`,
    );
  }
  const declaredSamples = targets.find(({ isDeclared }) => isDeclared)?.existing?.distribution?.ownSamples;
  const replacement = on !== undefined ? [on] : samples.length === 1 ? declaredSamples : undefined;
  const isRandom = statement.failure || statement.range;
  return {
    statementSamples: replacement ?? (samples.length === 0 && isRandom ? [ANY_SAMPLE] : samples),
    mapSamples: (names) => (names.length > 0 && replacement ? replacement : [...names]),
    isChanged: samples.length > 0 && replacement !== undefined && replacement.join() !== samples.join(),
  };
}

/** A target depends on exactly the samples that the statement declares, apart from samples drawn before them all. */
function requireSameSamples(
  scope: ProofScope,
  { source, name, element, existing, hasReading, isDeclared }: Target,
  actualSamples: readonly string[],
  { statement, statementSamples, inheritedSamples, isMember, isGeneric, mapSamples }: SampleContext,
): void {
  const expectedSamples = mapSamples(source.samples);
  const createMismatchError = (expected: readonly string[], actual: readonly string[], hint = ''): RejectionError =>
    new RejectionError(
      `"${name}" depends on ${formatSampleNames(expected)} in "${statement.id}", ` +
        `but on ${formatSampleNames(actual)} in this proof${hint}`,
    );
  if (element && !isMember) {
    requireChosenBeforeSample(
      scope,
      `the index "${printFormula(element)}"`,
      scope.listSamples(element),
      statementSamples,
    );
  }
  if (isDeclared) {
    const [expected, actual] = [
      mapSamples(source.distribution?.ownSamples ?? []),
      existing?.distribution?.ownSamples ?? [],
    ];
    if (new Set(expected).symmetricDifference(new Set(actual)).size > 0) throw createMismatchError(expected, actual);
  }
  // The samples that selected a family's member are unknown. They matter only to a probability or a mean.
  if (actualSamples.includes(ANY_SAMPLE) && (isMember || !(statement.failure || statement.range))) return;
  if (subtractSamples(expectedSamples, actualSamples).length > 0)
    throw createMismatchError(expectedSamples, actualSamples);
  if (isMember) return;

  const extraSamples = subtractSamples(actualSamples, expectedSamples);
  const lateSamples = listLateSamples(scope, extraSamples, statementSamples);
  if (lateSamples.length > 0) {
    const hint = '. A further sample must be drawn before those of the statement, in the order under "samples"';
    const isOrderMissing = subtractSamples(lateSamples, statementSamples).length > 0;
    throw createMismatchError(expectedSamples, actualSamples, isOrderMissing ? hint : '');
  }
  if (hasReading || isDeclared || isGeneric) return;
  // A quantity may depend on the parameters, and so on their samples. Only a `reading` says otherwise.
  if (new Set(extraSamples).symmetricDifference(new Set(inheritedSamples)).size > 0) {
    const hint = `. If it is the same quantity, add reading: { ${name}: '${name}' }`;
    throw createMismatchError([...expectedSamples, ...inheritedSamples], actualSamples, hint);
  }
}
