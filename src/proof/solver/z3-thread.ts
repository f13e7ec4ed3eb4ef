import { createRequire } from 'node:module';

/*
 * The entry of z3's threads. Its npm build has Emscripten's assertions on, and one of them reads the function table again
 * on each indirect call, which takes a quarter of the solver's time. No other WASM runs in these threads.
 */

const { get, set } = WebAssembly.Table.prototype;
let cachedTable: WebAssembly.Table | undefined;
let entries: unknown[] = [];

Object.assign(WebAssembly.Table.prototype, {
  get(this: WebAssembly.Table, index: number): unknown {
    if (this !== cachedTable) [cachedTable, entries] = [this, new Array(this.length)];
    entries[index] ??= get.call(this, index);
    return entries[index];
  },
  set(this: WebAssembly.Table, index: number, value: unknown): void {
    cachedTable = undefined;
    set.call(this, index, value);
  },
});

createRequire(import.meta.url)('z3-solver/build/z3-built.js');
