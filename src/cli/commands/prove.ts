import type { Command } from 'commander';
import { addOptionFlags, parseNumber } from '../flags.ts';
import type { ProveFlags } from './prove-run.ts';

export function defineProve(program: Command): void {
  const command = program
    .command('prove')
    .summary('check derivations: those of the catalogue, or those that your files export')
    .description('Check derivations and calculations, test the claims that they rest on, and draw each as a tree.')
    .argument('[id-or-file...]', 'proofs of the catalogue, each with all that is below it, or your own modules');
  addOptionFlags(command)
    .option('--fresh', 'ignore stored counterexamples')
    .option('--store <directory>', 'where counterexamples to your claims are kept (default: reports/counterexamples)')
    .option('--out <directory>', 'also write the reports, with a graph of the proofs')
    .option('--workers <count>', 'threads to test the leaves on (default: one for each core)', parseNumber)
    .option('--solver-time-limit <ms>', 'for each solver query (default: 30000)', parseNumber)
    .addHelpText(
      'after',
      '\nExamples:\n  whp prove\n  whp prove feature-learning/theorem-3\n  whp prove proof.ts --json',
    )
    .action(async (targets: string[], flags: ProveFlags) => (await import('./prove-run.ts')).runProve(targets, flags));
}
