import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';
import { getErrorMessage, InputError } from '../common/errors.ts';
import { selectTsconfig } from './tsconfig-lookup.ts';
import { commonJsLoader, loadTsx, type TsxHooks } from './tsx-hooks.ts';

let registration: Promise<void> | undefined;

function getFilePath(url: string | undefined): string | undefined {
  return url?.startsWith('file:') ? fileURLToPath(url) : undefined;
}

async function installHooks(): Promise<void> {
  const createHooks = await loadTsx();
  const hooksByTsconfig = new Map<string, TsxHooks>();
  function selectHooks(file: string | undefined): TsxHooks {
    const tsconfig = selectTsconfig(file);
    try {
      return hooksByTsconfig.getOrInsertComputed(tsconfig, createHooks);
    } catch (error) {
      throw new InputError(`cannot use ${tsconfig}: ${getErrorMessage(error)}`);
    }
  }

  const extensions = Object.getOwnPropertyDescriptors(selectHooks(undefined)._extensions);
  for (const [extension, descriptor] of Object.entries(extensions)) {
    const value: TsxHooks['_extensions'][string] = (module, filename) =>
      selectHooks(filename)._extensions[extension](module, filename);
    Object.defineProperty(commonJsLoader._extensions, extension, { ...descriptor, value });
  }
  commonJsLoader._resolveFilename = (request, parent, ...rest) =>
    selectHooks(parent?.filename ?? undefined)._resolveFilename(request, parent, ...rest);
  registerHooks({
    resolve: (specifier, context, next) =>
      selectHooks(getFilePath(context.parentURL)).resolve(specifier, context, next),
    load: (url, context, next) => selectHooks(getFilePath(url)).load(url, context, next),
  });
}

/**
 * From now on, each file is compiled, and its imports are resolved, with its own tsconfig. Users' files need tsx:
 * Node's type stripping rejects enums, extensionless imports and ESM syntax in CommonJS.
 */
export function registerTsx(): Promise<void> {
  registration ??= installHooks();
  return registration;
}
