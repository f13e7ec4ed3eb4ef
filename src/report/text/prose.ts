const SUBSCRIPT_OR_NAME = /((?<=(?<![\p{L}\p{N}_])\p{L})_[\p{L}\p{N}]{1,5}(?![\p{L}\p{N}_])|`\w+`)/u;

export interface ProseToken {
  type: 'text' | 'subscript' | 'name';
  /** Without the delimiters. */
  text: string;
}

/** Finds the two kinds of markup in an audit's sentences: the subscript in ε_max, and a `name` in backticks. */
export function tokenizeProse(prose: string): ProseToken[] {
  return prose.split(SUBSCRIPT_OR_NAME).map((token, i) => {
    if (i % 2 === 0) return { type: 'text', text: token };
    return token.startsWith('_')
      ? { type: 'subscript', text: token.slice(1) }
      : { type: 'name', text: token.slice(1, -1) };
  });
}

export function capitalizeFirstLetter(text: string): string {
  return text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

/** Adds a full stop unless `text` has one. */
export function terminateSentence(text: string): string {
  return text.replace(/\.?$/, '.');
}
