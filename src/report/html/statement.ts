import type { Statement } from '../../formula/statement.ts';
import { compareClauses, listComparisonRows, listDeclarations } from '../findings/clauses.ts';
import type { SymbolDefinition } from '../findings/symbols.ts';
import { renderFormula, renderFormulas } from './formula.ts';
import {
  type Content,
  type Definition,
  html,
  type Markup,
  renderDefinitionList,
  renderLines,
  renderProse,
} from './template/markup.ts';

/** The formulas of `statement` by clause. Where `repair` differs, its formulas are beside them. */
export function renderStatement(statement: Statement, repair?: Statement): Markup {
  const renderVersion = (tag: 'del' | 'ins', label: string, formulas: string[]): Markup =>
    html`<${tag}><b>${label}</b>${renderFormulas(formulas) || html`<div class="soft">nothing</div>`}</${tag}>`;
  const rows = renderDefinitionList([
    ['Given', renderLines(...listDeclarations(statement, repair).map(renderProse))],
    ...listComparisonRows(statement, repair).map(
      ({ label, before, after }): Definition => [
        label,
        after
          ? html`<div class="versions">${renderVersion('del', 'As printed', before)}${renderVersion('ins', 'Repaired', after)}</div>`
          : renderFormulas(before),
      ],
    ),
  ]);
  return html`<div class="statement">${rows}</div>`;
}

/** Renders the removed and added formulas. */
export function renderStatementDiff(before: Statement, after: Statement): Content {
  const lines = compareClauses(before, after).flatMap(({ label, removed, added }) => {
    const renderChange = (tag: 'del' | 'ins', formula: string): Markup =>
      html`<${tag}><b>${tag === 'del' ? '− was' : '+ now'}</b><i>${label.toLowerCase()}</i>${renderFormula(formula)}</${tag}>`;
    return [
      ...removed.map((formula) => renderChange('del', formula)),
      ...added.map((formula) => renderChange('ins', formula)),
    ];
  });
  return lines.length > 0 && html`<div class="difference">${lines}</div>`;
}

export function renderSymbols(definitions: readonly SymbolDefinition[]): Content {
  const items = definitions.map(({ tex, meaning }) => html`<li>${renderFormula(tex)}: ${renderProse(meaning)}</li>`);
  return items.length > 0 && html`<ul class="symbols">${items}</ul>`;
}
