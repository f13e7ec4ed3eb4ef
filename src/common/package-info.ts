import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

/** `.ts` when run from source, and `.js` when built. */
export const MODULE_EXTENSION = extname(import.meta.url);

/** The directory that holds src/ and properties/: the package root when run from source, and dist/ when built. */
export const CODE_ROOT = join(import.meta.dirname, '../..');

/** The directory that holds package.json and reports/. */
export const PACKAGE_ROOT = MODULE_EXTENSION === '.ts' ? CODE_ROOT : join(CODE_ROOT, '..');

export function getWhpVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;
}
