import { createValueError } from '../../common/errors.ts';

export type Scalar = number | string | boolean;
export type Output = Scalar | ArrayLike<Scalar>;

/** The features of one output, at the indexes of `FEATURES`. Null or absent means that the output lacks the feature. */
export type Features = (Scalar | null)[];

/** The elements of an array, or the characters of a string, start at `elements`. */
export const FEATURES = { value: 0, arrayHash: 1, length: 2, sum: 3, min: 4, max: 5, last: 6, elements: 7 };
/** Covers a UUID, a SHA-256 digest or a deck of cards. Later elements count only through the hash and the aggregates. */
const MAX_ELEMENT_COUNT = 64;
const MAX_PRINTED_COUNT = 16;

const FEATURE_NAMES = [
  'output',
  'output',
  'output.length',
  'sum(output)',
  'min(output)',
  'max(output)',
  'output.at(-1)',
];

export function getFeatureName(feature: number): string {
  return FEATURE_NAMES[feature] ?? `output[${feature - FEATURES.elements}]`;
}

function isScalar(value: unknown): value is Scalar {
  return typeof value === 'number' ? !Number.isNaN(value) : typeof value === 'string' || typeof value === 'boolean';
}

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

function mixHash(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashScalar(hash: number, value: Scalar): number {
  if (typeof value === 'boolean') return mixHash(hash, value ? 1 : 2);
  if (typeof value === 'number') {
    // Adding 0 turns −0 into 0.
    float[0] = value + 0;
    return mixHash(mixHash(mixHash(hash, 3), floatWords[0]), floatWords[1]);
  }
  let mixed = mixHash(hash, 4 + value.length);
  for (let i = 0; i < value.length; i++) mixed = mixHash(mixed, value.charCodeAt(i));
  return mixed;
}

function createOutputError(output: unknown, side: string): Error {
  const expected = 'a number other than NaN, a string, a boolean or an array of those';
  return createValueError(`the output of ${side}`, expected, output);
}

/** Validates `output`, which `side` returned. The result shares nothing with it, so a sampler may reuse its array. */
export function extractFeatures(output: unknown, side: string): Features {
  if (typeof output === 'string') {
    return [output, null, output.length, null, null, null, null, ...output.slice(0, MAX_ELEMENT_COUNT).split('')];
  }
  if (isScalar(output)) return [output];
  if (!Array.isArray(output) && !(ArrayBuffer.isView(output) && 'length' in output))
    throw createOutputError(output, side);
  const elements = output as ArrayLike<unknown>;
  const features: Features = [null, null, elements.length, null, null, null, null];
  let [hash, sum, min, max] = [1, 0, Infinity, -Infinity];
  for (let i = 0; i < elements.length; i++) {
    const element = elements[i];
    if (!isScalar(element)) throw createOutputError(output, side);
    hash = hashScalar(hash, element);
    if (i < MAX_ELEMENT_COUNT) features.push(element);
    if (typeof element !== 'string') sum += Number(element);
    if (typeof element === 'number') [min, max] = [Math.min(min, element), Math.max(max, element)];
  }
  features[FEATURES.arrayHash] = hash;
  if (!Number.isNaN(sum)) features[FEATURES.sum] = sum;
  if (min <= max) [features[FEATURES.min], features[FEATURES.max]] = [min, max];
  features[FEATURES.last] = (elements[elements.length - 1] as Scalar | undefined) ?? null;
  return features;
}

export function formatScalar(value: Scalar | null): string {
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

/** The array that `features` came from, as source code. */
export function formatArray(features: Features): string {
  const isTruncated = (features[FEATURES.length] as number) > MAX_PRINTED_COUNT;
  const printed = features.slice(FEATURES.elements, FEATURES.elements + MAX_PRINTED_COUNT);
  return `[${printed.map(formatScalar).join(', ')}${isTruncated ? ', …' : ''}]`;
}
