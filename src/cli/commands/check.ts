import { type Command, Option } from 'commander';
import { addSuiteFlags, type SuiteFlags } from '../flags.ts';

async function runCheck(files: string[], flags: SuiteFlags & { only?: string[]; store?: string }): Promise<void> {
  const thread = (await import('../suite/create-pool.ts')).preloadWorker(files, flags);
  const [{ runSuite }, { createUserSource }] = await Promise.all([
    import('../suite/suite.ts'),
    import('../suite/claim-source.ts'),
  ]);
  await runSuite(createUserSource(files, flags.store, thread), flags.only ?? [], flags);
}

export function defineCheck(program: Command): void {
  const command = program
    .command('check')
    .summary('check the claims that your files export')
    .description('Check the claims that your TypeScript or JavaScript files export. Each is expected to hold.')
    .argument('<file...>', 'modules that export claims, alone or in arrays');
  addSuiteFlags(command)
    .option('--only <id>', 'check this claim and those below it (may be repeated)', (id, ids: string[] = []) => [
      ...ids,
      id,
    ])
    .option('--store <directory>', 'where counterexamples are kept (default: reports/counterexamples)')
    .addOption(
      new Option('--prune', 'delete the stored counterexamples that no longer fail or apply').conflicts('fresh'),
    )
    .addHelpText('after', '\nExamples:\n  whp check claims.ts\n  whp check claims.ts --only shuffle --seed 42 --json')
    .action(runCheck);
}
