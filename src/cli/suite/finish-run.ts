import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Report } from '../../report/report.ts';
import { formatRunOutcome, formatRunTotals, NOT_A_PROOF } from '../../report/text/summary.ts';
import { escapeControlCharacters } from '../../report/text/terminal.ts';
import { EXIT_UNEXPECTED_VERDICT, getInterruptExitCode } from '../process-exit.ts';
import type { TerminalOutput } from '../terminal-output.ts';

export function loadReportWriter(): Promise<typeof import('../../report/write-reports.ts')> {
  return import('../../report/write-reports.ts');
}

/** Prints the summary, sets the exit code, and writes the reports if `outputDirectory` is given. */
export async function finishRun(
  report: Report,
  unexpectedVerdicts: string[],
  output: TerminalOutput,
  signal: AbortSignal,
  outputDirectory?: string,
): Promise<void> {
  if (outputDirectory !== undefined) await loadReportWriter();
  // A signal or an uncaught error may have arrived while that loaded.
  await setImmediate();
  report.interrupted ||= signal.aborted;
  output.writeText(`${formatRunTotals(report)} Seed ${report.seed}, ${process.uptime().toFixed(1)} s.`.trim());
  if (report.interrupted) {
    output.writeNotice(formatRunOutcome(report));
    process.exitCode = getInterruptExitCode(signal);
  } else if (unexpectedVerdicts.length > 0) {
    output.writeNotice(escapeControlCharacters(unexpectedVerdicts.join('\n')));
    process.exitCode = EXIT_UNEXPECTED_VERDICT;
  } else output.writeText(`Every verdict is as expected. ${NOT_A_PROOF}`);
  if (outputDirectory === undefined) return;
  (await loadReportWriter()).writeReports(report, outputDirectory);
  output.writeText(escapeControlCharacters(`Report: ${join(outputDirectory, 'index.html')}`));
}
