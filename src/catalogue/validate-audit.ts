import { createValueError, InputError } from '../common/errors.ts';
import { withErrorContext } from '../common/validation.ts';
import { isCondition } from '../formula/expr.ts';
import { parseFormula } from '../formula/parse.ts';
import type { AuditedClaim, AuditedText, Entry, Symbols } from './entry.ts';
import { getTextId, ROLE_LABELS, SEVERITY_LABELS } from './families.ts';

/* Types do not protect a JavaScript file, and tsx does not check them. */

const BITES = Object.keys(SEVERITY_LABELS).filter((severity) => severity !== 'reading');

function requireOneOf(name: string, value: unknown, allowed: readonly string[]): void {
  if (!allowed.includes(value as string)) throw createValueError(name, `one of ${allowed.join(', ')}`, value);
}

function requireStrings(fields: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(fields))
    if (typeof value !== 'string' || value.trim() === '') throw createValueError(name, 'a non-empty string', value);
}

function requireArray(name: string, value: unknown): void {
  if (!Array.isArray(value)) throw createValueError(name, 'an array', value);
}

function validateSymbols(symbols: Symbols): void {
  if (typeof symbols !== 'object' || !symbols) throw createValueError('symbols', 'an object of phrases', symbols);
  for (const [name, meaning] of Object.entries(symbols)) requireStrings({ [`symbols.${name}`]: meaning });
}

function validateEntry({ expected, role, title, limits, covers = [], finding, symbols = {} }: Entry): void {
  validateSymbols(symbols);
  requireOneOf('expected', expected, ['held', 'refuted']);
  requireOneOf('role', role, Object.keys(ROLE_LABELS));
  requireStrings({ title, limits });
  requireArray('covers', covers);
  // The findings list only the entries that have one.
  if (finding === undefined && !(expected === 'refuted' && role === 'printed')) return;
  requireOneOf('finding.bites', finding?.bites, BITES);
  requireStrings({ 'finding.text': finding?.text });
}

function validateText({
  title,
  credit,
  reading,
  items,
  uncovered,
  remarks,
  symbols,
  ordinaryRange,
}: AuditedText): void {
  requireStrings({ title, credit, reading });
  requireArray('items', items);
  requireArray('remarks', remarks);
  validateSymbols(symbols);
  requireArray('ordinaryRange', ordinaryRange);
  for (const condition of ordinaryRange) {
    if (!isCondition(parseFormula(condition)))
      throw createValueError('each item of ordinaryRange', 'a condition, such as "m >= 10"', condition);
  }
  for (const [item, reason] of Object.entries(uncovered)) requireStrings({ [`uncovered["${item}"]`]: reason });
  for (const { about, text, bites } of remarks) {
    requireStrings({ "a remark's about": about, "a remark's text": text });
    requireOneOf("a remark's bites", bites, BITES);
  }
}

function listCoverageErrors(claims: readonly AuditedClaim[], texts: readonly AuditedText[]): string[] {
  const orphanErrors = claims
    .filter((claim) => claim.entry && !texts.some(({ id }) => id === getTextId(claim)))
    .map((claim) => `the entry "${claim.id}" belongs to no text: no auditedText has the id "${getTextId(claim)}"`);
  const itemErrors = texts.flatMap(({ id, items, uncovered }) => {
    const references = [
      ...claims
        .filter((claim) => getTextId(claim) === id)
        .flatMap((claim) => (claim.entry?.covers ?? []).map((item) => ({ item, field: `covers of "${claim.id}"` }))),
      ...Object.keys(uncovered).map((item) => ({ item, field: `uncovered of "${id}"` })),
    ];
    return [
      ...references
        .filter(({ item }) => !items.includes(item))
        .map(({ item, field }) => `${field} names "${item}", which is not among the items: ${items.join(', ')}`),
      ...items
        .filter((item) => !references.some((reference) => reference.item === item))
        .map(
          (item) => `no entry covers "${item}" of "${id}": add it to an entry's covers, or give a reason in uncovered`,
        ),
    ];
  });
  return [...orphanErrors, ...itemErrors];
}

/** Throws unless each entry belongs to a text, and each item of a text is covered by an entry or listed as uncovered. */
export function validateAudit(claims: readonly AuditedClaim[], texts: readonly AuditedText[]): void {
  if (texts.length === 0) {
    throw new InputError('the files export no auditedText({ … }); to check claims without a text, use whp check');
  }
  for (const text of texts) withErrorContext('text', text.id, () => validateText(text));
  for (const { id, entry } of claims) if (entry) withErrorContext('entry', id, () => validateEntry(entry));
  const errors = listCoverageErrors(claims, texts);
  if (errors.length > 0) throw new InputError(['the audit is incomplete:', ...errors].join('\n  '));
}
