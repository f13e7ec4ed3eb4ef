import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname, join } from 'node:path';

/** The JavaScript of report-script.ts. In `dist`, tsc has compiled it already. */
export function loadReportScript(): string {
  const extension = extname(import.meta.filename);
  const source = readFileSync(join(import.meta.dirname, `report-script${extension}`), 'utf8');
  if (extension === '.js') return source;
  // Node's `stripTypeScriptTypes` would print an ExperimentalWarning.
  const esbuild: typeof import('esbuild') = createRequire(import.meta.url)('esbuild');
  return esbuild.transformSync(source, { loader: 'ts' }).code;
}
