import { formatCount } from '../../common/format.ts';
import { isAsExpected, type ProofResult } from '../../proof/model/result.ts';
import type { ClaimReport } from '../../report/report.ts';
import { formatProofLine, formatProofTree } from '../../report/text/proof-tree.ts';
import { hasUnexpectedVerdict } from '../../report/text/summary.ts';
import { formatResult } from '../../report/text/terminal.ts';
import type { TerminalOutput } from '../terminal-output.ts';

function formatRemark({ claim, result, expected, faults = {} }: ClaimReport): string {
  const faultResults = Object.values(faults);
  const refutedCount = faultResults.filter(({ verdict }) => verdict === 'refuted').length;
  return [
    result.verdict === expected ? expected === 'refuted' && 'as expected' : claim.entry && `EXPECTED ${expected}`,
    faultResults.length > 0 && `${refutedCount} of ${formatCount(faultResults.length, 'fault')} caught`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** Prints one line for each result, or its details if `isVerbose`. The details of unexpected results come last. */
export class ResultPrinter {
  private readonly deferredDetails: string[] = [];
  private hasPrintedProof = false;
  private readonly output: TerminalOutput;
  private readonly isVerbose: boolean;

  constructor(output: TerminalOutput, isVerbose: boolean) {
    this.output = output;
    this.isVerbose = isVerbose;
  }

  printClaim(report: ClaimReport): void {
    const { claim, result, rerun } = report;
    const options = { statement: claim.statement, rerun, remark: formatRemark(report), colour: this.output.colour };
    const line = formatResult(result, { ...options, brief: true });
    this.printResult(line, formatResult(result, options), !hasUnexpectedVerdict(report));
  }

  printProof(result: ProofResult): void {
    const { colour } = this.output;
    if (!this.hasPrintedProof) this.output.writeText(this.isVerbose ? 'Proofs' : '\nProofs');
    this.hasPrintedProof = true;
    this.printResult(formatProofLine(result, colour), formatProofTree(result, { colour }), isAsExpected(result));
  }

  printDeferredDetails(): void {
    if (!this.isVerbose) this.output.writeText('');
    for (const details of this.deferredDetails) this.output.writeText(`${details}\n`);
  }

  private printResult(line: string, details: string, isExpected: boolean): void {
    if (!isExpected) this.deferredDetails.push(details);
    if (this.isVerbose) this.output.writeText(`${isExpected ? details : line}\n`);
    else this.output.writeText(line);
  }
}
