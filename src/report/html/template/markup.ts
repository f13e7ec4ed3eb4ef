import { tokenizeProse } from '../../text/prose.ts';
import { escapeControlCharacters } from '../../text/terminal.ts';

/** Trusted HTML or XML source. The `html` template tag escapes every other value. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/** `false` and `undefined` render as nothing, so that a template can use `condition && content`. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** XML cannot represent a lone surrogate, U+FFFE or U+FFFF. */
const INVALID_XML_CHARACTERS = /[\p{Cs}\uFFFE\uFFFF]/gu;

function serializeContent(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(serializeContent).join('');
  if (content === false || content === undefined) return '';
  return escapeControlCharacters(String(content))
    .replace(INVALID_XML_CHARACTERS, '\uFFFD')
    .replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** Template tag that escapes its values for element content and quoted attributes, in HTML or XML. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, i) => source + serializeContent(values[i - 1]) + part));
}

export function joinContent(items: readonly Content[], separator: Content): Content {
  return items.filter(Boolean).map((item, i) => [i > 0 && separator, item]);
}

export type Definition = [name: string, value: Content];

/** Renders a `<dl>`, and omits rows with an empty value. */
export function renderDefinitionList(rows: readonly Definition[]): Markup {
  return html`<dl class="facts">${rows.map(([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

export function renderLines(...items: Content[]): Content {
  return items.some(Boolean) && items.map((item) => item && html`<div>${item}</div>`);
}

/** Typesets the subscript in ε_max and a `name` in backticks. Hidden delimiters keep copied text equal to `prose`. */
export function renderProse(prose: string | undefined): Content {
  const renderHidden = (delimiter: string): Markup => html`<span class="sign">${delimiter}</span>`;
  const tokens = prose ? tokenizeProse(String(prose)) : undefined;
  return tokens?.map(({ type, text }) => {
    if (type === 'subscript') return html`<sub>${renderHidden('_')}${text}</sub>`;
    return type === 'name' ? html`<var>${renderHidden('`')}${text}${renderHidden('`')}</var>` : text;
  });
}
