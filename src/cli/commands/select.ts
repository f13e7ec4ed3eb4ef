import { type Command, Option } from 'commander';

const EXAMPLES = `
Examples:
  whp select examples/rings.csv --labels 200
  whp select data.csv --labels 500 --columns width,height --features features.csv`;

export function defineSelect(program: Command): void {
  program
    .command('select')
    .description('find which features provably help on a file of unlabeled points (Algorithm 1)')
    .argument('<data>', 'a CSV, TSV or ARFF file with one point in each row')
    .requiredOption('--labels <count>', 'how many labeled points you will train on')
    .option('--target <risk>', 'also compute the labels needed for this risk (default: 0.1)')
    .option('--delta <probability>', 'the probability that the bound fails (default: 0.05)')
    .optionsGroup('Reading the file:')
    .option('--columns <list>', 'the coordinates, by heading or position: x,y or 2,3 (default: the numeric columns)')
    .option('--drop-incomplete', 'skip rows with a missing value, instead of rejecting the file')
    .addOption(new Option('--delimiter <mark>', 'between cells').choices([',', ';', '|', 'tab', 'space']))
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(['.', ',']))
    .option('--encoding <name>', 'the encoding of the text, such as windows-1252 (default: utf-8)')
    .optionsGroup('The structure (chosen on held-out rows unless given):')
    .option('--max-clusters <count>', 'merge the nearest clusters until this many are left')
    .option('--range <low:high>', 'what to scale to [0, 1]: one range, or one for each column, as in 0:1,-5:5')
    .option('--side <s>', "the side of a cube, after scaling: uses the paper's cluster bound")
    .option('--gamma <length>', 'the maximum length of a curve, after scaling')
    .option('--j <cubes>', 'over how many cubes of a curve labels agree (default: 3)')
    .option('--eps-b <fraction>', 'the fraction of points near the other label on a curve (default: 0.05)')
    .option('--seed <seed>', 'decides which rows are held out (default: 1)')
    .optionsGroup('Output:')
    .option('--features <file>', 'write the rows with their learned features, as CSV')
    .option('--apply <file>', "with --features: write this file's rows instead, such as the labeled ones")
    .option('--out <directory>', 'where to write the page', 'reports/latest/select')
    .option('--no-page', 'write no page')
    .option('--json', 'print one JSON object: { learner, riskAtMost, … }')
    .addHelpText('after', EXAMPLES)
    .action(async (data, flags) => (await import('./select-run.ts')).runSelect(data, flags));
}
