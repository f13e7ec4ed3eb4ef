import { accessSync, closeSync, constants, openSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getErrorMessage, InputError, isInputError } from '../../common/errors.ts';
import { createFeatureColumns, type FeatureColumns } from '../../learners/selection/feature-columns.ts';
import { recommend } from '../../learners/selection/recommend.ts';
import { requireWritable, writeOutputFiles } from '../../report/output-directory.ts';
import { formatSelectionText } from '../../select/report/text.ts';
import { readText, type TextOptions } from '../../select/table/read-text.ts';
import { parseTable, type Table, type TableOptions } from '../../select/table/table.ts';
import { writeTable } from '../../select/table/write-table.ts';
import { ProgressLine } from '../progress.ts';
import { parseRecommendOptions, parseTableOptions, type SelectFlags } from './select-flags.ts';

const PAGE_FILE = 'index.html';
/** For an input with fewer characters, the run ends too soon for progress to be useful. */
const MIN_LENGTH_FOR_PROGRESS = 2_000_000;

interface LoadedTable {
  table: Table;
  progress: ProgressLine;
}

export async function runSelect(path: string, flags: SelectFlags): Promise<void> {
  const options = parseRecommendOptions(flags);
  if (flags.page) requireWritable(flags.out, [PAGE_FILE]);
  if (flags.features) requireFeatureFile(flags.features, [path, flags.apply ?? path]);

  const tableOptions = parseTableOptions(flags);
  // Text that --features copies must be decoded exactly.
  const data = loadTable(path, { ...tableOptions, fatal: Boolean(flags.features && !flags.apply) });
  const { table, progress } = data;
  const columns = table.columns.map(({ name }) => name);
  const applied = flags.apply
    ? loadTable(flags.apply, { ...tableOptions, fatal: true, columns: listColumnSelectors(table) })
    : data;
  const recommendation = recommend(table, {
    ...options,
    discreteColumns: flags.columns ? [...columns.keys()] : [],
    onStage: (stage) => progress.show(stage),
  });
  const source = { file: path, columns, notes: table.notes };

  const written: { features?: string; page?: string } = {};
  const footerLines: string[] = [];
  if (flags.features) {
    const added = createFeatureColumns(recommendation);
    writeFeatures(flags.features, applied, added);
    written.features = flags.features;
    footerLines.push(`Features: ${flags.features} (${added.legend})`);
    if (applied !== data)
      source.notes = [...table.notes, ...applied.table.notes.map((note) => `${flags.apply}: ${note}`)];
  }
  if (flags.page) {
    progress.show('drawing the page');
    const { renderSelectionPage } = await import('../../select/report/page.ts');
    writeOutputFiles(flags.out, { [PAGE_FILE]: renderSelectionPage(recommendation, source) });
    written.page = join(flags.out, PAGE_FILE);
    footerLines.push(`Page: ${written.page}`);
  }
  progress.clear();
  const { summary } = recommendation;
  if (flags.json) console.log(JSON.stringify({ ...summary, columns, notes: source.notes, ...written }, null, 2));
  else console.log(formatSelectionText(summary, source, footerLines, process.stdout.columns));
}

function loadTable(path: string, options: TableOptions & TextOptions): LoadedTable {
  try {
    const text = readText(path, options);
    using progress = new ProgressLine(text.length >= MIN_LENGTH_FOR_PROGRESS);
    return {
      table: parseTable(text, { ...options, onProgress: (fraction) => progress.show('reading', fraction) }),
      progress,
    };
  } catch (error) {
    throw isInputError(error) ? new InputError(`${path}: ${error.message}`) : error;
  }
}

/** Another file's columns are matched by heading, or by position if this one has no header. */
function listColumnSelectors({ columns, source }: Table): string[] {
  return columns.map(({ name, index }) => (source.header ? name : String(index + 1)));
}

function requireFeatureFile(path: string, inputs: string[]): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a directory');
    for (const input of inputs.map((input) => statSync(input, { throwIfNoEntry: false }))) {
      if (existing && input?.ino === existing.ino && input.dev === existing.dev) throw new Error('it is an input file');
    }
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw new InputError(`cannot write the features to ${path}: ${getErrorMessage(error)}`);
  }
}

function writeFeatures(path: string, { table, progress }: LoadedTable, added: FeatureColumns): void {
  const file = openSync(path, 'w');
  try {
    writeTable(table, added, (chunk, fraction) => {
      writeFileSync(file, chunk);
      progress.show('writing the features', fraction);
    });
  } finally {
    progress.clear();
    closeSync(file);
  }
}
