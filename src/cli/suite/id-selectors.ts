import { InputError } from '../../common/errors.ts';

function isAtOrBelow(id: string, selector: string): boolean {
  const root = selector.replace(/\/+$/, '');
  return id === root || id.startsWith(`${root}/`);
}

/** An empty `selectors` list selects every id. */
export function isSelected(id: string, selectors: readonly string[]): boolean {
  return selectors.length === 0 || selectors.some((selector) => isAtOrBelow(id, selector));
}

function getCommonPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

const MAX_SUGGESTIONS = 3;

export function requireKnownIds(selectors: readonly string[], ids: readonly string[]): void {
  const unknown = selectors.find((selector) => !ids.some((id) => isAtOrBelow(id, selector)));
  if (unknown === undefined) return;
  const computeSimilarity = (id: string): number => (id.includes(unknown) ? 1000 : getCommonPrefixLength(id, unknown));
  const nearest = ids
    .toSorted((a, b) => computeSimilarity(b) - computeSimilarity(a) || a.length - b.length)
    .slice(0, MAX_SUGGESTIONS);
  throw new InputError(`unknown id "${unknown}" (nearest: ${nearest.join(', ')})`);
}

const collator = new Intl.Collator('en', { numeric: true });

/** Natural order: lemma-9 before lemma-10, and an id before its descendants. */
export function compareIds(a: { id: string }, b: { id: string }): number {
  return collator.compare(a.id.replaceAll('/', ' '), b.id.replaceAll('/', ' '));
}
