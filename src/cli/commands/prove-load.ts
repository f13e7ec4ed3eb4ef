import type { AuditedClaim } from '../../catalogue/entry.ts';
import { InputError } from '../../common/errors.ts';
import { isProof, type Proof } from '../../proof/check-proofs.ts';
import { listTransitiveStatements } from '../../proof/kernel/citations.ts';
import { isDerivation } from '../../proof/model/derivation.ts';
import { type Exported, loadClaims, loadExports } from '../../runner/module-loader.ts';
import { type ClaimSource, createCatalogueSource, createUserSource } from '../suite/claim-source.ts';
import { isFileArgument } from '../suite/file-patterns.ts';
import { compareIds, isSelected, requireKnownIds } from '../suite/id-selectors.ts';

interface Proofs {
  proofs: Exported<Proof>[];
  /** The exported claims that test a statement of the proofs. Only an exported claim can be tested on another thread. */
  claims: Exported<AuditedClaim>[];
}

async function loadCatalogueProofs(files: string[], ids: string[]): Promise<Exported<Proof>[]> {
  const proofs = await loadExports(files, isProof);
  requireKnownIds(
    ids,
    proofs.map(({ value }) => value.id),
  );
  return proofs.filter(({ value }) => isSelected(value.id, ids)).sort((a, b) => compareIds(a.value, b.value));
}

async function loadUserProofs(files: string[]): Promise<Exported<Proof>[]> {
  for (const file of files) {
    if ((await loadExports([file], isProof)).length > 0) continue;
    throw new InputError(`${file} exports no proof; write, for example, export const proof = derivation({ … })`);
  }
  return loadExports(files, isProof);
}

export function resolveSource(targets: string[], store?: string): ClaimSource {
  if (!targets.some(isFileArgument)) return createCatalogueSource();
  const nonFile = targets.find((target) => !isFileArgument(target));
  if (nonFile) throw new InputError(`give either ids or files; "${nonFile}" is not a TypeScript or JavaScript file`);
  return createUserSource(targets, store);
}

export async function loadProofs({ isCatalogue, files }: ClaimSource, targets: string[]): Promise<Proofs> {
  const claims = await loadClaims(files);
  const proofs = await (isCatalogue ? loadCatalogueProofs(files, targets) : loadUserProofs(files));
  const citedStatements = new Set(
    proofs.flatMap(({ value }) => (isDerivation(value) ? listTransitiveStatements(value) : [])),
  );
  const relevant = claims.filter(({ value: { statement } }) => statement && citedStatements.has(statement));
  return { proofs, claims: relevant.sort((a, b) => compareIds(a.value, b.value)) };
}
