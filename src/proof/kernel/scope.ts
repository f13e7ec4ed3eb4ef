import { InputError } from '../../common/errors.ts';
import { type Declaration, getDistributionFields } from '../../formula/declaration.ts';
import { type Definitions, expandDefinitions, selectConstants } from '../../formula/definitions.ts';
import {
  collectSymbols,
  createTraversal,
  type Expr,
  type Functions,
  mapChildren,
  PRIMITIVE_FUNCTIONS,
} from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';
import { expandFormula, listOwnSamples, type Statement } from '../../formula/statement.ts';
import { type FormulaType, requireType, validateFormula } from '../../formula/validate-formula.ts';
import { type Derivation, getStatement } from '../model/derivation.ts';
import { RejectionError } from '../model/errors.ts';
import { buildBinary, buildCall, buildLiteral } from '../solver/expression-builders.ts';
import type { SymbolTypes } from '../solver/quantifiers.ts';
import { Definedness, getDomainFunctionName } from './definedness.ts';

export interface Variable {
  kind: 'parameter' | 'quantity';
  /** Empty for a fixed value. */
  samples: readonly string[];
  integer: boolean;
  /** For a sequence: the name of its index in `distribution`. */
  index?: string;
  distribution?: { is: NonNullable<Declaration['is']>; fields: Record<string, Expr>; ownSamples: string[] };
}

type Callable = Functions[string];

/** The indicator of the domain of `callable`: 0 where it returns NaN, otherwise 1. Lets a fact state a domain. */
export function isDefined(callable: Callable): Callable {
  return Object.assign((...args: number[]) => Number(!Number.isNaN(callable(...args))), { domainOf: callable });
}

/** A variable of `owner`, as its declaration describes it. */
export function describeQuantity(owner: Statement, name: string): Variable {
  const declaration = owner.declarations[name];
  const { is, index } = declaration ?? {};
  const fields = Object.entries(getDistributionFields(declaration)).map(([field, formula]) => [
    field,
    expandForKernel(owner, formula),
  ]);
  const distribution = is && { is, fields: Object.fromEntries(fields), ownSamples: listOwnSamples(owner, name) };
  return {
    kind: 'quantity',
    samples: owner.quantities[name],
    integer: owner.integers.includes(name),
    index,
    distribution,
  };
}

/** The symbol table of one derivation. A name cannot be rebound. */
export class ProofScope implements SymbolTypes {
  readonly variables = new Map<string, Variable>();
  readonly goal: Statement;
  readonly definedness: Definedness = new Definedness(this);
  private readonly where: Definitions;
  private readonly functions = new Map<string, Callable>();
  private readonly sampleOrder: readonly string[];

  constructor({ proves, where, samples }: Derivation) {
    this.goal = getStatement(proves);
    this.sampleOrder = samples;
    this.where = { ...where, ...this.goal.where };
    for (const name of this.goal.parameters) this.addParameter(name, this.goal.integers.includes(name));
    for (const name of Object.keys(this.goal.quantities)) this.variables.set(name, describeQuantity(this.goal, name));
    const conflictingName = Object.keys(where).find(
      (name) => this.variables.has(name) || this.where[name] !== where[name],
    );
    if (conflictingName) throw new InputError(`"where" defines "${conflictingName}", which the statement already uses`);
    this.registerFunctions(this.goal);
  }

  /** Whether `name` is a variable, or a definition that no variable may shadow. */
  has(name: string): boolean {
    return this.variables.has(name) || Object.hasOwn(this.where, name);
  }

  /** Whether the name is a definition that the formulas of the goal do not use. */
  isAbbreviation(name: string): boolean {
    const isDefinition = Object.hasOwn(this.where, name) || Object.hasOwn(this.goal.unusedDefinitions, name);
    return isDefinition && !this.variables.has(name) && !Object.hasOwn(this.goal.where, name);
  }

  isInteger(name: string): boolean {
    const variableName = name.replace('()', '');
    return (
      this.variables.get(variableName)?.integer === true && this.isSequence(variableName) === (variableName !== name)
    );
  }

  isSequence(name: string): boolean {
    return this.variables.get(name)?.index !== undefined;
  }

  addParameter(name: string, integer: boolean): void {
    this.variables.set(name, { kind: 'parameter', samples: [], integer });
  }

  /** Runs `compute` with `index` in scope as a fixed integer. */
  withIndex<Value>(index: string, compute: () => Value): Value {
    if (this.has(index) || this.isAbbreviation(index)) {
      throw new InputError(`the index "${index}" is already the name of a variable or a definition`);
    }
    this.addParameter(index, true);
    try {
      return compute();
    } finally {
      this.variables.delete(index);
    }
  }

  registerFunctions({ id, functions }: Statement): void {
    for (const [name, implementation] of Object.entries(functions)) {
      if (name === 'implies' || name === 'mean' || this.isSequence(name))
        throw new RejectionError(`variable capture: "${id}" redefines "${name}"`);
      const existing = Object.hasOwn(PRIMITIVE_FUNCTIONS, name) ? PRIMITIVE_FUNCTIONS[name] : this.functions.get(name);
      if (existing && existing !== implementation) {
        throw new RejectionError(`variable capture: "${name}" is one function in "${id}" and another in this proof`);
      }
      this.functions.set(name, implementation);
    }
  }

  isFunction(name: string): boolean {
    return this.functions.has(name);
  }

  /** Parses, expands and validates a formula of the derivation. */
  resolveFormula(formula: string, type: FormulaType): Expr {
    const variables = [...this.variables.keys()];
    const unshadowed = Object.entries(this.goal.unusedDefinitions).filter(([name]) => !this.variables.has(name));
    const where = { ...selectConstants(variables), ...Object.fromEntries(unshadowed), ...this.where };
    const expr = expandDefinitions(parseFormula(formula), where);
    const functions = Object.fromEntries(this.functions);
    requireType(formula, expr, type);
    validateFormula(formula, expr, {
      variables,
      sequences: variables.filter((name) => this.isSequence(name)),
      functions,
    });
    return lowerCalls(expr, functions);
  }

  listSamples(...exprs: Expr[]): string[] {
    return [...new Set(exprs.flatMap(collectSymbols).flatMap((name) => this.variables.get(name)?.samples ?? []))];
  }

  isDrawnBefore(first: string, second: string): boolean {
    return this.sampleOrder.includes(first) && this.sampleOrder.indexOf(first) < this.sampleOrder.indexOf(second);
  }
}

/** Expands `formula` with the definitions and functions of `owner`. Substitutes no variables. */
export function expandForKernel(owner: Statement, formula: string): Expr {
  return lowerCalls(expandFormula(owner, formula), owner.functions);
}

/** Rewrites `log2` and `pow` with primitives, and an `isDefined` call with the name under which domains are tracked. */
function lowerCalls(root: Expr, functions: Functions): Expr {
  return createTraversal<Expr>((original, visit) => {
    const expr = mapChildren(original, visit);
    if (expr.type !== 'call') return expr;
    const [first, second] = expr.args;
    if (!Object.hasOwn(functions, expr.name)) {
      if (expr.name === 'log2') return buildBinary(buildCall('log', first), '/', buildCall('log', buildLiteral(2)));
      return expr.name === 'pow' ? buildBinary(first, '**', second) : expr;
    }
    const { domainOf } = functions[expr.name] as { domainOf?: Callable };
    const name = Object.keys(functions).find((other) => functions[other] === domainOf);
    return name ? { ...expr, name: getDomainFunctionName(name) } : expr;
  })(root);
}
