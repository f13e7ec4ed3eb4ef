import { constant } from 'fast-check';
import type { Claim } from '../claim/claim.ts';
import { InputError } from '../common/errors.ts';
import { amend, type Statement, type StatementSpec } from '../formula/statement.ts';
import { claimFrom, type Experiment } from './from-statement.ts';

/** An error in an audited text, and its severity. */
export interface Finding {
  /** `ordinary`: false in the text's `ordinaryRange`. `corner`: false, but search finds no failure in that range. */
  bites: 'ordinary' | 'corner' | 'proof-gap' | 'transcription';
  /** One to three exact and courteous sentences. */
  text: string;
}

/** What each name in a formula or a world stands for, as a phrase: `{ m: 'the sample size' }`. */
export type Symbols = Readonly<Record<string, string>>;

/** The audit metadata of a claim. */
export interface Entry {
  expected: 'held' | 'refuted';
  /** A short heading, such as "Lemma 10, repaired". */
  title: string;
  /** `printed`: as the text has it. `reading`: another way to read it. `support`: a step that a proof uses. */
  role: 'printed' | 'repaired' | 'without-repair' | 'reading' | 'support';
  /** The numbered items of the text that this entry tests. */
  covers?: readonly string[];
  /** The part of the statement's domain that the generators cover, where cost restricts it. */
  limits: string;
  finding?: Finding;
  /** How the text is read here, or what a repair changes. */
  note?: string;
  /** Definitions that add to, or replace, the text's `symbols`. The entry's repairs inherit them. */
  symbols?: Symbols;
  /** For a refuted entry: the axes and the size of a map of where it fails, as in `mapFailureRegion`. */
  map?: { x: string; y: string; columns?: number; rows?: number; numWorlds?: number };
  /** Too costly for the default audit: it runs under `--deep`, or when selected by id. */
  deepOnly?: boolean;
  /** Mutants, keyed by a description of the fault. Each must be refuted, which shows that the claim can fail. */
  faults?: Readonly<Record<string, Claim>>;
}

export interface AuditedClaim<World = unknown> extends Claim<World> {
  /** Absent for a claim that is part of no audit. */
  entry?: Entry;
}

function createFaultId(id: string, name: string): string {
  return `${id}/fault/${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}`;
}

/** Adds audit metadata to `claim`, and assigns ids to its planted faults. */
export function catalogued<World>(claim: Claim<World>, fields: Entry): AuditedClaim<World> {
  const faults = Object.entries(fields.faults ?? {}).map(([name, fault]): [string, AuditedClaim] => [
    name,
    { ...fault, id: createFaultId(claim.id, name), entry: undefined },
  ]);
  if (fields.expected === 'held' && faults.length === 0) {
    throw new InputError(`entry "${claim.id}" is expected to hold, so it must name a planted fault`);
  }
  // A finding needs stored evidence, and the store holds only worlds.
  const worlds =
    claim.worlds || fields.expected === 'held' ? {} : { cases: [{} as World], worlds: constant({} as World) };
  return { ...claim, ...worlds, entry: { ...fields, faults: Object.fromEntries(faults) } };
}

/** A fault changes the statement (a faulty bound), the experiment (a faulty learner), or both. */
export type Fault<World, Prepared> = Partial<Pick<StatementSpec, 'where' | 'premises' | 'conclusions' | 'failure'>> &
  Partial<Pick<Experiment<World, Prepared>, 'measure' | 'prepare' | 'parameters' | 'options' | 'exactRate'>>;

/** Creates an audited claim from `statement` and the `experiment` that tests it. */
export function entry<World = undefined, Prepared = undefined>(
  statement: Statement,
  experiment: Experiment<World, Prepared>,
  fields: Omit<Entry, 'faults'> & { faults?: Readonly<Record<string, Fault<World, Prepared>>> },
): AuditedClaim<World> {
  const faults = Object.entries(fields.faults ?? {}).map(([name, fault]): [string, AuditedClaim] => {
    const { where, premises = statement.premises, conclusions = statement.conclusions, ...rest } = fault;
    const { failure = statement.failure, ...experimentChanges } = rest;
    const mutatedStatement = amend(statement, { id: statement.id, where, premises, conclusions, failure });
    // `experiment.exactRate` describes the unmutated claim, so it would misdirect the search.
    return [name, claimFrom(mutatedStatement, { ...experiment, exactRate: undefined, ...experimentChanges })];
  });
  return catalogued(claimFrom(statement, experiment), { ...fields, faults: Object.fromEntries(faults) });
}

/** An audited text. Its id is the first segment of its entries' ids. */
export interface AuditedText {
  tag: 'whp.text';
  id: string;
  title: string;
  credit: string;
  /** Which copy was read, and the conventions of the reading. */
  reading: string;
  /** Every numbered theorem, lemma, assumption, algorithm and equation, in the text's order. */
  items: readonly string[];
  /** The parameters that a reader would use, as conditions. Each applies to the entries that have its variables. */
  ordinaryRange: readonly string[];
  symbols: Symbols;
  /** Why no entry covers an item. */
  uncovered: Readonly<Record<string, string>>;
  /** Findings that no counterexample can show: typos, proof gaps, and repairs that only a proof needs. */
  remarks: readonly (Finding & { about: string })[];
}

type DefaultedFields = 'ordinaryRange' | 'symbols' | 'uncovered' | 'remarks';

export function auditedText(
  fields: Omit<AuditedText, 'tag' | DefaultedFields> & Partial<Pick<AuditedText, DefaultedFields>>,
): AuditedText {
  return { tag: 'whp.text', ordinaryRange: [], symbols: {}, uncovered: {}, remarks: [], ...fields };
}

export function isAuditedText(value: unknown): value is AuditedText {
  return (value as AuditedText | undefined)?.tag === 'whp.text';
}
