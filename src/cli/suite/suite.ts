import { setTimeout } from 'node:timers/promises';
import { type AuditedClaim, isAuditedText } from '../../catalogue/entry.ts';
import type { Figure } from '../../claim/picture.ts';
import { createProofChecker, isProof, type Proof, type ProofChecker } from '../../proof/check-proofs.ts';
import type { ProofResult } from '../../proof/model/result.ts';
import { updateFindings } from '../../report/findings/findings-file.ts';
import { serializeClaimReport, serializeProof } from '../../report/formats/json.ts';
import { removeOldReports } from '../../report/output-directory.ts';
import type { Report } from '../../report/report.ts';
import { listAllUnexpectedVerdicts } from '../../report/text/summary.ts';
import { escapeControlCharacters } from '../../report/text/terminal.ts';
import { loadExports } from '../../runner/module-loader.ts';
import { locateFindings, validateAuditSource } from '../commands/audit-source.ts';
import { selectRestrictableClaims } from '../commands/where.ts';
import type { SuiteFlags } from '../flags.ts';
import { TerminalOutput } from '../terminal-output.ts';
import { type ClaimSource, loadSourceClaims } from './claim-source.ts';
import { finishRun, loadReportWriter } from './finish-run.ts';
import { compareIds, isSelected, requireKnownIds } from './id-selectors.ts';
import { ResultPrinter } from './result-printer.ts';
import { SuiteRunner } from './suite-runner.ts';

const BACKGROUND_DELAY_MS = 2000;
/** Ids that select at most this many claims imply `--verbose`. */
const MAX_DETAILED_CLAIM_COUNT = 12;

function createTagGuard<T extends { tag: string }>(tag: T['tag']): (value: unknown) => value is T {
  return (value): value is T => (value as T).tag === tag;
}

/**
 * Runs `backgroundTasks` in order while `work` is pending. They start after `BACKGROUND_DELAY_MS`, so that they do not
 * delay the first results or an early error.
 */
async function runWithBackgroundTasks<T>(work: Promise<T>, backgroundTasks: (() => Promise<unknown>)[]): Promise<T> {
  let isSettled = false;
  const result = work.finally(() => {
    isSettled = true;
  });
  await Promise.race([result, setTimeout(BACKGROUND_DELAY_MS, undefined, { ref: false })]);
  for (const backgroundTask of backgroundTasks) if (!isSettled) await backgroundTask();
  return result;
}

async function runProofs(
  proofs: Proof[],
  checkProof: ProofChecker,
  printer: ResultPrinter,
  signal: AbortSignal,
): Promise<ProofResult[]> {
  const results: ProofResult[] = [];
  for (const proof of proofs) {
    if (signal.aborted) break;
    const result = await checkProof(proof);
    results.push(result);
    printer.printProof(result);
  }
  return results;
}

/** `whp audit` and `whp check`: the selected claims, then the catalogue's proofs, then the reports. */
export async function runSuite(source: ClaimSource, selectors: string[], flags: SuiteFlags): Promise<void> {
  const output = new TerminalOutput(flags.json);
  const suiteRunner = new SuiteRunner(source, flags, output);
  const loadSorted = async <T extends { id: string }>(predicate: (value: unknown) => value is T): Promise<T[]> =>
    (await loadExports(source.files, predicate)).map(({ value }) => value).sort(compareIds);
  const claims = await loadSourceClaims(source);
  if (source.isAudit) await validateAuditSource(source, claims);
  const proofs = source.isAudit && !flags.where ? await loadSorted(isProof) : [];
  requireKnownIds(selectors, [...claims.map(({ value }) => value.id), ...proofs.map(({ id }) => id)]);

  const matchesSelectors = ({ id }: { id: string }): boolean => isSelected(id, selectors);
  const requiresDeepFlag = ({ id, entry }: AuditedClaim): boolean =>
    !flags.deep && !!entry?.deepOnly && !selectors.includes(id);
  const matchingClaims = claims.filter(({ value }) => matchesSelectors(value));
  const selectedClaims = selectRestrictableClaims(
    matchingClaims.filter(({ value }) => !requiresDeepFlag(value)),
    flags.where,
    output,
  );
  const isSmallSelection = selectors.length > 0 && selectedClaims.length <= MAX_DETAILED_CLAIM_COUNT;
  const printer = new ResultPrinter(output, flags.verbose || isSmallSelection);
  removeOldReports(flags.out);
  const pendingReports = suiteRunner.checkAll(selectedClaims, (checked) => printer.printClaim(checked));
  const selectedProofs = proofs.filter(matchesSelectors);
  const checkProof = createProofChecker((claim) => suiteRunner.getResult(claim));
  const backgroundTasks = [
    ...selectedProofs.map((proof) => () => checkProof.prepare(proof)),
    loadReportWriter,
    // These wait for the verdicts of their leaves.
    ...selectedProofs.map((proof) => () => checkProof(proof)),
  ];
  const checked = await runWithBackgroundTasks(
    pendingReports,
    flags.inline || flags.workers === 1 ? [] : backgroundTasks,
  );
  const texts = await loadSorted(isAuditedText);
  if (source.isAudit && !flags.where && !flags.fresh) await suiteRunner.confirmOrdinaryFindings(checked, texts, claims);
  const report: Report = {
    command: source.isAudit ? 'audit' : 'check',
    seed: suiteRunner.seed,
    options: suiteRunner.settings,
    checked,
    skipped: matchingClaims
      .filter((claim) => !selectedClaims.includes(claim))
      .map(({ value }) => ({ id: value.id, reason: requiresDeepFlag(value) ? 'deep' : 'where' })),
    proofs: await runProofs(selectedProofs, checkProof, printer, suiteRunner.signal),
    texts,
    figures: (await loadSorted(createTagGuard<Figure>('whp.figure'))).filter(matchesSelectors),
    interrupted: suiteRunner.signal.aborted,
  };
  printer.printDeferredDetails();
  output.writeJson({
    seed: report.seed,
    results: report.checked.map(serializeClaimReport),
    proofs: report.proofs.map(serializeProof),
  });
  await finishRun(report, listAllUnexpectedVerdicts(report), output, suiteRunner.signal, flags.out);
  if (!source.isAudit || !source.save) return;
  const findings = await updateFindings(report, locateFindings(source));
  if (findings) output.writeText(`Findings: ${findings.path}`);
  else output.writeNotice('The findings were not rewritten, because this run did not confirm the expected verdicts.');
  for (const warning of findings?.warnings ?? []) output.writeNotice(escapeControlCharacters(`warning: ${warning}`));
}
