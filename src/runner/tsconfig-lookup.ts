import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { CODE_ROOT, PACKAGE_ROOT } from '../common/package-info.ts';
import { TSCONFIG_VARIABLE } from './tsx-hooks.ts';

/** A JSON file without `compilerOptions`. If tsx is given no file, it reads the tsconfig of the working directory. */
const EMPTY_TSCONFIG = join(PACKAGE_ROOT, 'package.json');

const tsconfigByDirectory = new Map<string, string | undefined>();
const entryTsconfigs = new Set<string>();

function findNearestTsconfig(directory: string): string | undefined {
  return tsconfigByDirectory.getOrInsertComputed(directory, () => {
    const path = join(directory, 'tsconfig.json');
    if (existsSync(path)) return path;
    return dirname(directory) === directory ? undefined : findNearestTsconfig(dirname(directory));
  });
}

/** The tsconfig of an installed package, or of whp, may extend a file that is not installed. */
function findOwnTsconfig(file: string): string | undefined {
  const isDependency = file.split(sep).includes('node_modules') || file.startsWith(join(CODE_ROOT, 'src', sep));
  return isDependency ? undefined : findNearestTsconfig(dirname(file));
}

/** Declares a file that the command imports. All must be declared before the first is imported. */
export function addEntryFile(file: string): void {
  entryTsconfigs.add(findOwnTsconfig(realpathSync(file)) ?? findNearestTsconfig(process.cwd()) ?? EMPTY_TSCONFIG);
}

/**
 * A file without a tsconfig gets that of the entry files. If theirs differ it gets none, because a module is loaded
 * once, and its aliases would be wrong for all but one of them.
 */
export function selectTsconfig(file: string | undefined): string {
  const [fallback] = entryTsconfigs.size === 1 ? entryTsconfigs : [EMPTY_TSCONFIG];
  return process.env[TSCONFIG_VARIABLE] || (file && findOwnTsconfig(file)) || fallback;
}
