import type { AuditedClaim, AuditedText } from '../../catalogue/entry.ts';
import { listSubexpressions } from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';
import type { Statement } from '../../formula/statement.ts';
import { formatAsTex } from '../../formula/tex.ts';

export interface SymbolDefinition {
  name: string;
  tex: string;
  meaning: string;
}

/** The variables, definitions and user functions that the displayed formulas of `statement` refer to. */
function listStatementNames({ premises, conclusions, failure, where, functions, ...declared }: Statement): string[] {
  const names = [...declared.parameters, ...Object.keys({ ...declared.quantities, ...where, ...functions })];
  const usedNames = [...premises, ...conclusions, failure ?? '0', ...Object.values(where)]
    .flatMap((formula) => listSubexpressions(parseFormula(formula)))
    .map((node) => ('name' in node ? node.name : undefined));
  return names.filter((name) => usedNames.includes(name));
}

/**
 * The names in the formulas of `claims`, and the fields of `world`, with their meanings from the `symbols` of the
 * entries and of the text. A name in `where` is defined by its formula, so it is never among `undefinedNames`.
 */
export function listSymbols(
  claims: readonly AuditedClaim[],
  text: AuditedText | undefined,
  world?: unknown,
): { definitions: SymbolDefinition[]; undefinedNames: string[] } {
  const meanings = new Map(
    [text, ...claims.map(({ entry }) => entry)].flatMap((scope) => Object.entries(scope?.symbols ?? {})),
  );
  const statements = claims.flatMap(({ statement }) => statement ?? []);
  const formulaNames = statements.flatMap(listStatementNames);
  const isRecord = typeof world === 'object' && world !== null && Object.getPrototypeOf(world) === Object.prototype;
  const names = [...new Set([...formulaNames, ...(isRecord ? Object.keys(world) : [])])];
  return {
    definitions: names.flatMap((name) => {
      const meaning = meanings.get(name);
      // A field of a world may be any string, and only an identifier is safe in TeX.
      const tex = formatAsTex({ type: 'name', name: name.replace(/[^\p{L}\p{N}]/gu, '_') });
      return meaning === undefined ? [] : { name, tex, meaning };
    }),
    undefinedNames: names.filter(
      (name) => !meanings.has(name) && !statements.some(({ where }) => Object.hasOwn(where, name)),
    ),
  };
}
