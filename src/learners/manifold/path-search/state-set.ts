/*
 * A state describes how the partial path's segments meet the frontier. It is a row with one cell for each slot:
 * UNTOUCHED, FULL, TERMINAL, or PARTNER plus the slot at the other end of the same segment.
 */
export const UNTOUCHED = 0;
/** The vertex has degree 2. */
export const FULL = 1;
/** The vertex has degree 1, and the other end of its segment is an endpoint of the whole path. */
export const TERMINAL = 2;
export const PARTNER = 3;

/** A hash set of the states after one move of a sweep, each with its minimum cost and back pointer. */
export class StateSet {
  size = 0;
  cells = new Int32Array(0);
  /** `METADATA_STRIDE` integers for each state, at the offsets defined below. */
  metadata = new Int32Array(0);
  /** For each state, a lower bound on the excess of any path that completes it. */
  bound = new Float64Array(0);
  private table = new Int32Array(0);
  private mask = 0;
  readonly slotCount: number;

  constructor(slotCount: number) {
    this.slotCount = slotCount;
  }

  /** Clears the set, and allocates space for `capacity` states. */
  reset(capacity: number): void {
    this.size = 0;
    this.mask = 2 ** (33 - Math.clz32(capacity)) - 1;
    if (capacity > this.bound.length) {
      const newCapacity = Math.ceil(1.5 * capacity);
      this.cells = new Int32Array(newCapacity * this.slotCount);
      this.metadata = new Int32Array(newCapacity * METADATA_STRIDE);
      this.bound = new Float64Array(newCapacity);
    }
    if (this.mask >= this.table.length) this.table = new Int32Array(this.mask + 1);
    this.table.fill(-1, 0, this.mask + 1);
  }

  /** Copies `state` of `from` into the draft row. `commitDraft` inserts the draft into the set. */
  copyToDraft(from: StateSet, state: number): void {
    const { slotCount, cells, metadata, size } = this;
    const source = from.cells;
    for (let slot = 0; slot < slotCount; slot++) cells[size * slotCount + slot] = source[state * slotCount + slot];
    metadata[size * METADATA_STRIDE + HASH] = from.metadata[state * METADATA_STRIDE + HASH];
  }

  writeCell(slot: number, value: number): void {
    const index = this.size * this.slotCount + slot;
    this.metadata[this.size * METADATA_STRIDE + HASH] ^= hashCell(slot, this.cells[index]) ^ hashCell(slot, value);
    this.cells[index] = value;
  }

  commitDraft(bound: number, linkCount: number, endCount: number, parent: number, move: number): void {
    const { table, mask, metadata, size } = this;
    const hash = metadata[size * METADATA_STRIDE + HASH];
    let index = hash & mask;
    while (
      table[index] >= 0 &&
      !(metadata[table[index] * METADATA_STRIDE + HASH] === hash && this.equalsDraft(table[index]))
    ) {
      index = (index + 1) & mask;
    }
    if (table[index] < 0) table[index] = this.size++;
    else if (this.bound[table[index]] <= bound) return;
    const state = table[index];
    this.bound[state] = bound;
    metadata[state * METADATA_STRIDE + LINKS] = linkCount;
    metadata[state * METADATA_STRIDE + ENDS] = endCount;
    metadata[state * METADATA_STRIDE + PARENT] = parent;
    metadata[state * METADATA_STRIDE + MOVE] = move;
  }

  private equalsDraft(state: number): boolean {
    const { slotCount, cells, size } = this;
    for (let slot = 0; slot < slotCount; slot++)
      if (cells[state * slotCount + slot] !== cells[size * slotCount + slot]) return false;
    return true;
  }
}

export const METADATA_STRIDE = 5;
const HASH = 0;
/** The number of edges plus the number of path endpoints assigned. */
export const LINKS = 1;
export const ENDS = 2;
export const PARENT = 3;
export const MOVE = 4;

function hashCell(slot: number, value: number): number {
  let hash = Math.imul(Math.imul(slot + 1, 0x9e3779b1) ^ Math.imul(value, 0x7feb352d), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
