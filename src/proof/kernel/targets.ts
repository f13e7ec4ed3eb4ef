import { InputError } from '../../common/errors.ts';
import { BUILT_IN_FUNCTIONS, type Expr } from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';
import { listDeclarationFormulas, listFormulas, listUsedQuantities, type Statement } from '../../formula/statement.ts';
import { isTheorem } from '../library/theorems.ts';
import type { Citation } from '../model/derivation.ts';
import { RejectionError } from '../model/errors.ts';
import { describeQuantity, type ProofScope, type Variable } from './scope.ts';

/** The variable of the proof that a variable of a cited statement stands for. */
export interface Target {
  /** The name in the cited statement. */
  sourceName: string;
  source: Variable;
  name: string;
  /** Set if the target is one element of a sequence. */
  element?: Expr;
  /** Absent if the step introduces the name. */
  existing?: Variable;
  hasReading: boolean;
  /** Both are declared with a distribution, so the kernel compares the declarations. */
  isDeclared: boolean;
}

/** Any distribution with a mean can stand for a `variable`. */
function isSameDistributionType(source: Variable, target: Variable): boolean {
  const [expected, actual] = [source.distribution, target.distribution];
  if (!expected || !actual) return false;
  return expected.is === actual.is || (expected.is === 'variable' && 'mean' in actual.fields);
}

/** Without `about`, a theorem applies to the only quantity of the proof that is declared with its distribution. */
function findSubject(scope: ProofScope, theorem: Statement, source: Variable): string {
  const names = [...scope.variables].flatMap(([name, target]) => (isSameDistributionType(source, target) ? name : []));
  if (names.length === 1 && !scope.isSequence(names[0])) return names[0];
  if (names.length === 0) {
    throw new RejectionError(`"${theorem.id}" requires a quantity declared with is: '${source.distribution?.is}'`);
  }
  const examples = names.map((name) => `'${name}${scope.isSequence(name) ? '(1)' : ''}'`).join(' or ');
  throw new InputError(`say which quantity "${theorem.id}" applies to, as in about: ${examples}`);
}

/** Quantities that occur only in declarations. They are bound if the proof has them all, and otherwise existential. */
function listUnboundQuantities(scope: ProofScope, statement: Statement, reading: Record<string, string>): string[] {
  const declarations = Object.entries(statement.declarations);
  const inDeclarations = listUsedQuantities(
    statement,
    declarations.flatMap(([, each]) => listDeclarationFormulas(each)),
  );
  const inFormulas = listUsedQuantities(statement, listFormulas(statement));
  const auxiliary = Object.keys(statement.quantities).filter(
    (name) => (inDeclarations.includes(name) || name in statement.declarations) && !inFormulas.includes(name),
  );
  return auxiliary.every((name) => Object.hasOwn(reading, name) || scope.has(name)) ? [] : auxiliary;
}

function resolveTarget(scope: ProofScope, text: string, source: Variable): Pick<Target, 'name' | 'element'> {
  const parsed = parseFormula(text);
  const { name } = parsed as Expr & { type: 'name' | 'call' };
  const isSourceSequence = source.index !== undefined;
  if (parsed.type === 'call' && !isSourceSequence && scope.isSequence(name)) {
    return { name, element: (scope.resolveFormula(text, 'number') as Expr & { type: 'call' }).args[0] };
  }
  const isFunctionName = scope.isFunction(name) || Object.hasOwn(BUILT_IN_FUNCTIONS, name);
  const isValid = scope.has(name) ? scope.isSequence(name) === isSourceSequence : !(isSourceSequence && isFunctionName);
  if (parsed.type === 'name' && isValid) return { name };
  const expected = isSourceSequence ? 'the name of a sequence' : 'a quantity, or one element of a sequence';
  throw new InputError(`"${text}" must be ${expected}`);
}

/** The targets of the statement's quantities, and of `memberParameters`. */
export function listTargets(
  scope: ProofScope,
  statement: Statement,
  { use: { reading = {}, about } }: Citation,
  memberParameters: readonly string[],
): Target[] {
  const unboundQuantities = listUnboundQuantities(scope, statement, reading);
  const quantities = Object.keys(statement.quantities).filter((name) => !unboundQuantities.includes(name));
  const subjects = quantities.filter((name) => statement.declarations[name]?.is);
  if (about !== undefined && (subjects.length !== 1 || Object.hasOwn(reading, subjects[0]))) {
    throw new InputError(`"about" requires a statement with one declared quantity and no reading for it`);
  }
  return [...quantities, ...memberParameters].map((sourceName): Target => {
    const source: Variable = quantities.includes(sourceName)
      ? describeQuantity(statement, sourceName)
      : { kind: 'quantity', samples: [], integer: statement.integers.includes(sourceName) };
    const hasReading = Object.hasOwn(reading, sourceName);
    const isSubject = !hasReading && source.distribution && (about !== undefined || isTheorem(statement));
    const text = isSubject
      ? (about ?? findSubject(scope, statement, source))
      : hasReading
        ? reading[sourceName]
        : sourceName;
    const { name, element } = resolveTarget(scope, text, source);
    if (isSubject) scope.resolveFormula(scope.isSequence(name) ? `${name}(1)` : name, 'number');
    const existing = scope.variables.get(name);
    if (scope.has(name) && existing?.kind !== 'quantity') {
      const meaning = existing ? 'a parameter' : 'a definition';
      throw new RejectionError(
        `variable capture: "${name}" is a measured quantity in "${statement.id}", and ${meaning} in this proof`,
      );
    }
    const isDeclared = existing !== undefined && isSameDistributionType(source, existing);
    if (!isDeclared && (isSubject || (source.distribution && existing?.distribution))) {
      throw new RejectionError(
        `"${statement.id}" requires "${name}" to be declared with is: '${source.distribution?.is}'`,
      );
    }
    return { sourceName, source, name, element, existing, hasReading, isDeclared };
  });
}
