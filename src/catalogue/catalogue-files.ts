import { globSync } from 'node:fs';
import { join, sep } from 'node:path';
import { CODE_ROOT, MODULE_EXTENSION, PACKAGE_ROOT } from '../common/package-info.ts';
import type { AuditedClaim } from './entry.ts';

/** Ends with a separator, so that it can be tested as a path prefix. */
export const CATALOGUE_DIRECTORY = join(CODE_ROOT, 'properties', sep);

/** The directory of the catalogue's stored counterexamples. */
export const CATALOGUE_STORE = join(PACKAGE_ROOT, 'reports', 'counterexamples');

/** The absolute path of every module of the catalogue, sorted. */
export function listCatalogueFiles(): string[] {
  return globSync(`**/*${MODULE_EXTENSION}`, { cwd: CATALOGUE_DIRECTORY })
    .filter((name) => !name.endsWith('.test.ts'))
    .sort()
    .map((name) => join(CATALOGUE_DIRECTORY, name));
}

/** Indexes the exported claims and their planted faults: all that a worker with the same files can look up by id. */
export function indexClaimsById(exported: readonly { value: AuditedClaim }[]): Map<string, AuditedClaim> {
  const claims = exported.flatMap(({ value }) => [...Object.values(value.entry?.faults ?? {}), value]);
  return new Map(claims.map((claim) => [claim.id, claim]));
}
