import type { Command } from 'commander';

const EXAMPLES = `
Examples:
  whp bound                                     list the bounds and their parameters
  whp bound alpha k=10 m=100 delta=0.05
  whp bound cluster-gap beta=0.2 s=0.1 n=2 k=2 m_u=1e5 m_l=1000
  whp bound cluster-risk s=0.1 n=2 k=2 m_u=1e5 --target 0.05      how many labels?`;

export function defineBound(program: Command): void {
  program
    .command('bound')
    .description('evaluate a bound of the feature-learning paper, or find the sample size that it needs')
    .argument('[name]', 'the bound, such as alpha, cluster-gap or manifold-risk')
    .argument('[key=value...]', 'its parameters; a value may be a formula, such as 1/3')
    .option('--printed', 'use the formula as the paper prints it, and not its repair')
    .option('--target <value>', 'find the least value of the one sample size left out that reaches this')
    .option('--json', 'print one JSON object: { value }')
    .addHelpText('after', EXAMPLES)
    .action(async (name, assignments, flags) => (await import('./bound-run.ts')).runBound(name, assignments, flags));
}
