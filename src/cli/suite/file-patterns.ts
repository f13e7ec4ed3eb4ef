import { existsSync, globSync } from 'node:fs';
import { sep } from 'node:path';
import { InputError } from '../../common/errors.ts';

function hasModuleExtension(path: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(path);
}

function isPattern(text: string): boolean {
  // A file's own name may contain brackets, as in app/[id]/claims.ts.
  return /[*?[{]|[@+!]\(/.test(text) && !existsSync(text);
}

function listMatchingModules(pattern: string): string[] {
  return globSync(pattern, { exclude: ['**/node_modules/**'] })
    .filter(hasModuleExtension)
    .sort();
}

/** Whether an argument names modules, and not an id. An id may look like a pattern, as `sort[3]` does. */
export function isFileArgument(argument: string): boolean {
  if (hasModuleExtension(argument)) return true;
  if (!isPattern(argument)) return false;
  const hasModuleAlternative = argument.split(/[,}]/).some((part) => hasModuleExtension(part.replace('.{', '.')));
  return hasModuleAlternative || listMatchingModules(argument).length > 0;
}

function expandPattern(pattern: string): string[] {
  if (!isPattern(pattern)) return [pattern];
  const files = listMatchingModules(pattern);
  if (files.length === 0) throw new InputError(`no file matches the pattern ${pattern}`);
  return files;
}

/** Expands the glob patterns that the shell did not. Paths get forward slashes, since counterexamples store them. */
export function expandFilePatterns(patterns: readonly string[]): string[] {
  return [...new Set(patterns.flatMap(expandPattern).map((file) => file.replaceAll(sep, '/')))];
}
