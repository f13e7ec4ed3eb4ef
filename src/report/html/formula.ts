import { createRequire } from 'node:module';
import { type Content, html, Markup } from './template/markup.ts';

/** KaTeX is loaded lazily, since most user claims have no formula. */
const require = createRequire(import.meta.url);

/** Most premises recur in many statements. */
const formulaCache = new Map<string, Markup>();

const TEX_TOKEN = /\\[a-zA-Z]+|\\.|./gs;
const OPENING_TOKEN = /^({|\\left|\\begin)$/;
const CLOSING_TOKEN = /^(}|\\right|\\end)$/;
const BREAK_TOKEN = /^([-+=<>]|\\(le|ge|ne|land|lor|Rightarrow))$/;

/** Splits before each relation and sum operator outside brackets, since browsers do not break lines in MathML. */
export function splitAtOperators(tex: string): string[] {
  const parts = [''];
  let depth = 0;
  let previousToken = '';
  for (const [token] of tex.matchAll(TEX_TOKEN)) {
    if (CLOSING_TOKEN.test(token)) depth--;
    if (OPENING_TOKEN.test(token)) depth++;
    const isInfix = previousToken !== '' && !BREAK_TOKEN.test(previousToken);
    // The empty group keeps the spacing of an infix operator.
    if (depth === 0 && isInfix && BREAK_TOKEN.test(token)) parts.push('{}');
    parts[parts.length - 1] += token;
    if (token !== ' ') previousToken = token;
  }
  return parts;
}

export function renderFormula(tex: string): Markup {
  return formulaCache.getOrInsertComputed(tex, () => {
    const katex: typeof import('katex') = require('katex');
    const options = { output: 'mathml', strict: false, throwOnError: false } as const;
    // MathML drops the space after an operator whose siblings are only text and empty rows.
    const parts = splitAtOperators(tex).map(
      (part) =>
        new Markup(katex.renderToString(`\\displaystyle ${part}`, options).replace('<mrow></mrow>', '<mi></mi>')),
    );
    return html`<span class="formula">${parts}</span>`;
  });
}

export function renderFormulas(formulas: readonly string[]): Content {
  return formulas.length > 0 && html`<div class="formulas">${formulas.map(renderFormula)}</div>`;
}
