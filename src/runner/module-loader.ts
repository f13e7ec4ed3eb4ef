import { existsSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as fc from 'fast-check';
import { CATALOGUE_DIRECTORY } from '../catalogue/catalogue-files.ts';
import type { AuditedClaim } from '../catalogue/entry.ts';
import { isClaim } from '../claim/claim.ts';
import { getErrorMessage, InputError } from '../common/errors.ts';
import { createRng } from '../random/rng.ts';
import { registerTsx } from './register-tsx.ts';
import { MathRandomRedirect } from './seeded-random.ts';
import { addEntryFile } from './tsconfig-lookup.ts';

const DEFAULT_IMPORT_HINT = `fast-check 5 has no default export. Replace any "import fc from 'fast-check'" with "import * as fc from 'fast-check'", in this file and in the files that it imports.`;

function describeImportError(error: unknown): string {
  const message = getErrorMessage(error);
  if (message.includes("'fast-check' does not provide an export named 'default'")) return DEFAULT_IMPORT_HINT;
  // In CommonJS the default import is undefined, so the error comes from its first use.
  const property = /^Cannot read properties of undefined \(reading '(\w+)'\)/.exec(message)?.[1];
  return property && property in fc ? `${message}. A possible cause: ${DEFAULT_IMPORT_HINT}` : message;
}

/** Every thread draws the same numbers from `Math.random` during an import, so that all hold the same claims. */
async function importUserFile(path: string): Promise<Record<string, unknown>> {
  await registerTsx();
  using _seeded = new MathRandomRedirect(createRng(basename(path)));
  return await import(pathToFileURL(path).href);
}

const modulesByPath = new Map<string, Promise<Record<string, unknown>>>();
let lastUserImport: Promise<unknown> = Promise.resolve();

/** Users' files load one at a time, because `Math.random` is global. */
function importModule(path: string): Promise<Record<string, unknown>> {
  if (path.startsWith(CATALOGUE_DIRECTORY)) return import(pathToFileURL(path).href);
  addEntryFile(path);
  const module = lastUserImport.then(() => importUserFile(path));
  lastUserImport = module.catch(() => {});
  return module;
}

async function importFile(file: string): Promise<Record<string, unknown>> {
  const path = resolve(file);
  if (!existsSync(path) || !statSync(path).isFile()) throw new InputError(`${file}: there is no such file`);
  try {
    return await modulesByPath.getOrInsertComputed(path, importModule);
  } catch (error) {
    throw new InputError(`${file} failed to load: ${describeImportError(error)}`);
  }
}

/** Tagged objects are found at the top level, in exported arrays and objects, and under CommonJS's `default`. */
const MAX_EXPORT_DEPTH = 4;

function findTaggedObjects(value: unknown, depth: number): unknown[] {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return [];
  const { tag } = value as { tag?: unknown };
  if (typeof tag === 'string' && tag.startsWith('whp.')) return [value];
  return depth === 0 ? [] : Object.values(value).flatMap((inner) => findTaggedObjects(inner, depth - 1));
}

export interface Exported<T> {
  value: T;
  file: string;
}

/** The tagged exports of `files` that satisfy `predicate`. An object that several files export is returned once. */
export async function loadExports<T extends { id: string }>(
  files: readonly string[],
  predicate: (value: unknown) => value is T,
): Promise<Exported<T>[]> {
  const byId = new Map<string, Exported<T>>();
  const modules = await Promise.all(files.map(importFile));
  files.forEach((file, i) => {
    for (const value of findTaggedObjects(modules[i], MAX_EXPORT_DEPTH).filter(predicate)) {
      const previous = byId.get(value.id);
      if (!previous) byId.set(value.id, { value, file });
      else if (previous.value !== value) {
        throw new InputError(`the id "${value.id}" is used twice: in ${previous.file} and in ${file}`);
      }
    }
  });
  return [...byId.values()];
}

export function loadClaims(files: readonly string[]): Promise<Exported<AuditedClaim>[]> {
  return loadExports(files, isClaim);
}

export function listFiles(exported: readonly Exported<unknown>[]): string[] {
  return [...new Set(exported.map(({ file }) => file))];
}
