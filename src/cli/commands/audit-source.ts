import { dirname, join } from 'node:path';
import { type AuditedClaim, isAuditedText } from '../../catalogue/entry.ts';
import { validateAudit } from '../../catalogue/validate-audit.ts';
import { InputError } from '../../common/errors.ts';
import { formatCommand } from '../../common/shell-command.ts';
import { readConfirmations } from '../../report/findings/confirmations.ts';
import { type FindingsLocation, requireReplaceableFindings } from '../../report/findings/findings-file.ts';
import { requireApplicableRanges } from '../../report/findings/ordinary-range.ts';
import { type Exported, loadExports } from '../../runner/module-loader.ts';
import { type ClaimSource, createCatalogueSource, createUserSource } from '../suite/claim-source.ts';
import { isFileArgument } from '../suite/file-patterns.ts';

/** Splits the arguments of `audit` and `list` into ids and a source: a user's files, or else the catalogue. */
export function resolveAuditTargets(
  targets: string[],
  { store, update = false }: { store?: string; update?: boolean } = {},
): { source: ClaimSource; selectors: string[] } {
  const files = targets.filter(isFileArgument);
  const selectors = targets.filter((target) => !isFileArgument(target));
  if (files.length > 0)
    return { source: { ...createUserSource(files, store), isAudit: true, save: update }, selectors };
  if (store !== undefined)
    throw new InputError('--store needs your own files, as in: whp audit paper.ts --store DIRECTORY');
  return { source: createCatalogueSource(update), selectors };
}

/** The arguments of `whp` that audit `id` again. */
export function listAuditArguments({ isCatalogue, files }: ClaimSource, id: string): string[] {
  return ['audit', ...(isCatalogue ? [] : files), id];
}

/** The findings are beside the store. Undefined stands for the catalogue's location. */
export function locateFindings(source: ClaimSource): FindingsLocation | undefined {
  const { isCatalogue, files, store, storeArguments } = source;
  if (isCatalogue) return undefined;
  return {
    files,
    store,
    path: join(dirname(store), 'findings.md'),
    formatCommand: (subcommand, id, flags) => formatCommand([subcommand, ...files, id, ...storeArguments], flags),
  };
}

/** Rejects an incomplete audit, or a file that `--update` must not replace, before any claim runs. */
export async function validateAuditSource(source: ClaimSource, claims: Exported<AuditedClaim>[]): Promise<void> {
  const texts = (await loadExports(source.files, isAuditedText)).map(({ value }) => value);
  const values = claims.map(({ value }) => value);
  validateAudit(values, texts);
  const location = locateFindings(source);
  // This samples worlds, so for the catalogue it is left to the tests.
  if (!location) return;
  requireApplicableRanges(values, texts);
  if (!source.save) return;
  requireReplaceableFindings(location.path, texts);
  readConfirmations(location.path);
}
