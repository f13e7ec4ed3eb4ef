import { tokenizeProse } from '../text/prose.ts';
import { escapeControlCharacters } from '../text/terminal.ts';

/* Escaping of user text for pdfLaTeX with its default fonts, which is all that a minimal TeX installation has. */

/** Parses a table such as `α alpha β beta` into pairs of a character and its TeX. */
function parseTable(table: string, format: (name: string) => string): [string, string][] {
  return [...table.matchAll(/(\S+) (\S+)/g)].map(([, character, name]) => [character, format(name)]);
}

const MATH_SYMBOLS = `α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda
μ mu µ mu ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda
Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega ≤ le ≥ ge ≠ ne ≈ approx ≡ equiv ∼ sim ≪ ll ≫ gg ± pm × times ÷ div · cdot ∘ circ
⊗ otimes ⊕ oplus √ surd ∞ infty ∑ sum ∏ prod ∫ int ∂ partial ∇ nabla ∈ in ∉ notin ⊂ subset ⊆ subseteq ∪ cup ∩ cap ∅ emptyset
∀ forall ∃ exists ∧ wedge ∨ vee ¬ neg → to ← leftarrow ↦ mapsto ⇒ Rightarrow ⇔ Leftrightarrow ⌈ lceil ⌉ rceil ⌊ lfloor
⌋ rfloor ⟨ langle ⟩ rangle ‖ Vert | vert ℓ ell ℝ mathbb{R} ℕ mathbb{N} ℤ mathbb{Z} \\ backslash { lbrace } rbrace`;

const TEXT_SYMBOLS = `# # % % & & ß ss æ ae Æ AE œ oe Œ OE ø o Ø O ł l Ł L ı i … dots – textendash
— textemdash ‘ textquoteleft ’ textquoteright “ textquotedblleft ” textquotedblright`;

const REPLACEMENTS = new Map([
  ...parseTable(MATH_SYMBOLS, (name) => `\\ensuremath{\\${name}}`),
  ...parseTable(TEXT_SYMBOLS, (name) => `{\\${name}}`),
  ...parseTable("< < > > − - ′ {}' ″ {}''", (tex) => `\\ensuremath{${tex}}`),
  // Braces prevent ligatures, and keep a bracket or star from being read as an argument of the preceding command.
  ...[..."-'`[]*"].map((character): [string, string] => [character, `{${character}}`]),
  // The roman font lacks these.
  ...[...'"$_^~'].map((character): [string, string] => [character, `\\texttt{\\symbol{${character.charCodeAt(0)}}}`]),
]);

const ACCENTS = new Map(
  parseTable(
    '\u0300 ` \u0301 \' \u0302 ^ \u0303 ~ \u0304 = \u0306 u \u0307 . \u0308 " \u030a r \u030b H \u030c v \u0327 c',
    (name) => `\\${name}`,
  ),
);

const SUPERSCRIPTS = '⁰¹²³⁴-⁾ⁿⁱᵀᵈᵏᵐ';
const SUBSCRIPTS = '₀-₎ᵢⱼₖₘₙₜ';
const TOKEN = new RegExp(`([${SUPERSCRIPTS}]+)|([${SUBSCRIPTS}]+)|[^\\p{M}]\\p{M}*|\\p{M}`, 'gu');

/** A character that the fonts lack is shown as its code point, so that it is not lost. */
function escapeCharacter(character: string): string {
  const replacement = REPLACEMENTS.get(character) ?? (/^[ -~]$/.test(character) ? character : undefined);
  if (replacement !== undefined) return replacement;
  const [base, ...marks] = character.normalize('NFD');
  if (/[a-z]/i.test(base) && marks.every((mark) => ACCENTS.has(mark)))
    return marks.reduce((tex, mark) => `${ACCENTS.get(mark)}{${tex}}`, base);
  const formatCodePoint = (unit: string): string =>
    (unit.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0');
  return [...character].map((unit) => REPLACEMENTS.get(unit) ?? `{[U+${formatCodePoint(unit)}]}`).join('');
}

function escapeCharacters(text: string): string {
  return text.replace(TOKEN, (token, superscript, subscript) => {
    if (!superscript && !subscript) return escapeCharacter(token);
    return `\\text${superscript ? 'super' : 'sub'}script{${escapeCharacters(token.normalize('NFKC'))}}`;
  });
}

/** TeX reads a line into a buffer of fixed size, and a blank line would end the paragraph. */
function wrapLines(tex: string): string {
  return tex.replace(/(.{80,}?) (?=\S)/g, '$1\n');
}

function normalizeWhitespace(text: string): string {
  return escapeControlCharacters(text).replace(/\s+/g, ' ').trim();
}

/** Escapes a sentence, and typesets its subscripts and names. */
export function escapeLatex(prose: string): string {
  const tokens = tokenizeProse(normalizeWhitespace(prose)).map(({ type, text }) => {
    const escaped = escapeCharacters(text);
    return type === 'text' ? escaped : `\\${type === 'name' ? 'textit' : 'textsubscript'}{${escaped}}`;
  });
  return wrapLines(tokens.join(''));
}

/** The typewriter font has every ASCII character at its code, except for `'`, and lacks some accents. */
export function formatLatexCode(code: string): string {
  const parts = normalizeWhitespace(code).split(/([#$%&_^~\\{}<>|']|\p{L}\p{M}+|[^ -~]+)/u);
  const formatSymbol = (symbol: string): string =>
    /^[ -~]$/.test(symbol)
      ? `\\symbol{${symbol === "'" ? 13 : symbol.charCodeAt(0)}}`
      : `\\textnormal{${escapeCharacters(symbol)}}`;
  return wrapLines(
    `\\texttt{${parts.map((part, i) => (i % 2 === 1 ? formatSymbol(part) : escapeCharacters(part))).join('')}}`,
  );
}

/** `tex` comes from `formatAsTex`, which emits non-ASCII characters only inside `\text`. */
export function formatLatexMath(tex: string): string {
  return `$\\displaystyle ${tex.replace(/[^ -~]+/gu, escapeCharacters)}$`;
}
