import { getWhpVersion } from '../../common/package-info.ts';
import { SIGNATURE } from '../output-directory.ts';
import type { ClaimReport, Report } from '../report.ts';
import { countVerdicts, isSuccess, listAllUnexpectedVerdicts } from '../text/summary.ts';
import { serializeClaimReport, serializeProof, toJson } from './json.ts';

/** Increment when a field is removed or changes its meaning. docs/reports.md describes every field. */
const REPORT_VERSION = 1;

function serializeEntry({ claim: { entry } }: ClaimReport): object | undefined {
  if (!entry) return undefined;
  const { title, role, covers, limits, note, finding } = entry;
  return { title, role, covers, limits, note, finding };
}

function serializeStatement({ claim: { statement } }: ClaimReport): object | undefined {
  if (!statement) return undefined;
  const { premises, conclusions, failure, where, amends } = statement;
  return { premises, conclusions, failure, where, amends: amends?.id };
}

/** The output has no timestamps or durations, so the same seed and options give the same file. */
export function renderJsonReport(report: Report): string {
  const { command, seed, options, interrupted, checked, skipped, proofs } = report;
  return `${toJson({
    format: SIGNATURE,
    version: REPORT_VERSION,
    whpVersion: getWhpVersion(),
    command,
    seed,
    options,
    success: isSuccess(report),
    interrupted,
    counts: countVerdicts(report),
    surprises: listAllUnexpectedVerdicts(report),
    results: checked.map((claimReport) => ({
      ...serializeClaimReport(claimReport),
      entry: serializeEntry(claimReport),
      statement: serializeStatement(claimReport),
    })),
    skipped: skipped.map(({ id }) => id),
    proofs: proofs.map(serializeProof),
  })}\n`;
}
