/** Adds a 32-bit word to a hash, with the finalizer of MurmurHash3. */
export function mixHash(hash: number, word: number): number {
  let mixed = (Math.imul(hash, 0x9e3779b1) + 0x7f4a7c15) ^ word;
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

const floatBuffer = new Float64Array(1);
const floatWords = new Int32Array(floatBuffer.buffer);

/** The high words of NaNs, so that no number has the words of another type's header. */
export const TYPE_TAGS = { nan: -1, string: -2, primitive: -3, array: -4, record: -5, reference: -6 };

/** A 64-bit hash, which is not cryptographic. Inputs that differ in only one pair of words never collide. */
export class Hasher {
  /** The number of pairs of words so far. */
  size = 0;
  private low = 0;
  private high = 0;

  addWords(low: number, high: number): void {
    const mixed = mixHash(this.low, low);
    this.high = (mixHash(this.high, high) + mixed) | 0;
    this.low = mixed ^ this.high;
    this.size++;
  }

  addPrimitive(value: unknown): void {
    if (typeof value === 'number') this.addNumber(value);
    else this.addText(String(value), typeof value === 'string' ? TYPE_TAGS.string : TYPE_TAGS.primitive);
  }

  addNumber(value: number): void {
    floatBuffer[0] = value;
    // NaN has many bit patterns, and a read may return any of them.
    if (Number.isNaN(value)) this.addWords(0, TYPE_TAGS.nan);
    else this.addWords(floatWords[0], floatWords[1]);
  }

  addText(text: string, tag: number): void {
    const { length } = text;
    this.addWords(length, tag);
    for (let index = 0; index < length; index += 2)
      this.addWords(text.charCodeAt(index), index + 1 < length ? text.charCodeAt(index + 1) : 0);
  }

  /** The 64 bits, as four UTF-16 code units. */
  getDigest(): string {
    const { low, high } = this;
    return String.fromCharCode(low, low >>> 16, high, high >>> 16);
  }
}
