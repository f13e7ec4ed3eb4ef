import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Claim } from '../claim/claim.ts';
import type { Evidence, FailingTrial } from '../claim/result.ts';
import { getErrorMessage, InputError } from '../common/errors.ts';
import { writeAtomically } from '../common/files.ts';

export const DEFAULT_STORE = 'reports/counterexamples';

export const FORMAT = 'whp-counterexample';
export const VERSION = 1;

/** The file format. docs/formats.md describes it. */
export interface Counterexample {
  format: typeof FORMAT;
  version: typeof VERSION;
  claim: string;
  origin: 'search' | 'constructed';
  note?: string;
  /** The module that exports the claim, for `whp replay`. */
  source?: string;
  /** The world's value. Where JSON cannot hold it, `code` shows it and `choices` rebuild it. */
  world?: unknown;
  code?: string;
  /** The generator's draws, as decimal integers with spaces between. */
  choices?: string;
  /** Detects a changed generator, for a world that `code` may not show in full. */
  drawsHash?: string;
  /** For readers: a stateful value, printed after a failing trial. */
  usedCode?: string;
  irrelevant?: string[];
  /** `severity` is how far beyond its limit the world was, which says how strictly to test it again. */
  evidence?: Pick<Evidence, 'trials' | 'count' | 'estimate' | 'exact' | 'bounds'> & {
    method?: Evidence['method'];
    severity: number;
    impossibleOutcome?: string;
    /** For the findings, which run no trials. */
    summary?: string;
    failingTrial?: FailingTrial;
    /** Detects that the claim's formulas have changed since these trials. */
    statementHash?: string;
  };
}

export interface StoredFile {
  path: string;
  content: Counterexample;
}

const MAX_SEGMENT_LENGTH = 80;

export function hashText(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

export function hashStatement({ statement }: Pick<Claim, 'statement'>): string | undefined {
  if (!statement) return undefined;
  const { premises, conclusions, failure, where } = statement;
  return hashText(JSON.stringify([premises, conclusions, failure, Object.entries(where).sort()]));
}

/** The file's evidence, unless it was measured on other formulas than those of `claim`. */
export function getCurrentEvidence(claim: Claim, { evidence }: Counterexample): Counterexample['evidence'] {
  return evidence?.statementHash === undefined || evidence.statementHash === hashStatement(claim)
    ? evidence
    : undefined;
}

/** Any other name gets a digest, so no id leaves the store, and no two share a directory on any file system. */
const SAFE_SEGMENT = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9]([a-z0-9._-]*[a-z0-9])?$/;

export function getClaimDirectory(store: string, id: string): string {
  const segments = id.split('/').map((segment) => {
    if (SAFE_SEGMENT.test(segment) && segment.length <= MAX_SEGMENT_LENGTH) return segment;
    return `${segment.replace(/[^A-Za-z0-9]+/g, '-').slice(0, MAX_SEGMENT_LENGTH)}~${hashText(segment)}`;
  });
  // Paths are shown and stored, so they use forward slashes on every platform.
  return join(store, ...segments).replaceAll(sep, '/');
}

function findFormatError(content: Partial<Counterexample> | null): string | undefined {
  if (content?.format !== FORMAT) return `expected the field "format" to be "${FORMAT}"`;
  const { version, claim, origin, choices, code, evidence, irrelevant = [], source = '' } = content;
  if (Number(version) > VERSION)
    return `it has version ${version}, from a newer whp; this one reads version ${VERSION}`;
  if (version !== VERSION) return `expected "version" to be ${VERSION}, got ${JSON.stringify(version)}`;
  if (typeof claim !== 'string' || typeof source !== 'string') return 'expected "claim" and "source" to be strings';
  if (origin !== 'search' && origin !== 'constructed') return 'expected "origin" to be "search" or "constructed"';
  if (choices !== undefined && (typeof choices !== 'string' || /[^\d -]|-(?!\d)|\d-/.test(choices))) {
    return 'expected "choices" to be space-separated integers';
  }
  if (!('world' in content) && (choices === undefined || typeof code !== 'string')) {
    return 'expected the field "world", or both "choices" and "code"';
  }
  if (!Array.isArray(irrelevant)) return 'expected "irrelevant" to be an array';
  if (evidence !== undefined && !(evidence?.severity > 0)) return 'expected "evidence" to have a positive "severity"';
  return undefined;
}

export function readCounterexample(path: string): StoredFile {
  try {
    // The decoder drops a byte-order mark, which some editors add.
    const content = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    const formatError = findFormatError(content);
    if (formatError) throw new Error(formatError);
    return { path, content };
  } catch (error) {
    throw new InputError(`invalid counterexample file ${path}: ${getErrorMessage(error)}. Fix or delete the file.`);
  }
}

function listFileNames(directory: string): string[] {
  try {
    return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [] : entry.name));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw new InputError(`cannot read the counterexamples in ${directory}: ${getErrorMessage(error)}`);
  }
}

/** Ignores hidden files, such as the `._` files of macOS. */
export function loadCounterexamples(store: string, id: string): StoredFile[] {
  const directory = getClaimDirectory(store, id);
  return listFileNames(directory)
    .filter((name) => /^[^.].*\.json$/i.test(name))
    .sort()
    .map((name) => readCounterexample(`${directory}/${name}`));
}

/** One field a line, which reads better than the default for long lists of numbers. */
export function writeCounterexample({ path, content }: StoredFile): void {
  const lines = Object.entries(content).flatMap(([name, value]) =>
    value === undefined ? [] : `  ${JSON.stringify(name)}: ${JSON.stringify(value)}`,
  );
  writeAtomically(path, `{\n${lines.join(',\n')}\n}\n`);
}

/** The name comes from the world, so writers that run at once never overwrite each other's files. */
export function addCounterexample(store: string, role: string, content: Counterexample): string {
  const name = `${role}-${hashText(JSON.stringify([content.world, content.code, content.choices]))}.json`;
  const path = `${getClaimDirectory(store, content.claim)}/${name}`;
  if (!existsSync(path)) writeCounterexample({ path, content });
  return path;
}
