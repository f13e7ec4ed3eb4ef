import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, writeFiles } from '../../test/support/project.ts';
import { createReport } from '../../test/support/report-fixtures.ts';
import { InputError } from '../common/errors.ts';
import { REPORT_FILES, requireWritable } from './output-directory.ts';
import { writeReports } from './write-reports.ts';

test('requireWritable creates the directory and leaves it empty', () => {
  const outputDirectory = createTempDirectory();
  requireWritable(join(outputDirectory, 'a', 'b'));
  expect(readdirSync(join(outputDirectory, 'a', 'b'))).toEqual([]);
});

test('rejects an output directory that is a file, or whose parent is a file', () => {
  const outputDirectory = createTempDirectory();
  const file = join(outputDirectory, 'file');
  writeFileSync(file, '');
  expect(() => requireWritable(file)).toThrow(`cannot write to the output directory "${file}": it is a file`);
  expect(() => requireWritable(join(file, 'below'))).toThrow(InputError);
});

test('rejects a directory at the path of a report file', () => {
  const outputDirectory = createTempDirectory();
  mkdirSync(join(outputDirectory, 'junit.xml'));
  expect(() => requireWritable(outputDirectory)).toThrow('junit.xml is not a file');
});

test('a second run replaces the reports and keeps every other file', async () => {
  const outputDirectory = createTempDirectory();
  writeFileSync(join(outputDirectory, 'notes.txt'), 'mine');
  writeReports(await createReport([]), outputDirectory);
  writeReports(await createReport([], { seed: 77 }), outputDirectory);
  expect(readdirSync(outputDirectory).sort()).toEqual([...REPORT_FILES, 'notes.txt'].sort());
  expect(JSON.parse(readFileSync(join(outputDirectory, 'report.json'), 'utf8')).seed).toBe(77);
  expect(readFileSync(join(outputDirectory, 'notes.txt'), 'utf8')).toBe('mine');
});

test("rejects a user's file with a report's name, and writes nothing", async () => {
  const outputDirectory = createTempDirectory();
  writeFileSync(join(outputDirectory, 'report.md'), '# My thesis');
  const report = await createReport([]);
  expect(() => writeReports(report, outputDirectory)).toThrow(/did not write .*report\.md, and will not replace it/);
  expect(readFileSync(join(outputDirectory, 'report.md'), 'utf8')).toBe('# My thesis');
  expect(existsSync(join(outputDirectory, 'index.html'))).toBe(false);
});

test('git ignores the reports in a new directory, and not a store that is added to it', async () => {
  const cwd = createTempDirectory();
  writeReports(await createReport([]), join(cwd, 'reports'));
  writeFiles(cwd, { 'reports/counterexamples/a.json': '{}' });
  execFileSync('git', ['init', '-q'], { cwd });
  const status = execFileSync('git', ['status', '--porcelain', '-uall'], { cwd, encoding: 'utf8' });
  expect(status).toBe('?? reports/counterexamples/a.json\n');
});
