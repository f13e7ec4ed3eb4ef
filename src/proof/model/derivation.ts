import { type Claim, isClaim } from '../../claim/claim.ts';
import { createValueError, InputError } from '../../common/errors.ts';
import { rejectUnknownFields, withErrorContext } from '../../common/validation.ts';
import type { Definitions } from '../../formula/definitions.ts';
import { getKey } from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';
import { isStatement, type Statement } from '../../formula/statement.ts';
import { requireType } from '../../formula/validate-formula.ts';
import type { ExpectedVerdict } from './result.ts';

/** A statement without a claim must be a library theorem, have no quantities, or be assumed. */
export type Source = Claim | Derivation | Statement;

/** How a statement is used. By default, each of its names refers to the proof's variable of that name. */
export interface CitationOptions {
  /** A formula of the proof for each parameter that changes. */
  with?: Readonly<Record<string, string>>;
  /** For a statement with one declared quantity: the declared quantity of the proof, such as `error(h)`. */
  about?: string;
  /** The name in the proof that each quantity stands for. Once anything changes, an undeclared quantity needs one. */
  reading?: Readonly<Record<string, string>>;
  /** The proof's sample to which a statement about one sample is applied. */
  on?: string;
  /** A guard condition: the statement is used only where it holds. */
  when?: string;
  /** For a statement about a mean: the fixed factor by which it enters the sum. */
  weight?: string;
}

/** The integers from `from` to `to`, as values of the variable `index`. Without `to`, there is no last one. */
export interface RangeSpec {
  index: string;
  from: string;
  to?: string;
}

/** A family with one member for each index. The citation's formulas may use the index. */
export interface IndexedFamily extends RangeSpec {
  /** A formula of the index that bounds the sum of the budgets from that index on. */
  tail?: string;
}

export type Family = IndexedFamily | SizedFamily;

export function isIndexedFamily(family: Family): family is IndexedFamily {
  return 'index' in family;
}

/** A family that the proof describes only by its size and origin, which are not checked. */
export interface SizedFamily {
  /** A description of the family, such as "the cubes of the grid". */
  name: string;
  /** Its number of members, as a formula. */
  size: string;
  /** The samples that determine its members. */
  chosenBy: readonly string[];
  /** A fixed bound on a size that depends on a sample. */
  atMost?: string;
}

export type Citation = { rule: 'assume' | 'cite' | 'union'; source: Source; use: CitationOptions; family?: Family };
export type Induction = { rule: 'induction'; range: RangeSpec; invariant: string };
export type Telescope = { rule: 'telescope'; range: RangeSpec; term: string; potential: string };
export type Step = Citation | Induction | Telescope | { rule: 'assume' | 'weaken'; formula: string };

export interface DerivationSpec {
  /** Pass the claim if there is one, so that the proof is cross-checked against its Monte-Carlo verdict. */
  proves: Claim | Statement;
  steps: readonly Step[];
  /** Independent samples, in the order in which they are drawn. */
  samples?: readonly string[];
  /** Abbreviations for the steps, in addition to those of the statement. */
  where?: Definitions;
  expected?: Exclude<ExpectedVerdict, 'tested'>;
}

export interface Derivation extends Required<DerivationSpec> {
  tag: 'whp.derivation';
  /** The id of its statement. */
  id: string;
}

export function isDerivation(value: unknown): value is Derivation {
  return (value as Derivation | undefined)?.tag === 'whp.derivation';
}

export function getStatement(source: Source): Statement {
  if (isDerivation(source)) return getStatement(source.proves);
  const candidate = isClaim(source) ? source.statement : source;
  if (isStatement(candidate)) return candidate;
  if (isClaim(source)) throw new InputError(`the claim "${source.id}" has no statement; create it with claimFrom`);
  throw createValueError('the cited or proved source', 'a statement, a claim made from one, or a derivation', source);
}

/** `verdicts` never includes `unknown`: if it could be expected, an undecided proof would pass. */
export function requireVerdict(expected: string, verdicts: readonly string[]): void {
  if (!verdicts.includes(expected)) throw createValueError('expected', `one of ${verdicts.join(', ')}`, expected);
}

function requireSampleNames(subject: string, names: unknown): void {
  if (Array.isArray(names) && names.every((name, i) => typeof name === 'string' && names.indexOf(name) === i)) return;
  throw createValueError(subject, 'an array of distinct sample names', names);
}

function requireCondition(formula: string): string {
  requireType(formula, parseFormula(formula), 'condition');
  return formula;
}

function requireNumber(formula: string | undefined): void {
  if (formula !== undefined) requireType(formula, parseFormula(formula), 'number');
}

