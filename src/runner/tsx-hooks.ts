import Module, { type LoadHookSync, type ResolveHookSync } from 'node:module';
import { InputError } from '../common/errors.ts';

/** tsx's CommonJS hooks have no other way to select a tsconfig. */
export const TSCONFIG_VARIABLE = 'TSX_TSCONFIG_PATH';

/** The undocumented members of the CommonJS loader that tsx replaces. */
interface CommonJsHooks {
  _resolveFilename(request: string, parent?: { filename?: string | null }, ...rest: unknown[]): string;
  _extensions: Record<string, (module: Module, filename: string) => void>;
}

export const commonJsLoader = Module as unknown as CommonJsHooks;

interface EsmHooks {
  resolve: ResolveHookSync;
  load: LoadHookSync;
}

/** The hooks of tsx for one tsconfig. */
export type TsxHooks = CommonJsHooks & EsmHooks;

const PASS_THROUGH_HOOKS: EsmHooks = {
  resolve: (specifier, context, next) => next(specifier, context),
  load: (url, context, next) => next(url, context),
};

function replaceProperties(target: object, properties: object): Disposable {
  const previous = Object.keys(properties).map((name) => [name, Reflect.get(target, name)] as const);
  Object.assign(target, properties);
  return {
    [Symbol.dispose](): void {
      for (const [name, value] of previous) {
        if (value === undefined) Reflect.deleteProperty(target, name);
        else Reflect.set(target, name, value);
      }
    },
  };
}

/**
 * Returns a function that creates tsx's hooks for a tsconfig without installing them. tsx can only install hooks for
 * the whole thread, or for a namespace, which has its own copy of each module. So its registration is intercepted.
 */
export async function loadTsx(): Promise<(tsconfig: string) => TsxHooks> {
  const [esm, commonJs] = await Promise.all([import('tsx/esm/api'), import('tsx/cjs/api')]);
  const { _resolveFilename } = commonJsLoader;
  const loadScript = commonJsLoader._extensions['.js'];
  let hasAsyncHooks = false;

  return function createHooks(tsconfig) {
    if (hasAsyncHooks) {
      throw new InputError(
        `a second tsconfig cannot be used while Node preloads TypeScript with --import; name one in ${TSCONFIG_VARIABLE}`,
      );
    }
    let esmHooks = PASS_THROUGH_HOOKS;
    function registerHooks(hooks: EsmHooks): void {
      esmHooks = hooks;
    }
    using _variable = replaceProperties(process.env, { [TSCONFIG_VARIABLE]: tsconfig });
    using _loader = replaceProperties(Module, { registerHooks, _resolveFilename, _extensions: { '.js': loadScript } });
    esm.register();
    commonJs.register();
    // After a TypeScript preload, tsx installs asynchronous hooks, which cannot be intercepted.
    hasAsyncHooks = esmHooks === PASS_THROUGH_HOOKS;
    return { ...esmHooks, _resolveFilename: commonJsLoader._resolveFilename, _extensions: commonJsLoader._extensions };
  };
}
