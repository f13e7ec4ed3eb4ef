import type { Command } from 'commander';
import { addSuiteFlags, type SuiteFlags } from '../flags.ts';

async function runAudit(targets: string[], flags: SuiteFlags & { store?: string; update?: boolean }): Promise<void> {
  const [{ runSuite }, { resolveAuditTargets }] = await Promise.all([
    import('../suite/suite.ts'),
    import('./audit-source.ts'),
  ]);
  const { source, selectors } = resolveAuditTargets(targets, flags);
  await runSuite(source, selectors, flags);
}

export function defineAudit(program: Command): void {
  const command = program
    .command('audit')
    .summary('check the shipped catalogue of two learning-theory texts, or your own audit of a paper')
    .description(
      'Check the shipped catalogue, or the audit that your files export, and compare each verdict with the expected one.',
    )
    .argument(
      '[id-or-file...]',
      'your own modules, and entries to check, each with all that is below it (see whp list)',
    );
  addSuiteFlags(command)
    .option('--update', 'store new counterexamples, and rewrite findings.md beside the store')
    .option('--store <directory>', 'where counterexamples to your entries are kept (default: reports/counterexamples)')
    .addHelpText(
      'after',
      '\nExamples:\n  whp audit\n  whp audit feature-learning/lemma-10 --fresh --verbose\n  whp audit paper/*.ts --update',
    )
    .action(runAudit);
}
