import { isClaim } from '../../claim/claim.ts';
import { collectSymbols } from '../../formula/expr.ts';
import { expandFormula, listFormulas, type Statement } from '../../formula/statement.ts';
import { isTheorem } from '../library/theorems.ts';
import { type Citation, type Derivation, getStatement, isDerivation } from '../model/derivation.ts';
import { RejectionError } from '../model/errors.ts';

export function listCitations({ steps }: Derivation): Citation[] {
  return steps.filter((step) => 'source' in step);
}

/** `step` and its transitive citations. Each derivation is visited once. */
function listTransitiveCitations(step: Citation, visited = new Set<Derivation>()): Citation[] {
  const { source } = step;
  if (!isDerivation(source) || visited.has(source)) return [step];
  visited.add(source);
  return [step, ...listCitations(source).flatMap((inner) => listTransitiveCitations(inner, visited))];
}

/** The statements that a valid derivation proves, cites or assumes, at any depth. */
export function listTransitiveStatements(derivation: Derivation): Statement[] {
  if (derivation.expected === 'rejected') return [];
  const sources = listCitations(derivation).flatMap((step) =>
    listTransitiveCitations(step).map(({ source }) => source),
  );
  return [derivation, ...sources].map(getStatement);
}

/** Whether the statement has no quantities and only built-in functions, so that the solver decides it. */
export function isPureFact(statement: Statement): boolean {
  const symbols = listFormulas(statement).flatMap((formula) => collectSymbols(expandFormula(statement, formula)));
  return !symbols.some((name) => Object.hasOwn({ ...statement.quantities, ...statement.functions }, name));
}

/** `statementsById` accumulates the proof's statements. Reports show only ids, so each id must be unique. */
export function validateCitation(step: Citation, goal: Statement, statementsById: Map<string, Statement>): void {
  const cited = getStatement(step.source);
  const { id } = cited;
  if (step.rule !== 'assume' && step.source === cited && !isTheorem(cited) && !isPureFact(cited)) {
    throw new RejectionError(`no claim tests "${id}"; cite a claim made from it, or list it as an assumption`);
  }
  if (isClaim(step.source) && step.source.id !== id) {
    throw new RejectionError(`id mismatch: the claim "${step.source.id}" does not test its attached statement "${id}"`);
  }
  for (const { source } of listTransitiveCitations(step)) {
    const statement = getStatement(source);
    if (statement === goal) {
      throw new RejectionError(
        `circular: "${goal.id}" is cited in its own proof${id === goal.id ? '' : `, under "${id}"`}`,
      );
    }
    if ((statement.id === goal.id ? goal : (statementsById.get(statement.id) ?? statement)) !== statement) {
      throw new RejectionError(`duplicate id: two different statements have the id "${statement.id}"`);
    }
    statementsById.set(statement.id, statement);
  }
}
