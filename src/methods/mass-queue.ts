/** A binary max-heap of items by `mass`. */
export class MassQueue<Item extends { mass: number }> {
  private readonly items: Item[] = [];

  get size(): number {
    return this.items.length;
  }

  /** Summed on each call, because a running total would lose a tail of 1e-300 to cancellation. */
  sumMasses(): number {
    return this.items.reduce((sum, { mass }) => sum + mass, 0);
  }

  push(item: Item): void {
    const { items } = this;
    let index = items.length;
    for (; index > 0 && items[(index - 1) >> 1].mass < item.mass; index = (index - 1) >> 1) {
      items[index] = items[(index - 1) >> 1];
    }
    items[index] = item;
  }

  /** Removes the item with the largest mass. */
  pop(): Item | undefined {
    const { items } = this;
    const [largest] = items;
    const last = items.pop();
    if (!last || last === largest) return largest;
    let index = 0;
    for (let child = 1; child < items.length; child = 2 * index + 1) {
      if (child + 1 < items.length && items[child + 1].mass > items[child].mass) child++;
      if (items[child].mass <= last.mass) break;
      items[index] = items[child];
      index = child;
    }
    items[index] = last;
    return largest;
  }
}
