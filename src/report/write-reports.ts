import { renderJsonReport } from './formats/json-report.ts';
import { renderJunitReport } from './formats/junit.ts';
import { renderMarkdownReport } from './formats/markdown.ts';
import { renderHtmlReport } from './html/report-page.ts';
import { type REPORT_FILES, writeOutputFiles } from './output-directory.ts';
import type { Report } from './report.ts';

/** Importing this module loads Observable Plot, so the pre-run check `requireWritable` is in output-directory.ts. */
export function writeReports(report: Report, outputDirectory: string): void {
  const files: Record<(typeof REPORT_FILES)[number], string> = {
    'index.html': renderHtmlReport(report),
    'report.json': renderJsonReport(report),
    'report.md': renderMarkdownReport(report),
    'junit.xml': renderJunitReport(report),
  };
  writeOutputFiles(outputDirectory, files);
}
