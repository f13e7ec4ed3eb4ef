import { createHash } from 'node:crypto';
import { readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import * as fc from 'fast-check';
import { indexClaimsById } from '../../catalogue/catalogue-files.ts';
import type { Claim } from '../../claim/claim.ts';
import { getErrorMessage, InputError } from '../../common/errors.ts';
import { getWhpVersion } from '../../common/package-info.ts';
import { type Exported, listFiles } from '../module-loader.ts';

/** Includes the fast-check version, because fast-check maps choice sequences to worlds. */
export const VERSION = `whp ${getWhpVersion()} with fast-check ${fc.__version}`;

function computeHash(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

const IS_NESTED_RESOLVE = Symbol('nested resolve');

/** A linked workspace package resolves to a path outside node_modules, and is hashed like any other local file. */
const EXCLUDE_INSTALLED_PACKAGES: Plugin = {
  name: 'exclude-installed-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
      if (kind === 'entry-point' || pluginData === IS_NESTED_RESOLVE) return undefined;
      const resolved = await bundler.resolve(path, { kind, importer, resolveDir, pluginData: IS_NESTED_RESOLVE });
      const isLocal = resolved.path !== '' && !resolved.external && !/[\\/]node_modules[\\/]/.test(resolved.path);
      // `VERSION` covers whp, even if it is linked.
      return isLocal && !/^whp(\/|$)/.test(path) ? { path: resolved.path } : { external: true };
    });
  },
};

/** Maps each file to the files that it imports, excluding installed packages. All paths are absolute. */
async function buildImportGraph(files: string[]): Promise<Map<string, string[]>> {
  const { metafile } = await build({
    entryPoints: files.map((file, i) => ({ in: file, out: String(i) })),
    absWorkingDir: process.cwd(),
    bundle: true,
    plugins: [EXCLUDE_INSTALLED_PACKAGES],
    platform: 'node',
    format: 'esm',
    loader: { '.node': 'empty', '.wasm': 'empty' },
    outdir: 'unwritten',
    write: false,
    metafile: true,
    logLevel: 'silent',
  }).catch((error) => {
    throw new InputError(`cannot resolve the imports of the claim files: ${getErrorMessage(error)}`);
  });
  return new Map(
    Object.entries(metafile.inputs).map(([file, { imports }]) => [
      resolve(file),
      imports.filter(({ external }) => !external).map(({ path }) => resolve(path)),
    ]),
  );
}

/** Maps each claim id to a hash of its file and its transitive imports, independent of paths and line endings. */
export async function computeFingerprints(exported: readonly Exported<Claim>[]): Promise<Map<string, string>> {
  const graph = await buildImportGraph(listFiles(exported).map((file) => realpathSync(file)));
  const hashes = new Map(
    [...graph.keys()].map((file) => [file, computeHash(readFileSync(file, 'latin1').replaceAll('\r\n', '\n'))]),
  );
  return new Map(
    exported.flatMap((exportedClaim) => {
      const dependencies = new Set([realpathSync(exportedClaim.file)]);
      for (const file of dependencies) for (const imported of graph.get(file) ?? []) dependencies.add(imported);
      const parts = [...dependencies].map((file) => hashes.get(file));
      const fingerprint = computeHash(parts.join());
      return [...indexClaimsById([exportedClaim]).keys()].map((id) => [id, fingerprint] as const);
    }),
  );
}
