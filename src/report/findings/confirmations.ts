import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AuditedClaim } from '../../catalogue/entry.ts';
import { isClaim } from '../../claim/claim.ts';
import { getErrorMessage, InputError } from '../../common/errors.ts';
import { writeAtomically } from '../../common/files.ts';
import type { Proof } from '../../proof/check-proofs.ts';
import { getStatement, isDerivation } from '../../proof/model/derivation.ts';
import { isAsExpected } from '../../proof/model/result.ts';
import { hashStatement } from '../../store/counterexample-store.ts';
import type { Report } from '../report.ts';

/* The findings run no trials, so `whp audit --update` records which declared verdicts a run has confirmed. */

const HEADER = { format: 'whp-confirmations', version: 1 };

/** By `getConfirmationKey`: the declared verdict, with a hash of the formulas that it is about. */
export type Confirmations = Record<string, string>;

function getConfirmationKey(subject: AuditedClaim | Proof): string {
  return `${isClaim(subject) ? 'claim' : 'proof'} ${subject.id}`;
}

function describeDeclaration(subject: AuditedClaim | Proof): string {
  const [expected, statement] = isClaim(subject)
    ? [subject.entry?.expected, subject.statement]
    : [subject.expected, isDerivation(subject) ? getStatement(subject) : undefined];
  return [expected, hashStatement({ statement })].filter(Boolean).join(' ');
}

export function isConfirmed(confirmations: Confirmations, subject: AuditedClaim | Proof): boolean {
  return confirmations[getConfirmationKey(subject)] === describeDeclaration(subject);
}

function getConfirmationsPath(findingsPath: string): string {
  return join(dirname(findingsPath), 'confirmations.json');
}

export function readConfirmations(findingsPath: string): Confirmations {
  const path = getConfirmationsPath(findingsPath);
  if (!existsSync(path)) return {};
  try {
    const { format, version, confirmed } = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (format === HEADER.format && version === HEADER.version) return { ...confirmed };
    throw new Error(`expected the format "${HEADER.format}" at version ${HEADER.version}`);
  } catch (error) {
    throw new InputError(`invalid file ${path}: ${getErrorMessage(error)}. Fix or move the file.`);
  }
}

/** Adds what `report` confirms, and removes what it contradicts. `proofs` include those that it has results for. */
export function recordConfirmations(findingsPath: string, report: Report, proofs: readonly Proof[]): void {
  const confirmed = readConfirmations(findingsPath);
  function recordVerdict(subject: AuditedClaim | Proof, isExpected: boolean): void {
    if (isExpected) confirmed[getConfirmationKey(subject)] = describeDeclaration(subject);
    else delete confirmed[getConfirmationKey(subject)];
  }
  for (const { claim, result, expected } of report.checked)
    if (claim.entry && result.stoppedBy !== 'interrupt') recordVerdict(claim, result.verdict === expected);
  for (const proof of report.interrupted ? [] : proofs) {
    const result = report.proofs.find(({ id }) => id === proof.id);
    if (result) recordVerdict(proof, isAsExpected(result));
  }
  const content = { ...HEADER, confirmed: Object.fromEntries(Object.entries(confirmed).sort()) };
  writeAtomically(getConfirmationsPath(findingsPath), `${JSON.stringify(content, undefined, 2)}\n`);
}
