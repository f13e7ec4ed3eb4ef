import type { StepBudget } from './step-budget.ts';

/**
 * A path stored as a cycle through `dummyVertex`, which is adjacent to every vertex at zero cost. Edges between
 * non-adjacent cubes (gaps) are allowed during the search.
 */
export class Tour {
  readonly dummyVertex: number;
  readonly order: Int32Array;
  private readonly indexByVertex: Int32Array;

  constructor(toPath: readonly number[]) {
    this.dummyVertex = toPath.length;
    this.order = Int32Array.from([...toPath, this.dummyVertex]);
    this.indexByVertex = new Int32Array(this.order.length);
    this.order.forEach((vertex, index) => {
      this.indexByVertex[vertex] = index;
    });
  }

  /** The next vertex in direction 1, or in direction -1. */
  getAdjacentVertex(vertex: number, direction: number): number {
    const index = this.indexByVertex[vertex] + direction;
    return this.order[index < 0 ? this.dummyVertex : index > this.dummyVertex ? 0 : index];
  }

  toPath(): number[] {
    const cut = this.indexByVertex[this.dummyVertex];
    return [...this.order.subarray(cut + 1), ...this.order.subarray(0, cut)];
  }

  /**
   * With t = `endpoints`, removes the edges (t0, t1), (t2, t3), ... and adds (t1, t2), ..., (last, t0), if the result
   * is a single cycle. The longest segment is not moved.
   */
  exchangeEdges(endpoints: readonly number[], budget: StepBudget): boolean {
    const { order, indexByVertex } = this;
    const size = order.length;
    // Index i has the half-indices 2i (backward) and 2i + 1 (forward). A segment runs from an even one to an odd one.
    const halfIndices = endpoints.map(
      (vertex, i) => 2 * indexByVertex[vertex] + (this.getAdjacentVertex(vertex, 1) === endpoints[i ^ 1] ? 1 : 0),
    );
    const sorted = halfIndices.toSorted((a, b) => a - b);
    const getOtherEnd = (halfIndex: number): number =>
      sorted.at((sorted.indexOf(halfIndex) + (halfIndex % 2 ? -1 : 1)) % endpoints.length) as number;
    const getSegmentLength = (halfIndex: number): number =>
      ((((getOtherEnd(halfIndex) >> 1) - (halfIndex >> 1)) * (halfIndex % 2 ? -1 : 1) + size) % size) + 1;
    const entries = [
      sorted
        .filter((halfIndex) => halfIndex % 2 === 0)
        .reduce((a, b) => (getSegmentLength(b) > getSegmentLength(a) ? b : a)),
    ];
    for (;;) {
      const left = halfIndices.indexOf(getOtherEnd(entries[entries.length - 1]));
      const entry = halfIndices.at((left + (left % 2 ? 1 : -1)) % endpoints.length) as number;
      if (entry === entries[0]) break;
      entries.push(entry);
    }
    budget.spend(10 * endpoints.length);
    if (entries.length < endpoints.length / 2) return false;

    const moved = new Int32Array(size - getSegmentLength(entries[0]));
    let count = 0;
    for (const entry of entries.slice(1)) {
      const direction = entry % 2 ? size - 1 : 1;
      for (let left = getSegmentLength(entry), index = entry >> 1; left > 0; left--) {
        moved[count++] = order[index];
        index += direction;
        if (index >= size) index -= size;
      }
    }
    for (let i = 0, index = getOtherEnd(entries[0]) >> 1; i < count; i++) {
      if (++index === size) index = 0;
      order[index] = moved[i];
      indexByVertex[moved[i]] = index;
    }
    budget.spend(count / 2);
    return true;
  }
}
