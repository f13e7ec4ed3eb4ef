import { types } from 'node:util';
import { hasCloneMethod } from 'fast-check';
import { Hasher, TYPE_TAGS } from './hash.ts';

export interface Fingerprint {
  /** Changes, with high probability, when any visible part of the value changes. */
  hash: string;
  /** Whether the value may hold state that `hash` omits: a closure's variables, or an instance's private fields. */
  hasHiddenState: boolean;
  /** Whether JSON holds the value exactly. Two such values have the same `hash` if they have the same JSON. */
  jsonSafe: boolean;
  /** About the number of items in the value, where two characters count as one. */
  size: number;
}

const DATA_PROTOTYPES = new Set<unknown>([null, ...[Object, Array, Set, Map, Date].map(({ prototype }) => prototype)]);

/** No real world nests this deep, so a value that does is treated as a cycle. */
const MAX_DEPTH = 200;

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

function isJsonNumber(value: number): boolean {
  return Number.isFinite(value) && !Object.is(value, -0);
}

function listContents(object: object): Iterable<unknown> & { length: number } {
  if (Array.isArray(object) || types.isTypedArray(object)) return object;
  if (isRecord(object)) return (Object.keys(object) as unknown[]).concat(Object.values(object));
  if (types.isAnyArrayBuffer(object)) return new Uint8Array(object);
  if (types.isDate(object)) return [object.getTime()];
  return [...(types.isSet(object) || types.isMap(object) ? object : []), ...Object.entries(object)];
}

class ValueHasher extends Hasher {
  hasHiddenState = false;

  /**
   * Adds `value` as a tree, which is several times as fast as `addGraph`. It stops and returns false at the first part that
   * JSON cannot hold. Only `isStrict` finds the parts that JSON drops silently, which doubles the cost.
   */
  addJson(value: unknown, isStrict: boolean, depth = 0): boolean {
    if (typeof value !== 'object' || value === null) {
      this.addPrimitive(value);
      if (typeof value === 'number') return isJsonNumber(value);
      return value === null || typeof value === 'string' || typeof value === 'boolean';
    }
    if (depth > MAX_DEPTH) return false;
    if (Array.isArray(value)) {
      this.addWords(value.length, TYPE_TAGS.array);
      // An indexed loop over arrays of several kinds makes V8 box the numbers in a world, which triples their memory.
      for (const item of value) {
        if (typeof item === 'number' && isJsonNumber(item)) this.addNumber(item);
        else if (!this.addJson(item, isStrict, depth + 1)) return false;
      }
      if (!isStrict) return true;
      this.hasHiddenState ||= Object.getPrototypeOf(value) !== Array.prototype;
      // Finds named properties. Unlike `Object.keys`, this creates no string for each index.
      return Object.values(value).length === value.length;
    }
    if (isStrict && (!isRecord(value) || Object.getOwnPropertySymbols(value).length > 0)) return false;
    const names = Object.keys(value);
    this.addWords(names.length, TYPE_TAGS.record);
    for (const name of names) {
      const field = (value as Record<string, unknown>)[name];
      this.addText(name, TYPE_TAGS.string);
      if (typeof field === 'number' && isJsonNumber(field)) this.addNumber(field);
      else if (!this.addJson(field, isStrict, depth + 1)) return false;
    }
    return true;
  }

  /** Adds any `value`, as a graph of objects. */
  addGraph(value: unknown): void {
    // The map is also the queue of a breadth-first traversal, so cycles and deep lists need no special case.
    const indexByObject = new Map<object, number>().set([value], 0);
    for (const object of indexByObject.keys()) {
      this.hasHiddenState ||= !DATA_PROTOTYPES.has(Object.getPrototypeOf(object)) && !types.isTypedArray(object);
      const contents = listContents(object);
      this.addWords(contents.length, TYPE_TAGS.array);
      for (const item of contents) {
        if (typeof item === 'number' || Object(item) !== item) this.addPrimitive(item);
        else this.addWords(indexByObject.getOrInsert(item as object, indexByObject.size), TYPE_TAGS.reference);
      }
    }
  }
}

/** `wasJsonSafe` saves time when only the `hash` is needed, to compare it with that of an earlier fingerprint. */
export function computeFingerprint(value: unknown, wasJsonSafe = false): Fingerprint {
  const hasher = new ValueHasher();
  const jsonSafe = hasher.addJson(value, !wasJsonSafe);
  if (!jsonSafe) hasher.addGraph(value);
  const hasHiddenState = hasher.hasHiddenState || hasCloneMethod(value);
  return { hash: hasher.getDigest(), hasHiddenState, jsonSafe, size: hasher.size };
}
