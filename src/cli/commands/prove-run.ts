import { createProofChecker } from '../../proof/check-proofs.ts';
import { isAsExpected, type ProofResult } from '../../proof/model/result.ts';
import { serializeProof } from '../../report/formats/json.ts';
import { removeOldReports } from '../../report/output-directory.ts';
import type { Report } from '../../report/report.ts';
import { formatProofTree } from '../../report/text/proof-tree.ts';
import { listUnexpectedProofVerdicts } from '../../report/text/summary.ts';
import type { SuiteFlags } from '../flags.ts';
import { finishRun } from '../suite/finish-run.ts';
import { SuiteRunner } from '../suite/suite-runner.ts';
import { TerminalOutput } from '../terminal-output.ts';
import { loadProofs, resolveSource } from './prove-load.ts';

export interface ProveFlags extends SuiteFlags {
  store?: string;
  solverTimeLimit?: number;
}

export async function runProve(targets: string[], flags: ProveFlags): Promise<void> {
  const output = new TerminalOutput(flags.json);
  const { solverTimeLimit, out } = flags;
  const source = resolveSource(targets, flags.store);
  const suiteRunner = new SuiteRunner(source, flags, output);
  const { proofs, claims } = await loadProofs(source, targets);
  const exported = claims.map(({ value }) => value);
  const checkProof = createProofChecker((claim) => suiteRunner.getResult(claim), { solverTimeLimit }, exported);
  if (out !== undefined) removeOldReports(out);

  // The proof trees include these results, so they are not printed separately.
  const checked = await suiteRunner.checkAll(claims, () => {});
  const results: ProofResult[] = [];
  for (const { value, file } of proofs) {
    if (suiteRunner.signal.aborted) break;
    const result = await checkProof(value);
    results.push(result);
    const args = ['prove', source.isCatalogue ? value.id : file];
    const rerun = isAsExpected(result) ? undefined : suiteRunner.formatRerunCommand(args, { solverTimeLimit });
    output.writeText(`${formatProofTree(result, { colour: output.colour, rerun })}\n`);
  }

  const report: Report = {
    command: 'prove',
    seed: suiteRunner.seed,
    options: suiteRunner.settings,
    checked,
    skipped: [],
    proofs: results,
    texts: [],
    figures: [],
    interrupted: suiteRunner.signal.aborted,
  };
  output.writeJson({ seed: report.seed, results: results.map(serializeProof) });
  await finishRun(report, results.flatMap(listUnexpectedProofVerdicts), output, suiteRunner.signal, out);
}