function createCitation(rule: Citation['rule'], source: Source, use: CitationOptions): Citation {
  const fields = ['with', 'about', 'reading', 'on', 'when', 'weight'];
  rejectUnknownFields(`the use of "${getStatement(source).id}"`, use, fields);
  for (const formula of [...Object.values(use.with ?? {}), use.weight]) requireNumber(formula);
  for (const text of [...Object.values(use.reading ?? {}), ...(use.about === undefined ? [] : [use.about])]) {
    if (['name', 'call'].includes(parseFormula(text).type)) continue;
    throw createValueError('a quantity under "reading" or "about"', 'a single name, or an element such as X(t)', text);
  }
  if (use.when !== undefined) requireCondition(use.when);
  return { rule, source, use };
}

/** Assumes a statement without a test, or adds a formula to the premises of the proof. Either is listed as a leaf. */
export function assume(assumption: string | Statement, use: CitationOptions = {}): Step {
  return typeof assumption === 'string'
    ? { rule: 'assume', formula: requireCondition(assumption) }
    : createCitation('assume', assumption, use);
}

/** Discharges the statement's premises from the earlier steps, adds its conclusions, and spends its failure budget. */
export function cite(source: Source, use: CitationOptions = {}): Step {
  return createCitation('cite', source, use);
}

/** Cites a statement for every member of a family at once, and spends the sum of their budgets. */
export function unionOver(family: Family, source: Source, use: CitationOptions = {}): Step {
  if (Object(family) === family && isIndexedFamily(family)) {
    requireNumber(family.tail);
    return { ...createCitation('union', source, use), family: validateRange(family, ['tail']) };
  }
  validateSizedFamily(family as SizedFamily);
  return { ...createCitation('union', source, use), family };
}

function validateRange<Range extends RangeSpec>(range: Range, otherFields: string[] = []): Range {
  rejectUnknownFields('a range', range, ['index', 'from', 'to', ...otherFields]);
  const { index, from, to } = range;
  if (typeof index !== 'string' || getKey(parseFormula(index)) !== index || parseFormula(index).type !== 'name') {
    throw createValueError('"index"', 'a single name', index);
  }
  if (typeof from !== 'string') throw createValueError('"from"', "a formula for the first index, such as '1'", from);
  for (const formula of [from, to]) requireNumber(formula);
  return range;
}

function validateSizedFamily(family: SizedFamily): void {
  rejectUnknownFields('a family', family, ['name', 'size', 'chosenBy', 'atMost']);
  if (typeof family.name !== 'string') throw createValueError('the name of a family', 'a string', family.name);
  if (typeof family.size !== 'string') throw createValueError('the size of a family', 'a formula', family.size);
  for (const formula of [family.size, family.atMost]) requireNumber(formula);
  requireSampleNames('chosenBy', family.chosenBy);
}

/** Proves a consequence of the earlier steps. It guides the solver and the reader, and costs no budget. */
export function weaken(formula: string): Step {
  return { rule: 'weaken', formula: requireCondition(formula) };
}

/** Proves `invariant` at each index of `range`: at the first, and at each later one from the one before. */
export function induction(range: RangeSpec, invariant: string): Step {
  return { rule: 'induction', range: validateRange(range), invariant: requireCondition(invariant) };
}

/** If `term` is at most the decrease of `potential` at each index, their sum is at most its whole decrease. */
export function telescope(range: Required<RangeSpec>, formulas: Pick<Telescope, 'term' | 'potential'>): Step {
  rejectUnknownFields('the formulas of telescope', formulas, ['term', 'potential']);
  const { term, potential } = formulas;
  for (const formula of [term, potential]) requireType(formula, parseFormula(formula), 'number');
  if (range?.to === undefined || range.to === 'Infinity') throw createValueError('"to"', 'a finite bound', range?.to);
  return { rule: 'telescope', range: validateRange(range), term, potential };
}

const RULES: readonly Step['rule'][] = ['assume', 'cite', 'union', 'weaken', 'induction', 'telescope'];

export function derivation(spec: DerivationSpec): Derivation {
  rejectUnknownFields('a derivation', spec, ['proves', 'steps', 'samples', 'where', 'expected']);
  const { id } = getStatement(spec.proves);
  return withErrorContext('derivation', id, () => {
    const { proves, steps, samples = [], where = {}, expected = 'derived' } = spec;
    if (!Array.isArray(steps) || !steps.every((step) => RULES.includes(step?.rule))) {
      throw createValueError(
        'steps',
        'an array of steps created with assume, cite, unionOver, weaken, induction and telescope',
        steps,
      );
    }
    requireSampleNames('samples', samples);
    requireVerdict(expected, ['derived', 'proved', 'conditional', 'unsupported', 'rejected']);
    for (const formula of Object.values(where)) parseFormula(formula);
    return { tag: 'whp.derivation', id, proves, steps, samples, where, expected };
  });
}
