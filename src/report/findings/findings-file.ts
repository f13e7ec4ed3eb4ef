import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CATALOGUE_STORE, listCatalogueFiles } from '../../catalogue/catalogue-files.ts';
import { type AuditedClaim, type AuditedText, isAuditedText } from '../../catalogue/entry.ts';
import { InputError } from '../../common/errors.ts';
import { writeAtomically } from '../../common/files.ts';
import { PACKAGE_ROOT } from '../../common/package-info.ts';
import { formatCommand } from '../../common/shell-command.ts';
import { isProof } from '../../proof/check-proofs.ts';
import { type Exported, loadClaims, loadExports } from '../../runner/module-loader.ts';
import { getCurrentEvidence, loadCounterexamples, type StoredFile } from '../../store/counterexample-store.ts';
import type { Report } from '../report.ts';
import { isSuccess } from '../text/summary.ts';
import type { Catalogue } from './catalogue.ts';
import { isConfirmed, readConfirmations, recordConfirmations } from './confirmations.ts';
import { renderFindings } from './findings.ts';
import { listFindingWarnings } from './warnings.ts';

export const FINDINGS_FILE = join(PACKAGE_ROOT, 'reports', 'findings.md');

/** Module order differs between the source and the build. */
function sortById<T extends { id: string }>(exports: Exported<T>[]): T[] {
  return exports.map(({ value }) => value).sort((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }));
}

/** The modules of an audit, its store, and its findings file. */
export interface FindingsLocation extends Pick<Catalogue, 'path' | 'formatCommand'> {
  files: string[];
  store: string;
}

function locateCatalogueFindings(): FindingsLocation {
  return {
    files: listCatalogueFiles(),
    store: CATALOGUE_STORE,
    path: FINDINGS_FILE,
    formatCommand: (subcommand, id, flags) => formatCommand([subcommand, id], flags),
  };
}

/** The last line of a findings file, which names its texts. */
function formatSignature(texts: readonly AuditedText[]): string {
  return `<!-- whp-findings ${texts.map(({ id }) => encodeURIComponent(id)).join(' ')} -->`;
}

/** Protects a file that whp did not write, and the findings on a text that is not among `texts`. */
export function requireReplaceableFindings(path: string, texts: readonly AuditedText[]): void {
  if (!existsSync(path)) return;
  const ids = /<!-- whp-findings (.*) -->\s*$/.exec(readFileSync(path, 'utf8'))?.[1].split(' ');
  const otherId = ids?.find((id) => !texts.some((text) => encodeURIComponent(text.id) === id));
  if (ids && otherId === undefined) return;
  const reason = ids ? `it holds the findings on "${otherId}"` : 'whp did not write it';
  throw new InputError(
    `--update will not replace ${path}: ${reason}. Move it, or use --store DIRECTORY/counterexamples.`,
  );
}

export async function loadCatalogue({ files, store, ...output } = locateCatalogueFindings()): Promise<Catalogue> {
  const confirmations = readConfirmations(output.path);
  const loadStored = (claim: AuditedClaim): StoredFile[] =>
    loadCounterexamples(store, claim.id).map(({ path, content }) => {
      const evidence = isConfirmed(confirmations, claim) ? getCurrentEvidence(claim, content) : undefined;
      return { path, content: { ...content, evidence } };
    });
  return {
    isConfirmed: (subject) => isConfirmed(confirmations, subject),
    entries: sortById(await loadClaims(files)).map((claim) => ({ claim, stored: loadStored(claim) })),
    texts: sortById(await loadExports(files, isAuditedText)),
    proofs: sortById(await loadExports(files, isProof)),
    ...output,
  };
}

export function renderFindingsFile(catalogue: Catalogue): string {
  return `${renderFindings(catalogue)}\n${formatSignature(catalogue.texts)}\n`;
}

/**
 * Records what `report` confirms, and rewrites the findings on the whole audit, whichever entries it selected. Returns
 * undefined, and leaves the findings as they are, if the run did not succeed.
 */
export async function updateFindings(
  report: Report,
  location = locateCatalogueFindings(),
): Promise<{ path: string; warnings: string[] } | undefined> {
  const { path, files } = location;
  recordConfirmations(path, report, sortById(await loadExports(files, isProof)));
  if (!isSuccess(report)) return undefined;
  const catalogue = await loadCatalogue(location);
  writeAtomically(path, renderFindingsFile(catalogue));
  return { path, warnings: listFindingWarnings(catalogue) };
}
