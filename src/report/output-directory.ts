import { mkdirSync, mkdtempSync, readFileSync, rmdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getErrorMessage, InputError } from '../common/errors.ts';
import { writeAtomically } from '../common/files.ts';

export const REPORT_FILES = ['index.html', 'report.json', 'report.md', 'junit.xml'] as const;

/** Every report file has this near its start, which tells it from a user's file of the same name. */
export const SIGNATURE = 'whp-report';
const SIGNED_WITHIN = 200;

function requireReplaceable(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return;
  if (!found.isFile()) throw new Error(`${path} is not a file`);
  if (found.size > 0 && !readFileSync(path).subarray(0, SIGNED_WITHIN).includes(SIGNATURE)) {
    throw new Error(`whp did not write ${path}, and will not replace it`);
  }
}

function explaining(folder: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new InputError(
      `cannot write to the folder "${folder}": ${getErrorMessage(error)}. Choose another with --out.`,
    );
  }
}

/** Creates the folder and tries a write, so that a run does not end with nowhere to put its results. */
export function requireWritable(folder: string, names: readonly string[] = REPORT_FILES): void {
  explaining(folder, () => {
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) throw new Error('it is a file');
    mkdirSync(folder, { recursive: true });
    rmdirSync(mkdtempSync(join(folder, '.whp-')));
    for (const name of names) requireReplaceable(join(folder, name));
  });
}

/** Writes each text under its name, and touches nothing else in the folder. */
export function writeInto(folder: string, files: Readonly<Record<string, string>>): void {
  requireWritable(folder, Object.keys(files));
  explaining(folder, () => {
    for (const [name, text] of Object.entries(files)) writeAtomically(join(folder, name), text);
  });
}
