import { relative } from 'node:path';
import { CATALOGUE_STORE, listCatalogueFiles } from '../../catalogue/catalogue-files.ts';
import type { AuditedClaim } from '../../catalogue/entry.ts';
import { InputError } from '../../common/errors.ts';
import { type Exported, loadClaims } from '../../runner/module-loader.ts';
import type { ThreadWorker } from '../../runner/threads/thread-worker.ts';
import { DEFAULT_STORE } from '../../store/counterexample-store.ts';
import { expandFilePatterns } from './file-patterns.ts';
import { compareIds } from './id-selectors.ts';

/** Where a command's claims come from: the shipped catalogue, or a user's files. */
export interface ClaimSource {
  isCatalogue: boolean;
  /** Whether the files are the audit of a text, with proofs and findings. The catalogue is one. */
  isAudit: boolean;
  files: string[];
  store: string;
  save: boolean;
  /** The arguments that a rerun command needs to use the same store. */
  storeArguments: string[];
  /** A thread that has begun to load the files. */
  thread?: ThreadWorker;
}

export function createCatalogueSource(update = false): ClaimSource {
  return {
    isCatalogue: true,
    isAudit: true,
    files: listCatalogueFiles(),
    store: relative('.', CATALOGUE_STORE),
    save: update,
    storeArguments: [],
  };
}

/** `patterns` are paths or glob patterns. */
export function createUserSource(patterns: string[], store?: string, thread?: ThreadWorker): ClaimSource {
  const storeArguments = store === undefined ? [] : ['--store', store];
  return {
    isCatalogue: false,
    isAudit: false,
    files: expandFilePatterns(patterns),
    store: store ?? DEFAULT_STORE,
    save: true,
    storeArguments,
    thread,
  };
}

export async function loadSourceClaims({ isAudit, files }: ClaimSource): Promise<Exported<AuditedClaim>[]> {
  const claims = await loadClaims(files);
  if (isAudit) return claims.sort((a, b) => compareIds(a.value, b.value));
  // A file that exports no claim is an error, so that it cannot pass in CI.
  for (const file of files) {
    if ((await loadClaims([file])).length > 0) continue;
    throw new InputError(`${file} exports no claim; write, for example, export const claim = probably({ … })`);
  }
  return claims;
}
