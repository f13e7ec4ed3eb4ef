import { escapeControlCharacters } from '../text/terminal.ts';

/* Escaping of user text for GitHub-flavoured Markdown. */

/** Characters that can start markup, mathematics or a link. An underscore inside a word needs no escape. */
const SPECIAL_CHARACTERS = /[\\`*[\]<>|~&$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu;

const LIST_MARKER = /^[-+=]|(?<=^\d+)[.)](?= |$)/;

function collapseWhitespace(text: string): string {
  return escapeControlCharacters(text).replace(/\s+/g, ' ').trim();
}

/** Escapes `text` for a paragraph, a heading or a table cell. */
export function escapeMarkdown(text: string): string {
  return (
    collapseWhitespace(text)
      .replace(SPECIAL_CHARACTERS, '\\$&')
      .replace(LIST_MARKER, '\\$&')
      // A backslash does not stop GitHub from notifying @someone or linking #1. A zero-width space does.
      .replace(/@|#(?=\d)/g, '$&&#8203;')
  );
}

function createCodeFence(text: string, minLength: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), minLength));
}

/** Renderers disagree on `|` inside a code span in a table, so text that contains it is escaped as plain text. */
export function formatInlineCode(text: string): string {
  const line = collapseWhitespace(text);
  if (line.includes('|')) return escapeMarkdown(line);
  const fence = createCodeFence(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

export function formatCodeBlock(text: string): string {
  const fence = createCodeFence(text, 3);
  return `${fence}text\n${escapeControlCharacters(text)}\n${fence}`;
}

/** `cells` must already be escaped. */
export function formatTableRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

export function formatTableHeader(cells: readonly string[]): string {
  return `${formatTableRow(cells)}\n${formatTableRow(cells.map(() => '---'))}`;
}
